import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { under } from '../support/apples.ts';
import { tempFolder } from '../support/folders.ts';
import { mcp } from '../support/gandi.ts';
import { colorsOf, gifDelays, RED, SLIDER, WHITE } from '../support/pictures.ts';

const onBrowser = { path: 'game', runner: 'browser' };

test('the browser runner gives filmstrips, overlays and animations', async () => {
  const folder = tempFolder(under('game', SLIDER));
  const { call } = await mcp(folder);
  const look = async (wishes: object) => colorsOf((await call('run', { ...onBrowser, ...wishes })).image!.bytes);
  const strip = await look({ frames: 30, filmstrip: 3 });
  expect(strip.redCentres(200).map((x, cell) => x - 6 - 486 * cell - 240)).toEqual([50, 100, 150]);
  expect([WHITE, RED]).not.toContain((await look({ frames: 10, overlay: true })).at(310, 170));
  await call('run', { ...onBrowser, frames: 3, screenshot: 'play.gif' });
  expect(gifDelays(readFileSync(join(folder, 'play.gif')))).toEqual([3, 4, 3]);
});

test('a picture of an enlarged costume does not change how it collides later', async () => {
  const dot =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><circle cx="10" cy="10" r="7.3" fill="red"/></svg>';
  const folder = tempFolder(
    under('game', {
      'stage/main.js': 'let touches = 0;',
      'sprites/Post/costumes/post.svg': dot.replace('red', 'blue'),
      'sprites/Dot/costumes/dot.svg': dot,
      'sprites/Dot/main.js': `onFlag(() => { setSize(800); wait(0.1); setSize(100); sweep(); });
function sweep() {
  "without screen refresh";
  setY(-20);
  repeat(40, () => { setX(-20); repeat(40, () => { changeX(1); if (touching("Post")) touches += 1; }); changeY(1); });
}`,
    }),
  );
  const { call } = await mcp(folder);
  const touches = async (screenshot: boolean) => {
    await call('run', { ...onBrowser, frames: 2, screenshot });
    return /touches = (\d+)/.exec((await call('run', { path: 'game', greenFlag: false, frames: 10 })).text)![1];
  };
  const plain = await touches(false);
  expect(Number(plain)).toBeGreaterThan(500);
  expect(await touches(true)).toBe(plain);
});
