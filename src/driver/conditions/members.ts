// What can be read of arrays, records, Maps, Sets and text. Of null or undefined, nothing can.
import { publicKeys } from '../../pages/compile/infer/types.ts';
import { toNumber } from '../../pages/compile/optimise/operators.ts';
import type { Value } from '../../project/model.ts';
import { ABSENT, isNullish, StoredObject } from '../stored/read.ts';
import type { Scene } from './scene.ts';
import { areEqual, listText } from './values.ts';

/** An array is a Scratch list's own items, one that the condition has made, or a stored one. */
export const itemsOf = (array: unknown): unknown[] | undefined =>
  Array.isArray(array) ? array : array instanceof StoredObject ? array.items() : undefined;

const orAbsent = (value: unknown) => (value === undefined ? ABSENT : value);

export const indexIn = (items: unknown[], item: unknown): number => items.findIndex((other) => areEqual(other, item));

const onItems =
  <Args extends unknown[]>(work: (items: unknown[], ...args: Args) => unknown) =>
  (_: Scene, array: unknown, ...args: Args) => {
    const items = itemsOf(array);
    return items && work(items, ...args);
  };

const onObject =
  <Args extends unknown[]>(work: (object: StoredObject, ...args: Args) => unknown) =>
  (_: Scene, object: unknown, ...args: Args) =>
    object instanceof StoredObject ? work(object, ...args) : undefined;

const keysOf = (record: StoredObject) => publicKeys(record.sort());

/** A key that varies is searched for, as in a page. */
export const keyIn = (record: StoredObject, key: unknown): string | undefined =>
  keysOf(record).find((own) => areEqual(own, key));

function entriesOf(object: unknown): unknown[][] | undefined {
  if (!(object instanceof StoredObject))
    return object instanceof Map ? [...(object as Map<unknown, unknown>)] : undefined;
  if (object.layout.items) return object.items().map((item, at) => [at, item]);
  const { keys, values = keys } = object.collection() ?? {};
  return keys
    ? keys.items().map((key, at) => [key, values!.at(at)])
    : keysOf(object).map((key) => [key, object.field(key)]);
}

function index(_: Scene, whole: unknown, key: unknown): unknown {
  if (isNullish(whole)) return undefined;
  if (whole instanceof Map) return orAbsent([...whole].find(([own]) => areEqual(own, key))?.[1]);
  const at = key === '' || key === null ? NaN : Number(key);
  if (!(whole instanceof StoredObject)) return orAbsent((Array.isArray(whole) ? whole : String(whole))[at]);
  if (!whole.layout.items) return whole.field(keyIn(whole, key) ?? '');
  return Number.isInteger(at) && at >= 0 && at < whole.length ? whole.at(at) : ABSENT;
}

type Methods = Record<string, (...args: unknown[]) => unknown>;

export const MEMBERS = {
  index,
  field: (_: Scene, record: unknown, key: string) =>
    record instanceof Map ? orAbsent(record.get(key)) : record instanceof StoredObject ? record.field(key) : undefined,
  isOf: onObject((record, name: string) => record.sort().class === name),
  array: (_: Scene, ...items: unknown[]) => items,
  push: (_: Scene, array: unknown[], ...items: unknown[]) => array.push(...items),
  /** A record that the condition makes is a Map. Keys and values come in turn. */
  record: (_: Scene, ...parts: unknown[]) =>
    new Map(parts.flatMap((key, at) => (at % 2 ? [] : [[key, parts[at + 1]] as const]))),
  hasKey: (_: Scene, record: unknown, key: unknown) => entriesOf(record)?.some(([own]) => areEqual(own, key)),
  length: (_: Scene, array: unknown) => (array as { length: number } | null)?.length,
  entries: (_: Scene, object: unknown) => entriesOf(object),
  keys: (_: Scene, object: unknown) => entriesOf(object)?.map(([key]) => key),
  values: (_: Scene, object: unknown) => entriesOf(object)?.map(([, value]) => value),
  get: onObject((map, key: unknown) => {
    const { keys, values } = map.collection()!;
    const at = indexIn(keys.items(), key);
    return at < 0 ? ABSENT : values!.at(at);
  }),
  item: onItems((items, at: Value) => {
    const item = items[at === 'last' ? items.length - 1 : Math.floor(toNumber(at)) - 1];
    return item === undefined ? '' : item;
  }),
  flat: onItems((items) => items.flatMap((it) => (it instanceof StoredObject && it.layout.items ? it.items() : it))),
  indexOf: onItems(indexIn),
  itemNumber: onItems((items, item: unknown) => indexIn(items, item) + 1),
  hasItem: onItems((items, item: unknown) => indexIn(items, item) >= 0),
  listText: ({ runtime }: Scene, list: unknown) => {
    const items = itemsOf(list) ?? [];
    return listText(items, !!runtime.compilerOptions?.enabled && !runtime.rules?.keepsDigits(items));
  },
  joinItems: onItems((items, separator: unknown = ',') =>
    items.map((item) => (isNullish(item) ? '' : String(item))).join(String(separator)),
  ),
  /** One that means in a page just what it means in JavaScript. */
  method: (_: Scene, whole: unknown, name: string, ...args: unknown[]) => {
    if (isNullish(whole)) return undefined;
    const self = itemsOf(whole) ?? (name === 'toFixed' ? toNumber(whole as Value) : String(whole));
    return orAbsent((self as unknown as Methods)[name]!(...args));
  },
  /** One that searches text, and so ignores letter case. */
  search: (_: Scene, text: unknown, name: string, part: unknown) =>
    isNullish(text) ? undefined : (String(text).toLowerCase() as unknown as Methods)[name]!(String(part).toLowerCase()),
};
