// Needs Godot 4, which .ci/install-godot4 installs, and xvfb.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { gameOf } from '../studio/engines/steps.ts';
import { contentsOf, tempFolder, writeFiles } from '../support/folders.ts';
import { cli } from '../support/gandi.ts';
import { repositoryWith } from '../support/studio.ts';
import { BROKEN_ENEMY, COINS } from './support/coins.ts';

test('Godot 4 builds and tests a project, finds a parse error, and changes nothing', async () => {
  const game = await gameOf({
    ...COINS,
    'test/test_score.gd': 'extends Node\nfunc test_adds():\n\tGame.add(2)\n\treturn Game.score == 2\n',
  });
  const before = contentsOf(game.root);
  expect(await game.test()).toMatchObject({ outcome: 'passed', tests: { passed: ['test/test_score.gd::test_adds'] } });
  expect(contentsOf(game.root)).toEqual(before);

  writeFiles(game.root, { 'odd.gd': 'extends Node\nfunc f(:\n' });
  const { outcome, digest } = await game.build();
  expect(outcome).toBe('failed');
  expect(digest.errors).toContainEqual(expect.objectContaining({ file: 'odd.gd', line: 2 }));
});

test('the studio refuses an error that shows only past the menu', () => {
  const { folder, git } = repositoryWith(COINS);
  const gandi = cli(folder, { env: { GANDI_CONFIG_DIR: tempFolder(), GANDI_REVIEW_MODE: 'solo' } });
  gandi.json('studio-route', '--category', 'feature', '--workflow', 'prototype', '--goal', 'Enemies lower the shield');
  writeFiles(folder, BROKEN_ENEMY);
  expect(gandi('studio-gate', 'evaluate').stdout).toMatch(/playtest: FAIL[^]*enemy\.gd:6/);
  expect([gandi('studio-gate', 'commit').status, git('log', '--format=%s')]).toEqual([1, 'Start']);
});

describe('a playtest', () => {
  test('has pictures that differ, and plays a changed scene that nothing leads to', async () => {
    const lab = COINS['enemy.tscn'].replace('enemy.gd', 'lab.gd');
    const game = await gameOf(
      { ...COINS, 'lab.tscn': lab, 'lab.gd': BROKEN_ENEMY['enemy.gd'] },
      { timeoutMs: 170_000 },
    );
    const { outcome, pictures } = await game.run({ changed: ['enemy.gd'] });
    expect(outcome).toBe('passed');
    expect(new Set(pictures!.map((file) => readFileSync(file, 'hex'))).size).toBeGreaterThan(1);
    for (const file of ['lab.tscn', 'lab.gd'])
      expect(await game.run({ changed: [file] })).toMatchObject({
        outcome: 'failed',
        digest: { errors: [{ file: 'lab.gd', line: 6 }] },
      });

    writeFiles(game.root, { 'tests/a.yaml': 'version: 2\nscenarios: [{ name: lives, expect: Game.lives == 4 }]' });
    expect(await game.run()).toMatchObject({ outcome: 'failed', digest: { errors: [{ file: 'tests/a.yaml' }] } });
  });

  test('in which nothing happens could not check', async () => {
    const game = await gameOf({
      ...COINS,
      'menu.tscn': COINS['menu.tscn'].replace(/\[node name="Name"[^]*?\n\n|\[connection.*/g, ''),
    });
    expect(await game.run()).toMatchObject({
      outcome: 'unchecked',
      digest: { summary: expect.stringContaining('Nothing happened') },
    });
  });
});
