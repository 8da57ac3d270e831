import { GandiError } from '../../base/errors.ts';
import { plural } from './text.ts';

/** Room for the line that says where to read on. */
const FOOTER_CHARS = 300;

export const isExcerpt = (text: string): boolean =>
  /\n\[Lines \d+-\d+ of \d+\. Read on from line \d+\.\]\s*$/.test(text.slice(-FOOTER_CHARS));

/** The lines that were asked for as `content`, and as `text` those up to `last`, which fit in a reply. */
export function excerpt(whole: string, label: string, asked: { line: number; lines?: number }, limit: number) {
  const { line: first, lines: count } = asked;
  const all = whole.split(/(?<=\n)/);
  if (first > all.length)
    throw new GandiError('E_USAGE', `${label} has only ${plural(all.length, 'line')}. Start at an earlier one.`);
  const wanted = all.slice(first - 1, count && first - 1 + count);
  let room = limit - FOOTER_CHARS;
  const shown = wanted.filter((line, index) => (room -= line.length) >= 0 || index === 0);
  const last = first + shown.length - 1;
  const footer = last < all.length ? `\n[Lines ${first}-${last} of ${all.length}. Read on from line ${last + 1}.]` : '';
  return { text: shown.join('').trimEnd() + footer, content: wanted.join(''), totalLines: all.length, last };
}
