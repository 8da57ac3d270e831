import type { VmRuntime, VmTarget } from './machine.ts';

/** Two JavaScript engines may differ in the last digit of a sine, so numbers are compared to a millionth. */
export const coarse = (value: number): number => Math.round(value * 1e6) + 0;

const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** NaN for a text that is no number. */
export const asNumber = (text: string): number => (text.trim() === '' ? NaN : Number(text));

function add(hash: number, value: unknown): number {
  // What is 1 in one editor may be "1" in another.
  const amount = typeof value === 'string' ? asNumber(value) : value;
  if (typeof amount === 'number' && !Number.isNaN(amount)) {
    number[0] = coarse(amount);
    return mix(mix(hash, halves[0]!), halves[1]!);
  }
  const text = String(value);
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return mix(hash, ~text.length);
}

export const digestOf = (values: unknown[], hash = 1): number => values.reduce(add, hash);

export function lookOf(target: VmTarget): unknown[] {
  const { x, y, direction, size, visible, currentCostume } = target;
  const bubble = (visible && target.getCustomState('Scratch.looks')?.text) || '';
  return [target.getName(), x, y, direction, size, visible, currentCostume, bubble];
}

/** One number for what a result tells of every sprite and clone, with their bubbles. */
export function stateDigest({ targets }: VmRuntime): number {
  let hash = 1;
  for (const target of targets) {
    hash = digestOf(lookOf(target), hash);
    for (const variable of Object.values(target.variables)) {
      if (variable.type === '') hash = add(hash, variable.value);
      else if (variable.type === 'list') hash = digestOf(variable.value, add(hash, variable.value.length));
    }
  }
  return hash;
}
