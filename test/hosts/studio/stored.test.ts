import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../../support/gandi.ts';
import { storedByFormat1 } from '../../support/stored.ts';
import { gitIn } from '../../support/studio.ts';

test('a task that was stored in format 1 is read whole, and commits', () => {
  const folder = storedByFormat1();
  const gandi = cli(join(folder, 'repo'), { env: { GANDI_CONFIG_DIR: join(folder, 'config') } });
  const git = gitIn(join(folder, 'repo'));
  expect(gandi('studio-status').stdout).toMatch(/solo[^]*Greet more warmly[^]*tests-pass: PASS/);
  expect(gandi('studio-state', 'read').stdout).toContain('greeting');
  gandi.json('studio-gate', 'commit');
  expect(git('log', '--format=%s').split('\n')).toEqual([expect.stringMatching(/greet more warmly/i), 'Start']);
  expect(git('show', 'HEAD:sprites/Basket/extras/greet.js')).toContain('Welcome');
});
