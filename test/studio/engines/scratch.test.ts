import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { GandiError } from '../../../src/base/errors.ts';
import type { Host } from '../../../src/runner/index.ts';
import { testsPass } from '../../../src/studio/gates/steps.ts';
import { APPLES, HOLD_RIGHT, NEVER_YIELDS } from '../../support/apples.ts';
import { contentsOf } from '../../support/folders.ts';
import { gameOf } from './steps.ts';

const SCENARIOS = {
  'tests/basket.yaml': `version: 2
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

test('the gate shows the notes on a scenario that passes', async () => {
  const scenario = { name: 'answers', input: [{ frame: 1, answer: 'yes' }], frames: 3, expect: 'score == 0' };
  const game = await gameOf({ ...APPLES, 'tests/a.yaml': JSON.stringify({ version: 2, scenarios: [scenario] }) });
  expect(testsPass(await game.test())).toMatchObject({
    verdict: 'PASS',
    details: [expect.stringContaining('tests/a.yaml:1: answers: No question was waiting')],
  });
});

test.each([
  ['E_RUNNER_TIMEOUT', { hangs: false }, 'unchecked'],
  ['E_RUNNER_FAILED', { phase: 'load' }, 'unchecked'],
  ['E_LIMIT', {}, 'unchecked'],
  ['E_UNSUPPORTED', {}, 'unchecked'],
  ['E_RUNNER_TIMEOUT', { hangs: true }, 'failed'],
] as const)('a runner that gives %s with %j leaves tests and runs %s', async (code, details, outcome) => {
  const host = { play: () => Promise.reject(new GandiError(code, 'It ended early.', details)) } as unknown as Host;
  const game = await gameOf({ ...APPLES, ...SCENARIOS }, { hostFor: () => host });
  expect([(await game.test()).outcome, (await game.run()).outcome]).toEqual([outcome, outcome]);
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
