import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EFFECTS } from '../../src/project/media/effect-names.ts';
import { inkIn } from '../support/ink.ts';
import { colorsOf } from '../support/pictures.ts';
import { gameAt } from '../support/tools.ts';

const game = () => gameAt('game', { 'sprites/Hero/main.js': '' });
const palette = { r: '#ff0000', b: 'blue' };

describe('pixel art', { timeout: 30_000 }, () => {
  test('has a costume for each frame, and stays sharp at any size', async () => {
    const { agent } = await game();
    const { costumes } = await agent('costume', { name: 'walk', palette, pixels: '\n  r.\r\n  .b\n \n  bb\n  .r\n' });
    expect(costumes).toEqual(['walk1', 'walk2'].map((name) => ({ name, width: 8, height: 8 })));
    await agent('place', { size: 750, costume: 'walk2' });
    const { bytes } = (await agent('run', { frames: 1 })).picture;
    expect(await inkIn(bytes, '#0000ff')).toEqual({ left: -30, right: 30, top: 30, bottom: 0 });
    expect(await inkIn(bytes, '#ff0000')).toEqual({ left: 0, right: 30, top: 0, bottom: -30 });
    expect(new Set((await colorsOf(bytes)).area(200, 140, 80, 80)).size).toBe(3);
  });

  test('a batch shares its palette, and replace keeps the order', async () => {
    const { agent } = await game();
    const costumes = ['a', 'b'].map((name) => ({ name, pixels: 'r/r' }));
    await agent('costume', { costumes, palette, scale: 1 });
    await expect(agent('costume', { name: 'a', pixels: 'b', palette })).rejects.toMatchObject({ code: 'E_EXISTS' });
    await agent('costume', { name: 'a', pixels: 'bbb', palette, rotationCenterX: 0, replace: true });
    const { bytes } = (await agent('run', { frames: 1 })).picture;
    expect(await inkIn(bytes, '#0000ff')).toEqual({ left: 0, right: 12, top: 2, bottom: -2 });
  });

  test.each([
    [{ pixels: 'rr/rx' }, /Row 2 of "pixels", "rx", has "x", which is not in "palette"/],
    [{ pixels: 'rr/rr//rr/r' }, /Row 2 of frame 2 of "pixels", "r", has 1 letter, and the first row has 2/],
    [{ pixels: 'r/r//r' }, /Frame 2 of "pixels" has 1 row, and the first has 2/],
    [{ pixels: ' ' }, /is empty/],
    [{ pixels: 'r', palette: { r: 'ff0000' } }, /gives "r" the colour "ff0000"/],
    [{ pixels: 'r', palette: { red: 'red' } }, /has the key "red"/],
    [{ pixels: 'rr', scale: 300 }, /600×300 steps/],
    [{ pixels: 'rr', columns: 2 }, /empty line between frames/],
    [{ pixels: 'r', svg: '<svg/>' }, /exactly one of/],
    [{ svg: '<svg/>' }, /"palette" does not go with/],
  ])('refuses %j', async (input, message) => {
    await expect((await game()).agent('costume', { palette, ...input })).rejects.toThrow(message);
  });
});

async function recorder() {
  const { agent, folder } = await game();
  return async (input: object) => {
    await agent('sound', { name: 'it', replace: true, ...input });
    const wav = readFileSync(join(folder, 'game/sprites/Hero/sounds/it.wav'));
    const samples = Array.from({ length: (wav.length - 44) / 2 }, (_, at) => wav.readInt16LE(44 + 2 * at) / 0x7fff);
    const rate = wav.readUInt32LE(24);
    /** How strong a frequency is between two times. */
    const strength = (hertz: number, from: number, to: number) => {
      const part = samples.slice(from * rate, to * rate);
      const along = (wave: (angle: number) => number) =>
        part.reduce((sum, it, at) => sum + it * wave((2 * Math.PI * hertz * at) / rate), 0);
      return (2 * Math.hypot(along(Math.sin), along(Math.cos))) / part.length;
    };
    return {
      samples,
      seconds: samples.length / rate,
      strength,
      peak: samples.reduce((a, b) => Math.max(a, Math.abs(b))),
    };
  };
}

describe('sounds', { timeout: 60_000 }, () => {
  test.each(EFFECTS)('the effect %s is short, starts and ends in silence, and follows its seed', async (effect) => {
    const record = await recorder();
    const { samples, seconds, peak } = await record({ effect, seed: 7 });
    expect([samples[0], samples.at(-1), peak]).toEqual([0, 0, 0.6].map((it) => expect.closeTo(it, 2)));
    expect(seconds).toBeLessThan(1.5);
    expect((await record({ effect, seed: 8 })).samples.join()).not.toBe(samples.join());
    expect((await record({ effect, seed: 7 })).samples.join()).toBe(samples.join());
  });

  test('music has its notes at their times, repeats short voices, and loops with no click', async () => {
    const music = ['sine: A4 - Bb4+C#5 . | . . . C4', 'sine 0.5: A2 .'];
    const { samples, seconds, strength } = await (await recorder())({ music, tempo: 60 });
    expect(seconds).toBe(4);
    const heard = (step: number) =>
      [110, 261.63, 440, 466.16, 554.37].filter((hertz) => strength(hertz, step / 2, step / 2 + 0.5) > 0.05);
    expect([0, 1, 2, 3, 6, 7].map(heard)).toEqual([[110, 440], [440], [110, 466.16, 554.37], [], [110], [261.63]]);
    expect(strength(110, 0, 0.5) / strength(440, 0, 0.5)).toBeCloseTo(0.5, 1);
    for (const edge of [...samples.slice(0, 2), ...samples.slice(-2)]) expect(Math.abs(edge)).toBeLessThan(0.01);
  });

  test.each([
    [{ music: ['C4 D4', 'sine: C4 . | D4 H4'] }, /Voice 2 of "music" has "H4" at step 2 of bar 2/],
    [{ music: ['sine: C4 . | D4'] }, /has 2 steps in bar 1, and 1 in bar 2: "D4"/],
    [{ music: ['C4 D4 E4', 'drums: kick hat'] }, /Voice 2 of "music" has 2 steps, and the longest has 3/],
    [{ music: ['drums: C4'] }, /"C4" at step 1 of bar 1. Write kick, snare, hat/],
    [{ music: ['piano: C4'] }, /no instrument "piano". Choose from square/],
    [{ music: ['electric piano: C4'] }, /no instrument "electric piano"/],
    [{ music: ['- C4'] }, /no note to hold/],
    [{ music: ['. .'] }, /is silent/],
    [{ music: ['C4 '.repeat(900)] }, /225 seconds/],
    [{ music: ['C4'], tempo: 0 }, /"tempo" is 0/],
    [{ effect: 'coin', frequency: 440 }, /"frequency" does not go with adding an effect/],
    [{ seed: 2 }, /"seed" does not go with/],
  ])('refuses case %#', async (input, message) => {
    await expect((await game()).agent('sound', input)).rejects.toThrow(message);
  });
});
