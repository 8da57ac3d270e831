import { expect, test } from 'vitest';
import { gameAt } from '../support/tools.ts';

const DICE = {
  'stage/main.js': `let roll = 0;
let side = "";
onFlag(() => {
  roll = random(1, 100);
  if (roll > 50) side = "high";
  else side = "low";
});
`,
  'sprites/Cat/main.js': '',
};

test('each row of the table is what a run with that seed gives, and the summary covers them all', async () => {
  const { agent } = await gameAt('game', DICE);
  const rolls = [];
  for (let seed = 1; seed <= 24; seed++)
    rolls.push(Number((await agent('run', { seed, frames: 1, watch: 'roll', screenshot: false })).watched[0].value));
  const { rows, columns, text } = await agent('run', { seeds: 24, frames: 1, watch: ['roll', 'side'] });
  expect(rows.map(({ values }) => Number(values[1]))).toEqual(rolls);
  const sorted = rolls.toSorted((a, b) => a - b);
  expect(columns[1].spread).toEqual({
    least: sorted[0],
    median: (sorted[11] + sorted[12]) / 2,
    mean: sorted.reduce((sum, it) => sum + it) / 24,
    most: sorted[23],
  });
  expect(text).toContain(`"high" ×${rolls.filter((it) => it > 50).length}`);
  expect(text).toContain('The table shows 20 seeds');
  // The paused run is still that of the last seed alone.
  expect((await agent('run', { greenFlag: false, screenshot: false })).seed).toBe(24);
});

test('until gives a rate, and fails only if no seed reaches it', async () => {
  const { agent } = await gameAt('game', DICE);
  const some = await agent('run', { seeds: 12, frames: 3, until: 'roll > 50', watch: 'roll' });
  const high = some.rows.filter(({ values }) => Number(values[2]) > 50).length;
  expect(high).toBeGreaterThan(0);
  expect(high).toBeLessThan(12);
  expect(some.text).toContain(`came true with ${high} of them`);
  expect(some.failure).toBeUndefined();
  expect((await agent('run', { seeds: 3, frames: 3, until: 'roll > 100' })).failure).toContain('no seed');
});

test.each([
  [{}, 'needs something to report'],
  [{ watch: 'Cat' }, 'is a sprite'],
  [{ watch: 'roll', seed: 0 }, '"seed" is for one run'],
  [{ watch: 'roll', greenFlag: false }, '"continue" is for one run'],
  [{ watch: 'roll', screenshot: 'a.png' }, '"screenshot" is for one run'],
])('seeds refuses %j', async (options, message) => {
  const { agent } = await gameAt('game', DICE);
  await expect(agent('run', { seeds: 2, ...options })).rejects.toThrow(message);
});
