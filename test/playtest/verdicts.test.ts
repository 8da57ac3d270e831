// Each of these once passed having shown nothing, or failed a game that was right.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readScenarios } from '../../src/playtest/scenarios/index.ts';
import { APPLES, under } from '../support/apples.ts';
import { contentsOf, tempFolder } from '../support/folders.ts';
import { agentIn, gameAt } from '../support/tools.ts';

const file = (...scenarios: object[]) =>
  JSON.stringify({ version: 2, scenarios: scenarios.map((scenario, at) => ({ name: `s${at + 1}`, ...scenario })) });

async function tested(scenario: object) {
  const { agent, folder } = await gameAt('game', { ...APPLES, 'tests/a.yaml': file(scenario) });
  const reply = await agent('test', { screenshot: false, junit: 'r.xml' });
  const kinds = (reply.scenarios[0].notes ?? []).map(({ kind }: { kind: string }) => kind);
  return { ...reply, kinds, xml: readFileSync(join(folder, 'r.xml'), 'utf8') };
}

describe('before()', () => {
  it.each([
    { setup: { 'Basket.x': 100 }, hold: 'left arrow', frames: 5, expect: 'Basket.x > before(Basket.x)' },
    { setup: { score: 5 }, frames: 2, expect: 'score > before(score)' },
    { setup: { score: 5 }, frames: 2, until: 'score > before(variable("score") + 1)' },
    { setup: { 'Basket.y': -150 }, frames: 2, expect: 'Basket.y < before(Basket.y)' },
    { setup: { 'Basket.x': 200 }, frames: 2, expect: 'Basket.distanceTo(Apple) > before(Basket.distanceTo(Apple))' },
    { eventually: 'score > before(score)', steps: [{ frames: 1 }, { setup: { score: 5 }, frames: 2 }] },
  ])('takes no staged value for progress: %j', async (scenario) => {
    expect(await tested(scenario)).toMatchObject({ passed: false, scenarios: [{ failure: { seed: 1 } }] });
  });

  it('starts from a staged value, and leaves the others as they were', async () => {
    const expected = ['before(score) == 5', 'before(Basket.x) == 0', 'Basket.x == 80'];
    const { passed } = await tested({ setup: { score: 5 }, hold: 'right arrow', frames: 10, expect: expected });
    expect(passed).toBe(true);
  });

  it("says when a verdict comes only from the flag's reset", async () => {
    expect((await tested({ frames: 3, expect: 'Basket.y < before(Basket.y)' })).kinds).toEqual(['as-saved']);
    expect((await tested({ hold: 'right arrow', expect: 'Basket.x > before(Basket.x)' })).kinds).toEqual([]);
    const { text } = await tested({ frames: 3, expect: 'Basket.y == before(Basket.y)' });
    expect(text).toMatch(/FAIL[^]*the project as saved/);
  });
});

describe('a check with nothing to look at', () => {
  it.each([
    ['never', 'Basket.clones.lowest().y < 0', false, []],
    ['always', '!(Basket.clones.newest().y < 0)', false, []],
    ['never', 'Basket.clones.lowest().y < 0 && score == 0', false, []],
    ['never', 'Basket.clones.lowest().y < 0 || score > 99', false, []],
    ['never', 'Apple.clones.lowest().y < before(Basket.clones.newest().y)', false, []],
    ['never', 'Apple.clones.lowest().y < -999', true, []],
    ['never', 'Basket.clones.length > 0', true, []],
    ['never', 'Basket.clones.lowest()', true, ['no-clone']],
    ['always', 'Basket.clones.length == 0 || Basket.clones.lowest().y > 0', true, ['no-clone']],
    ['always', 'Basket.clones.every(c => c.y > 0)', true, ['no-clone']],
    ['end', '!(Basket.clones.lowest().y < 0)', true, ['no-clone']],
  ])('%s %s', async (when, condition, passed, kinds) => {
    const { agent } = await gameAt('game');
    const reply = await agent('assert', { condition, when, screenshot: false });
    expect(reply).toMatchObject({ passed, notes: kinds.map((kind) => ({ kind })) });
    if (!passed) expect(reply.text).toContain('checked nothing');
    expect(await tested({ [when === 'end' ? 'expect' : when]: condition })).toMatchObject({ passed, kinds });
  });
});

it.each([
  ['!(Basket.clones.lowest().y < 0)', 'The invariant checked nothing.', []],
  ['Basket.clones.every(c => c.y > 0)', undefined, [{ kind: 'no-clone' }]],
  ['!(Apple.clones.lowest().y < -999)', undefined, []],
])('explore tells what the invariant %s had to look at', async (invariant, failure, notes) => {
  const { agent } = await gameAt('game');
  const reply = await agent('explore', { invariant, frames: 200 });
  expect([reply.failure, reply.notes]).toMatchObject([failure, notes]);
});

describe('the notes of a scenario', () => {
  const idle = { key: 'right arrow', while: 'score > 5' };

  it('show when it passes', async () => {
    const input = [idle, { frame: 3, answer: 'x' }, { frame: 2, x: 900, y: 0, click: true }];
    const { passed, text, kinds, xml } = await tested({ input, expect: 'Basket.x == 0' });
    expect([passed, kinds]).toEqual([true, ['idle-input', 'unasked-answer', 'off-stage']]);
    expect(text).toContain('Note on "s1": Input event 1 never had cause to act.');
    expect(text).toContain('pass s1 (3 notes)');
    expect(xml).toContain('<system-out>Input event 1');
  });

  it.each(['Basket.x == 0', 'Basket.x == 1'])('come from every step: %s', async (condition) => {
    const { text } = await tested({ steps: [{ input: [idle] }, { frames: 1 }], expect: condition });
    expect(text).toContain('Step 1: Input event 1 never had cause to act.');
  });

  it('leave out input that only some seeds have no use for', async () => {
    const input = [{ key: 'right arrow', while: 'Apple.clones.lowest().x > 0' }, idle];
    const { scenarios } = await tested({ seeds: 12, frames: 10, input, expect: 'score == 0' });
    expect(scenarios[0].notes).toEqual([{ kind: 'idle-input', message: 'Input event 2 never had cause to act.' }]);
  });
});

describe('a - that is no list item', () => {
  const read = (lines: string) =>
    readScenarios('a.yaml', Buffer.from(`version: 2\nscenarios:\n  - name: s\n    ${lines}\n`))[0]!;

  it.each([
    ['expect:\n      -score == 0\n      -Basket.y == 0', 5],
    ['never:\n      -score > 0', 5],
    ['expect:\n      - score == 0\n        - Basket.y == 0', 6],
    ['expect: score == 0\n      - Basket.y == 0', 5],
    ['always: |\n      - score == 0\n      - Basket.y == 0', 5],
  ])('is refused: %j', (lines, line) => {
    expect(() => read(lines)).toThrow(new RegExp(`a.yaml:${line}:.*list item`));
  });

  it.each([
    ['expect: -score == 0', '-score == 0'],
    ['expect:\n      - -score == 0', '-score == 0'],
    ['expect:\n      "-score == 0"', '-score == 0'],
    ['expect: score\n      - 1 == 0', 'score - 1 == 0'],
    ['expect: score == 5\n      - 1', 'score == 5 - 1'],
    ['expect: a > 1 &&\n      -b < 0', 'a > 1 && -b < 0'],
  ])('can be a minus sign: %j', (lines, condition) => {
    expect(read(lines).expect).toEqual([condition]);
  });
});

it('names what looks like scenarios and is not read', async () => {
  const failing = file({ expect: 'score == 99' });
  const { agent, folder } = await gameAt('game.sb3');
  const other = tempFolder({
    'tests/a.yaml': file({ expect: 'score == 0' }),
    'tests/b.yaml.txt': failing,
    'tests/.c.yaml': failing,
    'tests/deep/d.json': failing,
    'tests/e.txt': 'version: 2\nscenarios: []',
    'tests/._a.yaml': '',
    'tests/keys.json': '[{"frame": 0, "key": "a"}]',
    'tests/README.md': 'scenarios:',
    'more/f.yaml': failing,
  });
  symlinkSync(join(other, 'more'), join(other, 'tests/linked'), 'junction');
  const anywhere = agentIn(other, { allowOutsideWorkspace: true });
  const { passedOver, text } = await anywhere('test', { path: join(folder, 'game.sb3'), tests: 'tests' });
  expect(passedOver).toEqual(['.c.yaml', 'b.yaml.txt', 'deep/d.json', 'e.txt', 'linked'].map((it) => `tests/${it}`));
  expect(text).toMatch(/^Not read: .*"tests\/b\.yaml\.txt"/);
  await expect(agent('test', { seed: 1, seeds: 2 })).rejects.toMatchObject({ code: 'E_USAGE' });
});

describe('grading', () => {
  const rubric = { 'r.yaml': file({ hold: 'right arrow', frames: 10, expect: 'Basket.x == 80' }) };
  const art = APPLES['sprites/Apple/costumes/apple.svg'];

  it('finds a project beside folders of art', async () => {
    const folder = tempFolder({
      ...rubric,
      ...under('class/di', APPLES),
      'class/sprites/shared.svg': art,
      'class/amy/sprites/apple.svg': art,
      'class/bob/Sprites/Cat/costumes/apple.svg': art,
      'class/cy/stage/apple.svg': art,
    });
    const agent = agentIn(folder);
    for (const name of ['amy', 'bob', 'cy']) await agent('pack', { path: 'class/di', output: `class/${name}/g.sb3` });
    const { passed, projects } = await agent('test', { path: 'class', tests: 'r.yaml' });
    expect(projects).toMatchObject(['amy/g.sb3', 'bob/g.sb3', 'cy/g.sb3', 'di'].map((project) => ({ project })));
    expect(passed).toBe(true);
    expect(await agent('test', { path: 'class/amy', tests: 'r.yaml' })).toMatchObject({ passed: true, total: 1 });
  });

  it('does not fail a project that cannot be played here', async () => {
    const folder = tempFolder({ ...rubric, ...under('game', APPLES) });
    const agent = agentIn(folder);
    await agent('pack', { path: 'game', output: 'g.sb3' });
    const entries = unzipSync(readFileSync(join(folder, 'g.sb3')));
    const json = Buffer.from(entries['project.json']!).toString().replace('looks_hide', 'lidar_scan');
    mkdirSync(join(folder, 'class'));
    writeFileSync(join(folder, 'class/eve.sb3'), zipSync({ ...entries, 'project.json': Buffer.from(json) }));
    const { text, unchecked } = await agent('test', { path: 'class', tests: 'r.yaml', csv: 'g.csv' });
    expect(unchecked).toBe(1);
    expect(text).toMatch(/0\/1 {2}\? {2}eve\.sb3.*\n.*lidar/);
    expect(text).not.toContain('spelt right');
    expect(readFileSync(join(folder, 'g.csv'), 'utf8')).toContain('"eve.sb3",0,1,"not checked"');
  });
});

it('gives the notes on a scenario that passes in the CSV', async () => {
  const missed = { input: [{ frame: 1, answer: 'yes' }], frames: 3, expect: 'score == 0' };
  const { agent, folder } = await gameAt('game', { ...APPLES, 'tests/a.yaml': file(missed) });
  await agent('test', { csv: 'r.csv' });
  expect(readFileSync(join(folder, 'r.csv'), 'utf8')).toMatch(/"pass","",0,"s1: No question was waiting/);
});

describe.each(['sprites/apple.svg', 'Sprites/Apple/apple.svg', 'stage/apple.svg'])('a folder with only %s', (art) => {
  const files = { [art]: '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' };

  it('is not taken for the open project, checked as an empty game, or written into', async () => {
    const folder = tempFolder(files);
    const agent = agentIn(folder);
    await expect(agent('inspect')).rejects.toMatchObject({ code: 'E_NO_PROJECT' });
    for (const tool of ['verify', 'run', 'new'])
      await expect(agent(tool, { path: '.' })).rejects.toThrow('is no project');
    expect(contentsOf(folder)).toEqual(files);
  });

  it('is a project once it has a page, and the loss of that page can be undone', async () => {
    const agent = agentIn(tempFolder({ ...files, 'stage/main.js': 'let score = 4;\n' }));
    await agent('read', { file: 'stage/main.js' });
    await agent('patch', { edits: [{ file: 'stage/main.js', delete: true }] });
    await agent('undo');
    expect((await agent('read', { file: 'stage/main.js' })).content).toContain('score = 4');
  });
});

it('opens a folder of costumes by its path, but grades the .sb3 beside them', async () => {
  const costume = 'sprites/Basket/costumes/basket.svg';
  const rubric = file({ frames: 1, expect: 'score == 0' });
  const agent = agentIn(
    tempFolder({ ...under('game', APPLES), [`class/amy/${costume}`]: APPLES[costume], 'r.yaml': rubric }),
  );
  await agent('pack', { path: 'game', output: 'class/amy/game.sb3' });
  expect((await agent('inspect', { path: 'class/amy' })).sprites).toBe(1);
  expect(await agent('test', { path: 'class', tests: 'r.yaml' })).toMatchObject({ passed: true, total: 1 });
});
