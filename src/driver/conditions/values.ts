// What operators give. Numbers and text follow the blocks' rules, and null, undefined and objects follow JavaScript's.
import { comparable, compare, OPERATORS, toBoolean } from '../../pages/compile/optimise/operators.ts';
import type { Value } from '../../project/model.ts';
import { ABSENT, isNullish, StoredObject } from '../stored/read.ts';
import { holdSame, isCopied } from './copies.ts';

export const isTrue = (value: unknown): boolean => value !== ABSENT && Boolean(value);

/** Scratch keeps a typed-in 0 or false as text. */
export const unquoted = (value: unknown): unknown =>
  typeof value === 'string' && value && !toBoolean(value) ? value === '0' && 0 : value;

export function areEqual(a: unknown, b: unknown, isStrict = false): boolean {
  if (isNullish(a) || isNullish(b)) return isStrict ? a === b : isNullish(a) && isNullish(b);
  if (a instanceof StoredObject && b instanceof StoredObject) return a.is(b);
  if (isCopied(a) || isCopied(b)) return holdSame(a, b);
  if (typeof a === 'object' || typeof b === 'object') return a === b;
  const asWords = isStrict && (typeof a === 'boolean' || typeof b === 'boolean');
  return (asWords ? compare(String(a), String(b)) : compare(a as Value, b as Value)) === 0;
}

/** Below, at or above zero. Nothing is greater or less than undefined. */
export const orderOf = (a: unknown, b: unknown): number =>
  a === ABSENT || b === ABSENT ? NaN : compare((a ?? 0) as Value, (b ?? 0) as Value);

const isWord = (value: unknown) =>
  typeof value === 'string' && !/^(\s*|true|false)$/.test(value) && Number.isNaN(comparable(value));

/** For sides that may each be a number or text, as any Scratch variable may. */
export const addOrJoin = (a: Value, b: Value): Value => OPERATORS[isWord(a) || isWord(b) ? 'join' : 'add']!(a, b, '');

/**
 * A list as its reporter gives it: single letters run together, and anything else is spaced.
 * A digit that is stored as a number is a letter to TurboWarp's compiler, and not to Scratch.
 */
export const listText = (items: unknown[], isCompiled: boolean): string =>
  items.join(items.every((item) => (isCompiled || typeof item === 'string') && String(item).length === 1) ? '' : ' ');

/** The position reporters hide the dust that moving at an angle leaves. */
export const tidy = (position: number): number =>
  Math.abs(position - Math.round(position)) < 1e-9 ? Math.round(position) + 0 : position;
