// Two pictures of one stage, from two renderers.
import type { Picture } from './encode.ts';
import { canvas } from './native.ts';

/** Renderers smooth edges and letters in their own ways, so a pixel may be this far off in each channel. */
const TOLERANCE = 48;
const GAP = 8;
const GREY = 0x80;

export async function decodePicture(bytes: Uint8Array): Promise<Picture> {
  const { createCanvas, loadImage } = canvas();
  const image = await loadImage(bytes);
  const { width, height } = image;
  const sheet = createCanvas(width, height).getContext('2d');
  sheet.drawImage(image, 0, 0);
  return { width, height, data: new Uint8Array(sheet.getImageData(0, 0, width, height).data) };
}

/** Whether `other` has the colour of a pixel of `one` at that place, or next to it. */
function hasNearby(one: Picture, other: Picture, x: number, y: number): boolean {
  const at = 4 * (y * one.width + x);
  for (let row = Math.max(0, y - 1); row <= Math.min(other.height - 1, y + 1); row++) {
    for (let column = Math.max(0, x - 1); column <= Math.min(other.width - 1, x + 1); column++) {
      const from = 4 * (row * other.width + column);
      const isAlike = (channel: number) => Math.abs(one.data[at + channel]! - other.data[from + channel]!) <= TOLERANCE;
      if (isAlike(0) && isAlike(1) && isAlike(2) && isAlike(3)) return true;
    }
  }
  return false;
}

/** The share of pixels, from 0 to 1, at which either picture shows something that the other does not. */
export function unlikeShare(one: Picture, other: Picture): number {
  if (one.width !== other.width || one.height !== other.height) return 1;
  let unlike = 0;
  for (let y = 0; y < one.height; y++) {
    for (let x = 0; x < one.width; x++) if (!hasNearby(one, other, x, y) || !hasNearby(other, one, x, y)) unlike++;
  }
  return unlike / (one.width * one.height);
}

export function sideBySide(left: Picture, right: Picture): Picture {
  const [width, height] = [left.width + GAP + right.width, Math.max(left.height, right.height)];
  const data = Buffer.alloc(4 * width * height, Uint8Array.of(GREY, GREY, GREY, 0xff));
  const paste = (picture: Picture, x: number) => {
    const stride = 4 * picture.width;
    for (let y = 0; y < picture.height; y++)
      data.set(picture.data.subarray(y * stride, (y + 1) * stride), 4 * (y * width + x));
  };
  paste(left, 0);
  paste(right, left.width + GAP);
  return { width, height, data };
}
