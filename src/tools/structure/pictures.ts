// From a picture's bytes to costumes.
import { GandiError } from '../../base/errors.ts';
import { utf8Text } from '../../base/utf8.ts';
import type { NewMedium } from '../../project/edits/media.ts';
import { withinLimit } from '../../project/limits.ts';
import { pictureSize } from '../../project/media/picture.ts';
import { sniff } from '../../project/media/sniff.ts';
import { svgBox, svgRootTag, type Box } from '../../project/media/svg.ts';
import { canvas } from '../../stage/native.ts';
import type { CostumeInput } from './tools.ts';

export type Cut = Pick<CostumeInput, 'columns' | 'rows' | 'rotationCenterX' | 'rotationCenterY'>;

/** `width` and `height` are in stage steps. */
export type NewCostume = Omit<NewMedium, 'name'> & { width: number; height: number };

const STAGE = { width: 480, height: 360 };
const JPEG_QUALITY = 92;

function cellsOf({ x, y, width, height }: Box, { columns = 1, rows = 1 }: Cut): Box[] {
  withinLimit('sheetCells', columns * rows, 'The number of cells in the sheet');
  const size = { width: width / columns, height: height / rows };
  return Array.from({ length: columns * rows }, (_, at) => ({
    x: x + (at % columns) * size.width,
    y: y + Math.floor(at / columns) * size.height,
    ...size,
  }));
}

/** A centre is given from the cell's top left corner, in the file's own units. */
const centreOf = ({ width, height }: Box, cut: Cut) =>
  [cut.rotationCenterX ?? width / 2, cut.rotationCenterY ?? height / 2] as const;

function svgShowing(bytes: Uint8Array, { x, y, width, height }: Box): Uint8Array {
  const root = svgRootTag(bytes)!;
  const sized = root
    .replace(/\s(?:width|height|viewBox)\s*=\s*(["']).*?\1/gs, '')
    .replace(/\/?>$/, ` width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}"$&`);
  return Buffer.from(new TextDecoder().decode(bytes).replace(root, () => sized));
}

function fromSvg(bytes: Uint8Array, label: string, cut: Cut): NewCostume[] {
  const box = svgBox(bytes);
  if (!box) throw new GandiError('E_USAGE', `${label} has no size. Give it a viewBox, such as viewBox="0 0 60 60".`);
  const cells = cellsOf(box, cut);
  return cells.map((cell) => {
    const [x, y] = centreOf(cell, cut);
    const details = { bitmapResolution: 1, rotationCenterX: cell.x + x, rotationCenterY: cell.y + y };
    const { width, height } = cell;
    return { bytes: cells.length > 1 ? svgShowing(bytes, cell) : bytes, dataFormat: 'svg', details, width, height };
  });
}

/** As Scratch uploads one: a pixel to a step if it fits the stage, else two, and shrunk if it still does not fit. */
function fromBitmap(bytes: Uint8Array, format: 'png' | 'jpg', label: string, cut: Cut): NewCostume[] {
  const size = pictureSize(bytes);
  if (size) withinLimit('bitmapPixels', size.width * size.height, `The pixel count of ${label}`);
  const { createCanvas, Image } = canvas();
  const image = size && Object.assign(new Image(), { src: bytes });
  if (!image?.width) throw new GandiError('E_USAGE', `${label} is a damaged picture. Save it again.`);
  const cells = cellsOf({ x: 0, y: 0, width: image.width, height: image.height }, cut);
  const { width, height } = cells[0]!;
  if (!Number.isInteger(width) || !Number.isInteger(height)) {
    throw new GandiError(
      'E_USAGE',
      `${label} is ${image.width}×${image.height}, which does not divide into cells of whole pixels. Check "columns" and "rows".`,
    );
  }
  const fit = Math.min(STAGE.width / width, STAGE.height / height);
  const [bitmapResolution, scale] = [fit < 1 ? 2 : 1, Math.min(1, 2 * fit)];
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * scale))) as [number, number];
  const draw = ({ x, y }: Box) => {
    const sheet = createCanvas(across, down);
    const context = Object.assign(sheet.getContext('2d'), {
      imageSmoothingQuality: 'high',
      imageSmoothingEnabled: scale < 1,
    });
    context.drawImage(image, x, y, width, height, 0, 0, across, down);
    return format === 'png' ? sheet.encodeSync('png') : sheet.encodeSync('jpeg', JPEG_QUALITY);
  };
  const [x, y] = centreOf(cells[0]!, cut);
  return cells.map((cell) => ({
    bytes: cells.length > 1 || scale < 1 ? draw(cell) : bytes,
    dataFormat: format,
    details: { bitmapResolution, rotationCenterX: (x * across) / width, rotationCenterY: (y * down) / height },
    width: across / bitmapResolution,
    height: down / bitmapResolution,
  }));
}

/** Decoders take the start of a file for a whole one, and draw nothing. */
const HAS_END = {
  svg: (file: Buffer) => /<\/(\w+:)?svg\s*>/.test(file.toString()) || svgRootTag(file)!.endsWith('/>'),
  png: (file: Buffer) => file.includes('IEND'),
  jpg: (file: Buffer) => file.lastIndexOf('ffd9', undefined, 'hex') > file.indexOf('ffda', 0, 'hex'),
};

/** One costume for each cell, row by row. */
export function costumesFrom(bytes: Uint8Array, label: string, cut: Cut): NewCostume[] {
  const format = sniff(bytes);
  // Editors read every SVG as UTF-8, whatever it declares.
  if (format === 'svg' || (!format && /\.svg$/i.test(label))) utf8Text(bytes, label);
  if (format !== 'svg' && format !== 'png' && format !== 'jpg')
    throw new GandiError('E_USAGE', `${label} is no SVG, PNG or JPEG picture. Give one of those.`);
  if (!HAS_END[format](Buffer.from(bytes)))
    throw new GandiError('E_USAGE', `${label} is cut short. Give the whole picture.`);
  return format === 'svg' ? fromSvg(bytes, label, cut) : fromBitmap(bytes, format, label, cut);
}
