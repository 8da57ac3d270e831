import { over, packPixel, type Raster } from './raster.ts';

/** A pen line is these numbers in a row: x, y, dx and dy in pixels; size; red, green, blue and opacity from 0 to 1. */
export const LINE_NUMBERS = 9;

/** Draws a line with round ends, whose ink fades out over the one pixel that straddles its edge. */
export function drawLine({ width, height, pixels }: Raster, lines: Float32Array, at: number): void {
  // From here on, whole coordinates are the middles of pixels.
  const x0 = lines[at]! - 0.5;
  const y0 = lines[at + 1]! - 0.5;
  const dx = lines[at + 2]!;
  const dy = lines[at + 3]!;
  const reach = (lines[at + 4]! + 1) / 2;
  const alpha = 255 * lines[at + 8]!;
  const red = alpha * lines[at + 5]!;
  const green = alpha * lines[at + 6]!;
  const blue = alpha * lines[at + 7]!;
  const solid = packPixel(red + 0.5, green + 0.5, blue + 0.5, alpha + 0.5);
  const squared = dx * dx + dy * dy;
  const perSquared = squared ? 1 / squared : 0;
  const lastRow = Math.min(height - 1, Math.floor(y0 + Math.max(dy, 0) + reach));
  for (let y = Math.max(0, Math.ceil(y0 + Math.min(dy, 0) - reach)); y <= lastRow; y++) {
    const below = y - y0;
    // Only the part of the line within reach of this row can ink it.
    const startX = dy ? dx * unit((below - reach) / dy) : 0;
    const endX = dy ? dx * unit((below + reach) / dy) : dx;
    let from = Math.max(0, Math.ceil(x0 + Math.min(startX, endX) - reach));
    let to = Math.min(width - 1, Math.floor(x0 + Math.max(startX, endX) + reach));
    const row = y * width;
    // The shape is convex, so work inwards from each side until the ink is full, and fill what lies between.
    for (let step = 1; step >= -1; step -= 2) {
      while (from <= to) {
        const x = step > 0 ? from : to;
        const along = unit(((x - x0) * dx + below * dy) * perSquared);
        const offX = x - x0 - along * dx;
        const offY = below - along * dy;
        const ink = reach - Math.sqrt(offX * offX + offY * offY);
        if (ink >= 1) break;
        if (ink > 0) {
          const pixel = packPixel(red * ink + 0.5, green * ink + 0.5, blue * ink + 0.5, alpha * ink + 0.5);
          pixels[row + x] = over(pixel, pixels[row + x]!);
        }
        if (step > 0) from++;
        else to--;
      }
    }
    if (solid >>> 24 === 255 && to - from > 16) pixels.fill(solid, row + from, row + to + 1);
    else for (let x = from; x <= to; x++) pixels[row + x] = over(solid, pixels[row + x]!);
  }
}

const unit = (value: number) => (value < 0 ? 0 : value > 1 ? 1 : value);
