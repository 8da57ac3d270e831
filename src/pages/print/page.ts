import { headOf } from '../../project/scripts/key.ts';
import type { Data } from '../../project/scripts/index.ts';
import { matchUp, type Likeness } from '../../project/scripts/match.ts';
import type { PagePlan } from '../arrange.ts';
import type { Item, Page } from '../compile/emit/page.ts';
import type { Scope } from '../scope.ts';
import { commentLines } from './comments.ts';
import { printDeclaration } from './declarations.ts';
import { ScriptPrinter } from './scripts.ts';

const printComment = (text: string) => commentLines(text).join('\n');

export function printPage({ comments, declarations, scripts }: PagePlan, scope: Scope): string {
  const printer = new ScriptPrinter(scope);
  const parts = [
    ...comments.map(printComment),
    declarations.map(([identifier, data]) => printDeclaration(identifier, data, scope.target)).join('\n'),
    ...scripts.map(({ script, identifier }) => printer.script(script, identifier)),
  ];
  return parts.flatMap((part) => (part ? `${part}\n` : [])).join('\n');
}

interface Piece {
  kind: Item['kind'];
  text: string;
  /** The number of the item whose place it takes. */
  from?: number;
}

type Printed = Likeness & { assumptions?: string };

/** For each old item of one kind, what stands in its place; and last, what comes after them all. `hash` is the printed text. */
function refill(kind: Item['kind'], olds: (Printed & { written: string })[], news: Printed[]): Piece[][] {
  const matches = matchUp(olds, news);
  const pieces = news.map(({ hash, assumptions }, at): Piece => {
    const old = olds[matches[at] ?? -1];
    return { kind, text: old?.hash === hash && old.assumptions === assumptions ? old.written : hash };
  });
  const newOf = new Map(matches.map((old, at) => [old, at]));
  let placed = 0;
  const upTo = (end: number) => pieces.slice(placed, (placed = Math.max(placed, end)));
  return [...olds.map((_, old) => upTo((newOf.get(old) ?? -1) + 1)), upTo(news.length)];
}

/** Brings a written page in line with a plan. Whatever would print as it did before keeps its text and place. */
export function patchPage(page: Page, before: Scope, plan: PagePlan, scope: Scope): string {
  const [oldPrinter, printer] = [new ScriptPrinter(before), new ScriptPrinter(scope)];
  const written = ({ start, end }: Item) => page.text.slice(start, end);
  const scripts = refill(
    'script',
    page.items.flatMap((item) =>
      item.kind === 'script'
        ? {
            hash: oldPrinter.script(item.script, item.identifier),
            head: headOf(item.script),
            assumptions: oldPrinter.assumptions(item.script),
            written: written(item),
          }
        : [],
    ),
    plan.scripts.map(({ script, identifier }) => ({
      hash: printer.script(script, identifier),
      head: headOf(script),
      assumptions: printer.assumptions(script),
    })),
  );
  const comments = refill(
    'comment',
    page.items.flatMap((item) =>
      item.kind === 'comment' ? { hash: printComment(item.text), written: written(item) } : [],
    ),
    plan.comments.map((text) => ({ hash: printComment(text) })),
  );

  const keyOf = ({ kind, id }: Data) => kind + id;
  const current = new Map([...scope.data].map((entry) => [keyOf(entry[1]), entry]));
  const undeclared = new Map(plan.declarations.map((entry) => [keyOf(entry[1]), entry]));
  const redeclare = (item: Item & { kind: 'declaration' }): Piece[] => {
    const olds = item.identifiers.map((identifier) => [identifier, before.data.get(identifier)!] as const);
    const news = olds.flatMap(([, data]) => (current.has(keyOf(data)) ? [current.get(keyOf(data))!] : []));
    for (const [, data] of news) undeclared.delete(keyOf(data));
    const was = olds.map((entry) => printDeclaration(...entry, before.target)).join('\n');
    const text = news.map((entry) => printDeclaration(...entry, scope.target)).join('\n');
    return text ? [{ kind: 'declaration', text: text === was ? written(item) : text }] : [];
  };

  const queues = { script: scripts.values(), comment: comments.values() };
  const pieces = page.items.flatMap((item, from) => {
    if (item.kind === 'definition') return { kind: item.kind, text: written(item), from };
    const own = item.kind === 'declaration' ? redeclare(item) : queues[item.kind].next().value!;
    return own.length === 1 ? [{ ...own[0]!, from }] : own;
  });
  const added = [...undeclared.values()].map((entry): Piece => ({
    kind: 'declaration',
    text: printDeclaration(...entry, scope.target),
  }));
  let after = pieces.findLastIndex(({ kind }) => kind === 'declaration') + 1;
  // A comment at the end of the last declaration's line stays there.
  const follower = page.items[pieces[after]?.from ?? -1];
  if (after && follower?.kind === 'comment' && page.text[follower.start - 1] === ' ') after++;
  return join(
    [...pieces.slice(0, after), ...added, ...pieces.slice(after), ...comments.at(-1)!, ...scripts.at(-1)!],
    page,
  );
}

/** Pieces that were neighbours keep the space that was between them. */
function join(pieces: Piece[], { items, text }: Page): string {
  const gapBefore = (at: number) => text.slice(items[at - 1]?.end ?? 0, items[at]?.start);
  const spaced = pieces.map((piece, at) => {
    const previous = pieces[at - 1];
    if (!previous) return (piece.from === 0 ? gapBefore(0) : '') + piece.text;
    const isWhole = ({ from, text: own }: Piece) => own === text.slice(items[from!]!.start, items[from!]!.end);
    const follows = (one?: Piece, other?: Piece) => other?.from !== undefined && one?.from === other.from + 1;
    // A comment that ended a line which has gone must not come to stand on the script below it.
    const isOrphan = previous.kind === 'comment' && previous.from !== 0 && !follows(previous, pieces[at - 2]);
    const neighbours = follows(piece, previous) && !isOrphan;
    // A new `//` line cannot share a line with what was beside it.
    const keeps =
      neighbours &&
      (gapBefore(piece.from!).includes('\n') ||
        previous.kind === 'declaration' ||
        (isWhole(previous) && isWhole(piece)));
    const fresh = piece.kind === 'declaration' && previous.kind !== 'script' ? '\n' : '\n\n';
    return (keeps ? gapBefore(piece.from!) : fresh) + piece.text;
  });
  const isLastKept = items.length ? pieces.at(-1)?.from === items.length - 1 : !pieces.length;
  return spaced.join('') + (isLastKept ? gapBefore(items.length) : pieces.length ? '\n' : '');
}
