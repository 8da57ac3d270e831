// Variable and list monitors, after the look of the Scratch editor's.
import type { Picture } from './encode.ts';
import type { Raster } from './raster.ts';
import { svgOf } from './rasterize.ts';
import { pasteSvg, pictureOf, rasterOf } from './sheet.ts';
import { type Font, lettering, shorten, textWidth } from './text.ts';

export interface MonitorView {
  mode: 'default' | 'large' | 'slider' | 'list';
  label: string;
  value: string | string[];
  /** The block's category, such as `data` or `motion`, which gives the colour. */
  category: string;
  /** From the stage's top left corner. */
  x: number;
  y: number;
  width?: number;
  height?: number;
  min?: number;
  max?: number;
}

interface Drawing {
  width: number;
  height: number;
  body: string;
}

const COLORS = new Map(
  Object.entries({
    data: '#ff8c1a',
    list: '#fc662c',
    motion: '#4c97ff',
    looks: '#9966ff',
    sound: '#cf63cf',
    sensing: '#5cb1d6',
  }),
);
const EXTENSION_COLOR = '#0fbd8c';
const PANEL = '#e6f0ff';
const EDGE = '#c3ccd9';
const LABEL = { size: 12, color: '#575e75', bold: true };
const VALUE = { size: 12, color: '#fff' };
const LARGE_VALUE = { size: 16, color: '#fff' };
const LIST = { width: 100, height: 200, bar: 22, row: 24 };

export function paintMonitor(stage: Raster, monitor: MonitorView): void {
  const { width, height, body } = drawingOf(monitor, stage);
  pasteSvg(stage, svgOf(width, height, body), monitor.x, monitor.y);
}

/** For a picture that another renderer drew. */
export function withMonitors(picture: Picture, monitors: MonitorView[]): Picture {
  const raster = rasterOf(picture);
  for (const monitor of monitors) paintMonitor(raster, monitor);
  return pictureOf(raster);
}

function drawingOf(monitor: MonitorView, stage: Raster): Drawing {
  if (monitor.mode === 'list') return list(monitor, stage);
  const color = COLORS.get(monitor.category) ?? EXTENSION_COLOR;
  const value = shorten(String(monitor.value), stage.width, VALUE);
  if (monitor.mode !== 'large') return labelled(monitor, shorten(monitor.label, stage.width, LABEL), value, color);
  const width = Math.ceil(Math.max(48, textWidth(value, LARGE_VALUE) + 8)) + 2;
  return { width, height: 24, body: framed(0, 0, width, 24, color) + centred(value, width / 2, 18, LARGE_VALUE) };
}

function labelled({ mode, min = 0, max = 100 }: MonitorView, label: string, value: string, color: string): Drawing {
  const valueLeft = Math.ceil(textWidth(label, LABEL)) + 19;
  const valueWidth = Math.ceil(Math.max(40, textWidth(value, VALUE) + 4));
  const width = valueLeft + valueWidth + 9;
  const height = mode === 'slider' ? 42 : 24;
  let body =
    framed(0, 0, width, height, PANEL) +
    lettering(label, 9, 16, LABEL) +
    rounded(valueLeft, 4, valueWidth, 16, color) +
    centred(value, valueLeft + valueWidth / 2, 16, VALUE);
  if (mode === 'slider') {
    const share = Math.max(0, Math.min((Number(value) - min) / (max - min) || 0, 1));
    body += `${rounded(6, 29, width - 12, 4, EDGE)}<circle cx="${12 + share * (width - 24)}" cy="31" r="6" fill="#4c97ff"/>`;
  }
  return { width, height, body };
}

function list(monitor: MonitorView, stage: Raster): Drawing {
  const items = [monitor.value].flat();
  const width = Math.round(Math.min(monitor.width || LIST.width, stage.width)) + 2;
  const height = Math.round(Math.min(monitor.height || LIST.height, stage.height)) + 2;
  const shown = items.slice(0, Math.max(0, Math.floor((height - 2 * LIST.bar) / LIST.row + 0.5)));
  const valueLeft = Math.ceil(textWidth(String(shown.length), LABEL)) + 10;
  const rows = shown.map((item, index) => {
    const top = LIST.bar + index * LIST.row + 2;
    return (
      lettering(String(index + 1), 5, top + 15, LABEL) +
      rounded(valueLeft, top, width - valueLeft - 4, LIST.row - 2, COLORS.get('list')!) +
      lettering(shorten(item, width - valueLeft - 14, VALUE), valueLeft + 5, top + 15, VALUE)
    );
  });
  const bar = (top: number, text: string) =>
    framed(0, top, width, LIST.bar, '#fff') + centred(shorten(text, width - 6, LABEL), width / 2, top + 15, LABEL);
  const middle = items.length ? rows.join('') : centred('(empty)', width / 2, LIST.bar + 18, { ...LABEL, bold: false });
  const body =
    framed(0, 0, width, height, PANEL) +
    middle +
    bar(0, monitor.label) +
    bar(height - LIST.bar, `length ${items.length}`);
  return { width, height, body };
}

const rounded = (x: number, y: number, width: number, height: number, color: string) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="4" fill="${color}"/>`;

const framed = (x: number, y: number, width: number, height: number, color: string) =>
  rounded(x, y, width, height, EDGE) + rounded(x + 1, y + 1, width - 2, height - 2, color);

const centred = (text: string, x: number, y: number, font: Font) =>
  lettering(text, x - textWidth(text, font) / 2, y, font);
