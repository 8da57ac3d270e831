import { quote } from '../syntax.ts';

/** What a `//` line cannot hold: JavaScript's other line ends, and half of a surrogate pair. */
const UNWRITABLE = /[\r\u2028\u2029\p{Cs}]/u;

export function commentLines(stored: unknown): string[] {
  const text = String(stored ?? '');
  return UNWRITABLE.test(text) ? [`//${quote(text)}`] : text.split('\n').map((line) => (line ? `// ${line}` : '//'));
}

/** A comment to stand before a reporter. */
export function inlineComment(text: string): string {
  const isShort = /^[^\s*](.*\S)?$/.test(text) && !text.includes('*/') && !UNWRITABLE.test(text);
  return isShort ? `/* ${text} */ ` : `\n${commentLines(text).join('\n')}\n`;
}
