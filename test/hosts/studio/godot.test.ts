import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { tempFolder, writeFiles } from '../../support/folders.ts';
import { cli } from '../../support/gandi.ts';
import { APPROVES, DONE, repositoryWith, scriptedAgent } from '../../support/studio.ts';
import { COINS } from '../support/coins.ts';
import { JUMP_MEND, JUMP_TEST, PLATFORMER } from '../support/platformer.ts';
import { studioOn } from './support.ts';

test('in Godot, debug goes from a double jump, through a failed test and a repair, to one commit', () => {
  const { folder, git } = repositoryWith(PLATFORMER);
  const wrongMend = { 'player.gd': PLATFORMER['player.gd'].replace('("jump")', '("jump") and velocity.y > 0') };
  const { env, prompts } = scriptedAgent({
    specialist: [
      { files: { ...JUMP_TEST, ...wrongMend }, reply: DONE },
      { when: 'The player jumped again in the air.', files: JUMP_MEND, reply: DONE },
    ],
    verifier: [{ reply: APPROVES }],
  });
  expect(cli(folder, { env }).json('game', 'debug', 'The player can jump twice')).toMatchObject({
    phase: 'DONE',
    repairRound: 1,
    gates: { 'build-pass': 'PASS', 'tests-pass': 'PASS', playtest: 'PASS', 'verifier-pass': 'PASS' },
  });
  expect(git('log', '--format=%s')).toBe('The player can jump twice\nStart');
  expect(git('show', '--name-only', '--format=', 'HEAD')).toBe('player.gd\ntest/test_jump.gd');
  expect([`${git('show', 'HEAD:player.gd')}\n`, git('status', '--porcelain')]).toEqual([JUMP_MEND['player.gd'], '']);
  expect(prompts('verifier').join()).toMatch(/# Pictures[^]*\.png/);
});

test('in Godot, a failing test renamed so that it does not run proves no mend, and is flagged', () => {
  const passing = { 'test/test_sum.gd': 'extends Node\n\nfunc test_sum():\n\treturn 1 + 1 == 2\n' };
  const { folder, git } = repositoryWith({ ...PLATFORMER, ...JUMP_TEST, ...passing });
  const gandi = cli(folder, { env: { GANDI_CONFIG_DIR: tempFolder(), GANDI_REVIEW_MODE: 'solo' } });
  gandi.json('studio-route', '--category', 'bug', '--goal', 'The player can jump twice');
  git('mv', 'test/test_jump.gd', 'test/jump_tests.gd');
  writeFiles(folder, { 'player.gd': `${PLATFORMER['player.gd']}# Mended.\n` });
  const { stdout, stderr } = gandi('studio-gate', 'evaluate');
  expect(stdout + stderr).toMatch(/tests-pass: PASS[^]*bug-shown: FAIL[^]*jump_tests\.gd was added among the tests/);
});

test('in Godot 4, a test that only cannot load shows no bug, and a commit holds the uids of new files', async () => {
  const { git, begin, write, evaluate, commit, committed } = studioOn({ files: COINS });
  await begin({ goal: 'A negative coin takes points away', scope: ['game.gd', 'test/test_add.gd', '*.png'] });
  const testThat = (body: string) => ({ 'test/test_add.gd': `extends Node\nfunc test_it() -> void:\n${body}\n` });
  write({
    'game.gd': `${COINS['game.gd'].replace('+= points', '+= maxi(points, LEAST)')}const LEAST := 0\n`,
    ...testThat('\tassert(preload("res://game.gd").LEAST == 0)'),
  });
  expect((await evaluate({ gates: ['bug-shown'] })).text).toMatch(/bug-shown: FAIL.*cannot be loaded/);

  write({
    ...testThat('\tGame.add(-1)\n\tassert(Game.score == 0)'),
    'a.png': createCanvas(4, 4).toBuffer('image/png'),
  });
  expect((await evaluate()).verdict).toBe('PASS');
  await commit();
  expect(committed()).toEqual(['a.png', 'a.png.import', 'game.gd', 'test/test_add.gd', 'test/test_add.gd.uid']);
  expect([git('show', 'HEAD:test/test_add.gd.uid'), git('status', '--porcelain')]).toEqual([
    expect.stringMatching(/^uid:\/\/\w+$/),
    '',
  ]);
}, 300_000);
