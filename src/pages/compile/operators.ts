// What JavaScript's operators mean, in pages and in conditions alike.
import { ANY, NOTHING, OBJECT, TEXT } from '../kinds.ts';
import type { Comparison } from './ir/index.ts';

export const COMPARISONS: Record<string, [Comparison, negated: boolean]> = {
  '==': ['==', false],
  '!=': ['==', true],
  '===': ['===', false],
  '!==': ['===', true],
  '<': ['<', false],
  '>=': ['<', true],
  '>': ['>', false],
  '<=': ['>', true],
};

/** What `+` does with sides of these kinds. Undefined where that depends on their values. */
export function plusOf(sides: number[]): 'add' | 'join' | undefined {
  const kinds = sides.map((it) => it & ANY & ~NOTHING);
  if (!kinds.some((it) => it & (TEXT | OBJECT))) return 'add';
  return kinds.some((it) => it && !(it & ~TEXT)) ? 'join' : undefined;
}
