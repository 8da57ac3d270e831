import { expect, test } from 'vitest';
import { cli } from '../../support/gandi.ts';
import { APPROVES, DONE, repositoryWith, scriptedAgent } from '../../support/studio.ts';
import { JUMP_MEND, JUMP_TEST, PLATFORMER } from '../support/platformer.ts';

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
