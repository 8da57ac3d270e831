import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { APPLES, HOLD_RIGHT } from '../support/apples.ts';
import { colorsOf, gifDelays, RED, SLIDER, WHITE } from '../support/pictures.ts';
import { gameAt } from '../support/tools.ts';

describe('a filmstrip', () => {
  test('shows evenly spaced frames in order, and says which', async () => {
    const { agent } = await gameAt('game', SLIDER);
    const { picture, text } = await agent('run', { frames: 30, filmstrip: 3 });
    expect(text).toContain('after 10, 20, 30 frames');
    const colors = await colorsOf(picture.bytes);
    // Each cell is 486 pixels wide with its gap, and the square moves 5 steps a frame.
    expect(colors.redCentres(200).map((x, cell) => x - 6 - 486 * cell - 240)).toEqual([50, 100, 150]);
  });

  test('covers only the new frames of a continued run, and all of them in view', async () => {
    const { agent } = await gameAt('game', SLIDER);
    await agent('run', { frames: 20 });
    const places = async ({ picture }: { picture: { bytes: Uint8Array } }) =>
      (await colorsOf(picture.bytes)).redCentres(200).map((x, cell) => x - 6 - 486 * cell - 240);
    expect(await places(await agent('run', { greenFlag: false, frames: 20, filmstrip: 2 }))).toEqual([150, 200]);
    expect(await places(await agent('screenshot', { filmstrip: 2 }))).toEqual([100, 200]);
  });

  test.each([5, 13, 36])('of %i frames is at most 1,600 pixels a side', async (filmstrip) => {
    const { agent } = await gameAt('game', SLIDER);
    const { width, height } = await colorsOf((await agent('run', { frames: 40, filmstrip })).picture.bytes);
    expect(Math.max(width, height)).toBeGreaterThan(1400);
    expect(Math.max(width, height)).toBeLessThanOrEqual(1600);
  });

  test('needs a run, and cannot be a .gif', async () => {
    const { agent } = await gameAt('game', SLIDER);
    await expect(agent('screenshot', { filmstrip: 2 })).rejects.toMatchObject({ code: 'E_NO_RUN' });
    await expect(agent('run', { filmstrip: 2, screenshot: 'a.gif' })).rejects.toMatchObject({ code: 'E_USAGE' });
  });
});

describe('an overlay', () => {
  test('draws a box around a sprite, and none around a hidden one', async () => {
    const { agent } = await gameAt('game', SLIDER);
    const look = async (overlay: boolean) => colorsOf((await agent('run', { frames: 10, overlay })).picture.bytes);
    const [plain, marked] = [await look(false), await look(true)];
    expect([plain.at(310, 170), marked.at(300, 170)]).toEqual([WHITE, RED]);
    expect([WHITE, RED]).not.toContain(marked.at(310, 170));
    await agent('write', { file: 'sprites/Square/main.js', content: 'onFlag(() => { hide(); });' });
    await look(false);
    expect((await agent('run', { overlay: true })).aside).toContain('identical');
  });

  test('shows markup and Chinese in a name as text', async () => {
    const { agent } = await gameAt('game', SLIDER);
    let target = 'Square';
    const tagOf = async (name: string) => {
      await agent('sprite', { action: 'rename', target, name });
      target = name;
      const colors = await colorsOf((await agent('screenshot', { overlay: true })).picture.bytes);
      return colors.area(219, 145, 160, 13);
    };
    const markup = await tagOf('</text><rect fill="#0f0" width="99" height="99"/>');
    expect(markup).not.toContain('0,255,0');
    expect(new Set(markup).size).toBeGreaterThan(20);
    // Letters that no font had would all be drawn alike.
    expect(await tagOf('小猫')).not.toEqual(await tagOf('苹果'));
  });
});

describe('a .gif', () => {
  test.each([
    [10, 10, 33],
    [900, 300, 3000],
  ])('of %i frames has %i pictures and lasts %i hundredths of a second', async (frames, count, length) => {
    const { agent, folder } = await gameAt('game', SLIDER);
    expect((await agent('run', { frames, screenshot: 'play.GIF' })).picture).toBeUndefined();
    const bytes = readFileSync(join(folder, 'play.GIF'));
    const delays = gifDelays(bytes);
    expect([delays.length, delays.reduce((sum, delay) => sum + delay)]).toEqual([count, length]);
    expect((await colorsOf(bytes)).redCentres(180)).toEqual([240 + (5 * frames) / count]);
  });
});

test('a client is told when a picture is identical to the last that it got', async () => {
  const { agent, newAgent } = await gameAt('game', SLIDER);
  expect((await agent('run', { frames: 1 })).aside).toBeUndefined();
  expect((await agent('screenshot')).aside).toContain('identical');
  expect((await agent('run', { frames: 2 })).aside).toBeUndefined();
  expect((await (await newAgent())('run', { frames: 2 })).aside).toBeUndefined();
});

test('taking pictures does not change a run', async () => {
  const { agent } = await gameAt('game', APPLES);
  const end = async (pictures: object) => {
    await agent('run', { frames: 45, seed: 7, input: HOLD_RIGHT, ...pictures });
    return (await agent('run', { greenFlag: false, frames: 45, includeClones: true })).targets;
  };
  const plain = await end({ screenshot: false });
  expect(await end({ filmstrip: 9, overlay: true })).toEqual(plain);
  expect(await end({ screenshot: 'play.gif' })).toEqual(plain);
});

test('view draws a saved project that run refuses for its third-party extension', async () => {
  const page = 'onFlag(() => { block("lidar_scan", {}); });';
  const { agent } = await gameAt('game', { ...SLIDER, 'sprites/Square/main.js': page });
  await expect(agent('run')).rejects.toMatchObject({ code: 'E_UNSUPPORTED' });
  expect((await colorsOf((await agent('screenshot')).picture.bytes)).redCentres(180)).toEqual([240]);
});

test('view draws the monitors of a saved project', async () => {
  const { agent } = await gameAt('game', {
    ...SLIDER,
    'stage/main.js': 'let score = 0;',
    'gandi.json': JSON.stringify({
      format: 2,
      monitors: [{ opcode: 'data_variable', params: { VARIABLE: 'score' }, visible: true, x: 5, y: 5 }],
    }),
  });
  const corner = async (monitors: boolean) =>
    (await colorsOf((await agent('screenshot', { monitors })).picture.bytes)).at(9, 9);
  expect([(await corner(true)) === WHITE, await corner(false)]).toEqual([false, WHITE]);
});
