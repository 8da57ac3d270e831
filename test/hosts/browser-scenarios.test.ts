import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FRAGILE, PRYING } from '../playtest/garden.ts';
import { tempFolder } from '../support/folders.ts';
import { cli, targetIn } from '../support/gandi.ts';

test.each(['catch-the-apples', 'platformer'])('the scenarios of %s pass on the real player', (name) => {
  const folder = tempFolder();
  cpSync(join('examples', name), folder, { recursive: true });
  expect(cli(folder).json('test', '--runner', 'browser', '--seeds', 1)).toMatchObject({ passed: true, failed: 0 });
});

test('asking the real renderer what touches what changes nothing in the game', () => {
  const gandi = cli(tempFolder(FRAGILE));
  const hitsIn = (...words: string[]) => targetIn(gandi.json(...words, '--runner', 'browser'), 'Stage').variables.hits;
  expect(hitsIn('assert', PRYING, '--always')).toBe(hitsIn('run'));
});
