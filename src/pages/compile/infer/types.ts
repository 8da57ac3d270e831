import { ARRAY, EMPTY, LETTERS, OBJECT, RECORD, SPELLED } from '../../kind-bits.ts';
import type { Class } from '../bind/names.ts';
import type { List, Origin, Storage } from '../ir/index.ts';
import { ANY_TRAITS } from './traits.ts';

/** What a variable, a field or an expression may hold. */
export interface Type {
  kinds: number;
  record?: Shape;
  array?: Shape;
  /** It may be a number that is not whole, which names no item of an array. */
  isFractional?: boolean;
  /** It may be 0 / 0, which Scratch compares as the word NaN. */
  isQuotient?: boolean;
  /** Of its text, as bits. */
  traits: number;
  /** The texts that it may hold, as far as they are listed. */
  words?: readonly string[];
}

export const typeOf = (kinds: number, isFractional = false): Type => ({
  kinds,
  record: undefined,
  array: undefined,
  isFractional,
  isQuotient: false,
  traits: kinds & LETTERS ? ANY_TRAITS : 0,
  words: undefined,
});

/** A place in the source that makes records or arrays. */
export interface Site {
  kind: 'record' | 'array';
  at: Origin;
  /** A record's keys, in order. */
  keys: Set<string>;
  /** The keys that start as undefined, and that a method may set. */
  unset?: Set<string>;
  class?: Class;
  /** It is the `...rest` of a pattern, which has taken these keys. */
  omits?: string[];
  /** A spread may or may not have given it some of its keys. */
  isUnsure?: boolean;
  /** It spreads something that never holds a record, so nothing can be said of its keys. */
  isBlind?: boolean;
  /** How many items an array starts with, at least. */
  length: number;
  /** The page wrote `[]`, so it may fill the array by index and leave gaps. */
  startsEmpty?: boolean;
  /** What to call it in an editor. */
  name?: string;
  shape?: Shape;
}

/** All the records, or all the arrays, that can meet in one variable. They are stored in the same way. */
export class Shape {
  /** The shape that this one has become part of. */
  merged?: Shape;
  sites: Site[] = [];
  fields = new Map<string, Type>();
  /** The fields that are assigned after a record is made. For an array, `ANY_INDEX`. */
  assigned = new Set<string>();
  /** Records must tell their class while the game runs. */
  needsClass = false;
  /** Records are read or set by a key that varies. They are stored as arrays, with `items` for all their fields. */
  isKeyed = false;
  /** A key that varies is expected to be absent at times. */
  missesKeys = false;

  /** The only object of this shape that other objects hold is stored here, and not in a table. */
  storage?: Storage;
  /** One array holds all these records, and each is its place in these lists. */
  columns?: Map<string, List>;

  items = typeOf(0);
  /** The kinds at each place of array literals, so that `["wood", 2]` keeps its text and its number apart. */
  places: number[] = [];
  /** The kinds that may be at any place. */
  anywhere = 0;
  shrinks = false;

  constructor(readonly kind: Site['kind']) {}
}

export function rootOf(shape: Shape): Shape {
  let root = shape;
  while (root.merged) root = root.merged;
  if (shape.merged) shape.merged = root;
  return root;
}

export const recordIn = ({ kinds, record }: Type): Shape | undefined =>
  kinds & RECORD && record ? rootOf(record) : undefined;

export const arrayIn = ({ kinds, array }: Type): Shape | undefined =>
  kinds & ARRAY && array ? rootOf(array) : undefined;

export const shapesIn = (type: Type): Shape[] =>
  type.kinds & OBJECT ? [recordIn(type), arrayIn(type)].filter((shape) => shape !== undefined) : [];

export const isListed = (shape: Shape): boolean => shape.kind === 'array' || shape.isKeyed;

/** The types of what an object of this shape holds. */
export const partsOf = (shape: Shape): Type[] => (isListed(shape) ? [shape.items] : [...shape.fields.values()]);

/** Undefined is stored as empty text, which a list gives past its end. Where real text may be empty, it is a word. */
export const spellsUndefined = ({ kinds }: Pick<Type, 'kinds'>): boolean => (kinds & (EMPTY | SPELLED)) !== 0;

/** A record's class is a field like any other, where it is needed. */
export const CLASS_FIELD = '(class)';

/** Those that `Object.keys` gives. In a record with no class, # is a letter like any other. */
export const publicKeys = (sort: { keys: Iterable<string>; class?: unknown }): string[] =>
  [...sort.keys].filter((key) => !(sort.class && /^#[\p{ID_Start}$_]/u.test(key)));
