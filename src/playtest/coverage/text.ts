import type { Count, CoverageReport } from './measure.ts';

const MOST = { pages: 20, places: 25 };

/** Rounded down, so that 100% means all. */
const share = (noun: string, { covered, total }: Count) =>
  `${covered} of ${total} ${noun}${total ? ` (${Math.floor((100 * covered) / total)}%)` : ''}`;

function byPage<Place extends { file: string }>(title: string, places: Place[], show: (place: Place) => string) {
  const pages = new Map<string, string[]>();
  for (const place of places) {
    if (!pages.has(place.file)) pages.set(place.file, []);
    pages.get(place.file)!.push(show(place));
  }
  const first = (items: string[], most: number, indent = '') =>
    items.length > most ? [...items.slice(0, most), `${indent}… ${items.length - most} more`] : items;
  const rows = [...pages].map(([file, shown]) => `  ${file}: ${first(shown, MOST.places).join(', ')}`);
  return rows.length ? [title, ...first(rows, MOST.pages, '  ')] : [];
}

export function coverageText({ statements, branches, scripts, unreached, oneWay }: CoverageReport): string {
  const whereAlways = (outcome: boolean) =>
    byPage(
      `Lines whose condition was never ${!outcome}:`,
      oneWay.filter(({ always }) => always === outcome),
      ({ line }) => `${line}`,
    );
  return [
    `Coverage: ${share('statements', statements)}, ${branches.total ? `${share('branches', branches)}, ` : ''}${share('scripts', scripts)}.`,
    ...byPage('Lines never reached:', unreached, ({ from, to }) => (from === to ? `${from}` : `${from}-${to}`)),
    ...whereAlways(false),
    ...whereAlways(true),
  ].join('\n');
}
