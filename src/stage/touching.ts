import { type Box, intersection, union } from './box.ts';
import type { Drawable } from './drawable.ts';

/** Ranges of no more points than this are searched point by point. */
const SMALL_RANGE = 48;

/** One box around every place where `bounds` overlaps another's. The real renderer searches all of it. */
export const overlapOf = (bounds: Box, others: Drawable[]): Box =>
  others.map((other) => intersection(bounds, other.pixelBounds())).reduce(union);

export function touchesAny(drawable: Drawable, others: Drawable[], area: Box): boolean {
  const own = drawable.silhouette();
  if (!own.mayCover(area.left, area.right, area.bottom, area.top)) return false;
  return others.some((other) => {
    const theirs = other.silhouette();
    return somePoint(
      area,
      (left, right, bottom, top) => theirs.mayCover(left, right, bottom, top) && own.mayCover(left, right, bottom, top),
      (x, y) => own.covers(x, y) && theirs.covers(x, y),
    );
  });
}

/** Whether `holds` at a whole point of `area`, edges included. Halves the area, skipping what `mayHold` rules out. */
export function somePoint(
  area: Box,
  mayHold: (left: number, right: number, bottom: number, top: number) => boolean,
  holds: (x: number, y: number) => boolean,
): boolean {
  const search = (left: number, right: number, bottom: number, top: number): boolean => {
    if (!mayHold(left, right, bottom, top)) return false;
    if ((right - left + 1) * (top - bottom + 1) <= SMALL_RANGE) {
      for (let y = bottom; y <= top; y++) for (let x = left; x <= right; x++) if (holds(x, y)) return true;
      return false;
    }
    if (right - left > top - bottom) {
      const middle = Math.floor((left + right) / 2);
      return search(left, middle, bottom, top) || search(middle + 1, right, bottom, top);
    }
    const middle = Math.floor((bottom + top) / 2);
    return search(left, right, bottom, middle) || search(left, right, middle + 1, top);
  };
  return search(area.left, area.right, area.bottom, area.top);
}
