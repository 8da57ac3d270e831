import { describe, expect, test } from 'vitest';
import type { Cost } from '../../src/playtest/trace/cost.ts';
import { square } from '../support/controls.ts';
import { gameAt } from '../support/tools.ts';

async function agentFor(page: string, more: Record<string, string> = {}) {
  const { agent } = await gameAt('game', {
    'stage/main.js': 'let n = 0;\nlet items = [];',
    'sprites/Wall/costumes/wall.svg': square(100, '#0000ff'),
    'sprites/Box/costumes/box.svg': square(20, '#ff0000'),
    'sprites/Box/main.js': page,
    ...more,
  });
  return agent;
}

async function lagOf(page: string, options: object = {}) {
  const { notes } = await (await agentFor(page))('run', { frames: 10, screenshot: false, ...options });
  return notes.find(({ kind }: { kind: string }) => kind === 'lag')?.message as string | undefined;
}

const costOf = async (page: string, options: object = {}, more?: Record<string, string>) =>
  (await (await agentFor(page, more))('trace', { frames: 10, profile: true, ...options })).cost as Cost;

const work = (turns: number) => `function work() {
  "without screen refresh";
  repeat(${turns}, () => { n += 1; n = n * 2 % 7; });
}`;
const ON_SPACE = { input: [{ frame: 4, key: 'space', click: true }] };

describe('a run notes', () => {
  test('the frame that has too much work', async () => {
    const page = `onKey("space", () => { work(); });\n${work(1_000_000)}`;
    expect(await lagOf(page, ON_SPACE)).toMatch(/1 of 10 frames, first frame 4.*slowest is frame 4/);
  });

  test('such a frame among loops that only spin', async () => {
    const page = `onFlag(() => { while (true) n += 1; });\nonKey("space", () => { work(); });\n${work(1_000_000)}`;
    expect(await lagOf(page, ON_SPACE)).toContain('1 of 10 frames');
  });

  test('work that takes many passes to reach its redraw', async () => {
    expect(await lagOf(`onFlag(() => { repeat(500, () => { work(); }); move(1); });\n${work(2000)}`)).toBeDefined();
  });

  test('a wait without screen refresh', async () => {
    const page = 'onFlag(() => { nap(); });\nfunction nap() { "without screen refresh"; wait(0.2); }';
    expect(await lagOf(page)).toMatch(/1 of 10 frames.*about 50\d ms/);
  });

  test('no lag in TurboWarp, whose compiler is far quicker', async () => {
    expect(await lagOf(`onFlag(() => { work(); });\n${work(1_000_000)}`, { as: 'turbowarp' })).toBeUndefined();
  });

  test('only the frames of this call', async () => {
    const agent = await agentFor(`onFlag(() => { work(); });\n${work(1_000_000)}`);
    expect((await agent('run', { screenshot: false })).notes).toMatchObject([{ kind: 'lag' }]);
    expect((await agent('run', { screenshot: false, greenFlag: false })).notes).toEqual([]);
  });

  test.each([
    ['a little work in each frame', `onFlag(() => { while (true) { work(); turnRight(1); } });\n${work(2000)}`],
    ['a loop that spins until the frame is over', `onFlag(() => { while (true) work(); });\n${work(2000)}`],
    [
      'a loop that waits for a colour',
      'onFlag(() => { while (true) { if (touchingColor("#00ff00")) hide(); n += 1; } });',
    ],
  ])('no lag for %s', async (_, page) => {
    expect(await lagOf(page)).toBeUndefined();
  });
});

describe('a profile', () => {
  test("counts the project's own blocks", async () => {
    const { counts } = await costOf(`onFlag(() => { work(); move(1 + 2); });\n${work(100)}`, { frames: 1 });
    // The repeat runs once more than it turns.
    expect(counts).toMatchObject({ calls: 1, moves: 1, statements: 101 + 200, reporters: 300 + 1, frames: 1 });
  });

  test('counts touches, the pen, clones and searches', async () => {
    const page = `onFlag(() => {
      repeat(3, () => { items.add(1); stamp(); createClone("Wall"); });
      if (items.includes(2) || touching("Wall")) { penDown(); move(5); }
    });`;
    const { counts } = await costOf(page);
    expect(counts).toMatchObject({ stamps: 3, clones: 3, items: 3, touches: 1, candidates: 4, lines: 2 });
    // The box lies inside the wall, and its bounds are rounded outwards.
    expect(counts.pixelsToHit).toBeGreaterThan(20 * 20);
    expect(counts.pixelsToHit).toBeLessThan(24 * 24);
  });

  test('gives the frame that an ordinary run does, whatever conditions ask', async () => {
    const page = `onKey("space", () => { work(); work(); });\n${work(500_000)}`;
    const cost = await costOf(page, { ...ON_SPACE, from: 3, watch: ['Box.touching(Wall)'] });
    expect(cost).toMatchObject({ slowFrames: 1, worstFrame: 5, counts: { frames: 8 } });
    expect(cost.counts.touches).toBeUndefined();
    expect(await lagOf(page, ON_SPACE)).toContain(`about ${Math.round(cost.worstMs)} ms`);
  });

  test("counts a wait's condition in each frame", async () => {
    const { counts } = await costOf('onFlag(() => { waitUntil(xPosition() > 1 + n); });');
    expect(counts.reporters).toBeGreaterThanOrEqual(10 * 4);
  });

  test('is the same for a spinning loop with any number of passes', async () => {
    const page = 'onFlag(() => { while (true) { if (touching("Wall")) n += 1; } });';
    expect((await costOf(page, { ticks: 1000 })).ms).toBe((await costOf(page, { ticks: 5 })).ms);
  });

  test('names the functions of the source, each with the helpers that it uses', async () => {
    const sorting = `export function mix() {
  const numbers = [];
  for (let i = 0; i < 200; i++) numbers.push(random(1, 99));
  numbers.sort((a, b) => a - b);
  return numbers[0];
}`;
    const page = `import { mix } from "../../lib/mix.js";\nonFlag(() => { n = mix(); work(); });\n${work(50)}`;
    const { functions, kinds, ms } = await costOf(page, {}, { 'lib/mix.js': sorting });
    expect(functions).toMatchObject([
      { name: 'mix', file: 'lib/mix.js', line: 1 },
      { name: 'work', file: 'sprites/Box/main.js', line: 3 },
      { line: 2 },
    ]);
    expect(kinds.reduce((sum, kind) => sum + kind.ms, 0)).toBeCloseTo(ms, 9);
  });
});
