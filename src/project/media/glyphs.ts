// The costumes that kit/text.js stamps, and their names.
import type { Target } from '../model.ts';

/** The height of the font in a glyph's own units. */
export const EM = 64;
export const BOX = 'glyph box';
export const WIDTHS = 'glyph widths ';
export const DEFAULT_COLOR = 'white';
/** All that shows, in order. The kit counts from the first. */
export const ASCII = Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at));

export interface Glyph {
  letter: string;
  color: string;
}

export const glyphName = ({ letter, color }: Glyph): string => `glyph ${letter} ${color}`;

export function glyphNamed(name: string): Glyph | undefined {
  const [, letter, color] = /^glyph (.) (.+)$/su.exec(name) ?? [];
  return letter && color ? { letter, color } : undefined;
}

export const isOfGlyphs = ({ name }: { name: string }): boolean =>
  name === BOX || String(name).startsWith(WIDTHS) || glyphNamed(name) !== undefined;

export const glyphsOf = ({ costumes }: Target): Glyph[] => costumes.flatMap(({ name }) => glyphNamed(name) ?? []);

/** The kit itself handles the space and the newline. */
export const lettersIn = (texts: Iterable<string>): string[] =>
  [...new Set([...texts].flatMap((text) => [...text]))].filter((letter) => letter !== ' ' && letter !== '\n');
