import { canvas } from '../../src/stage/native.ts';

/** The edges, in stage steps, of all that has exactly this colour in a picture of the stage. */
export async function inkIn(png: Uint8Array, color: string) {
  const { createCanvas, loadImage } = canvas();
  const context = createCanvas(480, 360).getContext('2d');
  context.drawImage(await loadImage(png), 0, 0);
  const pixels = Buffer.from(context.getImageData(0, 0, 480, 360).data);
  const found = Array.from({ length: 480 * 360 }, (_, at) => at).filter(
    (at) => pixels.readUIntBE(4 * at, 3) === parseInt(color.slice(1), 16),
  );
  if (!found.length) return undefined;
  const xs = [...new Set(found.map((at) => (at % 480) - 240))];
  const [top, bottom] = [found[0]!, found.at(-1)! + 480].map((at) => 180 - Math.floor(at / 480)) as [number, number];
  return { left: Math.min(...xs), right: Math.max(...xs) + 1, top, bottom };
}
