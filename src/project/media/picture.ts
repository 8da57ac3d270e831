import { bitmapHeader } from './bitmap.ts';
import { sniff } from './sniff.ts';
import { type Box, svgBox } from './svg.ts';

/** In the picture's own units, as project.json holds a rotation centre: pixels, or an SVG's coordinates. */
export interface PictureSize {
  width: number;
  height: number;
  /** The middle of the picture, which is a new costume's rotation centre. */
  centerX: number;
  centerY: number;
}

/** EXIF orientations from this one on are a quarter turn, which browsers apply as they decode. */
const FIRST_SIDEWAYS = 5;

function bitmapBox(bytes: Uint8Array): Box | undefined {
  const header = bitmapHeader(bytes);
  if (!header) return undefined;
  const { width, height, orientation = 1 } = header;
  return orientation < FIRST_SIDEWAYS ? { x: 0, y: 0, width, height } : { x: 0, y: 0, width: height, height: width };
}

/**
 * Undefined for bytes that are no SVG, PNG or JPEG, or are cut off before their size, and for an SVG that declares
 * no size. An editor sizes an SVG that has no viewBox by what it draws, so the centre is exact there and the size is not.
 */
export function pictureSize(bytes: Uint8Array): PictureSize | undefined {
  const format = sniff(bytes);
  const box = format === 'png' || format === 'jpg' ? bitmapBox(bytes) : svgBox(bytes);
  if (!box) return undefined;
  const { x, y, width, height } = box;
  return { width, height, centerX: x + width / 2, centerY: y + height / 2 };
}
