// Every tool that runs or looks at a game beyond the plain core speaks its source.
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../support/folders.ts';
import { svg } from '../support/pages.ts';
import { gameAt, STORES, type Agent } from '../support/tools.ts';
import { DUNGEON } from './dungeon.ts';

const HERO = 'sprites/Hero/main.js';
const FIGHT = { frames: 4, hold: 'space', screenshot: false };
const withHero = (page: string, stage = '') => ({
  'stage/main.js': stage,
  [HERO]: page,
  'sprites/Hero/costumes/hero.svg': svg(),
});
const scenario = (body: string) => `version: 2\nscenarios:\n  - { name: it works, ${body} }\n`;

describe.each(STORES)('in %s', (path) => {
  test('a result has the names of the source, and nothing that the compiler made', async () => {
    const { agent } = await gameAt(path, DUNGEON);
    const { targets, text } = await agent('run', { ...FIGHT, includeClones: true });
    const [stage, hero, , firstClone] = targets;
    expect(stage.variables).toEqual({ score: '1', isOver: 'false', title: 'Cave', hits: '4' });
    expect(stage.lists).toEqual({ out: ['go', '9'] });
    const boar = { kind: 'boar', x: 6, hp: 7 };
    expect(stage.values).toEqual({
      enemies: [boar],
      target: boar,
      grid: [
        [1, 2],
        [3, 4],
      ],
      player: { x: 8, name: 'Ada', speed: 2 },
      inventory: { $map: [['wood', 2]] },
      seen: { $set: ['door'] },
    });
    expect([hero.variables, hero.lists, hero.values]).toEqual([
      { 'Torch.lit': '4' },
      {},
      { torch: { fuel: 46, self: '(circular)' } },
    ]);
    expect(firstClone.values).toEqual({ trail: [{ step: 0 }], prey: { kind: 'bat', x: 3, hp: 0 } });
    expect(text).toContain('enemies = [{ kind: "boar", x: 6, hp: 7 }]');
    expect((await agent('observe', { list: 'grid', from: 2 })).items).toEqual([[3, 4]]);
  });

  test('a condition reads them, and a setup sets them', async () => {
    const { agent } = await gameAt(path, DUNGEON);
    const asked = { setup: { 'enemies[0].hp': 20 }, condition: 'enemies[0].hp == 17 && hits == 4' };
    expect(await agent('assert', { ...FIGHT, ...asked })).toMatchObject({ passed: true });
  });

  test('inspect outlines the source', async () => {
    const { agent } = await gameAt(path, DUNGEON);
    const { text, scripts } = await agent('inspect');
    expect(scripts).toBe(3);
    expect(text).toContain('constants: KINDS = { bat: { hp: 2 }, boar: { hp: 9 } }, MOST_HP = 9');
    expect(text).toContain('uses lib/rules.js:3 export function hurt(enemy, amount) {');
    expect(text).not.toMatch(/memory|in use|undefined/);
  });

  test('coverage counts the statements of pages and modules', async () => {
    const { agent } = await gameAt(path, DUNGEON);
    const { coverage } = await agent('run', { ...FIGHT, coverage: true });
    expect(coverage.unreached).toEqual([{ file: HERO, from: 34, to: 35 }]);
    expect(coverage.statements.total - coverage.statements.covered).toBe(4);
    const ways = coverage.oneWay.map(({ line, always }: { line: number; always: boolean }) => `${line} ${always}`);
    expect(ways).toEqual(['26 true', '28 true', '32 false', '33 false', '4 false']);
    expect(coverage.scripts).toEqual({ covered: 5, total: 5 });
  });
});

describe('conditions', () => {
  const agent: Agent = async (...call) => (await gameAt('game', DUNGEON)).agent(...call);

  test.each([
    'enemies[0].hp == 7 && enemies.length == 1 && player.x == 8',
    'enemies.some((e) => e.hp < MOST_HP) && !enemies.some(({ kind }) => kind == "bat")',
    'inventory.get("wood") == 2 && inventory.get("iron") === undefined && seen.has("door")',
    'target && target === enemies[0] && !isOver',
    'KINDS[target.kind].hp == 9 && hits == 4 && grid[1][1] == 4',
    'Hero.torch.self.fuel == 46 && Hero.variable("Torch.lit") == 4',
    'Spark.prey === null && Spark.clones.oldest().trail.length == 1 && Spark.clones.some((c) => c.prey == target)',
    'player.x - before(player.x) == 8',
  ])('%s holds', async (condition) => {
    expect(await agent('assert', { ...FIGHT, condition })).toMatchObject({ passed: true });
  });

  test('a failure shows the parts as a page would write them', async () => {
    const { text } = await agent('assert', { ...FIGHT, condition: 'enemies[0].hp > 7' });
    expect(text).toContain('enemies[0].hp is 7, enemies[0] is { kind: "boar", x: 6, hp: 7 }');
  });

  test('a field of an item that is never there proves nothing', async () => {
    const reply = await agent('assert', { ...FIGHT, condition: 'enemies[5].hp < 0', when: 'never' });
    expect(reply).toMatchObject({ passed: false, sawNothing: true });
  });

  test.each([
    ['enemies[0].ph > 1', 'enemies[0] has no field "ph"'],
    ['enemies == 3', 'enemies is an array'],
    ['player', 'neither true nor false'],
    ['inventory["wood"] == 2', 'Use its get'],
    ['Hero.torch.burn() == 1', 'may change this.fuel'],
    ['list("enemy.hp").length > 0', 'There is no list "enemy.hp"'],
    ['sent("memory tidy")', 'There is no message'],
    ['before(enemies) == enemies', 'before() takes one value'],
  ])('%s is refused', async (condition, advice) => {
    await expect(agent('assert', { condition })).rejects.toThrow(advice);
  });

  test('a setup is what the game goes on from', async () => {
    const setup = {
      enemies: [
        { kind: 'rat', x: 1, hp: 1 },
        { kind: 'ox', x: 2, hp: 50 },
      ],
      'enemies[1].hp': 5,
      'player.x': 100,
      'inventory.get("iron")': 3,
      seen: ['gate', 'key'],
      'grid[0]': [7, 8, 9, 10, 11],
      target: null,
      'Hero.torch.fuel': 10,
    };
    const { targets } = await agent('run', { ...FIGHT, setup });
    expect(targets[0].values).toMatchObject({
      enemies: [{ kind: 'ox', x: 2, hp: 3 }],
      player: { x: 106 },
      inventory: {
        $map: [
          ['wood', 2],
          ['iron', 3],
        ],
      },
      seen: { $set: ['gate', 'key'] },
      grid: [
        [7, 8, 9, 10, 11],
        [3, 4],
      ],
    });
    expect(targets[1].values.torch.fuel).toBe(7);
  });

  test.each([
    [{ MOST_HP: 3 }, 'MOST_HP is a constant'],
    [{ 'player.speed': 5 }, 'built into the blocks'],
    [{ 'KINDS.bat.hp': 5 }, 'KINDS is a constant'],
    [{ 'enemies[7].hp': 1 }, 'enemies[7] is undefined'],
    [{ 'enemies[7]': { kind: 'a', x: 1, hp: 1 } }, "the array's length is 2"],
    [{ 'enemies.length': 0 }, 'A setup sets'],
    [{ 'enemies.slice()[0]': null }, 'a copy'],
    [{ enemies: [{ hp: 1 }] }, 'the fields { kind, x, hp }'],
    [{ score: 'many' }, 'only ever keeps a number'],
  ])('a setup of %j is refused', async (setup, cause) => {
    await expect(agent('run', { ...FIGHT, setup })).rejects.toThrow(cause);
  });

  test('a trace puts each change down to one line, also of a module', async () => {
    const input = [{ frame: 1, key: 'space' }];
    const { changes, values, profile } = await agent('trace', {
      frames: 3,
      input,
      changes: ['enemies'],
      watch: ['target'],
      profile: true,
    });
    expect(changes.list).toMatchObject([
      { frame: 1, lengths: true, old: 0, new: 2, by: { file: HERO, line: 18 } },
      { frame: 2, path: '[0].hp', old: 2, new: 1, by: { file: 'lib/rules.js', line: 5 } },
      { frame: 3, path: '[0].hp', old: 1, new: 0, by: { file: 'lib/rules.js', line: 5 } },
      { frame: 3, lengths: true, old: 2, new: 1, by: { file: HERO, line: 31 } },
    ]);
    expect(values.rows.at(-1)).toEqual([3, '{ kind: "bat", x: 3, hp: 0 }']);
    const lines: { blocks: number; source: string }[] = profile.lines;
    expect(lines.filter(({ source }) => !source)).toEqual([]);
    expect(lines.reduce((sum, { blocks }) => sum + blocks, 0)).toBe(profile.blocks);
  });

  test('explore reaches a goal in the names of the source', async () => {
    const reply = await agent('explore', { goal: 'enemies.some((e) => e.kind == "boar" && e.hp < 5)', frames: 5000 });
    expect(reply.reached).toBe(true);
  });
});

test('what a setup made outlives the freeing of memory', async () => {
  const page = `onFlag(() => { while (true) {
    for (let i = 0; i < 100; i++) { bags.push({ items: [i] }); if (bags.length > 3) bags.splice(1, 1); }
    bags[0].items.push(1); changeX(0);
  } });`;
  const { agent } = await gameAt('game', withHero(page, 'let bags = [];'));
  const { targets } = await agent('run', { frames: 41, setup: { bags: [{ items: [5, 6, 7] }] }, screenshot: false });
  expect(targets[0].values.bags).toEqual([
    { items: [5, 6, 7, ...Array(40).fill(1)] },
    { items: [98] },
    { items: [99] },
  ]);
});

describe('an array that is a list for each field', () => {
  const page = `onFlag(() => { while (true) {
    for (const dot of dots) dot.life -= 1;
    dots = dots.filter((dot) => dot.life > 0);
    if (keyPressed("space")) dots.unshift({ life: 9, name: "new" });
    changeX(0);
  } });`;
  const game = () => gameAt('game', withHero(page, 'let dots = [{ life: 1, name: "a" }, { life: 5, name: "b" }];'));

  test.each([
    [{ dots: [{ life: 7, name: 'c' }] }, [{ life: 5, name: 'c' }]],
    [{ 'dots[0]': { life: 4, name: 'c' }, 'dots[0].life': 6 }, [{ life: 4, name: 'c' }]],
    [
      { 'dots[1]': { life: 4, name: 'c' } },
      [
        { life: 2, name: 'b' },
        { life: 2, name: 'c' },
      ],
    ],
  ])('takes the setup %j', async (setup, dots) => {
    const { agent } = await game();
    const { targets } = await agent('run', { frames: 3, setup, screenshot: false });
    expect(targets[0].values.dots).toEqual(dots);
  });

  test('is traced by whole changes', async () => {
    const { agent } = await game();
    const { changes } = await agent('trace', { frames: 1, input: [{ frame: 0, key: 'space' }], changes: ['dots'] });
    expect(changes.list).toMatchObject([
      { new: '[{ life: 0, name: "a" }, { life: 4, name: "b" }]', by: { line: 2 } },
      { lengths: true, old: 2, new: 1, by: { line: 3 } },
      { lengths: true, old: 1, new: 2, by: { line: 4 } },
    ]);
  });
});

test('a result is bounded, and observe gives the rest', async () => {
  const page = 'onFlag(() => { for (let i = 0; i < 5000; i++) dots.push({ i }); });';
  const { agent } = await gameAt('game', withHero(page, 'let dots = [];'));
  const { targets, text } = await agent('run', { frames: 1, screenshot: false });
  expect(targets[0].values.dots.slice(-2)).toEqual([{ i: 199 }, '… 4800 more']);
  const [, last, more] = /\{ i: (\d+) \}, … (\d+) more\]/.exec(text)!;
  expect(+last! + 1 + +more!).toBe(5000);
  expect((await agent('observe', { list: 'dots', from: 5000 })).items).toEqual([{ i: 4999 }]);
});

describe('a game that the compiler has to stop', () => {
  const NEW_KEY = withHero(`const counts = { a: 0 };
let name = "b";
onKey("space", () => {
  counts[name] = 1;
});`);

  test('fails a run, a test and a search, at its line', async () => {
    const { agent, folder } = await gameAt('game', NEW_KEY);
    const cause =
      /A record cannot get new keys\. Use a Map for the key b\n *sprites\/Hero\/main\.js:4: counts\[name\] = 1;/;
    await expect(agent('run', { hold: 'space' })).rejects.toThrow(cause);
    await expect(agent('explore', { invariant: 'Hero.x == 0', frames: 2000 })).rejects.toThrow(cause);
    writeFiles(folder, { 'game/tests/game.yaml': scenario('hold: [space], frames: 5, expect: Hero.x == 0') });
    expect(await agent('test')).toMatchObject({ passed: false, text: expect.stringMatching(cause) });
  });

  test('names the line that ran out of memory', async () => {
    const page = `let rows = [];
onFlag(() => {
  while (true) {
    rows.push(new Array(5000).fill(0));
    changeX(0);
  }
});`;
    const { agent } = await gameAt('game', withHero(page));
    await expect(agent('run', { frames: 100 })).rejects.toThrow(/too many records[^]*main\.js:4: rows\.push/);
  });
});

test.each(STORES)('mutants in %s change what the source says, in modules too', async (path) => {
  const files = {
    ...withHero(
      'import { total } from "../../lib/sums.js";\nonFlag(() => {\n  sum = total([{ n: 3 }, { n: 4 }]);\n});\n',
      'let sum = 0;',
    ),
    'lib/sums.js': `export function total(items) {
  let all = 0;
  for (const { n } of items) if (n < 50) all += n;
  return all;
}
export function unused(x) {
  return x + 1;
}`,
  };
  const { agent, folder } = await gameAt(path, files);
  writeFiles(folder, { 'game/tests/game.yaml': scenario('frames: 1, expect: sum == 7') });
  const { mutation } = await agent('test', { mutate: true, tests: 'game/tests' });
  expect(mutation).toMatchObject({ mutants: 9, noticed: 8 });
  expect(mutation.unnoticed).toMatchObject([{ file: 'lib/sums.js', line: 3, change: '50 became 100', reached: true }]);
});
