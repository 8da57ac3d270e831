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

function bitmapBox(bytes: Uint8Array): Box | undefined {
  const header = bitmapHeader(bytes);
  return header && { x: 0, y: 0, width: header.width, height: header.height };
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
