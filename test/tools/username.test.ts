import { expect, test } from 'vitest';
import { GUARDED } from '../support/guarded.ts';
import { gameAt } from '../support/tools.ts';

const scenario = (more: string, expected: string) =>
  `  - { name: ${expected || 'nobody'}, ${more} frames: 2, expect: 'who == "${expected}"' }\n`;

test('a username is part of a run, and stays for as long as it continues', async () => {
  const { agent } = await gameAt('game', GUARDED);
  const who = async (options: object) =>
    (await agent('run', { screenshot: false, frames: 2, watch: 'who', ...options })).watched[0].value;
  expect((await agent('run', { screenshot: false })).text).toContain(`username() is what the run's "username" gives`);
  await expect(who({ greenFlag: false, username: 'Ada' })).rejects.toThrow('The paused run has no username');
  // The same steps with another name are another run.
  for (const username of ['Ada', '小明', undefined, 'Bo']) expect(await who({ username })).toBe(username ?? '');
  expect(await who({ greenFlag: false })).toBe('Bo');
  expect((await agent('assert', { condition: 'who == "Ada"', username: 'Ada' })).passed).toBe(true);
  expect((await agent('trace', { watch: ['who'], frames: 2, username: 'Ada' })).text).toContain('Ada');
});

test("a scenario's own username comes before that of the call", async () => {
  const tests = `version: 2\nscenarios:\n${scenario('username: Ada,', 'Ada')}${scenario('', 'Bo')}`;
  const { agent } = await gameAt('game', { ...GUARDED, 'tests/names.yaml': tests });
  expect((await agent('test', { username: 'Bo' })).failure).toBeUndefined();
  expect((await agent('test')).text).toMatch(/`who == "Bo"` was false/);
});

test('exploring plays with the username, and the scenario that it finds keeps it', async () => {
  const { agent } = await gameAt('game', GUARDED);
  const { reached } = await agent('explore', { goal: 'who == "Ada"', frames: 200, username: 'Ada' });
  expect(reached).toBe(true);
  expect((await agent('read', { file: 'tests/explored-goal.yaml' })).text).toContain('username: Ada');
  expect((await agent('test')).failure).toBeUndefined();
});
