import type { Canvas, Image } from '@napi-rs/canvas';
import type { Resvg } from '@resvg/resvg-js';
import { withinLimit } from '../project/limits.ts';
import { bitmapHeader } from '../project/media/bitmap.ts';
import { fontsFor } from './fonts.ts';
import { canvas, resvg } from './native.ts';
import { BLANK, Raster } from './raster.ts';

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"';

/** A group that has to be drawn on a layer of its own, as resvg writes it. */
const LAYER = /<g [^>]*(?:opacity|clip-path|style)=/;
/** Layers get a margin of a few pixels, which is too much for a smaller picture. */
const MIN_LAYERED_SIDE = 16;

/** Skia decodes faster, which above this many pixels repays loading it. */
const LARGE_BITMAP = 400_000;

export const svgOf = (width: number, height: number, body: string): string =>
  `<svg ${NAMESPACES} width="${width}" height="${height}">${body}</svg>`;

/** Undefined where resvg refuses the file, as it does one with no size or with millions of elements. */
function open(svg: string): Resvg | undefined {
  const { Resvg } = resvg();
  const font = fontsFor(svg);
  try {
    return new Resvg(svg, { font, logLevel: 'off' });
  } catch {
    return undefined;
  }
}

/** Takes only SVG that we wrote or cleaned, since resvg opens any file that an image names. */
export function drawSvg(svg: string): Raster {
  const drawing = open(svg);
  if (!drawing) return BLANK;
  const simplified = drawing.toString();
  if (isSafeToRender(drawing, simplified)) return render(drawing);
  return drawWithSkia(spellOutShadows(simplified), drawing.width, drawing.height);
}

/**
 * resvg aborts the whole process on a huge pattern tile, and on a layer that lies well outside the picture.
 * Where that cannot be ruled out, Skia draws what resvg has simplified. It lacks blend modes and smooths bitmaps.
 */
function isSafeToRender(drawing: Resvg, simplified: string): boolean {
  if (/<(?:pattern|mask|filter) /.test(simplified)) return false;
  if (!LAYER.test(simplified)) return true;
  const [x = 0, y = 0, width = 0, height = 0] = /viewBox="([^"]*)/.exec(simplified)?.[1]?.split(' ').map(Number) ?? [];
  const box = drawing.getBBox();
  if (!box || Math.min(drawing.width, drawing.height) < MIN_LAYERED_SIDE) return false;
  const isNear = (from: number, length: number, size: number) => from > -size / 4 && from + length < size * 1.25;
  return isNear(box.x - x, box.width, width) && isNear(box.y - y, box.height, height);
}

/** Skia has no drop shadow, but it has each of the steps that make one. */
function spellOutShadows(simplified: string): string {
  return simplified.replace(/<feDropShadow [^>]*>/g, (tag) => {
    const copy = (name: string) => new RegExp(` ${name}="[^"]*"`).exec(tag)?.[0] ?? '';
    return `<feGaussianBlur${copy('in')}${copy('stdDeviation')}/><feOffset${copy('dx')}${copy('dy')} result="shadow"/>
      <feFlood${copy('flood-color')}${copy('flood-opacity')}/><feComposite in2="shadow" operator="in" result="shadow"/>
      <feComposite${copy('in')} in2="shadow" operator="over"${copy('color-interpolation-filters')}${copy('result')}/>`;
  });
}

function render(drawing: Resvg): Raster {
  const { width, height, pixels } = drawing.render();
  return Raster.fromBytes(width, height, pixels);
}

function drawWithSkia(svg: string, width: number, height: number): Raster {
  const { createCanvas, Image } = canvas();
  const image = Object.assign(new Image(), { src: Buffer.from(svg) });
  // A damaged file leaves the image without a size.
  if (!image.width) return new Raster(width, height);
  const copy = (source: Image | Canvas, across: number, down: number) => {
    const sheet = createCanvas(across, down);
    Object.assign(sheet.getContext('2d'), { imageSmoothingEnabled: false }).drawImage(source, 0, 0, across, down);
    return sheet;
  };
  // Skia would smooth a bitmap that it scaled inside an SVG.
  const drawn = copy(image, image.width, image.height);
  const isScaled = drawn.width !== width || drawn.height !== height;
  return Raster.fromBytes(width, height, (isScaled ? copy(drawn, width, height) : drawn).data());
}

/** The box around everything that an SVG draws. */
export function measureSvg(svg: string): Rectangle {
  const { x, y, width, height } = open(svg)?.getBBox() ?? { x: 0, y: 0, width: 0, height: 0 };
  return { x, y, width, height };
}

/** Undefined unless this is a PNG, JPEG or GIF file. */
export function bitmapSize(bytes: Uint8Array): { width: number; height: number } | undefined {
  const { width, height } = bitmapHeader(bytes) ?? {};
  if (!width || !height) return undefined;
  withinLimit('bitmapPixels', width * height, `The pixel count of a ${width}×${height} bitmap in a costume`);
  return { width, height };
}

/** As an image in an SVG even for Skia, which otherwise starts a task and complains to the terminal if the thread ends first. */
export function drawBitmap(bytes: Uint8Array, width: number, height: number): Raster {
  const data = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64');
  const svgAt = (size: { width: number; height: number }, type: string) =>
    svgOf(
      size.width,
      size.height,
      `<image width="${size.width}" height="${size.height}" preserveAspectRatio="none" image-rendering="optimizeSpeed" xlink:href="data:${type};base64,${data}"/>`,
    );
  // Under these types, each tells the true format from the bytes.
  if (width * height > LARGE_BITMAP) return drawWithSkia(svgAt(bitmapSize(bytes)!, 'image/png'), width, height);
  const drawing = open(svgAt({ width, height }, 'text/plain'));
  return drawing ? render(drawing) : BLANK;
}
