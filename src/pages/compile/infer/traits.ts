// What is known of the text that a place may hold. Scratch cannot ask for a value's type or a letter's case, but with
// these traits the answer can often be worked out.
import { ANY, EMPTY, LETTERS, NOTHING, NUMBER, UNDEFINED } from '../../kind-bits.ts';
import type { Type } from './types.ts';

/** Scratch takes it for a number. */
export const NUMERAL = 1;
/** It could be a piece of a numeral, such as "-" or "e". */
export const PIECE = 2;
export const CAPITALS = 4;
export const SMALL_LETTERS = 8;
/** It has more than English letters, digits and signs. */
export const FOREIGN = 16;
/** It may be none of the type's `words`. */
export const UNLISTED = 32;
export const ANY_TRAITS = 63;

const NUMBER_LIKE = NUMERAL | PIECE;

export function traitsOf(value: unknown): number {
  if (typeof value !== 'string' || !value) return 0;
  const isPiece =
    /^[\s\d.e+-]*$|^\s*0?[box][\da-f]*\s*$/i.test(value) || 'Infinity'.startsWith(value.replace(/^[\s+-]+/, ''));
  return (
    (Number.isNaN(Number(value)) || /^ +$/.test(value) ? 0 : NUMBER_LIKE) |
    (isPiece ? PIECE : 0) |
    (/[A-Z]/.test(value) ? CAPITALS : 0) |
    (/[a-z]/.test(value) ? SMALL_LETTERS : 0) |
    (/[^\n -~]/.test(value) ? FOREIGN : 0)
  );
}

/** Of a value as it is written out. The words for other kinds have small letters, and Infinity has a capital too. */
export const spelledTraits = ({ kinds, traits }: Type): number =>
  UNLISTED |
  (kinds & LETTERS ? traits : 0) |
  (kinds & NUMBER ? NUMBER_LIKE | CAPITALS : 0) |
  (kinds & ANY & ~(LETTERS | EMPTY) ? SMALL_LETTERS : 0);

export const traitsOfLetter = (text: Type): number =>
  spelledTraits({ ...text, kinds: text.kinds & ~NOTHING }) | NUMBER_LIKE;

/** `+` joins only where a side is text, while the block also joins two numbers. */
export function joinedTraits(a: Type, b: Type, joinsNumbers: boolean): number {
  const isTextPiece = ({ kinds, traits }: Type) => kinds & EMPTY || (kinds & LETTERS && traits & PIECE);
  const isPiece = (side: Type) => side.kinds & NUMBER || isTextPiece(side);
  // "A" is no piece by itself, but it is one after "0x".
  const mayBeNumber = isTextPiece(a) ? true : isPiece(a) && (joinsNumbers ? isPiece(b) : isTextPiece(b));
  return ((spelledTraits(a) | spelledTraits(b)) & ~NUMBER_LIKE) | (mayBeNumber ? NUMBER_LIKE : 0);
}

/** Whether a key of this type may find this field. Scratch's search ignores case, and reads numerals as numbers. */
export function mayName({ kinds, traits, words }: Type, field: string): boolean {
  if (kinds & ANY & ~(LETTERS | UNDEFINED) || traits & (UNLISTED | NUMERAL)) return true;
  return !!words?.some((word) => word.toLowerCase() === field.toLowerCase());
}
