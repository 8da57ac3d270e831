// Values over time, each in a panel of its own, since their ranges have nothing in common.
import type { Value } from '../project/model.ts';
import type { Picture } from './encode.ts';
import { MARKER_COLORS } from './overlay.ts';
import { drawSvg, svgOf } from './rasterize.ts';
import { pictureOf } from './sheet.ts';
import { lettering, shorten, textWidth } from './text.ts';

export interface Series {
  title: string;
  /** Each value holds until the next. `null` leaves a gap. */
  points: { frame: number; value: Value | null }[];
}

const [WIDTH, LEFT, RIGHT] = [900, 110, 870];
const PANEL = { title: 26, height: 110, gap: 14 };
const AXIS = 30;
const TICK_FONT = { size: 12, color: '#455a64' };
const MOST_LABELS = 7;

/** Round numbers between two others, about `count` of them. */
function ticksFor(low: number, high: number, count: number, finest = 0): number[] {
  const rough = Math.max((high - low) / count, finest);
  if (!(rough > 0 && rough < Infinity)) return [low];
  const step = [1, 2, 5, 10].map((times) => times * 10 ** Math.floor(Math.log10(rough))).find((it) => it >= rough)!;
  const ticks = Array.from({ length: count + 1 }, (_, at) => (Math.ceil(low / step) + at) * step);
  return ticks.map((tick) => Number(tick.toPrecision(12))).filter((tick) => tick <= high);
}

const isNumeric = (value: Value) => typeof value !== 'boolean' && value !== '' && !Number.isNaN(Number(value));

/** Where each value stands, and the marks for the axis. Text gets a level for each thing that it was. */
function scaleFor(values: Value[]): {
  levelOf(value: Value): number;
  marks(low: number, high: number): [number, string][];
} {
  if (values.every((value) => value === '' || isNumeric(value)) && values.some(isNumeric)) {
    const finest = values.every((value) => Number.isInteger(Number(value))) ? 1 : 0;
    return {
      levelOf: (value) => (isNumeric(value) ? Number(value) : NaN),
      marks: (low, high) => ticksFor(low, high, 5, finest).map((tick) => [tick, String(tick)]),
    };
  }
  const texts = [...new Set(values.map(String))].sort();
  const levels = new Map(texts.map((text, level) => [text, level]));
  const every = Math.ceil(texts.length / MOST_LABELS);
  return {
    levelOf: (value) => levels.get(String(value))!,
    marks: () => texts.flatMap((text, level): [number, string][] => (level % every ? [] : [[level, text || '""']])),
  };
}

const rule = (path: string) => `<path d="${path}" stroke="#dde3e6"/>`;

function panel({ title, points }: Series, color: string, top: number, across: (frame: number) => number): string {
  const { levelOf, marks } = scaleFor(points.flatMap(({ value }) => value ?? []));
  const levels = points.map(({ value }) => (value === null ? NaN : levelOf(value)));
  const finite = levels.filter(Number.isFinite).sort((a, b) => a - b);
  const [low = 0, high = 0] = [finite[0], finite.at(-1)];
  const down = (level: number) =>
    (top + PANEL.title + PANEL.height * (1 - ((level - low) / (high - low) || (high === low ? 0.5 : 0)))).toFixed(1);
  const line = points.map(({ frame }, at) => {
    if (!Number.isFinite(levels[at])) return '';
    const start = Number.isFinite(levels[at - 1]) ? 'V' : `M${across(frame)} `;
    return `${start}${down(levels[at]!)}H${points[at + 1] ? across(points[at + 1]!.frame) : RIGHT + 2}`;
  });
  const font = { size: 14, color, bold: true };
  return [
    lettering(shorten(title, RIGHT - LEFT, font), LEFT, top + 17, font),
    ...(finite.length ? marks(low, high) : []).map(([level, text]) => {
      const label = shorten(text, LEFT - 12, TICK_FONT);
      const x = LEFT - 6 - textWidth(label, TICK_FONT);
      return rule(`M${LEFT} ${down(level)}H${RIGHT}`) + lettering(label, x, Number(down(level)) + 4, TICK_FONT);
    }),
    `<path d="${line.join('')}" fill="none" stroke="${color}" stroke-width="2" stroke-linejoin="round"/>`,
  ].join('');
}

export function plot(series: Series[], firstFrame: number, lastFrame: number): Picture {
  const step = PANEL.title + PANEL.height + PANEL.gap;
  const bottom = series.length * step;
  const across = (frame: number) =>
    Math.round(10 * (LEFT + ((RIGHT - LEFT) * (frame - firstFrame)) / (lastFrame - firstFrame || 1))) / 10;
  const axis = ticksFor(firstFrame, lastFrame, 12, 1).map((frame) => {
    const x = across(frame) - textWidth(String(frame), TICK_FONT) / 2;
    return rule(`M${across(frame)} ${PANEL.title}V${bottom}`) + lettering(String(frame), x, bottom + 16, TICK_FONT);
  });
  const body = [
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...axis,
    lettering('frame', LEFT - 60, bottom + 16, TICK_FONT),
    ...series.map((one, at) => panel(one, MARKER_COLORS[at % MARKER_COLORS.length]!, at * step, across)),
  ];
  return pictureOf(drawSvg(svgOf(WIDTH, bottom + AXIS, body.join(''))));
}
