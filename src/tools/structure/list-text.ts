import { GandiError } from '../../base/errors.ts';
import type { Value } from '../../project/model.ts';

/** The command line has only text, so text that a number would print as is that number. */
export const plain = (value: Value): Value =>
  typeof value === 'string' && Number.isFinite(Number(value)) && String(Number(value)) === value
    ? Number(value)
    : value;

function jsonItems(text: string): Value[] | undefined {
  try {
    const items = JSON.parse(text) as unknown[];
    return items.every((item) => typeof item !== 'object') ? (items as Value[]) : undefined;
  } catch {
    return undefined;
  }
}

/** A list's items from text: a JSON array, one item on each line as in Scratch's import, or one line split at commas. */
export function itemsIn(given: string): Value[] {
  const text = given.replace(/^\ufeff/, '');
  if (text === '') return [];
  const isBracketed = /^\s*\[.*\]\s*$/s.test(text);
  const items = isBracketed ? jsonItems(text) : undefined;
  if (items) return items;
  if (/[\r\n]/.test(text))
    return text
      .replace(/(\r\n?|\n)$/, '')
      .split(/\r\n?|\n/)
      .map(plain);
  if (text.includes(',') && (isBracketed || /(^|,)\s*"/.test(text)))
    throw new GandiError(
      'E_USAGE',
      'This "value" has quotes or brackets, so splitting it at commas could break its items. Give a JSON array of texts and numbers, such as ["Lin, Ada", 7], or put one item on each line.',
    );
  return text.split(',').map((item) => plain(item.trim()));
}
