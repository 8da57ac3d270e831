import { type Box, intersection } from './box.ts';
import type { Drawable } from './drawable.ts';
import { mix, over, type Raster } from './raster.ts';
import type { Look } from './silhouette.ts';

/** Pixels that stand for a part of the stage, one to a step. */
export interface Surface {
  raster: Raster;
  left: number;
  top: number;
}

export const WHITE = -1;
/** A sample on the line between two pixels takes the earlier one, whichever way rounding error leans. */
const NUDGE = 1e-3;
const point = new Float32Array(2);
/** Room for a number for each column of the surface. */
let row = new Int32Array(0);
/** A step this small is the rounding error of a right angle. */
const NO_STEP = 1e-12;

export function paintDrawable(surface: Surface, drawable: Drawable): void {
  const box = drawable.placement().box();
  if (drawable.effects.opacity > 0) paint(surface, box, drawable.look(), () => drawable.skin.texture(drawable.scale));
}

/**
 * Draws a costume inside `clip` as a graphics card would: one sample at the middle of each pixel.
 * With `keeps`, writes a mask instead: WHITE wherever it accepts the sample.
 */
export function paint(
  surface: Surface,
  clip: Box,
  look: Look,
  texture: () => Raster,
  keeps?: (pixel: number) => boolean,
): void {
  const { raster, left, top } = surface;
  const area = intersection(clip, { left, right: left + raster.width, bottom: top - raster.height, top });
  if (!(area.left < area.right && area.bottom < area.top)) return;
  const source = texture();
  const { ux, uy, u0, vx, vy, v0 } = look.inverse;
  if (row.length < raster.width) row = new Int32Array(raster.width);
  const isPlain = !(keeps || look.smooth || look.effects.warps || look.effects.tints);
  if (isPlain && Math.abs(uy) < NO_STEP && Math.abs(vx) < NO_STEP) return paintUpright(surface, area, look, source);
  for (let line = Math.floor(top - area.top); line < top - area.bottom; line++) {
    const y = top - line - 0.5;
    const u = (left + 0.5) * ux + y * uy + u0 + 0.5;
    const v = (left + 0.5) * vx + y * vy + v0 + 0.5;
    const from = Math.max(Math.floor(area.left - left), enters(u, ux), enters(v, vx));
    const to = Math.min(Math.ceil(area.right - left), leaves(u, ux), leaves(v, vx));
    if (!(from < to)) continue;
    if (look.smooth || look.effects.warps) sampleRow(row, from | 0, to | 0, source, look, u, v);
    else copyRow(row, from | 0, to | 0, source, u, v, ux, vx);
    if (look.effects.tints) for (let x = from; x < to; x++) row[x] = look.effects.tint(row[x]!);
    if (keeps) for (let x = from; x < to; x++) raster.pixels[line * raster.width + x] = keeps(row[x]!) ? WHITE : 0;
    else blendRow(row, from | 0, to | 0, raster.pixels, line * raster.width);
  }
}

/** Backdrops, the pen and most stamps. Every line takes its samples from the same columns of the costume. */
function paintUpright({ raster, left, top }: Surface, area: Box, { inverse }: Look, source: Raster): void {
  const { width, height, pixels } = source;
  const u = (left + 0.5) * inverse.ux + inverse.u0 + 0.5;
  const from = Math.max(Math.floor(area.left - left), enters(u, inverse.ux));
  const to = Math.min(Math.ceil(area.right - left), leaves(u, inverse.ux));
  if (!(from < to)) return;
  for (let x = from; x < to; x++) row[x] = Math.min(((u + x * inverse.ux) * width - NUDGE) | 0, width - 1);
  for (let line = Math.floor(top - area.top); line < top - area.bottom; line++) {
    const v = (top - line - 0.5) * inverse.vy + inverse.v0 + 0.5;
    if (!(v >= 0 && v < 1)) continue;
    const start = Math.min((v * height - NUDGE) | 0, height - 1) * width;
    blendColumns(row, from | 0, to | 0, pixels, start | 0, raster.pixels, (line * raster.width) | 0);
  }
}

function blendColumns(
  columns: Int32Array,
  from: number,
  to: number,
  source: Int32Array,
  start: number,
  target: Int32Array,
  offset: number,
): void {
  for (let x = from; x < to; x++) {
    const pixel = source[start + columns[x]!]!;
    if (pixel >>> 24 === 255) target[offset + x] = pixel;
    else if (pixel !== 0) target[offset + x] = over(pixel, target[offset + x]!);
  }
}

/** The first column at which `start + column·step` lies between 0 and 1, and the first after it at which it does not. */
function enters(start: number, step: number): number {
  if (Math.abs(step) < NO_STEP) return start >= 0 && start < 1 ? -Infinity : Infinity;
  return Math.ceil(((step > 0 ? 0 : 1) - start) / step - NUDGE);
}
function leaves(start: number, step: number): number {
  return Math.abs(step) < NO_STEP ? Infinity : Math.ceil(((step > 0 ? 1 : 0) - start) / step - NUDGE);
}

/** In a loop small enough to be optimised early. */
function copyRow(
  row: Int32Array,
  from: number,
  to: number,
  source: Raster,
  u: number,
  v: number,
  du: number,
  dv: number,
): void {
  const { width, height, pixels } = source;
  for (let x = from; x < to; x++) {
    const column = ((u + x * du) * width - NUDGE) | 0;
    const line = ((v + x * dv) * height - NUDGE) | 0;
    row[x] = pixels[(line < height ? line : height - 1) * width + (column < width ? column : width - 1)]!;
  }
}

function sampleRow(row: Int32Array, from: number, to: number, source: Raster, look: Look, u: number, v: number): void {
  const { width, height, pixels } = source;
  const { inverse, effects, shape, smooth } = look;
  const shift = smooth ? -0.5 : -NUDGE;
  for (let x = from; x < to; x++) {
    point[0] = u + x * inverse.ux;
    point[1] = v + x * inverse.vx;
    if (effects.warps) effects.warp(point, shape.width, shape.height);
    // In 256ths of a pixel.
    const column = (Math.max(0, Math.min(point[0] * width + shift, width - 1)) * 256) | 0;
    const line = (Math.max(0, Math.min(point[1] * height + shift, height - 1)) * 256) | 0;
    const at = (line >> 8) * width + (column >> 8);
    const rightward = smooth ? column & 255 : 0;
    const downward = smooth ? line & 255 : 0;
    const upper = rightward ? mix(pixels[at]!, pixels[at + 1]!, rightward) : pixels[at]!;
    if (!downward) row[x] = upper;
    else
      row[x] = mix(
        upper,
        rightward ? mix(pixels[at + width]!, pixels[at + width + 1]!, rightward) : pixels[at + width]!,
        downward,
      );
  }
}

export function blendRow(row: Int32Array, from: number, to: number, target: Int32Array, offset: number): void {
  for (let x = from; x < to; x++) {
    const pixel = row[x]!;
    if (pixel >>> 24 === 255) target[offset + x] = pixel;
    else if (pixel !== 0) target[offset + x] = over(pixel, target[offset + x]!);
  }
}
