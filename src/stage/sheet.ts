// Putting pictures and lettering together.
import { cachedRaster, contentKey } from './cache.ts';
import type { Picture } from './encode.ts';
import { canvas } from './native.ts';
import { blendRow } from './paint.ts';
import { Raster } from './raster.ts';
import { drawSvg } from './rasterize.ts';

export const rasterOf = ({ width, height, data }: Picture): Raster => Raster.fromBytes(width, height, data);

export const pictureOf = ({ width, height, pixels }: Raster): Picture => ({
  width,
  height,
  data: new Uint8Array(pixels.buffer),
});

export function paste(sheet: Raster, raster: Raster, x: number, y: number): void {
  const [left, top] = [Math.round(x), Math.round(y)];
  const [from, to] = [Math.max(0, -left), Math.min(raster.width, sheet.width - left)];
  for (let row = Math.max(0, -top); row < Math.min(raster.height, sheet.height - top); row++) {
    blendRow(raster.pixels.subarray(row * raster.width), from, to, sheet.pixels, (top + row) * sheet.width + left);
  }
}

/** For small drawings that come again and again. */
export const pasteSvg = (sheet: Raster, svg: string, x: number, y: number): void =>
  paste(
    sheet,
    cachedRaster(`${contentKey(svg)} label`, () => drawSvg(svg)),
    x,
    y,
  );

export function scaled(picture: Picture, scale: number): Picture {
  if (scale === 1) return picture;
  const { createCanvas, ImageData } = canvas();
  const whole = createCanvas(picture.width, picture.height);
  const pixels = new ImageData(new Uint8ClampedArray(picture.data), picture.width, picture.height);
  whole.getContext('2d').putImageData(pixels, 0, 0);
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
  const small = Object.assign(createCanvas(width, height).getContext('2d'), { imageSmoothingQuality: 'high' });
  small.drawImage(whole, 0, 0, width, height);
  return { width, height, data: new Uint8Array(small.getImageData(0, 0, width, height).data) };
}
