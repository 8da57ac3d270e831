// The tables that hold objects in one sprite or on the stage, and the helpers of library/heap.js that work on them.
import type { FunctionDeclaration } from 'acorn';
import { lazy } from '../../../base/lazy.ts';
import { NUMBER } from '../../kinds.ts';
import type { Scope } from '../../scope.ts';
import { librarySource } from '../bind/library.ts';
import { functionAt, Names, type Binding, type Func } from '../bind/names.ts';
import { fieldType, storedKeys } from '../flatten/layout.ts';
import { isListed, typeOf, type Shape } from '../infer/types.ts';
import type { List, Node, Origin, Procedure, Variable } from '../ir/index.ts';
import { callTo, halt, lasting, listBlock, literal, procedure, sequence, set } from '../ir/index.ts';
import type { Context } from '../lower/context.ts';
import { instanceOf } from '../lower/functions.ts';
import type { Program } from '../program.ts';
import { HALTS } from '../signals.ts';

const RANKS = 18;

const variable = (it: Variable): Binding => ({ kind: 'variable', variable: it });
const callback = (call: (args: Node[]) => Node): Binding => ({
  kind: 'callback',
  call: (args) => call(args as Node[]),
});

const recordName = ({ sites }: Shape): string =>
  [...new Set(sites.flatMap(({ name }) => name ?? []))].slice(0, 2).join('/') || 'record';

/** Lists with a row for each object, and the names under which the helpers know them. */
export class Table {
  readonly names: Names;
  readonly lists = new Map<string, List>();
  readonly stamps: List;
  /** The rows that are marked, and whose own references are not yet. */
  readonly pending: List;
  /** The row that was taken last. */
  readonly cursor: Variable;
  /** Rows are taken while the game runs, so they must be collected. */
  isCollected = false;

  constructor(
    readonly heap: Heap,
    readonly name: string,
    readonly shape?: Shape,
  ) {
    this.names = new Names(heap.names);
    const list = (key: string, label: string, items: number[] = []) => {
      const made: List = { name: `${name} (${label})`, home: heap.home, items };
      this.names.own.set(key, { kind: 'list', list: made });
      if (!shape) this.lists.set(key, made);
      return made;
    };
    this.stamps = list('stamps', 'in use');
    this.pending = list('pending', 'to visit');
    this.cursor = lasting(heap.home, `new ${name}`);
    for (const key of ['cursor', 'made']) this.names.own.set(key, variable(this.cursor));
    let columns: List[];
    if (shape) {
      for (const key of storedKeys(shape))
        this.lists.set(key, {
          name: `${name}.${key}`,
          home: heap.home,
          items: [],
          type: fieldType(shape, key),
          columnOf: shape,
        });
      columns = [...this.lists.values()];
    } else {
      columns = Object.entries({
        starts: 'start',
        lengths: 'length',
        rooms: 'room',
        kinds: 'kind',
        spares: 'spare',
      }).map((it) => list(...it));
      for (const [key, label] of Object.entries({ items: 'items', homes: 'own start', nexts: 'next' }))
        list(key, label);
      for (const key of ['firsts', 'cursors']) list(key, key, Array<number>(RANKS).fill(0));
      this.names.own.set('used', variable(lasting(heap.home, `${name} (items used)`)));
    }
    const addRow = () => sequence([this.stamps, ...columns].map((it) => listBlock('add', it, literal(0))));
    this.names.own.set('addRow', callback(addRow));
    const labels = {
      newRow: 'make',
      newArray: 'make',
      keepRow: 'keep',
      keepArray: 'keep',
      grow: 'grow',
      push: 'add to',
      remove: 'delete from',
      insert: 'insert into',
      search: 'search',
      rewindChains: 'reuse',
    };
    for (const [key, label] of Object.entries(labels)) heap.bind(this.names, key, `${label} ${name}`);
  }

  list(key: string): List {
    return this.lists.get(key)!;
  }

  call(from: Scope, helper: string, args: Node[] = [], target?: Variable): Node {
    return callTo(this.heap.helper(from, helper, this.names), args, target);
  }
}

export class Heap {
  readonly names = new Names();
  readonly tables = new Map<Shape | undefined, Table>();
  /** The shapes that share the table of arrays. An array's kind is its shape's place here, from 1. */
  readonly listed: Shape[] = [];
  /** The targets whose scripts handle its objects, or whose variables hold them. */
  readonly users = new Set<Scope>();
  /** The functions that mark all that one target holds. They are written last. */
  readonly markers = new Map<Scope, Procedure>();
  readonly round: Variable;
  readonly work: Variable;
  readonly now: Variable;
  /** What starts a round of collecting. */
  collect!: (from: Scope) => Node;
  private current!: Scope;

  constructor(
    private readonly program: Program,
    readonly home: Scope,
    readonly at: Origin,
  ) {
    const counter = (key: string, value = 0) => {
      const made = lasting(home, `memory (${key})`, value);
      this.names.own.set(key, variable(made));
      return made;
    };
    [this.now, this.round, this.work] = [counter('now', 1), counter('round'), counter('work')];
    counter('floor', 1);
    counter('budget', 200);
    counter('spent');
    counter('marking');
    const labels = {
      finish: 'free memory',
      collectAtOnce: 'tidy memory',
      complete: 'mark and free memory',
      startRound: 'tidy memory',
      markOwn: 'mark own memory',
    };
    for (const [key, label] of Object.entries(labels)) this.bind(this.names, key, label);
    const rewind = () =>
      this.collected().map((it) => (it.shape ? set(it.cursor, literal(1)) : it.call(this.current, 'rewindChains')));
    this.names.own.set(
      'rewind',
      callback(() => sequence(rewind())),
    );
    this.names.own.set(
      'collect',
      callback(() => this.collect(this.current)),
    );
    this.names.own.set(
      'outOfMemory',
      callback(() => sequence(halt(literal(HALTS.outOfMemory)))),
    );
    this.names.own.set(
      'markAll',
      callback((args) => callTo(this.marker(this.current), args)),
    );
  }

  collected(): Table[] {
    return [...this.tables.values()].filter(({ isCollected }) => isCollected);
  }

  tableOf(shape: Shape): Table {
    const key = isListed(shape) ? undefined : shape;
    if (!this.tables.has(key)) this.tables.set(key, new Table(this, key ? recordName(key) : 'array', key));
    return this.tables.get(key)!;
  }

  marker(home: Scope): Procedure {
    if (!this.markers.has(home)) {
      const made = { ...procedure('function', 'mark memory', home, this.at), warp: true };
      made.parameters.push({
        name: 'mark',
        type: typeOf(NUMBER),
        home,
        role: 'parameter',
        owner: made,
        isConstant: true,
      });
      this.markers.set(home, made);
      this.program.procedures.push(made);
    }
    return this.markers.get(home)!;
  }

  bind(names: Names, key: string, label: string): void {
    names.own.set(
      key,
      functionAt({ names, source: librarySource('heap'), isLibrary: true }, label, helpers().get(key)!),
    );
  }

  /** The helper as a custom block of this target. It is lowered at once, with those that it calls. */
  helper(home: Scope, key: string, names = this.names): Procedure {
    const { program, at } = this;
    const isOutermost = !this.current;
    this.current = home;
    const caller = { program, procedure: { home }, origin: at } as Context;
    const made = instanceOf(caller, helpers().get(key), names.own.get(key) as Func);
    if (isOutermost) {
      program.lowerPending();
      this.current = undefined!;
    }
    return made;
  }
}

const helpers = lazy(
  () => new Map((librarySource('heap').body as FunctionDeclaration[]).map((it) => [it.id.name, it])),
);
