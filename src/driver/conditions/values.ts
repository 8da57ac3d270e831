// Scratch's rules for values.
import type { Value } from '../../project/model.ts';

export const toNumber = (value: Value): number => (Number.isNaN(Number(value)) ? 0 : Number(value));

/** NaN for what Scratch compares as text, which includes blank text. */
export const comparable = (value: Value): number =>
  typeof value === 'string' && value.trim() === '' ? NaN : Number(value);

/** Below, at or above zero. Text is compared without regard to letter case. */
export function compare(left: Value, right: Value): number {
  const [a, b] = [comparable(left), comparable(right)];
  if (!Number.isNaN(a) && !Number.isNaN(b)) return a === b ? 0 : a - b;
  const [one, other] = [String(left).toLowerCase(), String(right).toLowerCase()];
  return one < other ? -1 : one > other ? 1 : 0;
}

/**
 * A list as its reporter gives it: single letters run together, and anything else is spaced.
 * A digit that is stored as a number is a letter to TurboWarp's compiler, and not to Scratch.
 */
export const listText = (items: Value[], isCompiled: boolean): string =>
  items.join(items.every((item) => (isCompiled || typeof item === 'string') && String(item).length === 1) ? '' : ' ');

/** The position reporters hide the dust that moving at an angle leaves. */
export const tidy = (position: number): number =>
  Math.abs(position - Math.round(position)) < 1e-9 ? Math.round(position) + 0 : position;

const RADIAN = Math.PI / 180;
const toTenPlaces = (value: number) => Math.round(value * 1e10) / 1e10;

function tangent(degrees: number): number {
  const angle = ((degrees % 360) + 360) % 360;
  return angle === 90 ? Infinity : angle === 270 ? -Infinity : toTenPlaces(Math.tan(angle * RADIAN));
}

/** By the names that pages use. */
export const MATHS: Record<string, (value: number) => number> = {
  round: Math.round,
  abs: Math.abs,
  floor: Math.floor,
  ceiling: Math.ceil,
  sqrt: Math.sqrt,
  sin: (degrees) => toTenPlaces(Math.sin(degrees * RADIAN)),
  cos: (degrees) => toTenPlaces(Math.cos(degrees * RADIAN)),
  tan: tangent,
  asin: (value) => (Math.asin(value) * 180) / Math.PI,
  acos: (value) => (Math.acos(value) * 180) / Math.PI,
  atan: (value) => (Math.atan(value) * 180) / Math.PI,
  ln: Math.log,
  log: (value) => Math.log(value) / Math.LN10,
  exp: Math.exp,
  pow10: (value) => 10 ** value,
};
