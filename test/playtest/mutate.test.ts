import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mutantsOf } from '../../src/playtest/mutate/mutants.ts';
import { writeFiles } from '../support/folders.ts';
import { CAT, printed, read, withCatPage } from '../support/pages.ts';
import { SLIDER } from '../support/pictures.ts';
import { agentIn, gameAt } from '../support/tools.ts';

const PAGE = 'sprites/Square/main.js';

async function mutate(page: string, scenario: string, options: object = {}) {
  const { agent, folder } = await gameAt('game', { ...SLIDER, 'stage/main.js': 'let n = 0;', [PAGE]: page });
  writeFiles(folder, { 'game/tests/game.yaml': `version: 2\nscenarios:\n  - { name: it works, ${scenario} }\n` });
  const { mutation, ...reply } = await agent('test', { mutate: true, ...options });
  return { ...reply, ...mutation };
}

describe('the mutants', () => {
  /** Each mutant's page on one line, by what the report would say of it. */
  function pagesOf(page: string) {
    const snapshot = printed(withCatPage(page));
    return mutantsOf(snapshot).map(({ change, make }) => [
      change,
      read(snapshot.withProject(make()!.project), CAT).replace(/\s+/g, ' ').trim(),
    ]);
  }

  test('are the slips that they say they are', () => {
    const flag = (body: string) => `onFlag(() => { ${body} });`;
    expect(pagesOf(flag('if (x < 3) changeX(8);'))).toEqual([
      ['the condition was negated', flag('if (x >= 3) changeX(8);')],
      ['its body ran whatever the condition', flag('changeX(8);')],
      ['< became >', flag('if (x > 3) changeX(8);')],
      ['3 became 6', flag('if (x < 6) changeX(8);')],
      ['the block was left out', flag('if (x < 3) {}')],
      ['changeX became changeY', flag('if (x < 3) changeY(8);')],
      ['8 became -8', flag('if (x < 3) changeX(-8);')],
    ]);
  });

  test('swap keys and messages, miscount, and leave out scripts', () => {
    const pages = new Map(
      pagesOf('onKey("a", () => { repeat(3, () => { broadcast("go"); }); broadcast("halt"); });') as [string, string][],
    );
    expect(pages.get('"a" became "b"')).toContain('onKey("b"');
    expect(pages.get('3 became 4')).toContain('repeat(4');
    expect(pages.get('"go" became "halt"')).not.toContain('"go"');
    expect(pages.get('the script was left out')).not.toContain('broadcast');
  });

  test('leave loose blocks alone', () => {
    expect(pagesOf('loose(() => { changeX(8); });')).toEqual([]);
  });
});

describe('test --mutate', () => {
  const MOVES = 'onFlag(() => {\n  changeX(8);\n  turnRight(15);\n});\nonClick(() => {\n  hide();\n});\n';

  test('lists what no test noticed by line, and apart from it what none reaches', async () => {
    const report = await mutate(MOVES, 'expect: Square.x == 8');
    expect(report).toMatchObject({ passed: true, tried: 8, noticed: 4, score: 50 });
    expect(report.unnoticed).toMatchObject([
      { file: PAGE, line: 3, change: 'the block was left out', reached: true },
      { line: 3, change: 'turnRight became turnLeft' },
      { line: 3, change: '15 became 30' },
      { line: 6, change: 'the block was left out', reached: false },
    ]);
    expect(report.text).toContain(`${PAGE}:3: turnRight(15);\n    the block was left out; turnRight became turnLeft`);
  });

  test('scores a better test higher, and fails under a minimum', async () => {
    const better = 'expect: Square.x == 8 && Square.direction == 105';
    expect(await mutate(MOVES, better, { minScore: 87 })).toMatchObject({ score: 87, passed: true });
    expect((await mutate(MOVES, better, { minScore: 88 })).failure).toContain('under 88%');
  });

  test('tries another key on a script that never ran', async () => {
    const page = 'onKey("a", () => { changeX(8); });';
    const { unnoticed, noticed } = await mutate(page, 'hold: b, expect: Square.x == 0');
    expect(noticed).toBe(1);
    expect(unnoticed.map(({ change }: { change: string }) => change)).not.toContain('"a" became "b"');
  });

  test('notices a mutant that hangs', async () => {
    const page = 'onFlag(() => { count(); });\nfunction count() {\n"without screen refresh";\nwhile (n < 1) n = 1;\n}';
    const { hung, unnoticed } = await mutate(page, 'expect: n == 1');
    // Without its body, and with a bound of 2.
    expect(hung).toBe(2);
    expect(unnoticed).toMatchObject([{ change: '= became +=' }]);
  });

  test('refuses when a test fails on the project as it is', async () => {
    const { failure, text, tried } = await mutate(MOVES, 'expect: Square.x == 9');
    expect([failure, tried]).toEqual([expect.stringContaining('nothing was mutated'), undefined]);
    expect(text).toContain('Square.x == 9');
  });

  test('tries the same sample each time, and says that it is one', async () => {
    const sample = () => mutate(MOVES, 'expect: n == 0', { mutants: 3 });
    const { text, unnoticed } = await sample();
    expect(text).toContain("sample of the project's 8");
    expect(unnoticed).toHaveLength(3);
    expect((await sample()).unnoticed).toEqual(unnoticed);
  });
});

test.each(['catch-the-apples', 'platformer'])(
  'the tests of %s notice at least four in five of its mutants',
  async (name) => {
    const { mutation } = await agentIn(resolve('examples'))('test', { path: name, mutate: true });
    const { score, tried, mutants } = mutation;
    expect(tried).toBe(mutants);
    expect(score).toBeGreaterThanOrEqual(80);
  },
);
