// What Scratch's own renderer would have to do to answer as the stage does. It takes none of the stage's short cuts.
import type { Box } from './box.ts';
import { SAMPLE_BUDGET } from './color.ts';
import type { Drawable } from './drawable.ts';
import { PenSkin } from './pen.ts';

export type StageWork =
  | 'touches'
  | 'candidates'
  | 'pixels'
  | 'pixelsToHit'
  | 'colorPixels'
  | 'colorDraws'
  | 'penReads'
  | 'outlines'
  | 'outlinePixels'
  | 'lines'
  | 'stamps'
  | 'bubbles';

/** The points in `overlapOf`, without making its boxes. */
function pointsIn(bounds: Box, others: Drawable[]): number {
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const other of others) {
    const box = other.pixelBounds();
    left = Math.min(left, box.left);
    right = Math.max(right, box.right);
    bottom = Math.min(bottom, box.bottom);
    top = Math.max(top, box.top);
  }
  const width = Math.min(right, bounds.right) - Math.max(left, bounds.left);
  return (width + 1) * (Math.min(top, bounds.top) - Math.max(bottom, bounds.bottom) + 1);
}

export class WorkCounter {
  private penReadAt = 0;

  constructor(readonly charge: (kind: StageWork, count: number) => void) {}

  /** Any question about touching, before the `candidates` that are out of reach are dropped. */
  ask(candidates: number): void {
    this.charge('touches', 1);
    this.charge('candidates', candidates);
  }

  /** The search ends at the first point that touches. */
  search(bounds: Box, others: Drawable[], isHit: boolean): void {
    this.charge(isHit ? 'pixelsToHit' : 'pixels', pointsIn(bounds, others));
  }

  searchColor(bounds: Box, others: Drawable[]): void {
    if (others.length === 0) return;
    const samples = pointsIn(bounds, others) * (others.length + 1);
    this.charge('colorPixels', Math.min(samples, SAMPLE_BUDGET));
    if (samples >= SAMPLE_BUDGET) this.charge('colorDraws', 1);
    const pen = others.find(({ skin }) => skin instanceof PenSkin)?.skin;
    // The whole pen layer is read back from the graphics card once it has changed.
    if (pen && pen.changedAt > this.penReadAt) {
      this.penReadAt = pen.changedAt;
      this.charge('penReads', 1);
    }
  }

  /** Call before the drawable's tight bounds are asked for. */
  outline(drawable: Drawable): void {
    this.charge('outlines', 1);
    if (!drawable.needsHull) return;
    const { width, height } = drawable.skin.shape();
    this.charge('outlinePixels', Math.round(width * height));
  }
}
