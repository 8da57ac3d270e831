import { describe, expect, test } from 'vitest';
import { SQUARE } from '../runner/projects.ts';
import { gameAt, STORES } from '../support/tools.ts';

/** Says "1 2" where blocks are interpreted, and "12" in TurboWarp. */
const PAGE = `onFlag(() => {
  wait(0.1);
  digits.add(2 - 1);
  digits.add(3 - 1);
  text = digits.contents;
  size = lengthOf(text);
  say(text);
});
`;

const scenarios = (version: number, ...keys: string[]) =>
  `version: ${version}\nscenarios:\n${keys.map((it, at) => `  - { name: n${at}, ${it} }\n`).join('')}`;

const game = (manifest: object = {}, more: Record<string, string> = {}) => ({
  'gandi.json': JSON.stringify({ format: 2, ...manifest }),
  'stage/main.js': 'let digits = []; let text = ""; let size = 0;',
  'sprites/Cat/main.js': PAGE,
  'sprites/Cat/costumes/cat.svg': SQUARE,
  ...more,
});

describe.each(STORES)('in %s', (path) => {
  test('a project that names no editor plays as Scratch, unless another is asked for', async () => {
    const { agent } = await gameAt(path, game());
    expect(await agent('run')).toMatchObject({ as: 'scratch', said: ['1 2'] });
    expect(await agent('run', { as: 'gandi' })).toMatchObject({ as: 'gandi', said: ['1 2'] });
    const { said, text } = await agent('run', { as: 'turbowarp' });
    expect([said, text]).toEqual([['12'], expect.stringContaining('as TurboWarp')]);
  });

  test('a project that TurboWarp saved plays as TurboWarp', async () => {
    const { agent } = await gameAt(path, game({ meta: { semver: '3.0.0', platform: { name: 'TurboWarp' } } }));
    expect(await agent('run')).toMatchObject({ as: 'turbowarp', said: ['12'] });
  });
});

test('a folder plays as the editor that it names', async () => {
  const { agent } = await gameAt('game', game({ editor: 'turbowarp' }));
  expect(await agent('run')).toMatchObject({ as: 'turbowarp', said: ['12'] });
});

test('a paused run keeps its editor', async () => {
  const { agent } = await gameAt('game', game());
  await agent('run', { as: 'turbowarp', frames: 1 });
  await expect(agent('run', { greenFlag: false, as: 'scratch' })).rejects.toThrow('cannot change that');
  expect(await agent('run', { greenFlag: false })).toMatchObject({ as: 'turbowarp', said: ['12'] });
});

test('scenarios play as their project, as they say, or in version 1 as TurboWarp', async () => {
  const files = {
    'tests/new.yaml': scenarios(2, 'expect: size == 3', 'as: turbowarp, expect: size == 2'),
    'tests/old.yaml': scenarios(1, 'expect: size == 2'),
  };
  const { agent } = await gameAt('game', game({}, files));
  const { failed, total, text } = await agent('test');
  expect([failed, total]).toEqual([0, 3]);
  expect(text).toMatch(/To play as Scratch, write "version: 2" in \S*old\.yaml\./);
  expect(await agent('test', { as: 'scratch' })).toMatchObject({ failed: 2 });
});

test('exploring and tracing play as the editor asked for, and a find keeps it', async () => {
  const { agent } = await gameAt('game', game());
  expect(await agent('explore', { goal: 'size == 2', frames: 200 })).toMatchObject({ reached: false });
  expect(await agent('explore', { goal: 'size == 2', frames: 200, as: 'turbowarp' })).toMatchObject({ reached: true });
  expect(await agent('test')).toMatchObject({ passed: true, total: 1 });
  const { changes } = await agent('trace', { changes: ['size'], as: 'gandi' });
  expect(changes.list).toMatchObject([{ new: 3, by: { line: 6 } }]);
});

test('compare names the first line at which two editors part', async () => {
  const { agent } = await gameAt('game', game());
  const { same, differsAfterFrames, differences, text } = await agent('compare', { as: ['scratch', 'turbowarp'] });
  expect([same, differsAfterFrames]).toEqual([false, 5]);
  expect(differences[0]).toMatchObject({ scratch: '1 2', turbowarp: '12' });
  expect(text).toContain('The first line that differs is sprites/Cat/main.js:5: text = digits.contents;');
  expect(await agent('compare', { as: 'scratch,gandi' })).toMatchObject({ same: true });
});

test('in Scratch, a sprite that follows a mouse that has not moved yet misses the first click', async () => {
  const page = 'onFlag(() => { while (true) goTo("mouse pointer"); });\nonClick(() => { say("hit"); });';
  const { agent } = await gameAt('game', game({}, { 'sprites/Cat/main.js': page }));
  const input = [2, 6].map((frame) => ({ frame, x: 0, y: 0, click: true }));
  expect((await agent('run', { input })).said).toEqual(['hit']);
  expect((await agent('run', { input, as: 'turbowarp' })).said).toEqual(['hit', 'hit']);
});
