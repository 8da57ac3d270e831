// Puts values where the compiler keeps them, as the game's own blocks would have. library/heap.js explains the tables.
import type { Cell, Layout, Layouts, StoredName, ValueType } from '../../pages/compile/emit/symbols.ts';
import { spellsUndefined } from '../../pages/compile/infer/types.ts';
import { ARRAY, BOOLEAN, EMPTY, LETTERS, NULL, NUMBER, RECORD, UNDEFINED } from '../../pages/kind-bits.ts';
import type { Value } from '../../project/model.ts';
import { ABSENT, collectionIn, itemsIn, readName, StoredObject, valueIn, type Memory } from './read.ts';

/** Why a value cannot be put in place. It reads on from "cannot set x: ". */
export class Unsettable extends Error {}

function refuse(cause: string): never {
  throw new Unsettable(cause);
}

const BUILT_IN = 'the game never changes it, so its value is built into the blocks. Change the page.';
const WORDS = {
  'a number': NUMBER,
  'text that is not empty': LETTERS,
  'empty text': EMPTY,
  'true or false': BOOLEAN,
  null: NULL,
  'a record': RECORD,
  'an array': ARRAY,
};

function kindOf(given: unknown): number {
  if (given === null || given === ABSENT) return given === null ? NULL : UNDEFINED;
  if (typeof given === 'object') return Array.isArray(given) ? ARRAY : RECORD;
  return typeof given === 'string' ? (given ? LETTERS : EMPTY) : typeof given === 'number' ? NUMBER : BOOLEAN;
}

type Fields = Record<string, unknown>;

/** A Map may be given as an object or as pairs, and a Set as an array. */
function fieldsOfCollection(name: string, given: unknown): Fields {
  const { $map, $set } = given as Fields;
  const all = $map ?? $set ?? given;
  const counted = ({ length }: unknown[]) => ({
    '#serials': Array.from({ length }, (_, at) => at + 1),
    '#count': length,
  });
  if (name === 'Set') {
    const items = Array.isArray(all) ? [...new Set(all)] : refuse('give a Set as an array.');
    return { '#items': items, ...counted(items) };
  }
  const pairs: unknown[] = Array.isArray(all) ? all : Object.entries(all as Fields);
  if (!pairs.every((it) => Array.isArray(it) && it.length === 2))
    refuse('give a Map as an object, or as [key, value] pairs.');
  const map = new Map(pairs as [unknown, unknown][]);
  return { '#keys': [...map.keys()], '#values': [...map.values()], ...counted([...map]) };
}

export class Writer {
  constructor(
    private readonly memory: Memory,
    private readonly layouts: Layouts,
  ) {}

  setName(stored: StoredName, given: unknown): void {
    const { cell, type, isConst } = stored;
    const now = readName(this.memory, stored);
    if (isConst || !cell) return this.fill(now as StoredObject, this.fitted(type, given));
    const raw = this.encode(type, given);
    // What always holds its one object needs no variable to say so.
    if (!(now instanceof StoredObject && !now.layout.rows && raw === 1)) this.put([cell], raw);
  }

  /** An item of an array, or the one after its last, or a record's field by its place. */
  setPart(object: StoredObject, at: number, given: unknown): void {
    const raw = this.encode(object.typeAt(at), given, at + 1);
    if (object.layout.items && at === object.length) this.resize(object, at + 1);
    const now = object.at(at);
    if (!(now instanceof StoredObject && !now.layout.rows && raw === 1 && object.slot(at).length === 1))
      this.put(object.slot(at), raw);
  }

  /** `at` is the key's place in the Map, or below 0 for a new one. */
  setEntry(map: StoredObject, at: number, key: unknown, given: unknown): void {
    const { keys, values } = map.collection()!;
    if (at >= 0) return this.setPart(values!, at, given);
    const [serials, count] = [map.field('#serials') as StoredObject, Number(map.field('#count')) + 1];
    this.setPart(keys, keys.length, key);
    this.setPart(values!, values!.length, given);
    this.setPart(serials, serials.length, count);
    this.setPart(map, map.placeOf('#count'), count);
  }

  private data({ ...cell }: Cell<unknown>, isList: boolean) {
    const data = 'name' in cell ? this.memory(cell.name, cell.onStage, isList) : undefined;
    return Object.assign(data ?? refuse(BUILT_IN), isList && { _monitorUpToDate: false });
  }

  private list = (cell: Cell<Value[]>) => this.data(cell, true).value as Value[];

  private put(slot: ReturnType<StoredObject['slot']>, raw: Value): void {
    const now = slot.length === 1 ? valueIn(this.memory, slot[0]) : itemsIn(this.memory, slot[0])[slot[1]];
    if ('saved' in slot[0] && String(now) === String(raw)) return;
    if (slot.length === 1) this.data(slot[0], false).value = raw;
    else this.list(slot[0])[slot[1]] = raw;
  }

  /** The blocks were made for the kinds of value that the pages put there, and would misread any other. */
  private fitted({ kinds, record }: ValueType, given: unknown): unknown {
    const collection = record !== undefined && collectionIn(this.layouts[record]!.sorts);
    if (collection && kindOf(given) & (RECORD | ARRAY)) return fieldsOfCollection(collection, given);
    // Nothing that the game puts there means that its blocks assume nothing.
    if (kinds & kindOf(given) || (!kinds && typeof given !== 'object')) return given;
    if (typeof given === 'number' && kinds & LETTERS) return String(given);
    if (typeof given === 'string' && kinds & NUMBER && String(Number(given)) === given) return Number(given);
    const wanted = Object.entries(WORDS).flatMap(([word, kind]) => (kinds & kind ? word : []));
    return refuse(
      `the game only ever keeps ${wanted.join(' or ') || 'nothing'} there, and not ${JSON.stringify(given)}.`,
    );
  }

  /** `place` is where it goes in an array, from 1. */
  private encode(type: ValueType, given: unknown, place = 1): Value {
    const value = this.fitted(type, given);
    if (value === ABSENT) return spellsUndefined({ kinds: type.kinds }) ? 'undefined' : '';
    if (value === null || typeof value !== 'object') return value === null ? 'null' : (value as Value);
    const id = (Array.isArray(value) ? type.array : type.record) ?? refuse(BUILT_IN);
    const object = new StoredObject(this.memory, this.layouts, id, this.newRow(this.layouts[id]!, place));
    this.fill(object, value);
    return object.row;
  }

  /** The game may have no need of a table's bookkeeping, but it must have what holds the values. */
  private newRow({ rows, table, fields = [] }: Layout, place: number): number {
    if (!rows || rows === 'places') return rows ? place : 1;
    const columns = table ? [table.starts, table.lengths] : fields.map(({ column }) => column!);
    const books = table ? [table.rooms, table.spares, table.homes, table.nexts] : [];
    const add = (cell: Cell<Value[]>, value: Value) => 'name' in cell && this.list(cell).push(value);
    add(rows.stamps, valueIn(this.memory, rows.now));
    if (table) add(table.kinds, table.kind);
    for (const cell of books) add(cell, 0);
    const lengths = columns.map((cell) => this.list(cell).push(0));
    return lengths[0] ?? (itemsIn(this.memory, rows.stamps).length || 1);
  }

  /** An array in the table moves to a new stretch of items, whose size is a power of 2. */
  private resize(object: StoredObject, length: number): void {
    const { list, table } = object.layout;
    const held = this.layouts[object.layout.items?.record ?? -1];
    for (const { column } of held?.rows === 'places' ? held.fields! : []) this.list(column!).length = length;
    if (list) return void (this.list(list).length = length);
    const [items, row] = [this.list(table!.items), object.row - 1];
    const [from, start] = [object.slot(0)[1]!, items.length];
    const room = 2 ** Math.ceil(Math.log2(Math.max(2, length)));
    for (let at = 0; at < room; at++) items.push(at < object.length ? items[from + at]! : '');
    this.put([table!.starts, row], start);
    this.put([table!.lengths, row], length);
    if ('name' in table!.rooms) this.put([table!.rooms, row], room);
    if ('name' in table!.used) this.put([table!.used], items.length);
  }

  private fill(object: StoredObject, given: unknown): void {
    const { fields, sorts, sortField, list, table } = object.layout;
    const values = fields ? this.inOrder(object.layout, given as Fields) : (given as unknown[]);
    if (list ?? table) this.resize(object, values.length);
    if (sortField !== undefined) values[sortField] = sorts!.indexOf(this.sortFor(object.layout, given as Fields)) + 1;
    values.forEach((value, at) => this.setPart(object, at, value));
  }

  private inOrder(layout: Layout, given: Fields): unknown[] {
    this.sortFor(layout, given);
    return layout.fields!.map(({ key }) => (Object.hasOwn(given, key) ? given[key] : ABSENT));
  }

  private sortFor({ sorts, fields }: Layout, given: Fields) {
    const mayLack = (key: string) => fields!.find((it) => it.key === key)!.type.kinds & UNDEFINED;
    const fitting = sorts!.filter(
      ({ keys }) =>
        Object.keys(given).every((key) => keys.includes(key)) &&
        keys.every((key) => Object.hasOwn(given, key) || mayLack(key)),
    );
    const forms = [...new Set(sorts!.map(({ keys }) => `{ ${keys.join(', ')} }`))];
    return (
      fitting.sort((a, b) => a.keys.length - b.keys.length)[0] ??
      refuse(`a record there has the fields ${forms.join(' or ')}. Give those.`)
    );
  }
}
