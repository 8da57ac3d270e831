// A random program is text with marks, which tell where its expressions and statements are and what type each has.
import { reportsInNode } from '../node.ts';
import { holds, type Type } from './types.ts';

export const typed = (type: Type, code: string): string => `«${type}|${code}»`;

/** Something that the program can do without. All parts of one `group` stay or go together. */
export const optional = (code: string, group = ''): string => `‹${group}|${code}›`;

/** Stands in each loop and function, where work is counted. */
export const TURN = '§';

export const sourceOf = (marked: string): string => marked.replace(/[«‹][^|]*\||[»›§]/g, '');

export interface Part {
  isExpression: boolean;
  /** The type or the group. */
  label: string;
  start: number;
  end: number;
}

/** Outer parts come before the parts that they hold. */
export function partsOf(marked: string): Part[] {
  const parts: Part[] = [];
  const open: Part[] = [];
  for (const { 1: sign, 2: label = '', index } of marked.matchAll(/([«‹])([^|]*)\||[»›]/g)) {
    if (sign) open.push(parts[parts.push({ isExpression: sign === '«', label, start: index, end: 0 }) - 1]!);
    else open.pop()!.end = index + 1;
  }
  return parts;
}

function freeze(value: unknown): void {
  if (typeof value === 'object' && value) Object.values(Object.freeze(value)).forEach(freeze);
}

/**
 * Whether the program ends within `steps`, reports something, and gives each expression a value of its type.
 * That keeps it away from NaN, holes in arrays, huge values, and changes to a table that scripts share.
 */
export function isSound(marked: string, steps: number): boolean {
  const step = () => {
    if (--steps < 0) throw new RangeError('too much work');
  };
  const check = (type: Type, value: unknown) => {
    step();
    if (type === 'table') freeze(value);
    else if (!holds(type, value)) throw new RangeError(`no ${type}`);
    return value;
  };
  const checked = marked
    .replace(/«([^|]*)\|/g, '$$check("$1", ')
    .replaceAll('»', ')')
    .replaceAll(TURN, '$step();');
  try {
    return reportsInNode(sourceOf(checked), { $check: check, $step: step }).length > 0;
  } catch {
    return false;
  }
}
