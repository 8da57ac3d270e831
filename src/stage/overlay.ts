// Names and boxes over a picture of the stage.
import type { Box } from './box.ts';
import type { Picture } from './encode.ts';
import type { Raster } from './raster.ts';
import { drawSvg, svgOf } from './rasterize.ts';
import { paste, pasteSvg, pictureOf, rasterOf } from './sheet.ts';
import { lettering, shorten, textWidth } from './text.ts';

/** A sprite or clone that shows. */
export interface Outline extends Box {
  name: string;
  clone: boolean;
  /** The sprite's place in the project, which gives it the same colour in every picture. */
  sprite: number;
  x: number;
  y: number;
}

/** Each is dark enough for white letters, and for a line on white. */
export const MARKER_COLORS = ['#d81b60', '#1565c0', '#2e7d32', '#6a1b9a', '#c75000', '#00838f', '#5d4037', '#37474f'];
const FONT = { size: 12, color: '#fff', bold: true };
const TAG = { height: 15, padding: 3, longest: 160 };
/** More names than this on one sprite's clones would hide the stage. */
const NAMED_CLONES = 3;

const colorOf = ({ sprite }: Outline) => MARKER_COLORS[sprite % MARKER_COLORS.length]!;
const within = (value: number, low: number, high: number) => Math.max(low, Math.min(Math.round(value), high));

/** In the picture's pixels, and cut to its edges. */
function placed(outline: Outline, { width, height }: Picture, scale: number): Outline {
  const across = (x: number) => within(width / 2 + x * scale, 0, width);
  const down = (y: number) => within(height / 2 - y * scale, 0, height);
  const { left, right, top, bottom, x, y } = outline;
  const box = { left: across(left), right: across(right), top: down(top), bottom: down(bottom) };
  return { ...outline, ...box, x: width / 2 + x * scale, y: height / 2 - y * scale };
}

/** A white edge lets the line be seen on any backdrop. */
function boxSvg(outline: Outline): string {
  const { left, right, top, bottom, x, y } = outline;
  const path = `M${left} ${top}H${right}V${bottom}H${left}zM${x - 4} ${y}h8M${x} ${y - 4}v8`;
  return `<g fill="none"><path d="${path}" stroke="#fff" stroke-width="4"/><path d="${path}" stroke="${colorOf(outline)}" stroke-width="2"/></g>`;
}

function pasteTags(sheet: Raster, outlines: Outline[]): void {
  const clones = new Map<number, number>();
  const taken: { left: number; top: number; width: number }[] = [];
  for (const outline of outlines) {
    const { sprite, clone } = outline;
    if (clone && clones.set(sprite, (clones.get(sprite) ?? 0) + 1).get(sprite)! > NAMED_CLONES) continue;
    const text = shorten(outline.name, TAG.longest, FONT) + (clone ? ' (clone)' : '');
    const width = Math.ceil(textWidth(text, FONT)) + 2 * TAG.padding;
    const left = within(outline.left - 1, 0, sheet.width - width);
    let top = within(outline.top - TAG.height, 0, sheet.height - TAG.height);
    const covers = (tag: (typeof taken)[number]) =>
      Math.abs(tag.top - top) < TAG.height && tag.left < left + width && left < tag.left + tag.width;
    const step = top < sheet.height / 2 ? TAG.height : -TAG.height;
    while (taken.some(covers)) top += step;
    taken.push({ left, top, width });
    const body = `<rect width="100%" height="100%" fill="${colorOf(outline)}"/>${lettering(text, TAG.padding, 12, FONT)}`;
    pasteSvg(sheet, svgOf(width, TAG.height, body), left, top);
  }
}

/** `scale` is the picture's pixels for each step of the stage. */
export function withOverlay(picture: Picture, outlines: Outline[], scale: number): Picture {
  const showing = outlines
    .map((outline) => placed(outline, picture, scale))
    .filter(({ left, right, top, bottom }) => left < right && top < bottom);
  if (showing.length === 0) return picture;
  const sheet = rasterOf(picture);
  paste(sheet, drawSvg(svgOf(sheet.width, sheet.height, showing.map(boxSvg).join(''))), 0, 0);
  pasteTags(sheet, showing);
  return pictureOf(sheet);
}
