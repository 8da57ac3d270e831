// What frames would cost in Scratch, by the functions of the pages.
import type { AnyNode } from 'acorn';
import { remembered } from '../../base/lazy.ts';
import type { Source } from '../../pages/compile/source.ts';
import type { CostTrace } from '../../vm/cost/ledger.ts';
import { entriesOf, groupOf, NANOSECONDS_PER_MS, PRICES, type Counts } from '../../vm/cost/prices.ts';
import type { BlockName } from '../../vm/trace/blocks.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { nodesIn } from '../../workspace/source/text.ts';
import { lineAt, type Place } from '../place.ts';
import { sourceOf } from '../scripts.ts';

/** Each `ms` is a mean over the frames. */
export interface Cost {
  ms: number;
  worstMs: number;
  worstFrame: number;
  /** The length of a frame, and how many frames took longer. */
  limitMs: number;
  slowFrames: number;
  /** Each without the functions that it calls, slowest first. A script has no name. */
  functions: (Place & { name?: string; ms: number })[];
  kinds: { kind: string; ms: number }[];
  /** The work from which the estimate comes, over all frames. */
  counts: Counts;
}

interface Span {
  name?: string;
  first: number;
  last: number;
}

function functionName(node: AnyNode): string | undefined {
  if (node.type === 'FunctionDeclaration') return node.id?.name;
  const [id, value] = node.type === 'VariableDeclarator' ? [node.id, node.init] : [];
  return id?.type === 'Identifier' && value?.type.endsWith('FunctionExpression') ? id.name : undefined;
}

/** The lines of each named function, the inner ones first, and then of each statement at the top. */
const spansIn = remembered((source: Source): Span[] => {
  const spanOf = (node: AnyNode) => ({
    name: functionName(node),
    first: source.lineOf(node.start),
    last: source.lineOf(node.end),
  });
  const functions = nodesIn(source).filter(functionName);
  return [...functions.sort((a, b) => b.start - a.start), ...source.body].map(spanOf);
});

function functionAt(snapshot: Snapshot, place: Place): Place & { name?: string } {
  const { file, line } = place;
  const spans = snapshot.files.has(file) ? spansIn(sourceOf(snapshot, file)) : [];
  const span = spans.find(({ first, last }) => first <= line && line <= last);
  return span ? { name: span.name, ...lineAt(snapshot, { file, line: span.first }) } : place;
}

/** Adds up the rows that have the same key, and puts the slowest first. */
function summed<Row extends { ms: number }>(rows: Row[], keyOf: (row: Row) => string): Row[] {
  const sums = new Map<string, Row>();
  for (const row of rows) sums.set(keyOf(row), { ...row, ms: row.ms + (sums.get(keyOf(row))?.ms ?? 0) });
  return [...sums.values()].filter(({ ms }) => ms > 0).sort((a, b) => b.ms - a.ms);
}

/** The trace ends at frame `lastFrame`. */
export function costOf(
  snapshot: Snapshot,
  { times, counts, blocks }: CostTrace,
  lastFrame: number,
  locate: (block: BlockName) => Place,
): Cost {
  const mean = (nanoseconds: number) => nanoseconds / NANOSECONDS_PER_MS / times.frames;
  const functions = blocks.flatMap(({ by, cost }) =>
    by ? { ...functionAt(snapshot, locate(by)), ms: mean(cost) } : [],
  );
  const kinds = entriesOf(counts).map(([kind, count]) => ({ kind: groupOf(kind), ms: mean(PRICES[kind] * count) }));
  return {
    ms: times.total / times.frames,
    worstMs: times.worst,
    worstFrame: lastFrame - times.frames + times.worstFrame + 1,
    limitMs: times.limit,
    slowFrames: times.slow,
    functions: summed(functions, ({ file, line }) => `${file}:${line}`),
    kinds: summed(kinds, ({ kind }) => kind),
    counts,
  };
}
