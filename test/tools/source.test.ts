// Every tool that edits keeps the source, in a folder and in an .sb3.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import type { Project } from '../../src/project/model.ts';
import { readSb3 } from '../../src/project/sb3.ts';
import { opcodesOf } from '../../src/project/scripts/usage.ts';
import { hasSource } from '../../src/project/source-comments.ts';
import { APPLES, under } from '../support/apples.ts';
import { writeFiles } from '../support/folders.ts';
import { BAT, EXTRA, HERO, HUNT, MATHS, PAGES, STAGE } from '../support/hunt.ts';
import { agentIn, gameAt, STORES } from '../support/tools.ts';

const OUT = ['0', '100:9', '200:8', '250:5'];

const projectAt = (folder: string, file: string) => readSb3(readFileSync(join(folder, file)), file) as Project;

describe.each(STORES)('in %s', (path) => {
  async function hunt(files = HUNT) {
    const { folder, agent } = await gameAt(path, files);
    /** As a new session finds it. */
    const page = async (file: string, at = path) =>
      (await agentIn(folder)('read', { path: at, file })).content as string;
    const expectPages = async (changes: Record<string, string> = {}) => {
      for (const [file, text] of Object.entries({
        ...Object.fromEntries(PAGES.map((it) => [it, files[it]])),
        ...changes,
      }))
        if (text !== '') expect([await page(file), (await agent('read', { file })).content]).toEqual([text, text]);
      expect((await agentIn(folder)('read', { path, file: STAGE })).notes).toBeUndefined();
    };
    const out = async (at = path) =>
      (await agentIn(folder)('run', { path: at, frames: 3, screenshot: false })).targets[0].lists.out;
    const built = async () => {
      await agent('save', { path: 'built.sb3' });
      return projectAt(folder, 'built.sb3');
    };
    return { folder, agent, page, expectPages, out, built };
  }
  const replaced = (old: string | RegExp, text: string) =>
    Object.fromEntries(PAGES.map((it) => [it, HUNT[it]!.replaceAll(old, text)]));

  test('patch changes a page or a module, diff shows that line, and undo takes it back', async () => {
    const { agent, expectPages, out } = await hunt();
    await agent('save', { path: 'before.sb3' });
    await agent('patch', { edits: [{ file: MATHS, old: '? most :', new: '? most + 1 :' }] });
    await agent('patch', { edits: [{ file: HERO, old: 'hp: 10 - i }', new: 'hp: 10 - i, y: i }' }] });
    expect(await out()).toEqual(OUT.with(3, '251:5'));
    const { pages, facts } = await agent('diff', { before: 'before.sb3', after: path });
    expect(pages.map(({ lines }: { lines: string[] }) => lines.filter((it) => it[0] === '+'))).toEqual([
      ['+  return value > most ? most + 1 : value;'],
      ['+  for (let i = 1; i <= 3; i++) enemies.push({ x: i * 100, hp: 10 - i, y: i });'],
    ]);
    expect(facts).toEqual([]);
    await agent('undo');
    await agent('undo');
    await expectPages();
    expect(await out()).toEqual(OUT);
  });

  test('a module is written before anything imports it, found, and guarded', async () => {
    const { agent, page } = await hunt(APPLES);
    const content = 'export function twice(n) { return 2 * n; }\n';
    await agent('write', { file: 'lib/twice.js', content });
    expect(await page('lib/twice.js')).toBe(content);
    expect((await agent('search', { text: '2 * n' })).matches).toMatchObject([{ file: 'lib/twice.js', line: 1 }]);
    await agent('apply', {
      target: 'Basket',
      mode: 'append',
      page: 'import { twice } from "../../lib/twice.js";\nonClick(() => { say(twice(4)); });',
    });
    await expect(agent('patch', { edits: [{ file: 'lib/twice.js', delete: true }] })).rejects.toThrow(
      'There is no module',
    );
    await expect(agent('write', { file: 'lib/../x.js', content })).rejects.toThrow('cannot be a file');
    await expect(agent('write', { file: 'lib/x.txt', content })).rejects.toThrow('no part of the game');
  });

  test('apply counts the scripts of the source, and replaces a constant where it stands', async () => {
    const { agent, expectPages, out } = await hunt();
    expect((await agent('inspect', { target: 'Hero', script: 5 })).content).toBe(`${HUNT[EXTRA]!.split('\n')[2]}\n`);
    await expect(agent('inspect', { target: 'Hero', script: 6 })).rejects.toThrow('has 5 scripts');
    const script = 'onKey("b", () => { for (const enemy of enemies) enemy.x += DAMAGE; });';
    const reply = await agent('apply', {
      target: 'Hero',
      mode: 'replaceScript',
      script: 5,
      page: `const DAMAGE = 3;\n${script}`,
    });
    expect(reply).toMatchObject({ added: 1, removed: 1, scripts: 5 });
    await expectPages({
      [HERO]: HUNT[HERO]!.replace('DAMAGE = 2', 'DAMAGE = 3'),
      [EXTRA]: HUNT[EXTRA]!.replace(/onKey\("b".*/, script),
    });
    expect(await out()).toEqual(OUT.with(3, '250:4'));
  });

  test('apply takes back what inspect gave', async () => {
    const { agent, expectPages, out, page } = await hunt();
    const { content: xml } = await agent('inspect', { target: 'Hero', format: 'xml' });
    expect((await agent('apply', { target: 'Hero', xml })).changed).toEqual([]);
    await expectPages();
    const { content } = await agent('inspect', { target: 'Hero', format: 'pages' });
    await agent('apply', { target: 'Hero', page: content.replace('DAMAGE = 2', 'DAMAGE = 1') });
    expect(await out()).toEqual(OUT.with(3, '250:6'));
    expect(await page(HERO)).toContain('const target = weakest();');
  });

  test('block XML replaces one script, or all of them with what the compiler made for them', async () => {
    const { agent, expectPages, page, built } = await hunt();
    const xml = '<block type="event_whenthisspriteclicked"><next><block type="looks_hide"/></next></block>';
    await agent('apply', { target: 'Hero', mode: 'replaceScript', script: 3, xml });
    await expectPages({ [HERO]: HUNT[HERO]!.replace(/onMessage[^]*/, 'onClick(() => {\n  hide();\n});\n') });
    await agent('apply', { target: 'Hero', xml });
    expect(await page(HERO)).not.toMatch(/changedInEditor|onFlag/);
    expect(JSON.stringify((await built()).json)).not.toContain('"enemy.hp"');
  });

  test.each([
    [
      { name: 'speed', newName: 'pace' },
      {
        ...replaced(/(?<!pair\.)speed(?! })/g, 'pace'),
        [EXTRA]: HUNT[EXTRA]!.replace(/(?<!pair\.)speed(?! })/g, 'pace').replace('speed }', 'speed: pace }'),
      },
    ],
    [{ name: 'score', newName: 'points' }, replaced(/score(?= \+=| = 0|\))/g, 'points')],
    [{ name: 'enemies', newName: 'foes' }, replaced('enemies', 'foes')],
    [{ name: 'calls', newName: 'uses' }, replaced('calls', 'uses')],
    [
      { name: 'lives', newName: 'best' },
      {
        [HERO]: HUNT[HERO]!.replace('lives = 3', 'bestVariable = variable("best", 3)').replace(
          'lives -=',
          'bestVariable -=',
        ),
      },
    ],
  ])('a variable is renamed in place: %o', async (input, pages) => {
    const { agent, expectPages, out } = await hunt();
    await agent('variable', { action: 'rename', ...input });
    await expectPages(pages);
    expect(await out()).toEqual(OUT);
  });

  test('a variable is made, set and deleted, and those of the compiler are out of reach', async () => {
    const { agent, expectPages, page, out } = await hunt();
    await agent('variable', { action: 'create', name: 'best', value: 7 });
    await agent('variable', { action: 'set', name: 'score', value: 12 });
    await agent('variable', { action: 'delete', name: 'lives' });
    await expectPages({
      [STAGE]: 'let out = [];\nlet score = 12; // of this round\nlet best = 7;\n',
      [HERO]: HUNT[HERO]!.replace('let lives = 3;\n', '').replace('lives -=', 'missing("lives").value -='),
      [BAT]: '',
    });
    expect(await out()).toEqual(OUT.with(0, '12'));
    const words = Array.from({ length: 200 }, (_, at) => `word ${at}`);
    await agent('variable', { action: 'set', name: 'out', value: words });
    expect(await page(STAGE)).toContain('let out = list("out");');
    expect(JSON.parse(await page('stage/variables.json')).lists[0].items).toEqual(words);
    await expect(agent('variable', { action: 'delete', name: 'enemy.hp' })).rejects.toThrow(
      'There is no variable or list',
    );
    await expect(agent('variable', { action: 'set', name: 'enemies', value: [1] })).rejects.toThrow('holds records');
    await expect(agent('variable', { action: 'rename', name: 'calls', newName: 'my calls' })).rejects.toThrow(
      'JavaScript allows',
    );
  });

  test('costumes and sprites are renamed and deleted in pages, constants and modules', async () => {
    const { agent, expectPages, page, out } = await hunt();
    await agent('costume', { action: 'rename', target: 'Hero', name: 'stand', newName: 'idle' });
    await agent('costume', { action: 'rename', target: 'Hero', name: 'walk', newName: 'run' });
    await agent('sprite', { action: 'rename', target: 'Bat', name: 'Moth' });
    await expectPages({
      [HERO]: HUNT[HERO]!.replace('stand', 'idle'),
      [MATHS]: HUNT[MATHS]!.replace('walk', 'run').replace('Bat', 'Moth'),
      [BAT]: '',
    });
    await agent('sprite', { action: 'rename', target: 'Hero', name: 'Knight' });
    expect(await page('sprites/Knight/extra.js')).toBe(HUNT[EXTRA]);
    expect(await out()).toEqual(OUT);
    expect((await agent('sprite', { action: 'delete', target: 'Moth' })).text).toContain(
      `Still referred to: ${MATHS}:11`,
    );
    expect(await page(MATHS)).toContain('touching(missing("Moth"))');
    expect((await agent('verify')).errors).toEqual([]);
  });

  test("a costume's number and its name in a comparison follow", async () => {
    const script =
      'onClick(() => { const worn = DAMAGE; if (costume("name") == "walk") switchCostume(2); say(worn); });\n';
    const { agent, page } = await hunt({ ...HUNT, [EXTRA]: script });
    await agent('costume', { action: 'rename', target: 'Hero', name: 'walk', newName: 'run' });
    await agent('costume', { action: 'delete', target: 'Hero', name: 'stand', anyway: true });
    expect(await page(EXTRA)).toBe(script.replace('walk', 'run').replace('(2)', '(1)'));
    expect(await page(HERO)).toContain('switchCostume(missing("stand"));');
  });

  test('a sprite that shares records is copied and deleted, and the memory messages go with it', async () => {
    const shared = 'onClick(() => { enemies = [...enemies.slice(1), { x: 1, hp: 2 }]; });\n';
    const files = {
      ...HUNT,
      [STAGE]: `${HUNT[STAGE]}let enemies = [];\n`,
      [HERO]: HUNT[HERO]!.replace('let enemies = [];\n', ''),
      [BAT]: shared,
    };
    const { agent, page, out, built, expectPages } = await hunt(files);
    const messages = async () => Object.values((await built()).json.targets[0]!.broadcasts);
    expect(await messages()).toContain('memory mark');
    await agent('sprite', { action: 'duplicate', target: 'Bat', name: 'Moth' });
    await expectPages({ 'sprites/Moth/main.js': shared });
    await agent('sprite', { action: 'delete', target: 'Moth' });
    await agent('write', { file: BAT, content: '' });
    expect(await messages()).not.toContain('memory mark');
    expect(await page(HERO)).toBe(files[HERO]);
    expect(await out()).toEqual(OUT.slice(1));
    await agent('sprite', { action: 'delete', target: 'Hero' });
    const { targets } = (await built()).json;
    expect(targets.some(hasSource)).toBe(path !== 'game');
    expect([Object.values(targets[0]!.lists).map(([name]) => name), targets[0]!.blocks, await messages()]).toEqual([
      ['out', 'enemies'],
      {},
      ['fight'],
    ]);
  });

  test.each(['hunt', 'hero.sprite3'])('merge brings source and modules from %s', async (from) => {
    const { folder, agent, page, out } = await hunt({ ...APPLES, 'sprites/Bat/main.js': '' });
    writeFiles(folder, under('hunt', { ...HUNT, 'gandi.json': '{ "format": 2, "editor": "turbowarp" }' }));
    await agent('export', { path: 'hunt', output: 'hero.sprite3', sprite: 'Hero', for: 'scratch' });
    const stage = await page(STAGE);
    await agent('merge', { from, targets: ['Hero'] });
    expect([await page(HERO), await page(EXTRA)]).toEqual([HUNT[HERO], HUNT[EXTRA]]);
    expect(await page(MATHS)).toMatch(/export function clamp/);
    expect((await page(STAGE)).replace('let out = [];\n', '')).toBe(stage);
    expect(await out()).toEqual(OUT.slice(1));
    expect((await agent('verify')).text).toContain('Opens in Scratch');
    await agent('patch', { edits: [{ file: MATHS, old: 'calls += 1', new: 'calls += 2' }] });
    await expect(agent('merge', { from, targets: ['Hero'] })).rejects.toThrow(`Both projects have ${MATHS}`);
  });

  test('export builds the source for each editor', async () => {
    const { folder, agent, page, out } = await hunt();
    for (const [from, editor] of [
      [path, 'turbowarp'],
      ['turbowarp.sb3', 'gandi'],
      ['gandi.sb3', 'scratch'],
    ] as const) {
      await agent('export', { path: from, output: `${editor}.sb3`, for: editor });
      rmSync(join(folder, '.gandi'), { recursive: true, force: true });
      expect(opcodesOf(projectAt(folder, `${editor}.sb3`).json).includes('procedures_return')).toBe(
        editor !== 'scratch',
      );
      expect([await page(HERO, `${editor}.sb3`), await out(`${editor}.sb3`)]).toEqual([HUNT[HERO], OUT]);
    }
  });
});

test('a web export leaves the source out', async () => {
  const { folder, agent } = await gameAt('game', HUNT);
  await agent('export', { output: 'game.zip' });
  const json = Buffer.from(unzipSync(readFileSync(join(folder, 'game.zip')))['assets/project.json']!).toString();
  expect([json.includes('"enemy.hp"'), json.includes('DAMAGE')]).toEqual([true, false]);
});

test('a sprite file is edited with its source', async () => {
  const { folder, agent } = await gameAt('game', { ...HUNT, [MATHS]: HUNT[MATHS]!.replace(/.*touching.*\n/, '') });
  await agent('export', { output: 'hero.sprite3', sprite: 'Hero' });
  await agent('patch', { path: 'hero.sprite3', edits: [{ file: MATHS, old: 'calls += 1', new: 'calls += 2' }] });
  const read = async (file: string) => (await agentIn(folder)('read', { path: 'hero.sprite3', file })).content;
  expect([await read(HERO), await read(MATHS)]).toEqual([HUNT[HERO], expect.stringContaining('calls += 2')]);
});

test('a rename keeps the line endings of a folder, and adds no file that it does not need', async () => {
  const { folder, agent } = await gameAt('game', { ...HUNT, [HERO]: HUNT[HERO]!.replaceAll('\n', '\r\n') });
  await agent('costume', { action: 'rename', target: 'Hero', name: 'stand', newName: 'idle' });
  expect(readFileSync(join(folder, 'game', HERO), 'utf8')).toBe(
    HUNT[HERO]!.replace('stand', 'idle').replaceAll('\n', '\r\n'),
  );
  expect(
    ['layout.json', 'variables.json', 'values.json'].filter((it) => existsSync(join(folder, 'game/sprites/Hero', it))),
  ).toEqual([]);
});
