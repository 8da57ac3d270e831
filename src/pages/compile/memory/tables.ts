// Turns what is left of records and arrays into rows of tables.
import { NUMBER } from '../../kinds.ts';
import type { Scope } from '../../scope.ts';
import { partsOf, rootOf, shapesIn, typeOf, type Shape } from '../infer/types.ts';
import {
  and,
  exit,
  labelled,
  listBlock,
  literal,
  local,
  make,
  mapArguments,
  mapStatements,
  offset,
  op,
  read,
  report,
  set,
  typed,
  walk,
  when,
  type Node,
  type NodeOf,
  type Procedure,
} from '../ir/index.ts';
import { inTurn, summaryOf } from '../optimise/effects.ts';
import type { Graph } from '../optimise/graph.ts';
import type { Program } from '../program.ts';
import { referencesIn, shapesOf } from './groups.ts';
import { Heap, type Table } from './heap.ts';
import { sharedShapes } from './unbox.ts';

export type Heaps = Map<Shape, Heap>;

const shapeIn = (node: Node): Shape | undefined =>
  node.kind === 'new' ? rootOf(node.site.shape!) : 'shape' in node ? node.shape : undefined;

export const shapesHandledBy = (node: Node): Shape[] =>
  shapeIn(node) ? [shapeIn(node)!] : node.kind === 'read' ? referencesIn(node) : [];

/** The shapes that an object of this shape refers to. */
export const shapesBehind = (shape: Shape): Shape[] =>
  partsOf(shape)
    .flatMap(shapesIn)
    .filter(({ storage }) => !storage);

/** What only one sprite can reach is stored in that sprite, so each clone has its own. */
export function planHeaps(program: Program, running: ReadonlySet<Procedure>): Heaps {
  const [homes, users, made] = [new Map<Shape, Set<Scope>>(), new Map<Shape, Set<Scope>>(), new Set<Shape>()];
  const note = (table: typeof homes, shape: Shape, home: Scope) =>
    (table.get(shape) ?? table.set(shape, new Set()).get(shape)!).add(home);
  for (const one of program.procedures) {
    walk(one.body, (node) => {
      for (const shape of shapesHandledBy(node)) {
        note(homes, shape, one.home);
        if (!running.has(one)) continue;
        note(users, shape, one.home);
        if (node.kind === 'new' || (node.kind === 'list' && /^(add|insert)$/.test(node.operation))) made.add(shape);
      }
    });
  }
  for (const variable of program.variables) for (const shape of shapesOf(variable)) note(homes, shape, variable.home);
  const shared = sharedShapes(program);
  for (const [shape, { size }] of homes) if (size > 1) shared.add(shape);
  for (const shape of shared) for (const part of shapesBehind(shape)) shared.add(part);

  const [heaps, byHome] = [new Map() as Heaps, new Map<Scope, Heap>()];
  for (const [shape, [own]] of homes) {
    const home = shared.has(shape) ? program.stage : own!;
    if (!byHome.has(home))
      byHome.set(home, new Heap(program, home, shape.sites.find(({ at }) => at.source.text)?.at ?? shape.sites[0]!.at));
    const heap = byHome.get(home)!;
    heaps.set(shape, heap);
    for (const user of users.get(shape) ?? []) heap.users.add(user);
    const table = heap.tableOf(shape);
    table.isCollected ||= made.has(shape);
    if (!table.shape && shapesBehind(shape).length) heap.listed.push(shape);
  }
  return heaps;
}

class Rows {
  /** The statements that must come before the one in hand. */
  private before: Node[] = [];

  constructor(
    private readonly procedure: Procedure,
    private readonly heaps: Heaps,
  ) {}

  private tableOf(node: Node): Table {
    const shape = shapeIn(node)!;
    return this.heaps.get(shape)!.tableOf(shape);
  }

  private keep(value: Node, name: string): Node {
    if (value.kind === 'literal' || value.kind === 'read') return value;
    const variable = { ...local(this.procedure, name, 'temporary', value.type), isConstant: true };
    this.before.push(set(variable, value));
    return read(variable);
  }

  /** Where an item is in the list of all items. It is 0, which names none, for a place that the array lacks. */
  private placeOf(table: Table, { args: [given, place], inRange }: NodeOf<'list'>): Node {
    const of = (key: string, array: Node) => listBlock('item', table.list(key), array);
    if (inRange) return op('add', of('starts', given!), place!);
    const [array, index] = [this.keep(given!, 'items'), this.keep(offset(place!, -1), 'index')];
    const exists = and(op('gt', index, literal(-1)), op('lt', index, of('lengths', array)));
    return op('multiply', op('add', of('starts', array), offset(index, 1)), exists);
  }

  private expression(node: Node): Node {
    if (node.kind !== 'field' && node.kind !== 'list') return node;
    const [table, { args, type, at }] = [this.tableOf(node), node];
    const item = (key: string, place: Node) => ({ ...listBlock('item', table.list(key), place), type, at });
    if (node.kind === 'field') return item(node.name, args[0]!);
    if (node.operation === 'length') return item('lengths', args[0]!);
    if (node.operation === 'item') return item('items', this.placeOf(table, node));
    if (node.operation !== 'contains' && node.operation !== 'itemNumber') return this.refuse(node);
    const place = { ...local(this.procedure, 'place', 'temporary', typeOf(NUMBER)), isConstant: true };
    this.before.push(table.call(this.procedure.home, 'search', args, place));
    return node.operation === 'contains' ? op('gt', read(place), literal(0)) : read(place);
  }

  private refuse({ at = this.procedure.at }: Node): Node {
    const message =
      'Scratch can show only an array that is a list of its own, and this one is kept in other variables or objects too. Copy its items into a list that is only for showing.';
    report(at, 'not-a-list', message);
    return literal('');
  }

  private create(node: NodeOf<'new'>): Node[] {
    const [table, { home }, { keys, target, saved }] = [this.tableOf(node), this.procedure, node];
    const args = saved?.map((it) => literal(it)) ?? node.args;
    const row = () => typed(read(table.cursor), typeOf(NUMBER));
    const last = set(target!, row());
    if (table.shape)
      return [
        table.call(home, 'newRow'),
        ...keys!.map((key, at) => listBlock('replace', table.list(key!), row(), args[at]!)),
        last,
      ];
    const rank = args.length ? Math.max(1, Math.ceil(Math.log2(args.length))) : 2;
    const kind = table.heap.listed.indexOf(shapeIn(node)!) + 1;
    const start = () => listBlock('item', table.list('starts'), row());
    return [
      table.call(
        home,
        'newArray',
        [kind, rank, 2 ** rank].map((it) => literal(it)),
      ),
      ...args.map((it, at) => listBlock('replace', table.list('items'), offset(start(), at + 1), it)),
      ...(args.length ? [listBlock('replace', table.list('lengths'), row(), literal(args.length))] : []),
      last,
    ];
  }

  private change(node: Node): Node[] {
    if (node.kind === 'new') return this.create(node);
    if (node.kind === 'setField') return [listBlock('replace', this.tableOf(node).list(node.name), ...node.args)];
    if (node.kind !== 'list') return [node];
    const [table, { args, operation }] = [this.tableOf(node), node];
    if (operation === 'clear') return [listBlock('replace', table.list('lengths'), args[0]!, literal(0))];
    if (operation === 'replace')
      return [listBlock('replace', table.list('items'), this.placeOf(table, node), args[2]!)];
    const helper = ({ add: 'push', delete: 'remove', insert: 'insert' } as Record<string, string>)[operation];
    return helper ? [table.call(this.procedure.home, helper, args)] : (this.refuse(node), []);
  }

  statement(given: Node): Node[] {
    this.before = [];
    const node = mapArguments(given, (it) => this.expression(it));
    const changed = this.change(node);
    const waits = node.kind === 'block' && node.opcode === 'control_wait_until';
    if (!this.before.length || (node.kind !== 'loop' && !waits)) return [...this.before, ...changed];
    const label = { name: 'loop' };
    const turn = [...this.before, when(node.args[0]!, [exit(label)]), ...(node.bodies[0] ?? [])].map((it) => ({
      ...it,
      at: it.at ?? node.at,
    }));
    const loop = make({ kind: 'loop', isInstant: node.kind === 'loop' && node.isInstant, waits }, [], [turn]);
    return [labelled(label, [{ ...loop, at: node.at }])];
  }
}

export function storeInTables(graph: Graph, heaps: Heaps): void {
  inTurn(graph.procedures, (procedure) => {
    const { kinds } = summaryOf(procedure);
    if (!(['new', 'field', 'setField', 'list'] as const).some((it) => kinds.has(it))) return;
    const rows = new Rows(procedure, heaps);
    procedure.isPlain = false;
    procedure.body = mapStatements(procedure.body, (node) => rows.statement(node));
  });
}
