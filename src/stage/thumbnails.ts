// Costumes before and after a change, on one sheet.
import { encodePicture } from './encode.ts';
import { drawCostume } from './preview.ts';
import { Raster } from './raster.ts';
import { svgOf } from './rasterize.ts';
import { paste, pasteSvg, pictureOf } from './sheet.ts';
import { lettering, shorten } from './text.ts';

interface Pair {
  label: string;
  before?: Uint8Array;
  after?: Uint8Array;
}

const [SIDE, GAP, CAPTION, COLUMNS, MOST_PAIRS] = [112, 20, 24, 3, 24];
const CELL = { width: 2 * SIDE + 2 * GAP + 8, height: SIDE + CAPTION + GAP };
const FONT = { size: 13, color: '#333' };
const WHITE = -1;
const ARROW = `<path d="M${SIDE + 6} ${CAPTION + SIDE / 2}h16m-6-6l6 6l-6 6" fill="none" stroke="#555" stroke-width="2"/>`;
const tile = (x: number) => `<rect x="${x}" y="${CAPTION}" width="${SIDE}" height="${SIDE}" rx="6" fill="#dde1e8"/>`;

export function thumbnailSheet(all: Pair[], format: 'png' | 'jpeg' = 'png'): Uint8Array {
  const pairs = all.slice(0, MOST_PAIRS);
  const [columns, rows] = [Math.min(pairs.length, COLUMNS), Math.ceil(pairs.length / COLUMNS)];
  const unshown = all.length - pairs.length;
  const sheet = new Raster(GAP + columns * CELL.width, GAP / 2 + rows * CELL.height + (unshown ? CAPTION : 0));
  sheet.pixels.fill(WHITE);
  const caption = (text: string) => lettering(shorten(text, CELL.width - GAP, FONT), 0, 16, FONT);
  const offsets = [0, SIDE + GAP + 8];
  pairs.forEach(({ label, before, after }, at) => {
    const [left, top] = [GAP + (at % COLUMNS) * CELL.width, GAP / 2 + Math.floor(at / COLUMNS) * CELL.height];
    pasteSvg(sheet, svgOf(CELL.width, CELL.height, caption(label) + offsets.map(tile).join('') + ARROW), left, top);
    [before, after].forEach((bytes, side) => {
      const raster = bytes && drawCostume(bytes, SIDE - 8, 'turbowarp')?.raster;
      if (!raster) return;
      paste(
        sheet,
        raster,
        left + offsets[side]! + (SIDE - raster.width) / 2,
        top + CAPTION + (SIDE - raster.height) / 2,
      );
    });
  });
  if (unshown) pasteSvg(sheet, svgOf(CELL.width, CAPTION, caption(`+ ${unshown}`)), GAP, sheet.height - CAPTION - 8);
  return encodePicture(pictureOf(sheet), format);
}
