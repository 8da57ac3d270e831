import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { traceOptions } from '../../src/playtest/trace/index.ts';
import { FastHost, scheduleInput, type Recipe } from '../../src/runner/index.ts';
import { storeAt, Workspace } from '../../src/workspace/workspace.ts';
import { tempFolder } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { colorsOf, SLIDER } from '../support/pictures.ts';
import { gameAt, STORES } from '../support/tools.ts';

const PAGE = 'sprites/Square/main.js';

async function trace(page: string, request: object, path = 'game') {
  const { agent } = await gameAt(path, { ...SLIDER, 'stage/main.js': 'let n = 0;\nlet items = [];', [PAGE]: page });
  return agent('trace', request);
}

type Listed = { frame: number; old: unknown; new: unknown; by: { line: number } };
const brief = ({ list }: { list: Listed[] }) => list.map((it) => [it.frame, it.by.line, it.old, it.new]);

describe('values', () => {
  const STEPS = 'onFlag(() => { repeat(3, () => { changeX(10); }); wait(0.1); n = "done"; });';

  test('have a row only where something changed', async () => {
    const { values, text } = await trace(STEPS, { frames: 20, watch: ['Square.x / 10', 'n'] });
    expect(values.rows).toEqual([
      [0, 0, 0],
      [1, 1, 0],
      [2, 2, 0],
      [3, 3, 0],
      [8, 3, 'done'],
    ]);
    expect(text).toMatch(/^8 +3 +"done"$/m);
  });

  test('say whether the wait for until ended', async () => {
    const { text, until } = await trace(STEPS, { frames: 20, until: 'Square.x > 99', watch: ['n'] });
    expect(text).toContain('`Square.x > 99` did not come true');
    expect(until.reached).toBe(false);
  });

  test('that do not fit say where to read on, and that gives the next row', async () => {
    const page = 'onFlag(() => { while (true) { n += 1; turnRight(1); } });';
    expect((await trace(page, { frames: 100, watch: ['n'] })).text).toContain('41 more rows left out. Give from 60');
    expect((await trace(page, { frames: 100, watch: ['n'], from: 60 })).values.rows[0]).toEqual([60, 60]);
  });

  test('are plotted with the largest at the top, and markup stays text', async () => {
    const markup = "\"</text><rect fill='#0f0' width='999' height='999'/>\"";
    const colors = await colorsOf(
      (await trace(STEPS, { frames: 20, watch: ['Square.x', markup], plot: true })).picture.bytes,
    );
    const lineAt = (x: number) => colors.area(x, 22, 1, 120).indexOf('216,27,96');
    expect(lineAt(125)).toBeGreaterThan(100);
    expect(lineAt(800)).toBe(3);
    expect(colors.area(0, 290, colors.width, 1)).not.toContain('0,255,0');
  });
});

describe('changes', () => {
  test.each(STORES)('name the line and the script, even when undone within a frame (%s)', async (path) => {
    const page = `onFlag(() => {
  n = 0;
  bump();
  n = 0;
});

function bump() {
  n += 2;
}
`;
    const { changes } = await trace(page, { changes: ['n'] }, path);
    expect(brief(changes)).toEqual([
      [1, 8, 0, 2],
      [1, 4, 2, 0],
    ]);
    expect(changes.list[0].by).toMatchObject({ file: PAGE, source: 'n += 2;', script: { line: 1 } });
  });

  test('of a glide go to the glide, while another script runs', async () => {
    const page = 'onFlag(() => {\n  glideToXY(0.1, 99, 0);\n});\nonFlag(() => { while (true) turnRight(1); });';
    const { changes } = await trace(page, { changes: ['Square.x'] });
    expect(changes.lines).toMatchObject([{ of: 'Square.x', times: 4, by: { line: 2 } }]);
    expect(changes.list.at(-1).new).toBe(99);
  });

  test('by a setup or a counting loop are put down to those', async () => {
    const page = 'onFlag(() => {\n  forEach(n, 2, () => {\n    changeX(1);\n  });\n});';
    const { changes, text } = await trace(page, { changes: ['n'], setup: { n: 7 }, until: 'n == 2' });
    expect(changes.lines).toMatchObject([{ times: 2, by: { line: 2 } }, { times: 1 }]);
    expect(text).toContain('frame 1: n 1 → 7 by the setup');
  });

  test('tell clones apart', async () => {
    const page = `let own = 0;
onFlag(() => { own = 1; createClone("myself"); own = 5; createClone("myself"); });
onClone(() => { own += 1; n += own; });`;
    const { changes, text } = await trace(page, { changes: ['Square.own', 'n'] });
    const own = changes.list.filter(({ of }: { of: string }) => of === 'Square.own');
    expect(own.map(({ clone }: { clone?: number }) => clone)).toEqual([undefined, undefined, 1, 2]);
    expect(text).toContain('Square.own of clone 2 5 → 6');
    expect(text).toContain(`n 2 → 8 by ${PAGE}:3 (script at line 3, run by clone 2)`);
  });

  test('of a list name the item', async () => {
    const edits =
      'items.add("a"); items.add("c"); items.insert(2, "b"); items.replace(3, "z"); items.delete(1); items.delete(9); items.clear();';
    const { text } = await trace(`onFlag(() => { ${edits} });`, { changes: ['items'] });
    expect([...text.matchAll(/^frame 1: items (.*) by/gm)].map(([, what]: string[]) => what)).toEqual([
      'item 1 added, "a"',
      'item 2 added, "c"',
      'item 2 added, "b"',
      'item 3 "c" → "z"',
      'item 1 deleted, "a"',
      '2 items → 0 items',
    ]);
  });

  test('are all counted, however many are kept', async () => {
    const page =
      'onFlag(() => { fill(); });\nfunction fill() {\n"without screen refresh";\nrepeat(50000, () => { items.add(1); });\n}';
    const { changes } = await trace(page, { changes: ['items'] });
    expect([changes.total, changes.list.length]).toEqual([50_000, 10_000]);
  });
});

test('a profile counts the blocks of each script, with the custom blocks that it calls', async () => {
  const page = `onFlag(() => { while (true) changeX(1); });
onKey("space", () => { heavy(); });
function heavy() {
  "without screen refresh";
  repeat(100, () => { n += 1; });
}`;
  const { profile } = await trace(page, { frames: 10, profile: true, input: [{ frame: 4, key: 'space' }] });
  // The call and the repeat, and then a block and a turn each time round.
  expect(profile.scripts).toMatchObject([
    { line: 2, blocks: 202, mostInFrame: 202, busiestFrame: 5 },
    { line: 1, blocks: 21 },
  ]);
  expect(profile.lines[0]).toMatchObject({ line: 5, blocks: 201 });
});

test.each([
  [{}, 'E_USAGE', 'Say what to trace'],
  [{ changes: ['n + 1'] }, 'E_USAGE', '"watch"'],
  [{ watch: ['Squre.x'] }, 'E_CONDITION', 'Square'],
  [{ profile: true, plot: true }, 'E_USAGE', 'nothing to plot'],
  [{ watch: ['n'], from: 31 }, 'E_USAGE', 'Play more frames'],
])('%j is refused', async (request, code, words) => {
  await expect(trace('', request)).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
});

describe('tracing does not change a run', () => {
  const host = new FastHost();
  afterAll(() => host.close());

  test.each([
    ['catch-the-apples', ['Basket.touching(Apple)'], ['score', 'Apple.y', 'Apple.visible'], []],
    [
      'platformer',
      ['Player.touching(Flag)'],
      ['Player.speedY', 'Player.x', 'backdrop'],
      JSON.parse(readFileSync('examples/platformer/win.json', 'utf8')),
    ],
  ])('of %s', async (name, watch, changes, input) => {
    const { snapshot } = await new Workspace(
      storeAt(
        resolve('examples', name),
        () => {},
        (bytes) => host.convertSb2(bytes),
      ),
    ).load();
    const options = traceOptions(snapshot, { watch, changes, profile: true });
    for (const seed of [1, 2, 3]) {
      const recipe: Recipe = {
        seed,
        ticks: 1000,
        steps: [{ kind: 'play', greenFlag: true, frames: 300, input: scheduleInput(input, 300, 30) }],
      };
      const { trace: traced, ...same } = await host.play(snapshot.project, recipe, { digests: true, trace: options });
      expect(traced!.blocks!.changes.length).toBeGreaterThan(100);
      expect(same).toEqual(await host.play(snapshot.project, recipe, { digests: true }));
    }
  });
});

test("the manual's examples print what it shows", () => {
  const examples = [...readFileSync('docs/tracing.md', 'utf8').matchAll(/^\$ gandi (.*)\n([^`]*)/gm)];
  const gandi = cli(tempFolder());
  expect(examples).toHaveLength(3);
  for (const [, words, printed] of examples)
    expect(gandi(...words!.split(' '), '--path', resolve('examples/catch-the-apples')).stdout).toBe(printed);
});
