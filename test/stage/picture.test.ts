import { createCanvas, loadImage } from '@napi-rs/canvas';
import { describe, expect, it } from 'vitest';
import { encodePicture, type MonitorView } from '../../src/stage/index.ts';
import { BLACK, block, BLUE, RED, Scene, svg, WHITE } from './scene.ts';

const HALVES = svg(
  100,
  100,
  '<rect width="100" height="100" fill="red"/><rect x="50" width="50" height="100" fill="blue"/>',
);

describe('a sprite', () => {
  it('covers exactly its own pixels', () => {
    const scene = new Scene();
    scene.add(block(20, 10), 100, 50);
    expect([scene.inked(), scene.colorAt(90, 55), scene.colorAt(89, 55)]).toEqual([200, RED, WHITE]);
  });

  it('turns and flips', () => {
    const scene = new Scene();
    const sprite = scene.add(HALVES);
    scene.updateDrawableDirectionScale(sprite, 0, [100, 100]);
    expect(scene.colorAt(0, 25)).toEqual(BLUE);
    scene.updateDrawableDirectionScale(sprite, 90, [-200, 200]);
    expect(scene.colorAt(-90, 0)).toEqual(BLUE);
  });

  it.each([
    ['ghost', 40, [-25, 0], [255, 102, 102]],
    ['brightness', -100, [-25, 0], BLACK],
    ['brightness', 40, [-25, 0], [255, 102, 102]],
    ['color', 100, [-25, 0], [0, 255, 255]],
    ['mosaic', 10, [-10, 20], BLUE],
    ['pixelate', 400, [-5, 0], BLUE],
    ['whirl', 281, [10, 0], RED],
  ] as const)('shows the %s effect at %d', (effect, value, [x, y], color) => {
    const scene = new Scene();
    scene.updateDrawableEffect(scene.add(HALVES), effect, value);
    scene.colorAt(x, y).forEach((channel, index) => expect(Math.abs(channel - color[index]!)).toBeLessThanOrEqual(1));
  });

  it('swells in the middle with the fisheye effect', () => {
    const scene = new Scene();
    scene.updateDrawableEffect(scene.add(svg(100, 100, '<circle cx="50" cy="50" r="12.5"/>')), 'fisheye', 100);
    // A quarter of the radius is shown at its square root, a half.
    expect([scene.colorAt(22, 0), scene.colorAt(28, 0)]).toEqual([BLACK, WHITE]);
  });
});

describe('the pen', () => {
  const blue = (diameter: number, opacity = 1) => ({ color4f: [0, 0, 1, opacity] as const, diameter });

  it('draws a crisp line of size 1', () => {
    const scene = new Scene();
    scene.penLine(scene.addPen(), blue(1), -10, 0, 10, 0);
    expect([scene.inked(), scene.colorAt(0, 1)]).toEqual([21, BLUE]);
  });

  it('draws a thick line with round ends', () => {
    const scene = new Scene();
    scene.penLine(scene.addPen(), blue(40), -60, -83, 61, 80);
    // The soft edge adds half a pixel all round.
    expect(scene.inked() / (Math.hypot(121, 163) * 41 + Math.PI * 20.5 ** 2)).toBeCloseTo(1, 2);
  });

  it('builds up where faint strokes overlap', () => {
    const scene = new Scene();
    const pen = scene.addPen();
    scene.penPoint(pen, blue(20, 0.6), 0, 0);
    expect(scene.colorAt(0, 0)).toEqual([102, 102, 255]);
    scene.penPoint(pen, blue(20, 0.6), 0, 0);
    expect(scene.colorAt(0, 0)).toEqual([41, 41, 255]);
  });

  it('stamps a hidden sprite as it was at that moment, in order with lines', () => {
    const scene = new Scene();
    const pen = scene.addPen();
    const sprite = scene.add(block(40, 40));
    scene.updateDrawableVisible(sprite, false);
    scene.penLine(pen, blue(4), -50, 0, 50, 0);
    scene.penStamp(pen, sprite);
    scene.penPoint(pen, blue(4), 10, 10);
    scene.updateDrawablePosition(sprite, [100, 100]);
    scene.updateDrawableEffect(sprite, 'ghost', 100);
    expect([scene.colorAt(0, 0), scene.colorAt(10, 10), scene.colorAt(40, 0)]).toEqual([RED, BLUE, BLUE]);
    scene.penClear(pen);
    expect(scene.inked()).toBe(0);
  });

  it('loses nothing among more strokes than it keeps waiting', () => {
    const scene = new Scene();
    const pen = scene.addPen();
    for (let y = -180; y < 180; y++) for (let x = -240; x < 240; x++) scene.penPoint(pen, blue(1), x, y);
    expect(scene.inked()).toBe(480 * 360);
  });
});

describe('text', () => {
  const bubble = (text: string) => {
    const scene = new Scene();
    scene.add(scene.createTextSkin('think', text, true));
    return scene.inked();
  };

  it('in Chinese has real letters, in bubbles and in costumes', () => {
    const costume = (text: string) => {
      const scene = new Scene();
      scene.add(svg(40, 40, `<text y="30" font-size="30" font-family="Marker">${text}</text>`));
      return scene.inked();
    };
    // The same empty box for both would ink as many pixels.
    expect(bubble('赢') - bubble('')).toBeGreaterThan(2 * (bubble('一') - bubble('')));
    expect(costume('赢')).toBeGreaterThan(3 * costume('一'));
  });

  it('that looks like markup stays text', () => {
    expect(bubble('</text><b>&\u0000')).toBeGreaterThan(bubble(''));
  });

  it("has each of Scratch's fonts", () => {
    const inks = ['Sans Serif', 'Serif', 'Handwriting', 'Marker', 'Curly', 'Pixel', 'Scratch', 'Arial'].map((font) => {
      const scene = new Scene();
      scene.add(svg(300, 80, `<text y="60" font-size="50" font-family="${font}">Apples</text>`));
      return scene.inked();
    });
    expect(new Set([0, ...inks]).size).toBe(9);
  });
});

describe('monitors', () => {
  it.each([
    ['default', 'data', [255, 140, 26]],
    ['slider', 'data', [255, 140, 26]],
    ['large', 'motion', [76, 151, 255]],
    ['list', 'data', [252, 102, 44]],
  ] as const)('of the %s kind are drawn from their corner in their colour', (mode, category, color) => {
    const monitor: MonitorView = {
      mode,
      category,
      label: '分数',
      value: mode === 'list' ? ['12'] : '12',
      x: 390,
      y: 50,
    };
    const { data } = new Scene().picture({ monitors: [monitor] });
    const pixels = Array.from({ length: 480 * 360 }, (_, at) => ({
      at,
      rgb: data.subarray(4 * at, 4 * at + 3).join(),
    }));
    const inked = pixels.filter(({ rgb }) => rgb !== WHITE.join());
    expect(inked.filter(({ rgb }) => rgb === color.join()).length).toBeGreaterThan(300);
    expect([Math.min(...inked.map(({ at }) => at % 480)), Math.floor(inked[0]!.at / 480)]).toEqual([390, 50]);
  });
});

it.each(['png', 'jpeg'] as const)('a %s file opens as the picture', async (format) => {
  const scene = new Scene(200, 100);
  scene.add(HALVES);
  const image = await loadImage(encodePicture(scene.picture(), format));
  const context = createCanvas(200, 100).getContext('2d');
  context.drawImage(image, 0, 0);
  const colors = [10, 75, 125].map((x) => [...context.getImageData(x, 50, 1, 1).data.subarray(0, 3)]);
  expect([image.width, image.height]).toEqual([200, 100]);
  expect(colors.map((color) => color.map((channel) => 255 * Math.round(channel / 255)))).toEqual([WHITE, RED, BLUE]);
});
