// The library's model is built directly, so a user's text is never parsed as its syntax.
import { init, makeStyle, newView } from 'scratchblocks/scratch3/index.js';
import { Block, Comment, Document, Icon, Input, Label, Script } from 'scratchblocks/syntax/model.js';
import type { Drawn, Part } from '../server/preview/rows.ts';

init(window);
const sheet = new CSSStyleSheet();
sheet.replaceSync(makeStyle().textContent!);
document.adoptedStyleSheets.push(sheet);

const SCALE = 0.675;
const LONGEST_TEXT = 60;

export interface Marks {
  isUnreached(line: number): boolean;
  /** A word to pin to the blocks of that line, if any. */
  noteOn(line: number): string | undefined;
}

const cut = (text: string) => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

/** Leaves out the blocks that stand below `lastLine`. */
export function drawBlocks(scripts: Drawn[][], lastLine: number, marks: Marks): SVGElement {
  const noted = new Set<number>();
  const firstNoteOn = (line: number) => (noted.size < noted.add(line).size ? marks.noteOn(line) : undefined);
  function partOf(part: Part, isGrey: boolean): object {
    if (typeof part === 'string') return new Label(cut(part));
    if (Array.isArray(part)) return stackOf(part);
    if ('icon' in part) return new Icon(part.icon);
    return 'slot' in part ? new Input(part.slot, cut(part.value)) : blockOf(part, isGrey);
  }
  function blockOf({ shape, category, parts }: Drawn, isGrey: boolean, note?: string): object {
    const children = parts.map((part) => partOf(part, isGrey));
    return new Block(
      { shape, category: isGrey ? 'grey' : category },
      children,
      note ? new Comment(note, true) : undefined,
    );
  }
  const stackOf = (stack: Drawn[]) =>
    new Script(
      stack
        .filter(({ line = 0 }) => line <= lastLine)
        .map((block) => blockOf(block, marks.isUnreached(block.line ?? 0), firstNoteOn(block.line ?? 0))),
    );
  const svg = newView(new Document(scripts.filter(([top]) => (top?.line ?? 0) <= lastLine).map(stackOf)), {
    style: 'scratch3',
    scale: SCALE,
  }).render();
  svg.classList.add('scratchblocks-style-scratch3');
  return svg;
}
