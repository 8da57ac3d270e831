import { spawn } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DomUtils, parseDocument } from 'htmlparser2';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { progressBar } from '../../src/cli/terminal.ts';
import { playSuite, planScenario, readScenarios } from '../../src/playtest/scenarios/index.ts';
import { FastHost } from '../../src/runner/index.ts';
import { APPLES, NEVER_YIELDS, under } from '../support/apples.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { cli, COMMAND, envFor, mcp } from '../support/gandi.ts';
import { folderOf } from '../support/pages.ts';
import { agentIn } from '../support/tools.ts';

const file = (...scenarios: object[]) => JSON.stringify({ version: 2, scenarios }, null, 1);
const MOVES = { name: 'moves', hold: 'right arrow', frames: 10, expect: 'Basket.x == 80' };
const STARTS = { name: 'starts', seeds: 40, frames: 2, expect: 'score == 0' };
const WRONG = { name: 'wrong', hold: 'right arrow', always: 'Basket.x < 30' };
const gameWith = (...scenarios: object[]) =>
  tempFolder(under('game', { ...APPLES, 'tests/a.yaml': file(...scenarios) }));
const names = ({ scenarios }: { scenarios: { name: string }[] }) => scenarios.map(({ name }) => name);

describe('test', () => {
  it('plays every seed, and gives the same results on one worker as on three', async () => {
    const agent = agentIn(gameWith(MOVES, { ...STARTS, expect: 'Apple.clones.oldest().x < 100' }));
    const alone = await agent('test', { path: 'game', jobs: 1 });
    expect(alone).toMatchObject({ passed: false, total: 2, failed: 1, runs: 41 });
    expect(alone.scenarios[1].failedSeeds.length).toBeLessThan(20);
    expect(await agent('test', { path: 'game', jobs: 3 })).toEqual(alone);
  });

  it('exits 2 with the line, the seed, the values and a picture', () => {
    const { status, stdout } = cli(gameWith(MOVES, WRONG))('test', 'game');
    expect(status).toBe(2);
    expect(stdout).toMatch(
      /FAIL wrong\n {2}game\/tests\/a.yaml:13, seed 1: always `Basket.x < 30` was false after 4 frames.\n +Basket.x is 32/,
    );
    expect(stdout).toMatch(/Picture of "wrong" as it failed: .*stage.png/);
  });

  it('chooses by filter, shard and seeds', async () => {
    const agent = agentIn(gameWith(MOVES, STARTS, { ...MOVES, name: 'pinned', seeds: [7] }));
    const test = (options: object) => agent('test', { path: 'game', ...options });
    expect(names(await test({ filter: 'MOV' }))).toEqual(['moves']);
    expect([names(await test({ shard: '1/2' })), names(await test({ shard: '2/2' }))]).toEqual([
      ['moves', 'pinned'],
      ['starts'],
    ]);
    expect([(await test({ seeds: 3 })).runs, (await test({ seed: 3 })).runs]).toEqual([7, 3]);
    await expect(test({ shard: '3/2' })).rejects.toThrow('no shard 3 of 2');
  });

  it.each([{ filter: 'nothing' }, { shard: '2/2' }, { tests: 'game/stage' }])(
    'fails when %j leaves no test to run',
    async (options) => {
      expect((await agentIn(gameWith(MOVES))('test', { path: 'game', ...options })).failure).toBe('No test was run.');
    },
  );

  it('takes the tests beside an .sb3, and tells of the faults in every file', async () => {
    const folder = gameWith(WRONG);
    const agent = agentIn(writeFiles(folder, { 'tests/deep/b.YML': file(MOVES) }));
    await agent('pack', { path: 'game', output: 'game.sb3' });
    expect(await agent('test', { path: 'game.sb3' })).toMatchObject({ passed: true, total: 1 });
    writeFiles(folder, { 'tests/c.yaml': 'version: 3', 'tests/d.yaml': '[' });
    await expect(agent('test', { path: 'game.sb3' })).rejects.toThrow(/tests\/c.yaml:1[^]*tests\/d.yaml:1/);
  });

  it('adds up what all the scenarios cover', async () => {
    const agent = agentIn(gameWith(MOVES, { ...MOVES, name: 'back', hold: 'left arrow', expect: 'Basket.x == -80' }));
    const inBasket = async (filter: string) =>
      (await agent('test', { path: 'game', coverage: true, filter })).coverage.unreached.filter(
        (gap: { file: string }) => gap.file.includes('Basket'),
      );
    expect([await inBasket('moves'), await inBasket('')]).toEqual([
      [{ file: 'sprites/Basket/main.js', from: 5, to: 5 }],
      [],
    ]);
  });

  it('keeps markup and control characters in a name as text in JUnit', async () => {
    const folder = gameWith(MOVES, { ...WRONG, name: '</testcase><b a="1">&amp;\u0001' });
    await agentIn(folder)('test', { path: 'game', junit: 'out/results.xml' });
    const xml = parseDocument(readFileSync(join(folder, 'out/results.xml'), 'utf8'), { xmlMode: true });
    const cases = DomUtils.getElementsByTagName('testcase', xml);
    expect(cases.map(({ attribs, children }) => [attribs.name, children.length])).toEqual([
      ['moves', 0],
      ['</testcase><b a="1">&amp;\ufffd', 1],
    ]);
    expect(DomUtils.getElementsByTagName('testsuites', xml)[0]!.attribs).toEqual({ tests: '2', failures: '1' });
  });

  it("keeps a model's tests and reports inside its working folder", async () => {
    const agent = agentIn(gameWith(MOVES));
    for (const options of [{ tests: tempFolder() }, { csv: join(tempFolder(), 'a.csv') }]) {
      await expect(agent('test', { path: 'game', ...options })).rejects.toMatchObject({ code: 'E_OUTSIDE_WORKSPACE' });
    }
  });

  it('tells an MCP host how far it is', async () => {
    const { client } = await mcp(gameWith(STARTS));
    const news: { progress: number; total?: number }[] = [];
    await client.callTool({ name: 'gandi_test', arguments: { path: 'game' } }, undefined, {
      onprogress: (it) => news.push(it),
    });
    expect(news[0]).toEqual({ progress: 1, total: 40 });
  });

  it('draws a bar that clears itself', () => {
    const drawn = [1, 3].map((done) => progressBar(done, 3));
    expect(drawn).toEqual([`\r\x1b[K[${'#'.repeat(10)}${' '.repeat(20)}] 1/3`, '\r\x1b[K']);
  });

  it('with --watch, plays again after each change and outlives a broken page', async () => {
    const folder = gameWith(MOVES);
    const child = spawn(process.execPath, [COMMAND, 'test', 'game', '--watch', '--junit', 'game/out.xml'], {
      cwd: folder,
      env: envFor(folder),
    });
    onTestFinished(() => void child.kill());
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    const sees = (text: string) => vi.waitFor(() => expect(output).toContain(text), 30_000);
    await sees('1 of 1 scenario passed');
    writeFiles(folder, { 'game/sprites/Basket/main.js': 'onFlag(' });
    await sees('E_SOURCE');
    writeFiles(folder, { 'game/sprites/Basket/main.js': '' });
    await sees('0 of 1 scenario passed');
    expect(output.match(/1 of 1 scenario passed/g)).toHaveLength(1);
  });
});

describe('grading', () => {
  it('marks every project, whatever is wrong with the others', async () => {
    const folder = tempFolder({
      ...under('class/=SUM(A1)', APPLES),
      ...under('class/hangs', { ...APPLES, 'sprites/Basket/main.js': NEVER_YIELDS }),
      ...under('class/no basket', { 'stage/main.js': 'let score = 0;' }),
      ...under('source', APPLES),
      'class/damaged.sb3': 'not a zip',
      'class/notes.txt': '',
      'class/tests/a.yaml': file({ ...MOVES, name: '-moves, "fast"' }, { ...STARTS, seeds: 2 }),
    });
    const agent = agentIn(folder);
    await agent('pack', { path: 'source', output: 'class/张三/work.sb3' });
    const { text, failure } = await agent('test', { path: 'class', csv: 'grades.csv', deadline: 4, jobs: 2 });
    expect(failure).toBe('Only 2 of 5 projects passed every scenario.');
    expect(text).toContain('0/2  xx  hangs  (E_RUNNER_TIMEOUT)');
    expect(readFileSync(join(folder, 'grades.csv'), 'utf8').split('\r\n')).toEqual([
      `\ufeff"project","passed","total","'-moves, ""fast""","starts","first failure","not checked","notes"`,
      `"'=SUM(A1)",2,2,"pass","pass","",0,""`,
      expect.stringMatching(/^"damaged.sb3",0,2,"fail","fail","E_BAD_PROJECT/),
      expect.stringMatching(/^"hangs",0,2,"fail","fail","E_RUNNER_TIMEOUT/),
      expect.stringMatching(/^"no basket",1,2,"not checked","pass",".*no sprite ""Basket""/),
      '"张三/work.sb3",2,2,"pass","pass","",0,""',
      '',
    ]);
  });

  it('gives up on a run that is slow in all, and plays no more seeds of it', async () => {
    const host = new FastHost();
    onTestFinished(() => host.close());
    const apples = folderOf(APPLES);
    const endless = readScenarios('a', Buffer.from(file({ ...STARTS, frames: 10_000_000 }))).map((it) =>
      planScenario(it, apples),
    );
    const { results } = await playSuite([host], apples, endless, { longestRunMs: 200 });
    expect(results).toMatchObject([{ runs: 1, failure: { code: 'E_RUNNER_TIMEOUT', unchecked: true } }]);
  });
});

describe.each([
  ['catch-the-apples', 'sprites/Apple/main.js', 'score += 1;'],
  ['platformer', 'sprites/Player/main.js', 'drop(1);'],
  ['meteors', 'lib/meteors.js', 'meteor.isGone = true;'],
])('the tests of the example %s', (name, page, block) => {
  it('pass, reach every block, and notice one that is gone', async () => {
    const folder = tempFolder();
    cpSync(join('examples', name), folder, { recursive: true });
    const agent = agentIn(folder);
    expect(await agent('test', { coverage: true })).toMatchObject({
      passed: true,
      coverage: { unreached: [], oneWay: [] },
    });
    writeFiles(folder, { [page]: readFileSync(join(folder, page), 'utf8').replace(block, '') });
    expect(await agent('test', { seeds: 1 })).toMatchObject({ passed: false });
  });
});

it('the tests of the example survivors pass', { timeout: 120_000 }, async () => {
  const folder = tempFolder();
  cpSync('examples/survivors', folder, { recursive: true });
  expect(await agentIn(folder)('test')).toMatchObject({ passed: true });
});

it("a live editor's scenarios are in the working folder, or where tests says", async () => {
  const scenarios = file(MOVES);
  const test = (files: Record<string, string>, tests?: string) =>
    agentIn(tempFolder(files), {}, [])('test', { path: 'editor', tests });
  expect((await test({ 'editor/tests/a.yaml': scenarios })).text).toContain('no scenarios in tests.');
  await expect(test({ 'tests/a.yaml': scenarios })).rejects.toMatchObject({ code: 'E_NO_EDITOR' });
  await expect(test({ 'editor/a.yaml': scenarios }, './editor')).rejects.toMatchObject({ code: 'E_NO_EDITOR' });
});
