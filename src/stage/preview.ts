import type { Editor } from '../blocks/index.ts';
import { encodePicture } from './encode.ts';
import type { Raster } from './raster.ts';
import { bitmapSize, drawBitmap } from './rasterize.ts';
import { readSvg } from './svg.ts';

export interface Preview {
  png: Uint8Array;
  /** The costume's own size, in its file's units. */
  width: number;
  height: number;
}

const LONGEST_SIDE = 480;
const MOST_ZOOM = 4;
const SQUARE_BITS = 3;
const GREYS = [0xe8, 0xcc];

/** Squares show what is transparent, and let a white costume be seen. */
function overSquares({ width, height, pixels }: Raster): Uint8Array {
  const data = new Uint8Array(pixels.slice().buffer);
  for (let at = 0; at < pixels.length; at++) {
    const grey = GREYS[(((at % width) ^ (at / width)) >> SQUARE_BITS) & 1]!;
    const showing = (grey * (255 - data[4 * at + 3]!)) / 255;
    for (let channel = 0; channel < 3; channel++) data[4 * at + channel]! += showing;
    data[4 * at + 3] = 255;
  }
  return encodePicture({ width, height, data }, 'png');
}

/** A costume's file drawn to fit a square, and its own size. Undefined if it is no picture or has no area. */
export function drawCostume(bytes: Uint8Array, side: number, editor: Editor) {
  const bitmap = bitmapSize(bytes);
  const svg = bitmap ? undefined : readSvg(bytes, editor);
  const { width = 0, height = 0 } = bitmap ?? svg?.viewBox ?? {};
  if (!width || !height) return undefined;
  const fit = side / Math.max(width, height);
  const zoom = fit < 1 ? fit : Math.min(Math.floor(fit), MOST_ZOOM);
  const raster = svg?.draw(zoom) ?? drawBitmap(bytes, Math.ceil(width * zoom), Math.ceil(height * zoom));
  return raster.pixels.length ? { raster, width, height } : undefined;
}

/** A costume's file at a size that is easy to look at. */
export function previewCostume(bytes: Uint8Array, editor: Editor): Preview | undefined {
  const drawn = drawCostume(bytes, LONGEST_SIDE, editor);
  return drawn && { png: overSquares(drawn.raster), width: drawn.width, height: drawn.height };
}
