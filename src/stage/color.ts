import type { Box } from './box.ts';
import type { Drawable } from './drawable.ts';
import { paint, paintDrawable, WHITE } from './paint.ts';
import { ANY_COLOR, COLOR_BITS, colorSet, packPixel, Raster } from './raster.ts';
import { somePoint } from './touching.ts';

/** The real renderer samples this many points itself, from the bottom up, and leaves the rest to its graphics card. */
export const SAMPLE_BUDGET = 40_000;
/** The sprite's own colour is compared more closely than the one beneath it. */
const OWN_COLOR_BITS = 0xfcfcfc;
/** The graphics card compares the sprite's own colour by distance instead. */
const OWN_COLOR_TOLERANCE = 2;

export const sameColor = (a: number, b: number): boolean => ((a ^ b) & COLOR_BITS) === 0;

export interface ColorQuestion {
  drawable: Drawable;
  /** From back to front. */
  others: Drawable[];
  area: Box;
  color: number;
  /** Only the parts of the sprite that have this colour count. */
  ownColor?: number;
}

export function touchesColor(question: ColorQuestion, stageWidth: number, stageHeight: number): boolean {
  const { area, others } = question;
  const sampledRows = Math.ceil(SAMPLE_BUDGET / ((area.right - area.left) * (others.length + 1)));
  const split = area.bottom + sampledRows;
  if (sampledMatch({ ...question, area: { ...area, top: Math.min(area.top, split - 1) } })) return true;
  if (split >= area.top) return false;
  // What the graphics card draws into is no larger than the stage.
  const right = Math.min(area.right, area.left + stageWidth);
  return drawnMatch({ ...question, area: { ...area, right, bottom: Math.max(split, area.top - stageHeight) } });
}

const sum = new Uint8ClampedArray(3);

function sampledMatch({ drawable, others, area, color, ownColor }: ColorQuestion): boolean {
  const own = drawable.silhouette();
  const solid = drawable.effects.with('ghost', 0);
  const frontToBack = others
    .filter((other) => other.effects.opacity > 0)
    .map((other) => other.silhouette())
    .reverse();
  const wanted = colorSet(color);
  const ownWanted = ownColor === undefined ? ANY_COLOR : colorSet(ownColor);
  const mayMatch = (left: number, right: number, bottom: number, top: number) =>
    (sameColor(color, WHITE) || frontToBack.some((other) => other.mayCover(left, right, bottom, top, wanted))) &&
    own.mayCover(left, right, bottom, top, ownWanted);
  return somePoint(area, mayMatch, (x, y) => {
    if (ownColor === undefined) {
      if (!own.covers(x, y)) return false;
    } else {
      const pixel = own.colorAt(x, y, solid);
      if (pixel === 0 || (pixel ^ ownColor) & OWN_COLOR_BITS) return false;
    }
    let showing = 1;
    sum[0] = sum[1] = sum[2] = 0;
    for (let index = 0; showing > 0 && index <= frontToBack.length; index++) {
      const pixel = index < frontToBack.length ? frontToBack[index]!.colorAt(x, y) : WHITE;
      if (pixel === 0) continue;
      if (showing === 1 && pixel >>> 24 === 255) return sameColor(pixel, color);
      for (let channel = 0; channel < 3; channel++) sum[channel]! += ((pixel >>> (8 * channel)) & 255) * showing;
      showing *= 1 - (pixel >>> 24) / 255;
    }
    return sameColor(packPixel(sum[0], sum[1], sum[2], 0), color);
  });
}

function drawnMatch({ drawable, others, area, color, ownColor }: ColorQuestion): boolean {
  const blank = () => ({
    raster: new Raster(area.right - area.left, area.top - area.bottom),
    left: area.left,
    top: area.top,
  });
  const mask = blank();
  const look = { ...drawable.look(), effects: drawable.effects.with('ghost', 0) };
  const keeps = (pixel: number) => (ownColor === undefined ? pixel !== 0 : isNear(pixel, ownColor));
  paint(mask, area, look, () => drawable.skin.texture(drawable.scale), keeps);
  const kept = mask.raster.pixels;
  if (!kept.includes(WHITE)) return false;
  const scene = blank();
  const { pixels } = scene.raster;
  pixels.fill(WHITE);
  for (const other of others) paintDrawable(scene, other);
  for (let at = 0; at < pixels.length; at++) if (kept[at] && sameColor(pixels[at]!, color)) return true;
  return false;
}

function isNear(a: number, b: number): boolean {
  for (let shift = 0; shift < 24; shift += 8) {
    if (Math.abs(((a >>> shift) & 255) - ((b >>> shift) & 255)) > OWN_COLOR_TOLERANCE) return false;
  }
  return true;
}
