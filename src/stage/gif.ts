import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import type { Picture } from './encode.ts';

/** The palette's last place stands for a pixel that is as it was. */
const UNCHANGED = 255;
const KEEP_PREVIOUS = 1;
const LONGEST_DELAY_MS = 655_350;

/**
 * To the 5, 6 and 5 bits that the encoder tells apart. It would average each frame's near colours anew, and a moving
 * sprite would leave a trail on a gradient.
 */
const coarsened = (pixel: number) => (pixel & 0xf8fcf8) | ((pixel >> 5) & 0x070007) | ((pixel >> 6) & 0x000300);

/** An animated GIF that loops. Each frame is packed as it comes, and holds only the pixels that changed. */
export class Gif {
  private readonly encoder = GIFEncoder();
  private previous?: Int32Array;

  add({ width, height, data }: Picture, milliseconds: number): void {
    const { previous } = this;
    const pixels = new Int32Array(new Uint8Array(data).buffer).map(coarsened);
    const changed: number[] = [];
    for (let at = 0; at < pixels.length; at++) if (pixels[at] !== previous?.[at]) changed.push(at);
    const colors = new Uint8Array(Int32Array.from(changed, (at) => pixels[at]!).buffer);
    const palette = changed.length ? quantize(colors, UNCHANGED) : [[0, 0, 0]];
    const indexes = new Uint8Array(pixels.length).fill(UNCHANGED);
    applyPalette(colors, palette).forEach((index, at) => (indexes[changed[at]!] = index));
    this.encoder.writeFrame(indexes, width, height, {
      palette: Array.from({ length: UNCHANGED + 1 }, (_, index) => palette[index] ?? [0, 0, 0]),
      delay: Math.min(milliseconds, LONGEST_DELAY_MS),
      transparent: previous !== undefined,
      transparentIndex: UNCHANGED,
      dispose: KEEP_PREVIOUS,
    });
    this.previous = pixels;
  }

  finish(): Uint8Array {
    this.encoder.finish();
    return this.encoder.bytes();
  }
}
