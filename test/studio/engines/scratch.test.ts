import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { APPLES, HOLD_RIGHT, NEVER_YIELDS } from '../../support/apples.ts';
import { contentsOf } from '../../support/folders.ts';
import { gameOf } from './steps.ts';

const SCENARIOS = {
  'tests/basket.yaml': `version: 1
scenarios:
  - name: starts low
    frames: 2
    expect: Basket.y == -150
  - name: flies
    frames: 2
    expect: Basket.y > 0
`,
};

test('a build names the file and line of an error', async () => {
  const game = await gameOf({ ...APPLES, 'stage/main.js': 'let score = 0;\nonFlag(() => { jumpp(); });\n' });
  const { outcome, digest, logPath } = await game.build();
  expect(outcome).toBe('failed');
  expect(digest.errors).toMatchObject([{ file: 'stage/main.js', line: 2 }]);
  expect(readFileSync(logPath, 'utf8')).toContain('jumpp');
});

test('a release build makes a page, outside the project', async () => {
  const game = await gameOf(APPLES);
  const { outcome, logPath } = await game.build({ release: true });
  expect(outcome).toBe('passed');
  expect(readFileSync(join(dirname(logPath), 'game.html'), 'utf8')).toMatch(/^<!DOCTYPE html>/i);
  expect(contentsOf(game.root)).toEqual(APPLES);
});

test('each scenario is a test, and a scope narrows them', async () => {
  const game = await gameOf({ ...APPLES, ...SCENARIOS });
  expect(await game.test()).toMatchObject({
    outcome: 'failed',
    tests: { passed: ['tests/basket.yaml::starts low'], failed: ['tests/basket.yaml::flies'] },
    digest: { errors: [{ file: 'tests/basket.yaml', line: 8 }] },
  });
  expect((await game.test({ scope: 'low' })).outcome).toBe('passed');
  expect((await game.test({ scope: 'no such' })).outcome).toBe('failed');
});

test.each([
  ['no scenarios', {}],
  ['a scenario file that cannot be read', { 'tests/a.yaml': 'scenarios: [' }],
])('tests fail with %s', async (_, files) => {
  expect((await (await gameOf({ ...APPLES, ...files })).test()).outcome).toBe('failed');
});

test('a run plays the input and gives pictures', async () => {
  const game = await gameOf(APPLES);
  const [still, moved] = [await game.run({ frames: 15, input: [] }), await game.run({ frames: 15, input: HOLD_RIGHT })];
  expect([still.outcome, moved.outcome]).toEqual(['passed', 'passed']);
  expect(readFileSync(moved.pictures![0]!).equals(readFileSync(still.pictures![0]!))).toBe(false);
});

test('with no input it explores, and finds a script that never yields after a key', async () => {
  expect((await (await gameOf(APPLES)).run()).outcome).toBe('passed');
  const page = `${NEVER_YIELDS.replace('onFlag(', 'onKey("x", ').replace('turnRight(1)', 'turns += 1')}let turns = 0;\n`;
  const { outcome, digest } = await (await gameOf({ 'sprites/Basket/main.js': page })).run();
  expect(outcome).toBe('failed');
  expect(digest.errors).toMatchObject([{ file: 'sprites/Basket/main.js', line: 1 }]);
});

test('the timeout fails a step, and cancelling throws', async () => {
  const files = { ...APPLES, 'sprites/Basket/main.js': NEVER_YIELDS };
  const late = await (await gameOf(files, { timeoutMs: 300 })).run();
  expect(late).toMatchObject({ outcome: 'failed', digest: { summary: 'The step ran out of time.' } });
  const cancelled = (await gameOf(files, { signal: AbortSignal.timeout(300) })).run();
  await expect(cancelled).rejects.toMatchObject({ code: 'E_CANCELLED' });
});
