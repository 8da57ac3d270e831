// Values of the source as plain data of a bounded size, and that data as text.
import { ABSENT, StoredObject } from './read.ts';

/** A Map is `{ $map: [[key, value]] }` and a Set `{ $set: [item] }`. Text that starts with `…` stands for what is left out. */
export type Plain = string | number | boolean | null | undefined | Plain[] | { [key: string]: Plain };

export interface Room {
  /** Of each array. */
  items: number;
  /** In all. */
  values: number;
}

const DEEPEST = 12;

/** `undefined` for the source's own. What JSON has no number for is text. */
export function plainOf(whole: unknown, room: Room): Plain {
  let left = room.values;
  const around: StoredObject[] = [];
  const some = (length: number, itemAt: (at: number) => Plain): Plain[] => {
    const shown: Plain[] = [];
    while (shown.length < Math.min(length, room.items) && left > 0) shown.push(itemAt(shown.length));
    return shown.length < length ? [...shown, `… ${length - shown.length} more`] : shown;
  };
  const contentsOf = (object: StoredObject): Plain => {
    if (object.layout.items) return some(object.length, (at) => convert(object.at(at)));
    const { keys, values } = object.collection() ?? {};
    if (!keys) return Object.fromEntries(object.sort().keys.map((key) => [key, convert(object.field(key))]));
    if (!values) return { $set: contentsOf(keys) };
    return { $map: some(keys.length, (at) => [convert(keys.at(at)), convert(values.at(at))]) };
  };
  function convert(value: unknown): Plain {
    left--;
    if (Array.isArray(value)) return some(value.length, (at) => convert(value[at]));
    if (value instanceof Map)
      return Object.fromEntries([...(value as Map<string, unknown>)].map(([key, it]) => [key, convert(it)]));
    if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
    if (!(value instanceof StoredObject)) return value === ABSENT ? undefined : (value as Plain);
    if (around.some((it) => it.is(value))) return '(circular)';
    if (left < 0 || around.length === DEEPEST) return '…';
    around.push(value);
    const contents = contentsOf(value);
    around.pop();
    return contents;
  }
  return convert(whole);
}

export const isName = (key: string): boolean => /^#?[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(key);

/** As a page would write it. */
export function codeOf(value: unknown): string {
  if (typeof value === 'string')
    return /^(…( \d+ more)?|\(circular\)|-?Infinity)$/.test(value) ? value : JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(codeOf).join(', ')}]`;
  if ('$map' in value) return `Map ${codeOf(value.$map)}`;
  if ('$set' in value) return `Set ${codeOf(value.$set)}`;
  const fields = Object.entries(value).map(([key, it]) => `${isName(key) ? key : JSON.stringify(key)}: ${codeOf(it)}`);
  return fields.length ? `{ ${fields.join(', ')} }` : '{}';
}
