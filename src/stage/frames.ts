// Pixels on a canvas, from which costumes are cut.
import type { Canvas } from '@napi-rs/canvas';
import { GifReader } from 'omggif';
import { withinLimit } from '../project/limits.ts';
import { canvas } from './native.ts';
import type { Raster } from './raster.ts';

/** What a frame of a GIF leaves for the next. */
const [CLEARS_ITS_AREA, PUTS_BACK] = [2, 3];

function canvasOf(rgba: Uint8ClampedArray, width: number, height: number): Canvas {
  const { createCanvas, ImageData } = canvas();
  const sheet = createCanvas(width, height);
  sheet.getContext('2d').putImageData(new ImageData(rgba, width, height), 0, 0);
  return sheet;
}

export function sheetOf({ width, height, pixels }: Raster): Canvas {
  const rgba = new Uint8ClampedArray(pixels.slice().buffer);
  for (let at = 0; at < rgba.length; at++) if (at % 4 < 3) rgba[at] = (rgba[at]! * 255) / rgba[at | 3]!;
  return canvasOf(rgba, width, height);
}

function readGif(bytes: Uint8Array): GifReader | undefined {
  try {
    return new GifReader(bytes);
  } catch {
    return undefined;
  }
}

/** The library logs a frame of the wrong length, and standard output may be a protocol's. */
function decodeQuietly(gif: GifReader, frame: number, rgba: Uint8ClampedArray): void {
  const { log } = console;
  console.log = () => {};
  try {
    gif.decodeAndBlitFrameRGBA(frame, rgba);
  } finally {
    console.log = log;
  }
}

/** Each frame as it is seen, over what the earlier ones left. One undefined for a damaged file. */
export function* gifFrames(bytes: Uint8Array, label: string): Generator<Canvas | undefined> {
  const gif = readGif(bytes);
  if (!gif?.numFrames()) return yield undefined;
  withinLimit('sheetCells', gif.numFrames(), `The number of frames in ${label}`);
  withinLimit('bitmapPixels', gif.numFrames() * gif.width * gif.height, `The pixel count of the frames in ${label}`);
  let rgba = new Uint8ClampedArray(4 * gif.width * gif.height);
  for (let frame = 0; frame < gif.numFrames(); frame++) {
    const { x, y, width, height, disposal } = gif.frameInfo(frame);
    if (x + width > gif.width || y + height > gif.height) return yield undefined;
    const before = rgba.slice();
    decodeQuietly(gif, frame, rgba);
    yield canvasOf(rgba.slice(), gif.width, gif.height);
    if (disposal === PUTS_BACK) rgba = before;
    for (let row = y; disposal === CLEARS_ITS_AREA && row < y + height; row++)
      rgba.fill(0, 4 * (row * gif.width + x), 4 * (row * gif.width + x + width));
  }
}
