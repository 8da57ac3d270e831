/** Side of the squares that `anyVisible` looks at, as a power of two. */
const CELL_BITS = 3;

/** Rows of pixels from the top, each 0xAABBGGRR with its colour already multiplied by its alpha. */
export class Raster {
  /** Outlines found so far, by costume size. They live as long as the pixels that they come from. */
  readonly hulls = new Map<string, Float32Array>();
  private cellSums?: Uint32Array;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly pixels: Int32Array = new Int32Array(width * height),
  ) {}

  static fromBytes(width: number, height: number, rgba: Uint8Array): Raster {
    const raster = new Raster(width, height);
    new Uint8Array(raster.pixels.buffer).set(rgba);
    return raster;
  }

  isVisible(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height && this.pixels[y * this.width + x] !== 0;
  }

  /** False only if every pixel in this inclusive range is clear. For rasters that no longer change. */
  anyVisible(left: number, top: number, right: number, bottom: number): boolean {
    if (right < 0 || bottom < 0 || left >= this.width || top >= this.height) return false;
    const sums = (this.cellSums ??= this.sumCells());
    const stride = (this.width >> CELL_BITS) + 2;
    const x0 = Math.max(left, 0) >> CELL_BITS;
    const x1 = (Math.min(right, this.width - 1) >> CELL_BITS) + 1;
    const y0 = (Math.max(top, 0) >> CELL_BITS) * stride;
    const y1 = ((Math.min(bottom, this.height - 1) >> CELL_BITS) + 1) * stride;
    return sums[y1 + x1]! - sums[y1 + x0]! !== sums[y0 + x1]! - sums[y0 + x0]!;
  }

  /** A summed-area table of the cells that have something in them. */
  private sumCells(): Uint32Array {
    const { width, height, pixels } = this;
    const stride = (width >> CELL_BITS) + 2;
    const sums = new Uint32Array(stride * ((height >> CELL_BITS) + 2));
    for (let y = 0; y < height; y++) {
      const row = ((y >> CELL_BITS) + 1) * stride + 1;
      for (let x = 0; x < width; x++) {
        if (pixels[y * width + x] === 0) continue;
        sums[row + (x >> CELL_BITS)] = 1;
        x |= (1 << CELL_BITS) - 1;
      }
    }
    for (let at = stride + 1; at < sums.length; at++) {
      if (at % stride) sums[at] = sums[at]! + sums[at - 1]! + sums[at - stride]! - sums[at - stride - 1]!;
    }
    return sums;
  }
}

export const BLANK = new Raster(1, 1);

const EVEN_BYTES = 0x00ff00ff;

/** Multiplies all four channels by `amount` / 255, rounding. */
export function fade(pixel: number, amount: number): number {
  const even = (Math.imul(pixel & EVEN_BYTES, amount) + 0x800080) | 0;
  const odd = (Math.imul((pixel >>> 8) & EVEN_BYTES, amount) + 0x800080) | 0;
  return (
    (((even + ((even >>> 8) & EVEN_BYTES)) >>> 8) & EVEN_BYTES) | ((odd + ((odd >>> 8) & EVEN_BYTES)) & ~EVEN_BYTES)
  );
}

export const over = (above: number, below: number): number => (above + fade(below, 255 - (above >>> 24))) | 0;

/** Goes `share` / 256 of the way from one pixel to another. */
export function mix(from: number, to: number, share: number): number {
  const rest = 256 - share;
  const even = Math.imul(from & EVEN_BYTES, rest) + Math.imul(to & EVEN_BYTES, share) + 0x800080;
  const odd = Math.imul((from >>> 8) & EVEN_BYTES, rest) + Math.imul((to >>> 8) & EVEN_BYTES, share) + 0x800080;
  return ((even >>> 8) & EVEN_BYTES) | (odd & ~EVEN_BYTES);
}

export const packPixel = (red: number, green: number, blue: number, alpha: number): number =>
  red | (green << 8) | (blue << 16) | (alpha << 24);
