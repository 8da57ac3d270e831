// Reads the values of the source out of the variables and lists in which the compiler keeps them.
import type { Cell, Layout, Layouts, StoredName, ValueType } from '../../pages/compile/emit/symbols.ts';
import { comparable } from '../../pages/compile/optimise/operators.ts';
import { ANY, BOOLEAN, EMPTY, NULL, NUMBER, OBJECT, TEXT, UNDEFINED } from '../../pages/kind-bits.ts';
import type { Value } from '../../project/model.ts';

/** The variables and lists that one sprite or clone sees. */
export type Memory = (name: string, onStage: boolean, isList: boolean) => { value: Value | Value[] } | undefined;

/** The source's `undefined`. In conditions, `undefined` itself is a value that could not be read at all. */
export const ABSENT = Object.freeze({ toString: () => 'undefined', valueOf: () => NaN });

export const isNullish = (value: unknown): boolean => value === null || value === ABSENT;

export const valueIn = (memory: Memory, cell: Cell): Value =>
  'saved' in cell ? cell.saved : ((memory(cell.name, cell.onStage, false)?.value as Value | undefined) ?? '');

export const itemsIn = (memory: Memory, cell: Cell<Value[]>): Value[] =>
  'saved' in cell ? cell.saved : ((memory(cell.name, cell.onStage, true)?.value as Value[] | undefined) ?? []);

/** A page that could not tell either is refused wherever it would need to. */
const UNTOLD = '(a number or an object)';

export function decode(memory: Memory, layouts: Layouts, { kinds, record, array }: ValueType, raw: Value): unknown {
  const id = record ?? array;
  if (id !== undefined && !(kinds & ANY & ~OBJECT) && !layouts[id]!.rows)
    return new StoredObject(memory, layouts, id, 1);
  const text = String(raw);
  if (kinds & UNDEFINED && (text === 'undefined' || (text === '' && !(kinds & EMPTY)))) return ABSENT;
  if (kinds & NULL && text === 'null') return null;
  if (kinds & BOOLEAN && (text === 'true' || text === 'false')) return text === 'true';
  const number = comparable(text);
  if (id !== undefined && Number.isInteger(number) && number > 0) {
    const isTold = !(kinds & NUMBER) && (kinds & OBJECT) !== OBJECT;
    return isTold ? new StoredObject(memory, layouts, id, layouts[id]!.rows ? number : 1) : UNTOLD;
  }
  const isNumber = kinds & TEXT ? kinds & NUMBER && String(number) === text : !Number.isNaN(number);
  return isNumber ? number : text;
}

export const readName = (memory: Memory, { cell, type, layouts }: StoredName): unknown =>
  decode(memory, layouts, type, cell ? valueIn(memory, cell) : 1);

/** A record, an array, a Map or a Set, as it is at the moment of asking. */
export class StoredObject {
  readonly layout: Layout;

  constructor(
    readonly memory: Memory,
    readonly layouts: Layouts,
    readonly id: number,
    readonly row: number,
  ) {
    this.layout = layouts[id]!;
  }

  is({ id, row, memory }: StoredObject): boolean {
    return id === this.id && row === this.row && (this.layout.onStage || memory === this.memory);
  }

  private inRow(cell: Cell<Value[]>): Value {
    return itemsIn(this.memory, cell)[this.row - 1] ?? '';
  }

  /** Where the item or field at this place is kept: in a variable, or at an index of a list. */
  slot(at: number): [Cell] | [Cell<Value[]>, number] {
    const { list, table, fields } = this.layout;
    if (list ?? table) return list ? [list, at] : [table!.items, Number(this.inRow(table!.starts)) + at];
    const { variable, column } = fields![at]!;
    return variable ? [variable] : [column!, this.row - 1];
  }

  typeAt(at: number): ValueType {
    const { items, fields } = this.layout;
    return items ? { ...items, kinds: items.places[at] || items.kinds } : fields![at]!.type;
  }

  /** By its place among an array's items or a record's fields. */
  at(at: number): unknown {
    const [{ memory }, slot] = [this, this.slot(at)];
    const raw = slot.length === 1 ? valueIn(memory, slot[0]) : (itemsIn(memory, slot[0])[slot[1]] ?? '');
    return decode(memory, this.layouts, this.typeAt(at), raw);
  }

  get length(): number {
    const { list, table } = this.layout;
    return list ? itemsIn(this.memory, list).length : Number(this.inRow(table!.lengths));
  }

  items(most = Infinity): unknown[] {
    return Array.from({ length: Math.min(most, this.length) }, (_, at) => this.at(at));
  }

  placeOf(key: string): number {
    return this.layout.fields!.findIndex((it) => it.key === key);
  }

  field(key: string): unknown {
    const at = this.placeOf(key);
    return at < 0 ? ABSENT : this.at(at);
  }

  /** Where the game need not tell its records apart, the fields that have a value do. */
  sort(): NonNullable<Layout['sorts']>[number] {
    const { sorts, sortField, fields } = this.layout;
    if (sorts!.length === 1) return sorts![0]!;
    if (sortField !== undefined) return sorts![Number(this.at(sortField)) - 1] ?? sorts![0]!;
    const keys = fields!.map(({ key }) => key).filter((_, at) => this.at(at) !== ABSENT);
    const fitting = sorts!.filter((sort) => keys.every((key) => sort.keys.includes(key)));
    return fitting.sort((a, b) => a.keys.length - b.keys.length)[0] ?? { keys };
  }

  /** The arrays in which library/collections.js keeps a Map or a Set. */
  collection(): { keys: StoredObject; values?: StoredObject } | undefined {
    if (!this.layout.fields || !collectionIn([this.sort()])) return undefined;
    const [keys, values] = ['#keys', '#values'].map((key) => this.field(key) as StoredObject);
    return this.sort().class === 'Map' ? { keys: keys!, values } : { keys: this.field('#items') as StoredObject };
  }

  toString(): string {
    if (!this.layout.items) return '[object Object]';
    return this.items()
      .map((item) => (isNullish(item) || (item instanceof StoredObject && item.is(this)) ? '' : String(item)))
      .join();
  }
}

/** `Map` or `Set`, if these are the library's. */
export const collectionIn = (sorts: Layout['sorts']): string | undefined =>
  sorts?.find(({ keys }) => keys.includes('#serials'))?.class;

/** The variables and lists that hold a name's value, or any part of it. */
export function cellsOf({ cell, layouts }: StoredName): Extract<Cell, { name: string }>[] {
  const ofObjects = Object.values(layouts).flatMap(({ list, table, fields = [] }) => [
    list,
    ...(table ? [table.items, table.starts, table.lengths] : []),
    ...fields.map(({ variable, column }) => variable ?? column),
  ]);
  return [cell, ...ofObjects].filter((it) => it !== undefined && 'name' in it);
}
