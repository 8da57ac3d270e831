/** Side of the squares that `mayHold` looks at, as a power of two. */
const CELL_BITS = 3;
const SURVEYED = 1 << 31;

/** The bits of a colour that "touching colour" compares. */
export const COLOR_BITS = 0xf0f8f8;

/** A set of colours is 31 bits, each shared by many colours. A translucent pixel may mix to any colour. */
export const ANY_COLOR = ~SURVEYED;
export const colorSet = (color: number): number => 1 << ((Math.imul(color & COLOR_BITS, 0x9e3779b1) >>> 8) % 31);

/** Rows of pixels from the top, each 0xAABBGGRR with its colour already multiplied by its alpha. */
export class Raster {
  /** Outlines found so far, by costume size. They live as long as the pixels that they come from. */
  readonly hulls = new Map<string, Float32Array>();
  private cells?: Int32Array;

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

  /** False only if no pixel in this inclusive range has one of the colours. */
  mayHold(colors: number, left: number, top: number, right: number, bottom: number): boolean {
    const columns = (this.width >> CELL_BITS) + 1;
    const cells = (this.cells ??= new Int32Array(columns * ((this.height >> CELL_BITS) + 1)));
    const firstX = Math.max(left, 0) >> CELL_BITS;
    const lastX = Math.min(right, this.width - 1) >> CELL_BITS;
    const lastY = Math.min(bottom, this.height - 1) >> CELL_BITS;
    for (let y = Math.max(top, 0) >> CELL_BITS; y <= lastY; y++) {
      for (let x = firstX; x <= lastX; x++) {
        if ((cells[y * columns + x] ||= this.survey(x << CELL_BITS, y << CELL_BITS)) & colors) return true;
      }
    }
    return false;
  }

  /** Call after writing to the pixels of a raster that `mayHold` has seen. */
  changed(): void {
    this.cells?.fill(0);
  }

  private survey(left: number, top: number): number {
    const { width, pixels } = this;
    const right = Math.min(left + (1 << CELL_BITS), width);
    const bottom = Math.min(top + (1 << CELL_BITS), this.height);
    let colors = SURVEYED;
    let previous = 0;
    for (let y = top; y < bottom; y++) {
      for (let at = y * width + left; at < y * width + right; at++) {
        const pixel = pixels[at]!;
        if (pixel === 0 || pixel === previous) continue;
        if (pixel >>> 24 !== 255) return SURVEYED | ANY_COLOR;
        colors |= colorSet((previous = pixel));
      }
    }
    return colors;
  }
}

export const BLANK = new Raster(1, 1);

const EVEN_BYTES = 0x00ff00ff;

/** Multiplies all four channels by `amount` / 255, rounding. */
function fade(pixel: number, amount: number): number {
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
