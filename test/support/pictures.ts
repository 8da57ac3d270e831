import { createCanvas, loadImage } from '@napi-rs/canvas';

export const [WHITE, RED] = ['255,255,255', '255,0,0'];

/** A red square of 40 steps that moves 5 to the right in each frame. */
export const SLIDER = {
  'stage/main.js': '',
  'sprites/Square/costumes/red.svg':
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><rect width="40" height="40" fill="red"/></svg>',
  'sprites/Square/main.js': 'onFlag(() => { while (true) changeX(5); });\n',
};

/** The colours of a picture, or of an animation's first frame, counted from the top left corner. */
export async function colorsOf(bytes: Uint8Array) {
  const image = await loadImage(Buffer.from(bytes));
  const { width, height } = image;
  const context = createCanvas(width, height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const at = (x: number, y: number) => data.slice(4 * (y * width + x), 4 * (y * width + x) + 3).join();
  const area = (x: number, y: number, across: number, down: number) =>
    Array.from({ length: across * down }, (_, index) => at(x + (index % across), y + Math.floor(index / across)));
  /** The middle of each of SLIDER's squares that a row passes through. */
  const redCentres = (y: number) =>
    area(0, y, width, 1).flatMap((color, x, row) => (color === RED && row[x - 1] !== RED ? x + 20 : []));
  return { width, height, at, area, redCentres };
}

/** How long each frame of a GIF shows, in hundredths of a second. */
export const gifDelays = (bytes: Buffer): number[] =>
  [...bytes.toString('hex').matchAll(/21f904..(....)..002c/g)].map(([, delay]) =>
    Buffer.from(delay!, 'hex').readUInt16LE(),
  );
