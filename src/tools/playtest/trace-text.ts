import type { Place } from '../../playtest/place.ts';
import type { Cost } from '../../playtest/trace/cost.ts';
import type { ChangeReport, Profile, TraceReport } from '../../playtest/trace/report.ts';
import { aligned, lines, plural, rounded, showValue } from '../core/text.ts';

const MOST = { rows: 60, changes: 40, lines: 12, scripts: 8, busyLines: 5 };

const at = ({ file, line }: Place) => `${file}:${line}`;
const quoted = (place: Place) => `${at(place)}: ${place.source}`;

/** Thousandths are enough to read. JSON has every digit. */
const cell = (value: unknown) =>
  value === null
    ? '-'
    : typeof value === 'number'
      ? String(Math.round(value * 1000) / 1000 || value)
      : /^(\[.*|\{ .*|(Map|Set) \[.*)[\]}…]$/.test(String(value))
        ? String(value)
        : showValue(value);

const rest = (count: string, frame: number) => `[${count} left out. Give from ${frame} for the next, or --json.]`;

function table({ columns, rows, cutAt }: NonNullable<TraceReport['values']>): string {
  const cells = [columns, ...rows.slice(0, MOST.rows).map((row) => row.map(cell))];
  return lines(
    aligned(cells),
    rows.length > MOST.rows && rest(plural(rows.length - MOST.rows, 'more row'), rows[MOST.rows]![0]),
    cutAt !== undefined && `[There was no room for the values from frame ${cutAt} on.]`,
  );
}

function differenceText({ item, old, new: now, lengths, isCode }: ChangeReport): string {
  if (lengths) return `${plural(Number(old), 'item')} → ${plural(Number(now), 'item')}`;
  if (isCode) return `${old} → ${now}`;
  if (item === undefined) return `${cell(old)} → ${cell(now)}`;
  if (old === null) return `item ${item} added, ${cell(now)}`;
  return now === null ? `item ${item} deleted, ${cell(old)}` : `item ${item} ${cell(old)} → ${cell(now)}`;
}

function changeLine(change: ChangeReport): string {
  const { frame, of, path = '', clone, by } = change;
  const runner = by?.clone && by.clone !== clone ? `, run by clone ${by.clone}` : '';
  const script = by && (by.script.file === by.file ? `line ${by.script.line}` : at(by.script));
  const cause = by ? `${at(by)} (script at ${script}${runner})` : 'the setup';
  return `frame ${frame}: ${of}${path}${clone ? ` of clone ${clone}` : ''} ${differenceText(change)} by ${cause}`;
}

function changesText({ total, list, lines: causes }: NonNullable<TraceReport['changes']>): string {
  if (total === 0) return 'Nothing changed it. Setting a value to what it is already counts as no change.';
  return lines(
    `${plural(total, 'change')}:`,
    causes.slice(0, MOST.lines).map(({ of, times, by }) => `  ${of} ×${times} by ${by ? quoted(by) : 'the setup'}`),
    causes.length > MOST.lines && `  … ${plural(causes.length - MOST.lines, 'more line')}`,
    list.slice(0, MOST.changes).map(changeLine),
    total > MOST.changes && rest(plural(total - MOST.changes, 'more change'), list[MOST.changes]!.frame),
  );
}

const percent = (part: number, whole: number) => `${Math.round((100 * part) / whole)}%`;
const milliseconds = (ms: number) => `${Number(ms.toPrecision(2))} ms`;

function costText({ ms, worstMs, worstFrame, limitMs, slowFrames, functions, kinds }: Cost): string {
  const verdict = slowFrames ? `${plural(slowFrames, 'frame')} would lag` : 'No frame would lag';
  const large = kinds.filter((kind) => kind.ms >= ms / 100);
  return lines(
    `In Scratch, a frame would take about ${milliseconds(ms)} of its ${milliseconds(limitMs)}, and at most ${milliseconds(worstMs)}, in frame ${worstFrame}. ${verdict}.`,
    `The time goes to: ${large.map((it) => `${it.kind} ${percent(it.ms, ms)}`).join(', ')}.`,
    functions.length > 0 && 'By function, without those that it calls:',
    functions.slice(0, MOST.scripts).map((it) => `${percent(it.ms, ms).padStart(5)} ${quoted(it)}`),
    functions.length > MOST.scripts && `  … ${plural(functions.length - MOST.scripts, 'more function')}`,
  );
}

function profileText({ blocks, scripts, lines: busy }: Profile, frames: number): string {
  if (blocks === 0) return 'No block ran.';
  const share = (count: number) => percent(count, blocks).padStart(5);
  return lines(
    `${plural(blocks, 'block')} ran, ${rounded(blocks / frames)} a frame. By script, with the custom blocks that it calls:`,
    scripts
      .slice(0, MOST.scripts)
      .map(
        (script) =>
          `${share(script.blocks)} ${quoted(script)} (at most ${script.mostInFrame}, in frame ${script.busiestFrame})`,
      ),
    scripts.length > MOST.scripts && `  … ${plural(scripts.length - MOST.scripts, 'more script')}`,
    'Busiest lines:',
    busy.slice(0, MOST.busyLines).map((line) => `${share(line.blocks)} ${quoted(line)}`),
  );
}

export const traceText = ({ from, frames, values, changes, profile, cost, notes }: TraceReport): string =>
  lines(
    notes.map(({ message }) => `Note: ${message}`),
    values && table(values),
    changes && changesText(changes),
    profile && profileText(profile, frames - Math.max(0, from - 1)),
    cost && costText(cost),
  );
