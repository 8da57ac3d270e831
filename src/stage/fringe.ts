import type { Raster } from './raster.ts';

/** An eighth of full strength: half of one sample's share. */
const FAINT = 32;

/**
 * A browser's graphics card takes four samples in each pixel, so a pixel that a shape barely grazes mostly stays clear.
 * Touching counts the faintest pixel, so this clears those that lie between a clear pixel and a far stronger one.
 */
export function trimFringe({ width, height, pixels }: Raster): void {
  const alphaAt = (x: number, y: number) =>
    x < 0 || y < 0 || x >= width || y >= height ? 0 : pixels[y * width + x]! >>> 24;
  const fringe: number[] = [];
  for (let at = 0; at < pixels.length; at++) {
    const alpha = pixels[at]! >>> 24;
    if (alpha === 0 || alpha > FAINT) continue;
    const x = at % width;
    const y = (at - x) / width;
    let weakest = alpha;
    let strongest = alpha;
    for (let row = y - 1; row <= y + 1; row++) {
      for (let column = x - 1; column <= x + 1; column++) {
        weakest = Math.min(weakest, alphaAt(column, row));
        strongest = Math.max(strongest, alphaAt(column, row));
      }
    }
    if (weakest === 0 && strongest >= alpha * 4) fringe.push(at);
  }
  for (const at of fringe) pixels[at] = 0;
}
