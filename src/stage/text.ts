// The lettering of bubbles and monitors, which the editor sets in Helvetica.
import { measureSvg, svgOf } from './rasterize.ts';
import { escapeXml } from '../project/media/xml.ts';

export interface Font {
  size: number;
  color: string;
  bold?: boolean;
}

/** Scripts whose letters are square, and between which a line may break. */
const SQUARE = '\\u2e80-\\u9fff\\uac00-\\ud7af\\uf900-\\ufaff\\uff00-\\uff60';
const IS_SQUARE = new RegExp(`[${SQUARE}]`);
const RUNS = new RegExp(`[${SQUARE}]+|[^ ${SQUARE}]+| +`, 'g');
const CLOSING = '、。，．！？：；）》」』】”’,.!?:;)';
const WORDS = new RegExp(`(?:[（《「『【“‘(]*[${SQUARE}][${CLOSING}]*|-*[^ \\-${SQUARE}]+-*|-+) *| +`, 'g');
/** Every pair of English letters that the font sets closer is of this kind. */
const KERNED = /^[AFLPRTVWYfrvwy1]\S$/;
const MEASURING_SIZE = 1000;

const advances = [new Map<string, number>(), new Map<string, number>()] as const;

const textElement = (text: string, x: number, y: number, { size, color, bold }: Font) =>
  `<text x="${x}" y="${y}" font-size="${size}" fill="${color}"${bold ? ' font-weight="bold"' : ''} xml:space="preserve">${escapeXml(text)}</text>`;

/** Of a letter or two, in ems. resvg measures only ink, so they are put between two bars. */
function advance(letters: string, bold = false): number {
  const known = advances[bold ? 1 : 0];
  let ems = known.get(letters);
  if (ems === undefined) {
    const font = { size: MEASURING_SIZE, color: '#000', bold };
    const ink = measureSvg(svgOf(1, 1, textElement(`|${letters}|`, 0, 0, font))).width / MEASURING_SIZE;
    known.set(letters, (ems = letters ? ink - advance('', bold) : ink));
  }
  return ems;
}

/** Added up from letters and pairs, so that new text seldom needs new measuring. */
export function textWidth(text: string, { size, bold }: Font): number {
  let ems = 0;
  let previous = '';
  for (const letter of text) {
    if (IS_SQUARE.test(letter)) ems += 1;
    else if (KERNED.test(previous + letter)) ems += advance(previous + letter, bold) - advance(previous, bold);
    else ems += advance(letter, bold);
    previous = letter;
  }
  return ems * size;
}

/** SVG for one line that starts at `x` on the baseline `y`. It is set word by word, as browsers do. */
export function lettering(text: string, x: number, y: number, font: Font): string {
  let svg = '';
  for (const run of text.match(RUNS) ?? []) {
    if (run.trim()) svg += textElement(run, x, y, font);
    x += textWidth(run, font);
  }
  return svg;
}

/** Breaks between words, and inside a word only if it is longer than a line. */
export function wrap(text: string, width: number, font: Font): string[] {
  const lines: string[] = [];
  for (const paragraph of text.normalize().replace(/\n$/, '').split('\n')) {
    const words = paragraph.match(WORDS) ?? [];
    let line = '';
    for (const piece of words.flatMap((word) => (textWidth(word, font) > width ? [...word] : [word]))) {
      if (line && textWidth(line + piece, font) > width) {
        lines.push(line);
        line = '';
      }
      line += piece;
    }
    lines.push(line);
  }
  return lines;
}

/** Cuts text that is wider than `width`, and marks the cut. */
export function shorten(text: string, width: number, font: Font): string {
  let kept = '';
  let used = 0;
  for (const letter of text) {
    used += textWidth(letter, font);
    if (used > width) return `${kept}…`;
    if (used + font.size <= width) kept += letter;
  }
  return text;
}
