// The types of records, arrays and their parts.
import { remembered } from '../../../base/lazy.ts';
import { ANY, ARRAY, EMPTY, kindOfSaved, LETTERS, NUMBER, OBJECT, SPELLED, TEXT, UNDEFINED } from '../../kinds.ts';
import type { Node, NodeOf } from '../ir/index.ts';
import { isFraction } from '../ir/index.ts';
import type { Flows } from './shapes.ts';
import { ANY_TRAITS, mayName, traitsOfLetter } from './traits.ts';
import { arrayIn, publicKeys, recordIn, rootOf, spellsUndefined, type Shape, type Site, type Type } from './types.ts';

/** Longer array literals are tables, and not tuples. */
const MOST_PLACES = 8;
/** Stands for an index that may be past the end. */
const ANY_INDEX = '[…]';

/** In JavaScript's order, which puts whole numbers first. */
const inKeyOrder = (keys: Iterable<string>) => Object.keys(Object.fromEntries([...keys].map((key) => [key, 0])));

export function keysOf({ sites }: Shape): string[] {
  const keys = new Set<string>();
  for (const site of sites) for (const key of site.keys) keys.add(key);
  return [...keys];
}

/** Those that a spread copies into what this site makes. */
export const spreadKeys = ({ omits }: Site, { sites }: Shape): string[] =>
  [...new Set(sites.flatMap(publicKeys))].filter((key) => !omits?.includes(key));

export const alwaysHas = ({ sites }: Shape, key: string): boolean =>
  sites.every(({ keys, isUnsure }) => keys.has(key) && !isUnsure);

/** The place in a tuple that a `get` or a `put` names. */
function placeIn([, key]: Node[]): number | undefined {
  const at = key?.kind === 'literal' ? key.value : undefined;
  return typeof at === 'number' && Number.isInteger(at) && at >= 0 && at < MOST_PLACES ? at : undefined;
}

/** The field that a `get` or a `put` names, if that is fixed. */
export const fieldIn = ({ name, args: [, key] }: NodeOf<'get' | 'put'>): string | undefined =>
  name ?? (key!.kind === 'literal' ? String(key!.value) : undefined);

export function isInRange(node: NodeOf<'get' | 'put'>, array: Shape): boolean {
  const at = placeIn(node.args);
  return !!node.inRange || (at !== undefined && !array.shrinks && array.sites.every(({ length }) => length > at));
}

function newRecord(flows: Flows, node: NodeOf<'new'>): void {
  const { site, args } = node;
  const shape = () => flows.make(node.type, site);
  const given = new Set<string>();
  shape();
  node.keys!.forEach((key, at) => {
    const { type } = args[at]!;
    if (key !== undefined) return void (given.add(key), flows.flow(flows.field(shape(), key), type));
    const spread = recordIn(type);
    site.isBlind = !spread;
    for (const name of spread ? spreadKeys(site, spread) : []) {
      const [from, isSure] = [
        flows.field(rootOf(spread!), name),
        alwaysHas(spread!, name) && !(type.kinds & ANY & ~OBJECT),
      ];
      if (!isSure && !given.has(name)) site.isUnsure = true;
      const fallsBack = !isSure && given.has(name);
      flows.flow(flows.field(shape(), name), from, fallsBack ? from.kinds & ~UNDEFINED : from.kinds);
      given.add(name);
    }
  });
  if (given.size > site.keys.size) {
    site.keys = new Set(inKeyOrder(given));
    flows.changed = true;
  }
  for (const key of site.keys) flows.add(flows.field(shape(), key), site.unset?.has(key) ? UNDEFINED : 0);
}

const savedWords = remembered(
  (items: unknown[]) => [...new Set(items)].filter((it) => kindOfSaved(it) === LETTERS) as string[],
);

export function inferNew(flows: Flows, node: NodeOf<'new'>): void {
  if (node.site.kind === 'record') return newRecord(flows, node);
  const shape = () => flows.make(node.type, node.site);
  const saved = node.saved ? kindOfSaved(node.saved) : 0;
  flows.add(shape().items, saved, saved & LETTERS && !node.isShared ? 0 : ANY_TRAITS);
  if (saved & LETTERS && shape().items.traits !== ANY_TRAITS) flows.addWords(shape().items, savedWords(node.saved!));
  flows.fraction(shape().items, node.saved && (node.isShared || node.saved.some(isFraction)));
  if (node.saved && node.saved.length <= MOST_PLACES)
    node.saved.forEach((it, at) => flows.place(shape(), at, kindOfSaved(it)));
  else flows.scatter(shape(), saved);
  node.args.forEach(({ type }, at) => {
    flows.flow(shape().items, type);
    if (at < MOST_PLACES) flows.place(shape(), at, type.kinds);
  });
}

function store(flows: Flows, shape: Shape, type: Type): void {
  flows.flow(shape.items, type);
  flows.scatter(rootOf(shape), type.kinds);
}

export function inferList(flows: Flows, { operation, args, type }: NodeOf<'list'>): void {
  const shape = arrayIn(args[0]!.type);
  const last = args.at(-1)!.type;
  if (operation === 'contents') flows.add(type, TEXT);
  else if (operation === 'length' || operation === 'itemNumber') flows.add(type, NUMBER);
  if (!shape) return;
  if (operation === 'item') flows.flow(type, shape.items);
  else if (operation === 'contains' || operation === 'itemNumber') flows.meet(shape.items, last);
  else if (operation === 'add' || operation === 'insert' || operation === 'replace') store(flows, shape, last);
  if (operation === 'delete' || operation === 'clear') flows.mark(shape, 'shrinks');
  if (operation === 'delete' || operation === 'insert') flows.scatter(shape, shape.items.kinds);
}

export function inferGet(flows: Flows, node: NodeOf<'get'>): void {
  const { type, name, args } = node;
  const from = args[0]!.type;
  const [record, array] = [recordIn(from), arrayIn(from)];
  if (record) {
    const key = fieldIn(node);
    if (key === undefined) {
      flows.mark(record, 'isKeyed');
      if (node.isOptional) flows.mark(record, 'missesKeys');
      const named = [...record.fields].filter(([field]) => mayName(args[1]!.type, field));
      const held = named.reduce((kinds, [, field]) => kinds | field.kinds, 0);
      const spelled = spellsUndefined(record.items) ? SPELLED : 0;
      flows.flow(type, record.items, (record.items.kinds & held) | spelled | (node.inRange ? 0 : UNDEFINED));
    } else if (record.fields.has(key)) flows.flow(type, record.fields.get(key)!);
  }
  if (name === 'length' && (!record || from.kinds & (ARRAY | TEXT))) flows.add(type, from.kinds ? NUMBER : 0);
  if (name !== undefined) return;
  if (from.kinds & TEXT) flows.add(type, node.inRange ? LETTERS : LETTERS | UNDEFINED, traitsOfLetter(from));
  if (!array) return;
  const at = placeIn(args);
  const held = at === undefined ? ANY : (array.places[at] ?? 0) | array.anywhere;
  const kinds = (array.items.kinds & held) | (isInRange(node, array) ? 0 : UNDEFINED);
  const spelled = kinds & array.items.kinds & UNDEFINED && spellsUndefined(array.items) ? SPELLED : 0;
  flows.flow(type, array.items, (kinds & ANY) | spelled);
}

export function inferPut(flows: Flows, node: NodeOf<'put'>): void {
  const [into, given] = [node.args[0]!.type, node.args.at(-1)!.type];
  const [record, array] = [recordIn(into), arrayIn(into)];
  flows.flow(node.type, given);
  if (record) {
    const key = fieldIn(node);
    if (key === undefined) flows.mark(record, 'isKeyed');
    for (const name of key === undefined ? keysOf(record).filter((it) => mayName(node.args[1]!.type, it)) : [key]) {
      rootOf(record).assigned.add(name);
      flows.flow(flows.field(rootOf(record), name), given);
    }
  }
  if (!array) return;
  if (node.name === 'length') flows.mark(array, 'shrinks');
  else if (node.name === undefined) store(flows, array, given);
  if (node.name !== undefined || isInRange(node, array) || rootOf(array).assigned.has(ANY_INDEX)) return;
  rootOf(array).assigned.add(ANY_INDEX);
  flows.changed = true;
}

/** Whether the array may have gaps, and they can be told from its items. */
export function showsGaps(type: Type): boolean {
  const array = arrayIn(type);
  if (!array?.assigned.has(ANY_INDEX) || array.items.kinds & (EMPTY | UNDEFINED)) return false;
  return array.sites.some(({ startsEmpty }) => startsEmpty);
}

/** What follows from a shape as a whole. With `isLate`, all that records are made with is known. */
export function settle(flows: Flows, shape: Shape, isLate: boolean): void {
  for (const [name, type] of shape.fields) {
    if (isLate && !(type.kinds & UNDEFINED) && !alwaysHas(shape, name)) flows.add(type, UNDEFINED);
    if (!shape.isKeyed) continue;
    flows.flow(shape.items, type);
    if (type.kinds & UNDEFINED && !(type.kinds & EMPTY) && spellsUndefined(shape.items)) flows.add(type, SPELLED);
  }
}

/** Whether Scratch could not tell these kinds apart while the game runs. */
export function isAmbiguous(kinds: number): boolean {
  const sorts = [NUMBER, TEXT, ARRAY, OBJECT & ~ARRAY].filter((sort) => kinds & sort);
  return sorts.length > 1;
}
