import type { Effects } from './effects.ts';
import type { Inverse, Shape } from './placement.ts';
import { ANY_COLOR, type Raster } from './raster.ts';

/** A costume as it is placed and shown at one moment. */
export interface Look {
  shape: Shape;
  inverse: Inverse;
  effects: Effects;
  /** Whether neighbouring pixels are blended, which also makes the silhouette a pixel wider. */
  smooth: boolean;
}

const NEARLY_ZERO = 1e-6;
const point = new Float32Array(2);

/** Whether a raster shows anything at shares `u` and `v` of its width and height. */
export function showsAt(raster: Raster, u: number, v: number, smooth: boolean): boolean {
  const x = Math.floor(u * (raster.width - 1));
  const y = Math.floor(v * (raster.height - 1));
  if (raster.isVisible(x, y)) return true;
  return smooth && (raster.isVisible(x + 1, y) || raster.isVisible(x, y + 1) || raster.isVisible(x + 1, y + 1));
}

/** Answers what a sprite has at whole stage points, as the real renderer does without its graphics card. */
export class Silhouette {
  constructor(
    private readonly raster: Raster,
    private readonly look: Look,
  ) {}

  covers(x: number, y: number): boolean {
    this.locate(x, y);
    return showsAt(this.raster, point[0]!, point[1]!, this.look.smooth);
  }

  colorAt(x: number, y: number, effects = this.look.effects): number {
    this.locate(x, y);
    const u = point[0]!;
    const v = point[1]!;
    if (!(u >= 0 && v >= 0 && u <= 1 && v <= 1)) return 0;
    const { width, height, pixels } = this.raster;
    const pixel = pixels[Math.floor(v * (height - 1)) * width + Math.floor(u * (width - 1))]!;
    return effects.tints ? effects.tint(pixel) : pixel;
  }

  /** False only if no point in this inclusive range is covered, or has one of the colours. */
  mayCover(left: number, right: number, bottom: number, top: number, colors = ANY_COLOR): boolean {
    const { ux, uy, u0, vx, vy, v0 } = this.look.inverse;
    const lastX = this.raster.width - 1;
    const lastY = this.raster.height - 1;
    const x = (left + right) / 2;
    const y = (bottom + top) / 2;
    const column = (x * ux + y * uy + u0 + 0.5) * lastX;
    const row = (x * vx + y * vy + v0 + 0.5) * lastY;
    // The spare pixel and a bit allow for smoothing and for rounding.
    const columns = (Math.abs((right - x) * ux) + Math.abs((top - y) * uy)) * lastX + 1.1;
    const rows = (Math.abs((right - x) * vx) + Math.abs((top - y) * vy)) * lastY + 1.1;
    if (!(column + columns >= 0 && row + rows >= 0 && column - columns <= lastX && row - rows <= lastY)) return false;
    const { warps, tints } = this.look.effects;
    return (
      warps ||
      this.raster.mayHold(tints ? ANY_COLOR : colors, column - columns, row - rows, column + columns, row + rows)
    );
  }

  private locate(x: number, y: number): void {
    const { inverse, effects, shape } = this.look;
    let u = Math.fround(x * inverse.ux + y * inverse.uy + inverse.u0 + 0.5);
    let v = Math.fround(x * inverse.vx + y * inverse.vy + inverse.v0 + 0.5);
    if (Math.abs(u) < NEARLY_ZERO) u = 0;
    if (Math.abs(v) < NEARLY_ZERO) v = 0;
    point[0] = u;
    point[1] = v;
    if (effects.warps && u >= 0 && u < 1 && v >= 0 && v < 1) effects.warp(point, shape.width, shape.height);
  }
}
