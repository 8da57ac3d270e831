import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../src/runner/browser/find.ts';
import { APPLES, under, WIDE_BASKET } from '../support/apples.ts';
import { contentsOf, tempFolder, writeFiles } from '../support/folders.ts';
import { APPROVES, DONE, JUMPER, MEND, PLAYER, repositoryWith } from '../support/studio.ts';
import { BLIND, installDsh, SEES, without, type Booted, type Installed } from './support/dsh.ts';
import { scriptedModel, type Step } from './support/scripted-model.ts';

let model: Awaited<ReturnType<typeof scriptedModel>>;
let installed: Installed;

beforeAll(async () => {
  model = await scriptedModel();
  installed = await installDsh(model.url);
  await Promise.all([installed.add('headless'), installed.add('web')]);
});
afterAll(() => {
  model.close();
  installed?.remove();
});

const writes = (files: Record<string, string>, path?: string): Step[] =>
  Object.entries(files).map(([file, content]) => ['gandi_write', { path, file, content }]);
const said = (text: string) => `onFlag(() => { say("${text}"); });\n`;
const everythingIn = (folder: string) => readdirSync(folder, { recursive: true }).sort();
const SEVEN = `Scratch.extensions.register({
  getInfo: () => ({ id: 'seven', name: 'Seven', blocks: [{ opcode: 'value', blockType: 'reporter', text: 'seven' }] }),
  value: () => 7,
});
`;
const PNG = '\x89PNG';

async function debugsToACommit(dsh: Booted) {
  const { folder, git } = repositoryWith(JUMPER);
  const person = await dsh.converse(folder, { model: SEES });
  model.follow({
    specialist: [
      ...writes(MEND, folder),
      ['bash', { command: 'git commit -am x', description: 'Commit' }],
      ['structured_output', DONE],
      ['structured_output', DONE],
    ],
    verifier: [
      ['gandi_write', { file: PLAYER, content: '' }],
      ['structured_output', APPROVES],
    ],
  });
  const started = await person.command(
    '/game debug the player can {{jump}} twice --scope sprites/Player --scope tests',
  );
  expect(await person.job(started?.text)).toMatchObject({ status: 'completed' });
  expect(git('log', '--format=%s').split('\n')).toEqual([expect.stringContaining('{{jump}} twice'), 'Start']);
  expect(git('show', `HEAD:${PLAYER}`)).toContain('yPosition() == 0');
  expect(git('status', '--porcelain', 'sprites', 'tests')).toBe('');
  return folder;
}

test('the tarball adds one row to the configuration', async () => {
  const { stdout } = await installed.run(['--profile', 'headless', '--dump-config']);
  expect(stdout.match(/name: '?gandi-studio\/dsh/g)).toHaveLength(1);
});

test('a model builds, runs and sees a game, and DSH then ends by itself', async () => {
  const folder = tempFolder();
  model.follow({
    agent: [
      ['skill', { name: 'gandi-scratch-authoring' }],
      ['gandi_new', { path: 'apples', empty: true }],
      ...writes({ ...APPLES, ...WIDE_BASKET }),
      ['gandi_run', { seconds: 8 }],
    ],
  });
  const rows = [{ id: 'agent-default-model', config: { provider: 'deepseek-official', model: SEES } }];
  const { stdout } = await installed.run(['--profile', 'headless', ...installed.patch(rows), 'Make a game'], folder);
  const { results, pictures, text } = model.lastBy('agent');
  expect(stdout).toBe('All done.');
  expect(results[0]).toContain('gandi_run');
  expect(results.at(-1)).toMatch(/score\W+5/);
  expect(pictures).toBe(1);
  expect(text).not.toContain('Read gandi_guide first');
});

test('a setting that is not valid stops DSH, and is named', async () => {
  const rows = [{ id: 'gandi', config: { leaseIdleMS: 5 } }];
  await expect(installed.run(['--profile', 'headless', ...installed.patch(rows), 'Hello'])).rejects.toThrow(
    /no setting "leaseIdleMS".*leaseIdleMs/,
  );
});

describe('in the terminal', () => {
  let dsh: Booted;
  beforeAll(async () => {
    dsh = await installed.boot('headless', [
      { id: 'gandi', config: { allowOutsideWorkspace: true, enableSystemPrompt: true } },
    ]);
  });
  afterAll(() => dsh?.stop());

  test('a text-only model gets a path, whatever numbers the game holds', async () => {
    const page = 'let none = 0;\nlet minus = 0;\nonFlag(() => { none = 0 / 0; minus = 0 * -1; });\n';
    const folder = tempFolder({ ...APPLES, 'stage/odd.js': page });
    model.follow({ agent: [['gandi_run', { frames: 2 }]] });
    expect(await (await dsh.converse(folder, { model: BLIND })).say('Run it')).toBe('completed');
    const { results, pictures, text } = model.lastBy('agent');
    expect(pictures).toBe(0);
    expect(results[0]).toContain('NaN');
    expect(readFileSync(/saved as (.*\.png)/.exec(results[0]!)![1]!, 'latin1').slice(0, 4)).toBe(PNG);
    expect(text).toContain('Read gandi_guide first');
  });

  test('a failed check is an error, with its result', async () => {
    const person = await dsh.converse(tempFolder(APPLES));
    expect(await person.tool('gandi_assert', { condition: 'score == 9', frames: 2 })).toEqual({
      isError: true,
      text: expect.stringMatching(/score[^]*E_VERIFICATION_FAILED/),
    });
  });

  test('/game answers all that is no work without a model', async () => {
    const person = await dsh.converse(repositoryWith(JUMPER).folder);
    model.follow({});
    for (const [line, kind, text] of [
      ['status', 'success', /scratch/i],
      ['mode solo', 'success', /solo/],
      ['agents', 'success', /gameplay-programmer/],
      ['skills', 'success', /: /],
      ['', 'success', /game debug/],
      ['stauts', 'error', /status/],
      ['debug', 'error', /Say what to debug/],
    ] as const)
      expect(await person.command(`/game ${line}`)).toEqual({ kind, text: expect.stringMatching(text) });
    expect(model.heard).toEqual([]);
  });

  test('/game debug goes through subagents to a commit', async () => {
    const folder = await debugsToACommit(dsh);
    const [specialist, verifier] = [
      model.heard.findLast(({ speaker, results }) => speaker === 'specialist' && results.length)!,
      model.lastBy('verifier'),
    ];
    expect(specialist.results.at(-1)).toContain('A studio task is under way');
    expect(specialist.tools.filter((name) => /^(game_studio|subagent)/.test(name)).sort()).toEqual([
      'game_studio_engine',
      'game_studio_status',
    ]);
    expect(verifier.tools).toEqual(expect.arrayContaining(['read', 'grep', 'gandi_read']));
    expect(verifier.tools.filter((name) => /write|edit(or)?$|bash|patch|game_studio/.test(name))).toEqual([]);
    expect(verifier.results[0]).toMatch(/unknown tool/i);
    expect(verifier.text).toContain(join(folder, '.dsh/game-studio/checkout'));
    expect(verifier.pictures).toBeGreaterThan(0);
    expect(model.lastBy('agent').text).toMatch(/background job game-\d+.*finished/);
    expect(readFileSync(join(folder, '.dsh/game-studio/state/decisions.jsonl'), 'utf8')).toContain('agent-start');
  });

  test("a subagent shares its conversation's lease, and another conversation does not", async () => {
    const { folder } = repositoryWith(JUMPER);
    const [person, other] = [await dsh.converse(folder), await dsh.converse(folder)];
    await person.tool('gandi_lease', { action: 'take' });
    await person.tool('game_studio_route', { category: 'bug', goal: 'Mend the jump' });
    model.follow({ specialist: [...writes(MEND), ['structured_output', DONE]] });
    await person.tool('game_studio_dispatch', { role: 'specialist', agentId: 'gameplay-programmer' });
    expect(contentsOf(folder)).toMatchObject(MEND);
    expect((await other.tool('gandi_write', { file: PLAYER, content: said('mine') })).text).toContain('E_LEASE');
  });

  test('long engine work can be a job', async () => {
    const person = await dsh.converse(repositoryWith(JUMPER).folder);
    model.follow({});
    const { text } = await person.tool('game_studio_engine', { action: 'test', run_in_background: true });
    expect(await person.job(text)).toEqual({ status: 'completed', text: expect.stringContaining('passed') });
  });

  test('one turn of DSH is one turn to undo', async () => {
    const folder = tempFolder(APPLES);
    const person = await dsh.converse(folder);
    model.follow({ agent: writes({ 'sprites/Apple/a.js': said('a') }) });
    await person.say('One');
    const afterOne = contentsOf(folder);
    model.follow({ agent: writes({ 'sprites/Apple/b.js': said('b'), 'sprites/Apple/c.js': said('c') }) });
    await person.say('Two');
    expect(Object.keys(contentsOf(folder))).toEqual(
      expect.arrayContaining(['sprites/Apple/a.js', 'sprites/Apple/c.js']),
    );
    await person.tool('gandi_undo');
    expect(contentsOf(folder)).toEqual(afterOne);
  });

  test('the task outlives compaction', async () => {
    const person = await dsh.converse(repositoryWith(JUMPER).folder);
    model.follow({ agent: [['game_studio_route', { category: 'bug', goal: 'Mend the {{{double}}} jump' }]] });
    expect(await person.say('Please begin')).toBe('completed');
    expect(await person.command('/compact')).toMatchObject({ kind: 'success' });
    expect(await person.say('Go on')).toBe('completed');
    const { text } = model.lastBy('agent');
    expect(text).not.toContain('Please begin');
    expect(text).toMatch(/phase IMPLEMENT\. Goal: Mend the .*double.* jump/);
  });

  test('hooks speak in a game project only', async () => {
    const steps = (): Step[] => [
      ['bash', { command: 'git push', description: 'Push' }],
      ['write', { file_path: 'broken.json', content: '{' }],
    ];
    await dsh.ask('approvals', 'rejected');
    model.follow({ agent: steps() });
    await (await dsh.converse(tempFolder())).say('Go');
    expect(await dsh.ask('approvals', 'rejected')).toEqual([]);
    expect(model.lastBy('agent').text).not.toMatch(/does not hold|no folder of tests/);
    model.follow({ agent: steps() });
    await (await dsh.converse(tempFolder(APPLES))).say('Go');
    expect(await dsh.ask('approvals', null)).toEqual(["This would publish the game's commits."]);
    expect(model.lastBy('agent').text).toContain('broken.json does not hold');
    expect(model.lastBy('agent').text).toContain('no folder of tests');
  });

  test("with no seal, third-party code runs only on the person's approval", async () => {
    const folder = tempFolder({ ...APPLES, 'seven.js': SEVEN });
    const person = await dsh.converse(folder);
    const install = async (answer: string | null) => {
      await dsh.ask('approvals', answer);
      model.follow({ agent: [['gandi_extension', { id: 'seven.js', install: true }]] });
      await person.say('Install it');
      expect(await dsh.ask('approvals', null)).toEqual([expect.stringContaining('"seven.js"')]);
      return model.lastBy('agent').results.at(-1);
    };
    const before = contentsOf(folder);
    expect(await install(null)).toMatch(/E_APPROVAL.*cannot ask/);
    expect(await install('rejected')).toMatch(/E_APPROVAL.*refused/);
    expect(contentsOf(folder)).toEqual(before);
    await install('allowed-once');
    expect(contentsOf(folder)['gandi.json']).toContain('seven');
  });

  test('a killed job stops its subagent, and commits nothing', async () => {
    const { folder, git } = repositoryWith(JUMPER);
    const person = await dsh.converse(folder);
    model.follow({ specialist: [['gandi_explore', { goal: 'Player.x == 999', budget: 120 }]] });
    const notice = (await person.command('/game debug the player can jump twice'))!.text;
    await expect.poll(() => model.lastBy('specialist'), { timeout: 60_000 }).toBeDefined();
    await person.tool('job_kill', { job_id: /game-\d+/.exec(notice)![0] });
    expect(await person.job(notice)).toEqual({ status: 'killed', text: expect.stringContaining('E_CANCELLED') });
    expect(git('log', '--format=%s')).toBe('Start');
    expect(await person.command('/game cancel')).toMatchObject({ kind: 'success' });
  });

  test('read-only mode lets a game be played, and nothing be written', async () => {
    const { folder } = repositoryWith(JUMPER);
    const [person, before] = [await dsh.converse(folder, { mode: 'read-only' }), everythingIn(folder)];
    expect(await person.tool('gandi_run', { frames: 2 })).toEqual({
      isError: false,
      text: expect.stringContaining('neither shown nor saved'),
    });
    for (const [name, input] of [
      ['gandi_write', { file: PLAYER, content: said('no') }],
      ['gandi_new', { path: 'other.sb3' }],
      ['gandi_lease', { action: 'take' }],
      ['gandi_screenshot', { savePath: 'shots/stage.png' }],
      ['gandi_export', { output: 'out/game.sb3' }],
      ['gandi_test', { junit: 'out/tests.xml' }],
      ['game_studio_route', { category: 'bug', goal: 'Mend it' }],
      ['game_studio_engine', { action: 'test' }],
    ] as const)
      expect((await person.tool(name, input)).text, name).toContain('E_SANDBOX');
    expect((await person.command('/game mode solo'))?.text).toContain('E_SANDBOX');
    expect(everythingIn(folder)).toEqual(before);
  });

  test('workspace mode binds writes even with allowOutsideWorkspace, and full access does not', async () => {
    const [folder, outside] = [tempFolder(), tempFolder(under('apples', APPLES))];
    symlinkSync(outside, join(folder, 'link'));
    const [person, before] = [await dsh.converse(folder), everythingIn(outside)];
    const edit = { path: join(outside, 'apples'), file: 'sprites/Apple/a.js', content: said('a') };
    expect((await person.tool('gandi_run', { path: edit.path, frames: 1 })).isError).toBe(false);
    expect((await person.tool('gandi_write', edit)).text).toContain('E_SANDBOX');
    expect((await person.tool('gandi_save', { path: 'link/copy.sb3' })).isError).toBe(true);
    expect((await person.tool('gandi_screenshot', { path: edit.path, savePath: 'link/a.png' })).text).toContain(
      'E_SANDBOX',
    );
    expect(everythingIn(outside)).toEqual(before);
    await (await dsh.converse(folder, { mode: 'danger-full-access' })).tool('gandi_write', edit);
    expect(existsSync(join(edit.path, edit.file))).toBe(true);
  });

  test('either half can be switched off', async () => {
    const person = await dsh.converse(tempFolder());
    const halves = async (section: object) => {
      await dsh.ask('configure', section);
      const { tools, commands, skills } = await person.offered();
      return [
        tools.includes('gandi_run'),
        skills.includes('gandi-scratch-authoring'),
        tools.includes('game_studio_gate'),
        commands.includes('game'),
      ];
    };
    expect(await halves({ enableScratch: false })).toEqual([false, false, true, true]);
    expect(await halves({ enableStudio: false })).toEqual([true, true, false, false]);
    expect(await halves({})).toEqual([true, true, true, true]);
  });

  test('unloading cancels the work, and leaves no program, thread or registration', async () => {
    const person = await dsh.converse(tempFolder(APPLES));
    await person.tool('gandi_run', { frames: 1 });
    await person.tool('gandi_run', { frames: 1, runner: 'browser' });
    expect(await dsh.ask('programs')).toBeGreaterThan(0);
    expect(await dsh.ask('threads')).toBe(1);
    const [search] = await Promise.all([
      person.tool('gandi_explore', { goal: 'score == 99', budget: 120 }),
      expect
        .poll(() => dsh.ask('threads'), { timeout: 30_000 })
        .toBeGreaterThan(1)
        .then(() => dsh.ask('load', false)),
    ]);
    expect(search.text).toContain('E_CANCELLED');
    expect(
      Object.values(await person.offered())
        .flat()
        .filter((name) => /^(gandi|game)/.test(name)),
    ).toEqual([]);
    await expect
      .poll(() => Promise.all([dsh.ask('threads'), dsh.ask('programs')]), { timeout: 30_000 })
      .toEqual([0, 0]);
    await dsh.ask('load', true);
    await expect
      .poll(async () => (await person.tool('gandi_run', { frames: 1 })).isError, { timeout: 30_000 })
      .toBe(false);
    expect(dsh.output()).toBe('');
  });
});

test('a second copy warns, and a model that sees gets a path where there are no attachments', async () => {
  const again = { insert: [{ id: 'again', name: 'gandi-studio/dsh' }] };
  const dsh = await installed.boot('headless', [again, ...without('attachment-local')]);
  onTestFinished(async () => void (await dsh.stop()));
  model.follow({ agent: [['gandi_run', { frames: 2 }]] });
  expect(await (await dsh.converse(tempFolder(APPLES), { model: SEES })).say('Run it')).toBe('completed');
  expect(model.lastBy('agent').results[0]).toMatch(/saved as .*\.png/);
  expect(dsh.output().trim().split('\n')).toEqual([expect.stringContaining('loaded twice')]);
});

describe('on the web', () => {
  let dsh: Booted;
  beforeAll(async () => {
    writeFiles(installed.configFolder, { 'settings.json': '{ "reviewMode": "studio" }' });
    dsh = await installed.boot('web');
  });
  afterAll(() => dsh?.stop());

  test("the settings page shows the user's file, and what is saved there comes before it", async () => {
    const mode = async () => (await (await dsh.converse(tempFolder(JUMPER))).command('/game mode'))?.text;
    expect(await mode()).toBe('The mode is studio.');
    const browser = await chromium.launch({
      executablePath: findBrowser(undefined),
      args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ locale: 'en' });
    await page.goto(/http:\/\/127\.0\.0\.1:\S+/.exec(dsh.output())![0]);
    await page.addLocatorHandler(page.getByRole('button', { name: 'Continue' }), (button) => button.click());
    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByRole('button', { name: 'Plugins' }).click();
    await page.getByText('Gandi Studio').click();
    const field = page.locator('input[name=reviewMode]');
    expect(await field.getAttribute('placeholder')).toBe('studio');
    await page.getByText('GANDI_PORT is set').waitFor();
    await field.fill('leen');
    await field.press('Enter');
    await page.getByText('Not saved').waitFor();
    await field.fill('lean');
    await field.press('Enter');
    await expect.poll(mode, { timeout: 30_000 }).toBe('The mode is lean.');
  });

  test('/game debug goes to a commit here too', async () => {
    await dsh.ask('configure', { reviewMode: 'lean', models: { verifier: BLIND } });
    await debugsToACommit(dsh);
    expect(model.lastBy('verifier')).toMatchObject({ model: BLIND, pictures: 0 });
  });
});
