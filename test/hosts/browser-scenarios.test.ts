import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FRAGILE, PRYING } from '../playtest/garden.ts';
import { tempFolder } from '../support/folders.ts';
import { cli, targetIn } from '../support/gandi.ts';
import { GUARDED } from '../support/guarded.ts';
import { gameAt } from '../support/tools.ts';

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

test('a run has its own username, and tells where it stopped all', async () => {
  const { agent } = await gameAt('game', GUARDED);
  const options = { runner: 'browser', screenshot: false };
  const stopped = await agent('run', { ...options, frames: 3 });
  expect(stopped.stops).toMatchObject([{ frame: 0, file: 'stage/main.js', line: 6 }]);
  const named = await agent('run', { ...options, frames: 3, username: 'Ada', watch: 'who' });
  expect(named.stops).toBeUndefined();
  expect(named.watched).toEqual([{ text: 'who', value: 'Ada' }]);
});
