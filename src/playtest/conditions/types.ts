// What the parser knows of a value of the source, so that a wrong field is an error before anything is played.
import type { Expression } from '../../driver/conditions/expression.ts';
import { collectionIn } from '../../driver/stored/read.ts';
import type { Layout, Layouts, ValueType } from '../../pages/compile/emit/symbols.ts';
import { publicKeys } from '../../pages/compile/infer/types.ts';
import { ANY, ARRAY, BOOLEAN, NOTHING, NUMBER, RECORD, TEXT } from '../../pages/kinds.ts';
import type { Kind, Term } from './term.ts';

export interface Type extends ValueType {
  layouts?: Layouts;
  /** Of an array that has no layout: a Scratch list, or one that the condition makes. */
  items?: Type;
  /** Of a record that the condition makes. */
  fields?: ReadonlyMap<string, Type>;
  /** Of a pair, such as an entry of a Map. */
  pair?: [Type, Type];
  /** It is read from a variable or list of the plain core, which may hold a number or a truth as text. */
  isRaw?: boolean;
}

export const RAW: Type = { kinds: NUMBER | TEXT | BOOLEAN, isRaw: true };
/** Of a project that stands for any. */
export const UNKNOWN: Type = { kinds: ANY, isRaw: true };

/** Nothing is known of it before the run. */
export const isOpen = ({ kinds }: Type): boolean => (kinds & ANY) === ANY;

export const arrayOf = (items: Type): Type => ({ kinds: ARRAY, items });

export const orElse = (type: Type, kinds: number): Type => ({ ...type, kinds: type.kinds | kinds });

export const eitherOf = (a: Type, b: Type): Type => ({
  ...(a.kinds & (RECORD | ARRAY) ? a : b),
  kinds: a.kinds | b.kinds,
  isRaw: a.isRaw || b.isRaw,
});

const KINDS: Partial<Record<Kind, number>> = { boolean: BOOLEAN, text: TEXT };

export const typeOf = ({ type, kind }: Term): Type => type ?? { kinds: KINDS[kind] ?? NUMBER };

export function typed(type: Type, op: Expression['op'], ...args: Expression[]): Term {
  const kinds = type.kinds & ANY & ~NOTHING;
  const isText = kinds && !(kinds & ~TEXT);
  const kind =
    kinds === ARRAY ? 'list' : kinds === RECORD ? 'record' : kinds === BOOLEAN ? 'boolean' : isText ? 'text' : 'value';
  return { kind, type, expression: { op, args } };
}

export const recordOf = ({ layouts, record }: Type): Layout | undefined => layouts?.[record!];

export const collectionOf = (type: Type): string | undefined => collectionIn(recordOf(type)?.sorts);

export function itemOf({ items, pair, layouts, array }: Type, at?: unknown): Type {
  const own = layouts?.[array!]?.items;
  if (pair) return pair[at as number] ?? eitherOf(...pair);
  return own ? { ...own, kinds: own.places[at as number] || own.kinds, layouts } : (items ?? UNKNOWN);
}

export function fieldOf(type: Type, key: string): Type | undefined {
  const field = recordOf(type)?.fields!.find((it) => it.key === key);
  return field ? { ...field.type, layouts: type.layouts } : type.fields?.get(key);
}

export const keysOf = (type: Type): string[] => [
  ...new Set(type.fields?.keys() ?? recordOf(type)?.sorts!.flatMap(publicKeys)),
];

/** The keys and the values of a record, a Map or a Set. */
export function entryOf(type: Type): [Type, Type] {
  const itemsIn = (key: string) => itemOf(fieldOf(type, key)!);
  const collection = collectionOf(type);
  if (collection)
    return collection === 'Map' ? [itemsIn('#keys'), itemsIn('#values')] : [itemsIn('#items'), itemsIn('#items')];
  const fields = keysOf(type).map((key) => fieldOf(type, key)!);
  return [{ kinds: TEXT }, fields.reduce(eitherOf, type === UNKNOWN ? UNKNOWN : { kinds: 0 })];
}
