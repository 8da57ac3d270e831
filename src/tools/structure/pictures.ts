// From a picture's bytes to costumes.
import type { Canvas } from '@napi-rs/canvas';
import { GandiError } from '../../base/errors.ts';
import { utf8Text } from '../../base/utf8.ts';
import { addMedia, type NewMedium } from '../../project/edits/media.ts';
import { withinLimit } from '../../project/limits.ts';
import { bitmapHeader, type BitmapHeader } from '../../project/media/bitmap.ts';
import { sniff } from '../../project/media/sniff.ts';
import { svgBox, svgRootTag, type Box } from '../../project/media/svg.ts';
import { spritesOf, type Project } from '../../project/model.ts';
import { gifFrames, sheetOf } from '../../stage/frames.ts';
import { canvas } from '../../stage/native.ts';
import { portableSvg } from '../../stage/portable.ts';
import { bitmapSheet } from '../../stage/rasterize.ts';
import type { CostumeInput } from './tools.ts';

export type Cut = Pick<CostumeInput, 'columns' | 'rows' | 'rotationCenterX' | 'rotationCenterY'>;

/** `width` and `height` are in stage steps. */
export type NewCostume = Omit<NewMedium, 'name'> & { width: number; height: number; note?: string };

const STAGE = { width: 480, height: 360 };
const JPEG_QUALITY = 92;

const damaged = (label: string) => new GandiError('E_USAGE', `${label} is a damaged picture. Save it again.`);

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
const centreOf = ({ width, height }: Box, cut: Cut, [across = 1, down = 1]: number[] = []) =>
  [(cut.rotationCenterX ?? width / 2 / across) * across, (cut.rotationCenterY ?? height / 2 / down) * down] as const;

const fitOf = ({ width, height }: Box) => Math.min(STAGE.width / width, STAGE.height / height);

function svgShowing(svg: string, { x, y, width, height }: Box): string {
  const root = svgRootTag(Buffer.from(svg))!;
  const sized = root
    .replace(/\s(?:width|height|viewBox)\s*=\s*(["']).*?\1/gs, '')
    .replace(/\/?>$/, ` width="${width}" height="${height}" viewBox="${x} ${y} ${width} ${height}"$&`);
  return svg.replace(root, () => sized);
}

interface Form {
  dataFormat: 'png' | 'jpg';
  bitmapResolution: number;
  scale: number;
  centre: readonly [number, number];
  /** The file, if it can be stored as it came. */
  bytes?: Uint8Array;
}

function bitmapOf(sheet: Canvas, { x, y, width, height }: Box, form: Form): NewCostume {
  const { dataFormat, bitmapResolution, scale, centre } = form;
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * scale))) as [number, number];
  const draw = () => {
    const cell = canvas().createCanvas(across, down);
    const smoothing = { imageSmoothingQuality: 'high', imageSmoothingEnabled: scale < 1 };
    Object.assign(cell.getContext('2d'), smoothing).drawImage(sheet, x, y, width, height, 0, 0, across, down);
    return dataFormat === 'png' ? cell.encodeSync('png') : cell.encodeSync('jpeg', JPEG_QUALITY);
  };
  return {
    bytes: form.bytes ?? draw(),
    dataFormat,
    details: {
      bitmapResolution,
      rotationCenterX: (centre[0] * across) / width,
      rotationCenterY: (centre[1] * down) / height,
    },
    width: across / bitmapResolution,
    height: down / bitmapResolution,
  };
}

function fromSvg(bytes: Uint8Array, label: string, cut: Cut): NewCostume[] {
  const view = svgBox(bytes);
  if (!view) throw new GandiError('E_USAGE', `${label} has no size. Give it a viewBox, such as viewBox="0 0 60 60".`);
  const { svg, box, zoom, draw, note } = portableSvg(new TextDecoder().decode(bytes), view, label);
  const cells = cellsOf(box, cut);
  if (svg === undefined) {
    const scale = 2 * Math.min(1, fitOf(cells[0]!));
    const sheet = sheetOf(draw(scale));
    return cellsOf({ x: 0, y: 0, width: sheet.width, height: sheet.height }, cut).map((cell) => {
      const centre = centreOf(cell, cut, [zoom[0] * scale, zoom[1] * scale]);
      return { ...bitmapOf(sheet, cell, { dataFormat: 'png', bitmapResolution: 2, scale: 1, centre }), note };
    });
  }
  return cells.map((cell) => {
    const [x, y] = centreOf(cell, cut, zoom);
    const details = { bitmapResolution: 1, rotationCenterX: cell.x + x, rotationCenterY: cell.y + y };
    const { width, height } = cell;
    return {
      bytes: Buffer.from(cells.length > 1 ? svgShowing(svg, cell) : svg),
      dataFormat: 'svg',
      details,
      width,
      height,
      note,
    };
  });
}

/** As Scratch uploads one: a pixel to a step if it fits the stage, else two, and shrunk if it still does not fit. */
function fromBitmap(bytes: Uint8Array, header: BitmapHeader, label: string, cut: Cut): NewCostume[] {
  const { format, width, height, orientation, hasOwnColors } = header;
  withinLimit('bitmapPixels', width * height, `The pixel count of ${label}`);
  const cells = cellsOf({ x: 0, y: 0, width, height }, cut);
  if (!Number.isInteger(cells[0]!.width) || !Number.isInteger(cells[0]!.height)) {
    throw new GandiError(
      'E_USAGE',
      `${label} is ${width}×${height}, which does not divide into cells of whole pixels. Check "columns" and "rows".`,
    );
  }
  const fit = fitOf(cells[0]!);
  const isKept = /png|jpg/.test(format) && orientation === 1 && !hasOwnColors && cells.length === 1 && fit >= 0.5;
  // Saving a JPEG again would shift its colours, which matters little only where it is shrunk anyway.
  const dataFormat = format === 'jpg' && (isKept || fit < 0.5) ? 'jpg' : 'png';
  const form: Form = {
    dataFormat,
    bitmapResolution: fit < 1 ? 2 : 1,
    scale: Math.min(1, 2 * fit),
    centre: centreOf(cells[0]!, cut),
    bytes: isKept ? bytes : undefined,
  };
  const costumes: NewCostume[] = [];
  for (const sheet of format === 'gif' ? gifFrames(bytes, label) : [bitmapSheet(bytes, header)]) {
    if (!sheet) throw damaged(label);
    costumes.push(...cells.map((cell) => bitmapOf(sheet, cell, form)));
  }
  return costumes;
}

/** Decoders take the start of a file for a whole one, and draw nothing. */
const HAS_END = {
  svg: (file: Buffer) => /<\/(\w+:)?svg\s*>/.test(file.toString()) || svgRootTag(file)!.endsWith('/>'),
  png: (file: Buffer) => file.includes('IEND'),
  jpg: (file: Buffer) => file.lastIndexOf('ffd9', undefined, 'hex') > file.indexOf('ffda', 0, 'hex'),
  gif: (file: Buffer) => file.includes('003b', -16, 'hex'),
  webp: (file: Buffer) => file.readUInt32LE(4) + 8 <= file.length,
  bmp: (file: Buffer) => file.readUInt32LE(2) <= file.length,
};

/** One costume for each cell, row by row, and for each frame of a GIF. */
export function costumesFrom(bytes: Uint8Array, label: string, cut: Cut): NewCostume[] {
  const header = bitmapHeader(bytes);
  const format = header?.format ?? sniff(bytes);
  // Editors read every SVG as UTF-8, whatever it declares.
  if (format === 'svg' || (!format && /\.svg$/i.test(label))) utf8Text(bytes, label);
  if (!format && /^\s*<(\?xml|svg)/.test(Buffer.from(bytes.subarray(0, 99)).toString()))
    throw new GandiError('E_USAGE', `${label} starts with a broken <svg> tag. Put each value of that tag in quotes.`);
  if (!format || format === 'wav' || format === 'mp3')
    throw new GandiError(
      'E_USAGE',
      `${label} is no SVG, PNG, JPEG, GIF, WebP or BMP picture. Save it as one of those.`,
    );
  if (!HAS_END[format](Buffer.from(bytes)))
    throw new GandiError('E_USAGE', `${label} is cut short. Give the whole picture.`);
  if (format === 'svg') return fromSvg(bytes, label, cut);
  if (!header?.width || !header.height) throw damaged(label);
  return fromBitmap(bytes, header, label, cut);
}

/** Gives the newest sprite this picture, if there is one. */
export function withFirstCostume(project: Project, svg: string | undefined): { project: Project; note?: string } {
  if (svg === undefined) return { project };
  const costume = { ...costumesFrom(Buffer.from(svg), '"svg"', {})[0]!, name: 'costume1' };
  return { project: addMedia(project, spritesOf(project).at(-1)!, 'costume', [costume]), note: costume.note };
}
