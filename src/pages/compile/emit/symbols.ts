// How each name at the top of the source is stored. It is plain JSON, so a worker or a browser can read a game by it.
import { posix } from 'node:path';
import type { Value } from '../../../project/model.ts';
import { ANY } from '../../kinds.ts';
import type { Scope } from '../../scope.ts';
import type { Names } from '../bind/names.ts';
import { fieldType, sortsOf, storedKeys } from '../flatten/layout.ts';
import { arrayIn, CLASS_FIELD, isListed, recordIn, type Shape, type Type } from '../infer/types.ts';
import {
  assignedBy,
  eachStatement,
  LIST_OPCODES,
  type List,
  type Storage as Unboxed,
  type Variable,
} from '../ir/index.ts';
import type { Heaps } from '../memory/tables.ts';
import { stored } from '../optimise/operators.ts';
import type { Program } from '../program.ts';
import type { Storage } from './storage.ts';

/** A Scratch variable or list, of the stage or else of the sprite or clone in hand. What has none keeps its saved value. */
export type Cell<Saved = Value> = { name: string; onStage: boolean; changes: boolean } | { saved: Saved };

/** What a value may be. `record` and `array` are keys of `Layouts`. */
export interface ValueType {
  kinds: number;
  record?: number;
  array?: number;
}

/** The lists of the table that arrays share. library/heap.js explains them. */
export type ArrayTable = Record<
  'items' | 'starts' | 'lengths' | 'rooms' | 'kinds' | 'spares' | 'homes' | 'nexts',
  Cell<Value[]>
> & { used: Cell; kind: number };

/** How all the objects that a value may be are stored. With `rows`, the value is a row of a table, from 1. */
export interface Layout {
  onStage: boolean;
  /** `places`: one array holds all the records, and each row is a record's place in it. */
  rows?: { stamps: Cell<Value[]>; now: Cell } | 'places';
  /** Of an array, or of a record that is stored as one. */
  list?: Cell<Value[]>;
  table?: ArrayTable;
  /** An array's items, and what its first few may be. */
  items?: ValueType & { places: number[] };
  /** A record's, in the order in which they are stored. */
  fields?: { key: string; type: ValueType; variable?: Cell; column?: Cell<Value[]> }[];
  /** The kinds of record. Where they must be told apart, the field at `sortField` holds a place here, from 1. */
  sorts?: { class?: string; keys: string[] }[];
  sortField?: number;
}

export type Layouts = Record<number, Layout>;

export interface StoredName {
  /** Absent for an array that is just a list. */
  cell?: Cell;
  type: ValueType;
  /** Of every object that it can lead to. */
  layouts: Layouts;
  isConst: boolean;
  /** It is declared in the plain core, as a Scratch variable or list of this name. */
  declared?: string;
}

export interface Symbols {
  /** The stage's include the modules'. Where a module's name is not the only one, it is `module.name`. */
  names: [name: string, stored: StoredName][];
  /** The kit's own, as `module.name`. Only its functions may read them. */
  inKit: Symbols['names'];
  /** The variables and lists that the compiler has made. */
  made: string[];
}

const CHANGES_LIST = new Set((['add', 'delete', 'clear', 'insert', 'replace'] as const).map((it) => LIST_OPCODES[it]));

class Describer {
  private readonly ids = new Map<Unboxed | Shape, number>();
  private readonly layouts: Layout[] = [];
  private readonly changed = new Set<unknown>();

  constructor(
    { procedures }: Program,
    private readonly storage: Storage,
    private readonly heaps: Heaps,
  ) {
    for (const { body } of procedures) {
      eachStatement(body, (node) => {
        this.changed.add(node.kind === 'block' && CHANGES_LIST.has(node.opcode) ? node.fields.LIST : assignedBy(node));
      });
    }
  }

  private cell<Saved>(it: Variable | List, saved: Saved): Cell<Saved> {
    const name = this.storage.nameOf(it);
    return name === undefined ? { saved } : { name, onStage: it.home.target.isStage, changes: this.changed.has(it) };
  }

  private variable = (it: Variable) => this.cell(it, it.value ?? '');
  private list = (it: List) => this.cell(it, it.items);

  /** A variable says for itself whether its object has a table. For what another object holds, the shape does. */
  private typeOf(type: Type, holder?: Variable): ValueType {
    const idOf = (shape?: Shape) => shape && this.idOf(shape, holder ? holder.storage : shape.storage);
    return { kinds: type.kinds, record: idOf(recordIn(type)), array: idOf(arrayIn(type)) };
  }

  private idOf(shape: Shape, unboxed?: Unboxed): number | undefined {
    if (!unboxed && !this.heaps.has(shape) && !shape.columns) return undefined;
    const key = unboxed ?? shape;
    if (!this.ids.has(key)) {
      const id = this.ids.size;
      this.ids.set(key, id);
      this.layouts[id] = { ...this.placeOf(shape, unboxed), ...this.contentsOf(shape, unboxed) };
    }
    return this.ids.get(key);
  }

  private placeOf(shape: Shape, unboxed?: Unboxed): Layout {
    if (unboxed instanceof Map) return { onStage: [...unboxed.values()].every(({ home }) => home.target.isStage) };
    if (unboxed) return { onStage: unboxed.home.target.isStage, list: this.list(unboxed) };
    if (shape.columns) return { onStage: [...shape.columns.values()][0]!.home.target.isStage, rows: 'places' };
    const heap = this.heaps.get(shape)!;
    const table = heap.tableOf(shape);
    const rows = { stamps: this.list(table.stamps), now: this.variable(heap.now) };
    const place = { onStage: heap.home.target.isStage, rows };
    if (!isListed(shape)) return place;
    const keys = ['items', 'starts', 'lengths', 'rooms', 'kinds', 'spares', 'homes', 'nexts'];
    const lists = Object.fromEntries(keys.map((key) => [key, this.list(table.list(key))]));
    const used = this.variable((table.names.own.get('used') as { variable: Variable }).variable);
    return { ...place, table: { ...lists, used, kind: heap.listed.indexOf(shape) + 1 } as ArrayTable };
  }

  private contentsOf(shape: Shape, unboxed?: Unboxed): Partial<Layout> {
    if (shape.kind === 'array') {
      const places = Array.from(shape.places, (kinds = 0) => shape.items.kinds & (kinds | shape.anywhere | ~ANY));
      return { items: { ...this.typeOf(shape.items), places } };
    }
    const keys = storedKeys(shape);
    const fields = keys.map((key) => {
      const own = unboxed instanceof Map ? unboxed.get(key) : undefined;
      const column =
        !unboxed && !shape.isKeyed
          ? (shape.columns ?? this.heaps.get(shape)!.tableOf(shape).lists).get(key)
          : undefined;
      const type = this.typeOf(fieldType(shape, key), own);
      return { key, type, variable: own && this.variable(own), column: column && this.list(column) };
    });
    const sorts = sortsOf(shape).map((site) => ({ class: site.class?.name, keys: [...site.keys] }));
    return { fields, sorts, sortField: keys.includes(CLASS_FIELD) ? keys.indexOf(CLASS_FIELD) : undefined };
  }

  private reachedFrom({ record, array }: ValueType, found: Layouts = {}): Layouts {
    for (const id of [record, array]) {
      if (id === undefined || found[id]) continue;
      const { items, fields = [] } = (found[id] = this.layouts[id]!);
      for (const type of items ? [items] : fields.map((it) => it.type)) this.reachedFrom(type, found);
    }
    return found;
  }

  describe(variable: Variable, isConst: boolean): StoredName {
    const type = this.typeOf(variable.type, variable);
    const cell = variable.storage && variable.data?.kind === 'list' ? undefined : this.variable(variable);
    return { cell, type, layouts: this.reachedFrom(type), isConst, declared: variable.data?.name };
  }

  /** Its own variables and constants, and the static fields of its classes. */
  namesIn({ own }: Names, isOwn: (name: string) => boolean): Symbols['names'] {
    const statics = [...own].flatMap(([name, binding]) =>
      binding.kind === 'class' && isOwn(name)
        ? [...binding.statics].map(([key, it]) => [`${name}.${key}`, it] as const)
        : [],
    );
    return [...[...own].filter(([name]) => isOwn(name)), ...statics].flatMap(([name, binding]): Symbols['names'] => {
      if (binding.kind === 'variable') return [[name, this.describe(binding.variable, !!binding.isConst)]];
      if (binding.kind !== 'constant' || binding.node.kind !== 'literal') return [];
      const { value, type } = binding.node;
      const saved = typeof value === 'number' ? String(value) : stored(value);
      return [[name, { cell: { saved }, type: { kinds: type.kinds }, layouts: {}, isConst: true }]];
    });
  }
}

/** Call it once all blocks are emitted, so that it is known what has a variable or a list. */
export function symbolsOf(program: Program, storage: Storage, heaps: Heaps): (home: Scope) => Symbols {
  const describer = new Describer(program, storage, heaps);
  const namesIn = (names: Names) => describer.namesIn(names, (name) => !names.imported.has(name));
  return (home) => {
    const own = namesIn(program.names.get(home)!);
    const modules =
      home === program.stage ? [...program.moduleNames].map(([path, it]) => [path, namesIn(it)] as const) : [];
    const all = [...own, ...modules.flatMap(([, names]) => names)].map(([name]) => name);
    const inModules = modules.flatMap(([path, names]) =>
      names.map(([name, it]): Symbols['names'][number] => {
        const isAlone = all.indexOf(name) === all.lastIndexOf(name);
        return [isAlone ? name : `${posix.parse(path).name}.${name}`, it];
      }),
    );
    const inKit = [...(home === program.stage ? program.kitNames : [])].flatMap(([path, names]) =>
      namesIn(names).map(([name, it]): Symbols['names'][number] => [`${posix.parse(path).name}.${name}`, it]),
    );
    return { names: [...own, ...inModules], inKit, made: storage.madeIn(home) };
  };
}
