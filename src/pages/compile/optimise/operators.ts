// What Scratch's operator blocks give, for folding constants, for working out saved values and for conditions.
import type { Value } from '../../../project/model.ts';
import type { Field } from '../../../project/scripts/index.ts';
import type { NodeOf, Primitive } from '../ir/index.ts';

/** A literal as a block holds it. */
export const stored = (value: Primitive): Value => (value === null ? 'null' : (value ?? ''));

export const toNumber = (value: Value): number => Number(value) || 0;

export const toBoolean = (value: Value): boolean =>
  typeof value === 'string' ? !/^(0|false|)$/i.test(value) : Boolean(value);

/** NaN for what Scratch compares as text, which includes blank text. */
export const comparable = (value: Value): number => (typeof value === 'string' && !value.trim() ? NaN : Number(value));

export function compare(a: Value, b: Value): number {
  const [x, y] = [comparable(a), comparable(b)];
  if (!Number.isNaN(x) && !Number.isNaN(y)) return x === y ? 0 : x - y;
  const [s, t] = [String(a).toLowerCase(), String(b).toLowerCase()];
  return s < t ? -1 : s > t ? 1 : 0;
}

const inDegrees = (wave: (radians: number) => number) => (degrees: number) =>
  Number(wave((Math.PI * degrees) / 180).toFixed(10));
const toDegrees = (arc: (ratio: number) => number) => (ratio: number) => (arc(ratio) * 180) / Math.PI;

export const MATH: Record<string, (x: number) => number> = {
  abs: Math.abs,
  floor: Math.floor,
  ceiling: Math.ceil,
  sqrt: Math.sqrt,
  sin: inDegrees(Math.sin),
  cos: inDegrees(Math.cos),
  tan: (x) => (Math.abs(x % 180) === 90 ? Math.sin((Math.PI * x) / 180) * Infinity : inDegrees(Math.tan)(x % 360)),
  asin: toDegrees(Math.asin),
  acos: toDegrees(Math.acos),
  atan: toDegrees(Math.atan),
  ln: Math.log,
  log: (x) => Math.log(x) / Math.LN10,
  'e ^': Math.exp,
  '10 ^': (x) => 10 ** x,
};

const onNumbers = (work: (x: number, y: number) => number) => (a: Value, b: Value) => work(toNumber(a), toNumber(b));

/** JavaScript's operators that are just one of these blocks. */
export const ARITHMETIC = { '-': 'subtract', '*': 'multiply', '/': 'divide', '%': 'mod' } as const;

export const OPERATORS: Record<string, (a: Value, b: Value, choice: string) => Value> = {
  add: onNumbers((x, y) => x + y),
  subtract: onNumbers((x, y) => x - y),
  multiply: onNumbers((x, y) => x * y),
  divide: onNumbers((x, y) => x / y),
  mod: onNumbers((x, y) => ((x % y) / y < 0 ? (x % y) + y : x % y)),
  round: onNumbers(Math.round),
  mathop: (a, _, choice) => MATH[choice]?.(toNumber(a)) ?? 0,
  lt: (a, b) => compare(a, b) < 0,
  gt: (a, b) => compare(a, b) > 0,
  equals: (a, b) => compare(a, b) === 0,
  and: (a, b) => toBoolean(a) && toBoolean(b),
  or: (a, b) => toBoolean(a) || toBoolean(b),
  not: (a) => !toBoolean(a),
  join: (a, b) => `${a}${b}`,
  length: (a) => String(a).length,
  letter_of: (a, b) => (toNumber(a) < 1 ? '' : String(b).charAt(toNumber(a) - 1)),
  contains: (a, b) => String(a).toLowerCase().includes(String(b).toLowerCase()),
};

/** Undefined for a block that is no operator, or whose value is not fixed by its inputs. */
export function operate({ opcode, fields, isGeneric }: NodeOf<'block'>, [a = '', b = '']: Value[]): Value | undefined {
  if (isGeneric || !opcode.startsWith('operator_')) return undefined;
  return OPERATORS[opcode.slice('operator_'.length)]?.(a, b, (fields.OPERATOR as Field | undefined)?.value ?? '');
}
