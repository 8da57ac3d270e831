import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, it, onTestFinished } from 'vitest';
import { upgradeScratch2Svg } from '../../src/stage/index.ts';
import { block, BLUE, RED, Scene, svg, WHITE } from './scene.ts';

function redBitmap(format: 'png' | 'jpeg' = 'png', width = 40, height = 20): Buffer {
  const sheet = createCanvas(width, height);
  Object.assign(sheet.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, width, height);
  return format === 'png' ? sheet.encodeSync('png') : sheet.encodeSync('jpeg');
}

function shown(costume: string, editor: Scene['editor'] = 'scratch') {
  const scene = Object.assign(new Scene(), { editor });
  const size = scene.getCurrentSkinSize(scene.add(costume));
  return { size, inked: scene.inked(), middle: scene.colorAt(0, 0) };
}

describe('an SVG', () => {
  const RECT = '<rect x="10" y="10" width="40" height="20" fill="red"/>';

  it.each([
    ['a view box alone', `<svg viewBox="10 10 40 20">${RECT}</svg>`, [40, 20], 800],
    [
      'a smaller width than its view box',
      `<svg viewBox="10,10,40,20" width="20" height="10">${RECT}</svg>`,
      [40, 20],
      200,
    ],
    ['no view box', `<svg width="300" height="300">${RECT}</svg>`, [41, 21], 41 * 21],
    ['a view box of no size', `<svg viewBox="0 0 0 0">${RECT}</svg>`, [0, 0], 0],
    ['nothing in it', '<svg width="2" height="2"/>', [0, 0], 0],
    [
      'a byte order mark and a prologue',
      `\ufeff<?xml version="1.0"?>\r\n<!-- <svg> -->${block(40, 20)}`,
      [40, 20],
      800,
    ],
    ['undeclared prefixes', `<svg viewBox="10 10 40 20" i:x="&ns_ai;"><i:y/>${RECT}</svg>`, [40, 20], 800],
    ['its end cut off', `<svg viewBox="10 10 40 20"><g>${RECT}<path d="M0`, [40, 20], 800],
    [
      'a style sheet',
      svg(40, 20, '<style><![CDATA[g > rect { fill: none }]]></style><g><rect width="9" height="9"/></g>'),
      [40, 20],
      0,
    ],
  ])('with %s has the size that Scratch gives it', (_, text, size, inked) => {
    expect(shown(text)).toMatchObject({ size, inked });
  });

  it('leaves the mask of a path where it is when the path is moved, and moves that of a rectangle', () => {
    const clip = '<clipPath id="left"><rect width="30" height="20"/></clipPath>';
    const moved = (shape: string) =>
      shown(svg(60, 20, `${clip}<g transform="translate(20)"><${shape} fill="red" clip-path="url(#left)"/></g>`)).inked;
    expect(moved('path d="M0 0h40v20H0z"')).toBe(10 * 20);
    // The loader passes over a path whose stroke has no width.
    expect(moved('path d="M0 0h40v20H0z" stroke-width="0"')).toBe(30 * 20);
    expect(moved('rect width="40" height="20"')).toBe(30 * 20);
  });

  it('that is no SVG shows as a grey square', () => {
    const scene = new Scene();
    expect(scene.getCurrentSkinSize(scene.add('Not found'))).toEqual([128, 128]);
    expect(scene.colorAt(-60, 60)).toEqual([204, 204, 204]);
  });

  it('turns about a point given in the coordinates of its view box', () => {
    const scene = new Scene();
    scene.add(scene.createSVGSkin(`<svg viewBox="10 10 40 20">${RECT}</svg>`, [10, 10]));
    expect([scene.colorAt(0, 0), scene.colorAt(-1, 0), scene.colorAt(39, -19)]).toEqual([RED, WHITE, RED]);
  });

  it('draws clipped and faint groups, even with one far outside the picture', () => {
    const body = `<clipPath id="c"><rect width="30" height="20"/></clipPath><g opacity=".5"><rect x="900" width="5" height="5"/></g>
      <g clip-path="url(#c)" opacity=".6"><rect width="40" height="20" fill="blue"/></g>`;
    expect(shown(svg(40, 20, body))).toMatchObject({ inked: 600, middle: [102, 102, 255] });
  });

  it.each(['', 'opacity=".99"'])('draws an embedded bitmap %s', (attribute) => {
    const image = `<image ${attribute} width="40" height="20" xlink:href="data:img/png;base64,${redBitmap().toString('base64')}"/>`;
    expect(shown(svg(40, 20, image)).inked).toBe(800);
  });

  it('draws a pattern whose tile would not fit in memory', () => {
    const pattern =
      '<pattern id="p" width="2e5" height="2e5" patternUnits="userSpaceOnUse"><rect width="2e5" height="2e5"/></pattern>';
    expect(shown(svg(40, 20, `${pattern}<rect width="40" height="20" fill="url(#p)"/>`)).inked).toBe(800);
  });

  it('draws drop shadows and blend modes', () => {
    const shadow =
      '<filter id="f" width="2"><feDropShadow dx="9" dy="0" stdDeviation="0" flood-color="blue"/></filter>';
    expect(shown(svg(40, 20, `${shadow}<rect width="15" height="20" filter="url(#f)"/>`), 'turbowarp').middle).toEqual(
      BLUE,
    );
    const blend =
      '<rect width="40" height="20" fill="yellow"/><rect width="40" height="20" fill="magenta" style="mix-blend-mode:multiply"/>';
    expect(shown(svg(40, 20, blend)).middle).toEqual(RED);
  });

  it("keeps lines of text on their baseline, whatever their parent's alignment", () => {
    const text = '<text font-size="20" alignment-baseline="text-before-edge"><tspan dy="20">H</tspan></text>';
    const scene = new Scene();
    expect(scene.getBounds(scene.add(svg(80, 80, text))).bottom).toBeGreaterThan(18);
  });

  it('never draws a file that it names', () => {
    const folder = mkdtempSync(join(tmpdir(), 'gandi-stage-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const path = join(folder, 'private.png');
    writeFileSync(path, redBitmap());
    const body = `<image width="40" height="20" href="${path}"/><image width="40" height="20" xlink:href="${path}"/>
      <image xmlns:l="http://www.w3.org/1999/xlink" width="40" height="20" l:href="${path}"/>
      <filter id="f"><feImage href="${path}"/></filter><rect width="40" height="20" filter="url(#f)"/>`;
    const text = svg(40, 20, body).replace('<svg', '<svg xmlns:xlink="http://www.w3.org/1999/xlink"');
    expect([shown(text, 'scratch').inked, shown(text, 'turbowarp').inked]).toEqual([0, 0]);
  });

  it('a million steps wide is drawn and touched at that size', () => {
    const scene = new Scene();
    const sky = scene.add(block(1e6, 1e6, 'blue'));
    expect(scene.isTouchingDrawables(scene.add(block(9, 9), 99, 99), [sky])).toBe(true);
    expect(scene.colorAt(0, 0)).toEqual(BLUE);
  });

  it('nested ten thousand deep does not overflow the stack', () => {
    expect(shown(svg(60, 40, RECT + '<g>'.repeat(10_000) + '</g>'.repeat(10_000))).inked).toBe(800);
  });

  it('from Scratch 2 is measured anew, and its text is set in lines', () => {
    expect(shown(upgradeScratch2Svg(svg(300, 300, RECT))).size).toEqual([41, 21]);
    const height = (text: string) =>
      shown(upgradeScratch2Svg(svg(9, 9, `<text font-size="100">${text}</text>`))).size[1];
    expect(height('H\nH') - height('H')).toBeCloseTo(113, 1);
  });
});

describe('a bitmap', () => {
  it.each([
    ['png', 1, 800],
    ['png', 2, 200],
    ['jpeg', 2, 200],
  ] as const)('in a %s file of resolution %d covers %d pixels from its centre', (format, resolution, inked) => {
    const scene = new Scene();
    scene.add(scene.createEncodedBitmapSkin(redBitmap(format), resolution, [40, 20]));
    expect([scene.inked(), scene.colorAt(-1, 1)[2], scene.colorAt(0, 0)]).toEqual([inked, 0, WHITE]);
  });

  it.each([100, 700])('of %d pixels a side is drawn whole, and not at all once its data is cut off', (side) => {
    const inked = (bytes: Uint8Array) => {
      const scene = new Scene();
      scene.add(scene.createEncodedBitmapSkin(bytes, 2));
      return scene.inked();
    };
    const bytes = redBitmap('png', side, side);
    expect([inked(bytes), inked(bytes.subarray(0, 40))]).toEqual([(side / 2) ** 2, 0]);
  });

  it.each(['png', 'jpeg'] as const)('in a %s file of resolution 1 fills the stage', (format) => {
    const scene = new Scene();
    scene.add(scene.createEncodedBitmapSkin(redBitmap(format, 480, 360), 1));
    expect(scene.inked()).toBe(480 * 360);
  });

  it('is not read until it is needed', () => {
    const scene = new Scene();
    let reads = 0;
    const sprite = scene.add(scene.createEncodedBitmapSkin(() => (reads++, redBitmap()), 2));
    scene.updateDrawableVisible(sprite, false);
    scene.picture();
    expect(reads).toBe(0);
    scene.updateDrawableVisible(sprite, true);
    scene.picture();
    expect(reads).toBe(1);
  });

  it('too large for memory is refused', () => {
    const bytes = redBitmap();
    bytes.writeUInt32BE(50_000, 16);
    bytes.writeUInt32BE(50_000, 20);
    const scene = new Scene();
    scene.add(scene.createEncodedBitmapSkin(bytes, 2));
    expect(() => scene.picture()).toThrow(/50000×50000 bitmap/);
  });
});
