import type { AnyNode } from 'acorn';
import type { Source } from '../compile/source.ts';

interface Edit {
  start: number;
  end: number;
  text: string;
  /** Among edits at one place: what closes, then what opens, then what replaces. */
  rank: number;
  isNeeded?: () => boolean;
}

/** Changes to a page that leave its comments and line breaks where they are. Inner parts are changed first. */
export class Edits {
  private readonly edits: Edit[] = [];

  constructor(private readonly source: Source) {}

  replace({ start, end }: Pick<AnyNode, 'start' | 'end'>, text: string, isNeeded?: () => boolean): void {
    this.edits.push({ start, end, text, rank: Number.MAX_SAFE_INTEGER, isNeeded });
  }

  /** `isNeeded` is asked only when the text is made. */
  wrap({ start, end }: Pick<AnyNode, 'start' | 'end'>, open: string, close: string, isNeeded?: () => boolean): void {
    const order = this.edits.length;
    this.edits.push(
      { start, end: start, text: open, rank: -order, isNeeded },
      { start: end, end, text: close, rank: Number.MIN_SAFE_INTEGER + order, isNeeded },
    );
  }

  /** Where a sign such as `+` first stands after a place, outside comments. With `spaced`, the spaces before it too. */
  find(sign: string, from: number, spaced = false): Pick<AnyNode, 'start' | 'end'> {
    const { text, comments } = this.source;
    let start = text.indexOf(sign, from);
    const isInComment = (it: (typeof comments)[0]) => it.start <= start && start < it.end;
    while (comments.some(isInComment)) start = text.indexOf(sign, start + 1);
    const end = start + sign.length;
    return { start: spaced && /\S $/.test(text.slice(start - 2, start)) ? start - 1 : start, end };
  }

  /** A part of `whole` together with the comment that stands just before it, and so belongs to its block. */
  withComment({ start, end }: AnyNode, whole: AnyNode): Pick<AnyNode, 'start' | 'end'> {
    const { text, comments } = this.source;
    const last = comments.findLast((it) => it.end <= start);
    const leads = last?.type === 'Block' && last.start > whole.start && !text.slice(last.end, start).trim();
    return { start: leads ? last.start : start, end };
  }

  textOf({ start, end }: AnyNode): string {
    return this.source.text.slice(start, end);
  }

  text(): string {
    const { text } = this.source;
    const needed = this.edits.filter(({ isNeeded }) => isNeeded?.() ?? true);
    let [made, at] = ['', 0];
    for (const edit of needed.sort((a, b) => a.start - b.start || (a.rank < b.rank ? -1 : 1))) {
      made += text.slice(at, edit.start);
      // `return"5"` and `a -"-5"` must stay two words.
      made +=
        (/^(\w\w|--)$/.test(text.charAt(edit.start - 1) + edit.text.charAt(0)) && edit.start > at ? ' ' : '') +
        edit.text;
      at = edit.end;
    }
    return made + text.slice(at);
  }
}
