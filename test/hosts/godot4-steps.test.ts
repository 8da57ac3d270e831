// Needs Godot 4, which .ci/install-godot4 installs, and xvfb.
import { expect, test } from 'vitest';
import { gameOf } from '../studio/engines/steps.ts';
import { contentsOf, writeFiles } from '../support/folders.ts';
import { COINS } from './support/coins.ts';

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
