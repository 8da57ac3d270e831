import type { Canvas, Image } from '@napi-rs/canvas';
import type { Resvg } from '@resvg/resvg-js';
import { withinLimit } from '../project/limits.ts';
import { type BitmapHeader, bitmapHeader, FIRST_SIDEWAYS, orientationAt } from '../project/media/bitmap.ts';
import type { Box } from '../project/media/svg.ts';
import { NAMESPACES } from '../project/media/xml.ts';
import { fontsFor } from './fonts.ts';
import { canvas, resvg } from './native.ts';
import { BLANK, Raster } from './raster.ts';
import { forSkia } from './skia.ts';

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
  return drawWithSkia(forSkia(simplified), drawing.width, drawing.height);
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

function render(drawing: Resvg): Raster {
  const { width, height, pixels } = drawing.render();
  return Raster.fromBytes(width, height, pixels);
}

function copy(source: Image | Canvas, width: number, height: number): Canvas {
  const sheet = canvas().createCanvas(width, height);
  Object.assign(sheet.getContext('2d'), { imageSmoothingEnabled: false }).drawImage(source, 0, 0, width, height);
  return sheet;
}

/** At its own size, since Skia would smooth a bitmap that it scaled inside an SVG. */
function skiaSheet(svg: string): Canvas | undefined {
  const image = Object.assign(new (canvas().Image)(), { src: Buffer.from(svg) });
  // A damaged file leaves the image without a size.
  return image.width ? copy(image, image.width, image.height) : undefined;
}

function drawWithSkia(svg: string, width: number, height: number): Raster {
  const drawn = skiaSheet(svg);
  if (!drawn) return new Raster(width, height);
  const isScaled = drawn.width !== width || drawn.height !== height;
  return Raster.fromBytes(width, height, (isScaled ? copy(drawn, width, height) : drawn).data());
}

/** The same picture in few words: paths, groups and bitmaps, with their paints, clips, masks and filters. */
export const simplifySvg = (svg: string): string | undefined => open(svg)?.toString();

/** The box around everything that an SVG draws. */
export function measureSvg(svg: string): Box {
  const { x, y, width, height } = open(svg)?.getBBox() ?? { x: 0, y: 0, width: 0, height: 0 };
  return { x, y, width, height };
}

/** Undefined unless this is a bitmap that browsers read. */
export function bitmapSize(bytes: Uint8Array): BitmapHeader | undefined {
  const header = bitmapHeader(bytes);
  if (!header?.width || !header.height) return undefined;
  const { width, height } = header;
  withinLimit('bitmapPixels', width * height, `The pixel count of a ${width}×${height} bitmap in a costume`);
  return header;
}

const needsSkia = ({ format, hasOwnColors }: BitmapHeader) => hasOwnColors || format === 'webp' || format === 'bmp';

/** What sets a bitmap upright about its middle, for each orientation from 1. */
const UPRIGHT = ['1 0 0 1', '-1 0 0 1', '-1 0 0 -1', '1 0 0 -1', '0 1 1 0', '0 1 -1 0', '0 -1 -1 0', '0 -1 1 0'];

/**
 * As an image in an SVG even for Skia, which otherwise starts a task and complains to the terminal if the thread ends first.
 * Skia takes `image/png` and resvg `text/plain` as a call to tell the true format from the bytes.
 */
function bitmapSvg(
  bytes: Uint8Array,
  header: BitmapHeader,
  type: string,
  width = header.width,
  height = header.height,
): string {
  const { format, orientation } = header;
  // Skia would follow the orientation of a JPEG or a WebP, and resvg would not.
  const file = Buffer.from(bytes);
  const at = orientationAt(file, format);
  if (at >= 0 && format !== 'png') file[at] = 1;
  const [across, down] = orientation < FIRST_SIDEWAYS ? [width, height] : [height, width];
  const transform = `matrix(${UPRIGHT[orientation - 1]} ${width / 2} ${height / 2}) translate(${-across / 2} ${-down / 2})`;
  return svgOf(
    width,
    height,
    `<image width="${across}" height="${down}" transform="${transform}" preserveAspectRatio="none" image-rendering="optimizeSpeed" xlink:href="data:${type};base64,${file.toString('base64')}"/>`,
  );
}

/** Upright and in the screen's colours, as a browser shows it. */
export const bitmapSheet = (bytes: Uint8Array, header: BitmapHeader): Canvas | undefined =>
  skiaSheet(bitmapSvg(bytes, header, 'image/png'));

/** A bitmap in a form that resvg reads as a browser does. */
export function embeddable(bytes: Buffer): Buffer | undefined {
  const header = bitmapSize(bytes);
  if (!header) return undefined;
  return needsSkia(header) || header.orientation > 1 ? bitmapSheet(bytes, header)?.encodeSync('png') : bytes;
}

export function drawBitmap(bytes: Uint8Array, width: number, height: number): Raster {
  const header = bitmapSize(bytes)!;
  if (width * height > LARGE_BITMAP || needsSkia(header))
    return drawWithSkia(bitmapSvg(bytes, header, 'image/png'), width, height);
  const drawing = open(bitmapSvg(bytes, header, 'text/plain', width, height));
  return drawing ? render(drawing) : BLANK;
}
