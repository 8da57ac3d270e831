import type { Comment } from 'acorn';
import type { Block } from '../../project/scripts/index.ts';
import type { Source } from './source.ts';

/** Where a block was written. */
export interface Anchor {
  source: Source;
  start: number;
  block: Block;
  isStatement: boolean;
}

/** One comment, or `//` lines that follow each other. */
export interface Remark {
  start: number;
  end: number;
  text: string;
  /** Code stands before it on its line. */
  trails: boolean;
  /** It is written as a block comment. */
  isInline: boolean;
  /** Where the next code starts. */
  next: number;
}

function textOf({ type, value }: Comment): string {
  if (type === 'Block') return value.replace(/^[ \t]*\*+ ?|^[ \t]+/gm, '').trim();
  // `//"…"` holds text that a line cannot.
  if (/^"([^"\\]|\\["\\bfnrt]|\\u[\da-f]{4})*"$/.test(value) && /\\[ru]/.test(value) && !/\p{Cc}/u.test(value)) {
    return JSON.parse(value) as string;
  }
  return value.replace(/^ /, '');
}

export function remarksOf(source: Source): Remark[] {
  const { text } = source;
  const remarks: Remark[] = [];
  for (const comment of source.comments) {
    const { start, end } = comment;
    const [trails, isInline] = [/\S/.test(text.slice(source.lineStart(start), start)), comment.type === 'Block'];
    const last = remarks.at(-1);
    if (last && !last.trails && !last.isInline && !isInline && /^\n[ \t]*$/.test(text.slice(last.end, start))) {
      last.text += `\n${textOf(comment)}`;
      last.end = end;
    } else remarks.push({ start, end, text: textOf(comment), trails, isInline, next: end });
  }
  const code = /\S|$/g;
  for (let at = remarks.length - 1; at >= 0; at--) {
    const [remark, following] = [remarks[at]!, remarks[at + 1]];
    code.lastIndex = remark.end;
    const next = code.exec(text)!.index;
    remark.next = next === following?.start ? following.next : next;
  }
  return remarks;
}

/** Gives each remark to the block that it stands before, or whose line it ends. */
export function attachRemarks(remarks: readonly Remark[], all: readonly Anchor[], source: Source): void {
  if (!remarks.length) return;
  const anchors = all.filter((it) => it.source === source);
  const startingAt = new Map(anchors.map((anchor) => [anchor.start, anchor]));
  const statements = anchors.filter(({ isStatement }) => isStatement).sort((a, b) => a.start - b.start);
  const firstOnLine = new Map(statements.toReversed().map((anchor) => [source.lineOf(anchor.start), anchor]));
  let passed = 0;
  for (const { start, text, trails, isInline, next } of remarks) {
    while ((statements[passed + 1]?.start ?? Infinity) < start) passed++;
    const following = startingAt.get(next);
    const leads = !trails || (isInline && source.lineOf(next) === source.lineOf(start));
    const anchor = (leads ? following : (firstOnLine.get(source.lineOf(start)) ?? following)) ?? statements[passed];
    if (anchor) anchor.block.comment = { text: anchor.block.comment ? `${anchor.block.comment.text}\n${text}` : text };
  }
}
