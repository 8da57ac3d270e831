// When and how a heap finds the rows that are still in use. library/heap.js explains the rounds.
import { makeBlock } from '../../../project/scripts/index.ts';
import { messageField } from '../../inputs.ts';
import type { Scope } from '../../scope.ts';
import { stopsOthers } from '../../syntax.ts';
import { shapesIn, type Shape } from '../infer/types.ts';
import type { List, Node, Procedure, Variable } from '../ir/index.ts';
import {
  and,
  block,
  callTo,
  chosenIn,
  equals,
  fixed,
  hasStatement,
  holds,
  increment,
  lasting,
  listBlock,
  literal,
  local,
  make,
  mapStatements,
  not,
  op,
  or,
  procedure,
  read,
  sequence,
  set,
  until,
  when,
} from '../ir/index.ts';
import { summaryOf } from '../optimise/effects.ts';
import type { Graph } from '../optimise/graph.ts';
import type { Program } from '../program.ts';
import { MEMORY } from '../signals.ts';
import { referencesIn, shapesOf } from './groups.ts';
import type { Heap, Table } from './heap.ts';
import { shapesBehind, shapesHandledBy, type Heaps } from './tables.ts';

function send(message: string, { stage }: Scope): Node {
  const shadow = makeBlock('event_broadcast_menu', {}, { BROADCAST_OPTION: messageField(message, stage) });
  return block('event_broadcast', [fixed({ blocks: [], shadow })]);
}

const receive = (message: string, { stage }: Scope) =>
  block('event_whenbroadcastreceived', [], { BROADCAST_OPTION: messageField(message, stage) });

export class Collector {
  /** The functions that collect at once. */
  readonly starters = new Set<Procedure>();
  /** The functions that marking will call, once it is written. */
  readonly keepers: Procedure[] = [];
  /** More than one script handles the heap. */
  private readonly hasRivals: boolean;
  /** More than one sprite or clone does. */
  private readonly isShared: boolean;

  constructor(
    private readonly program: Program,
    private readonly heap: Heap,
    private readonly heaps: Heaps,
    graph: Graph,
    isCloned: (home: Scope) => boolean,
  ) {
    const handling = this.near(graph.procedures).filter(({ body }) =>
      holds(body, (it) => shapesHandledBy(it).some((shape) => heaps.get(shape) === heap)),
    );
    for (const variable of program.variables)
      if (!variable.home.target.isStage && this.leadsHere(shapesIn(variable.type))) heap.users.add(variable.home);
    const { home, users } = heap;
    this.isShared = home.target.isStage && (users.size > 1 || [...users].some(isCloned));
    this.hasRivals = this.isShared || new Set(handling.flatMap((it) => [...graph.scriptsOf(it)])).size > 1;
    heap.names.own.set('hasRivals', { kind: 'constant', node: literal(this.hasRivals) });
    const collects = heap.collected().length > 0;
    heap.collect = (from) => {
      if (!collects || !users.has(from)) return sequence([]);
      if (this.isShared) return send(MEMORY.tidy, from);
      const starter = heap.helper(from, 'collectAtOnce');
      this.starters.add(starter);
      return callTo(starter);
    };
    for (const table of heap.tables.values()) {
      const follows = table.shape && this.tracedIn(shapesBehind(table.shape)).length;
      const follow = ([row]: unknown[]) => (follows ? listBlock('add', table.pending, row as Node) : sequence([]));
      table.names.own.set('follow', { kind: 'callback', call: follow });
    }
  }

  /** Those that may handle the heap. No other sprite can reach a sprite's own. */
  private near(procedures: readonly Procedure[]): readonly Procedure[] {
    const { home } = this.heap;
    return home.target.isStage ? procedures : procedures.filter((it) => it.home === home);
  }

  private leadsHere(start: Shape[]): boolean {
    const shapes = new Set(start);
    for (const shape of shapes)
      for (const part of shape.storage
        ? [...shape.fields.values(), shape.items].flatMap(shapesIn)
        : shapesBehind(shape))
        shapes.add(part);
    return [...shapes].some((it) => this.heaps.get(it) === this.heap);
  }

  /** The tables of this heap in which objects of these shapes must be marked. */
  private tracedIn(shapes: Shape[]): Table[] {
    const own = shapes.filter((it) => this.heaps.get(it) === this.heap);
    return [...new Set(own.map((it) => this.heap.tableOf(it)))].filter(({ isCollected }) => isCollected);
  }

  private script(home: Scope, hat: Node, body: Node[]): void {
    this.program.procedures.push({ ...procedure('script', 'memory', home, this.heap.at), body: [hat, ...body] });
  }

  /** The scripts that take part in a round, and the helpers that marking will call. */
  addScripts(): void {
    const { heap, program } = this;
    const { stage } = program;
    if (!heap.collected().length) return;
    const giveUp = () => set(heap.round, literal(0));
    const homes = this.isShared ? new Set([...heap.users, stage]) : heap.users;
    for (const home of homes)
      for (const table of heap.collected())
        this.keepers.push(heap.helper(home, table.shape ? 'keepRow' : 'keepArray', table.names));
    if (!this.isShared) {
      for (const home of this.hasRivals ? homes : []) this.script(home, receive(MEMORY.check, home), [giveUp()]);
      return;
    }
    // The stage is the last to get a message. Clones that were born too late for it mark theirs before the sweep.
    const marked = lasting(stage, 'memory (marked)', -1);
    const markOwn = (home: Scope) => callTo(heap.helper(home, 'markOwn'));
    for (const home of homes) {
      const own = program.procedures.filter((it) => it.home === home);
      for (const one of own) {
        const stops = (it: Node) => it.kind === 'block' && stopsOthers(chosenIn(it, 'STOP_OPTION'));
        if (hasStatement(one.body, stops))
          one.body = mapStatements(one.body, (it) => (stops(it) ? [giveUp(), it] : it));
      }
      const last = home === stage ? [set(marked, read(heap.round)), send(MEMORY.sweep, home)] : [];
      this.script(home, receive(MEMORY.mark, home), [...last, markOwn(home)]);
      if (home === stage) continue;
      const catchUp = when(op('equals', read(marked), read(heap.round)), [markOwn(home)]);
      const born = own.find(({ body: [hat] }) => hat?.kind === 'block' && hat.opcode === 'control_start_as_clone');
      if (born) born.body = born.body.toSpliced(1, 0, { ...catchUp, at: born.at });
      else this.script(home, block('control_start_as_clone', []), [catchUp]);
    }
    this.script(stage, receive(MEMORY.tidy, stage), [callTo(heap.helper(stage, 'startRound'))]);
    this.script(stage, receive(MEMORY.sweep, stage), [
      callTo(heap.helper(stage, 'finish'), [op('add', read(marked), literal(1))]),
    ]);
  }

  /** Marking cannot see the inputs of a custom block, so the caller holds each object in a variable meanwhile. */
  holdArguments(graph: Graph): void {
    const allocating = graph.holding(({ callees }, { home }) => callees.has(this.heap.markers.get(home)!));
    for (const one of this.near(graph.procedures)) {
      const isExposed = (node: Node) =>
        node.kind === 'call' &&
        (this.hasRivals || allocating.has(node.callee)) &&
        node.args.some((it) => this.tracedIn(referencesIn(it)).length);
      if (!hasStatement(one.body, isExposed)) continue;
      one.body = mapStatements(one.body, (node) => {
        if (!isExposed(node)) return node;
        const before: Node[] = [];
        const args = node.args.map((it) => {
          if (
            !this.tracedIn(referencesIn(it)).length ||
            (it.kind === 'read' && (it.variable.owner ?? it.variable.isConstant))
          )
            return it;
          const variable = local(one, 'held', 'local', it.type);
          before.push(set(variable, it));
          return read(variable);
        });
        return [...before, { ...node, args, holdsArguments: true } as Node];
      });
    }
  }

  /** Writes the functions that mark, once all variables and lists are final. */
  writeMarkers(running: readonly Procedure[]): void {
    const [variables, lists] = [new Set(this.program.variables), new Set<List>()];
    for (const one of this.near(running)) {
      for (const place of summaryOf(one).changes)
        if (typeof place === 'object' && 'role' in place) variables.add(place);
      for (const list of summaryOf(one).lists) lists.add(list);
    }
    for (const { storage } of this.program.variables) if (storage && !(storage instanceof Map)) lists.add(storage);
    for (const heap of this.heaps.values())
      for (const table of heap.tables.values()) for (const list of table.lists.values()) lists.add(list);
    for (const [home, marker] of this.heap.markers) {
      const isOwn = (it: Variable | List) => it.home === home || (!this.isShared && it.home === this.heap.home);
      marker.body = this.marking(marker, [...variables].filter(isOwn), [...lists].filter(isOwn), isOwn);
    }
  }

  private marking(marker: Procedure, variables: Variable[], lists: List[], isOwn: (list: List) => boolean): Node[] {
    const { heap } = this;
    const { home } = marker;
    const mark = () => read(marker.parameters[0]!);
    const [row, place] = [lasting(home, 'memory (row)'), lasting(home, 'memory (place)')];
    const keep = (shapes: Shape[], value: () => Node) =>
      this.tracedIn(shapes).map((it) => it.call(home, it.shape ? 'keepRow' : 'keepArray', [value(), mark()]));
    const held = (type: List['type']) => (type ? shapesIn(type).filter(({ storage }) => !storage) : []);
    const each = (counter: Variable, from: Node, count: Node, turn: Node[]) =>
      turn.length
        ? [set(counter, from), make({ kind: 'loop', isCounted: true }, [count], [[increment(counter), ...turn]])]
        : [];
    const itemsOf = (table: Table) =>
      table.heap.listed.flatMap((shape, at) => {
        const of = (key: string) => listBlock('item', table.list(key), read(row));
        const marks = each(
          place,
          of('starts'),
          of('lengths'),
          keep(shapesBehind(shape), () => listBlock('item', table.list('items'), read(place))),
        );
        return marks.length ? when(equals(of('kinds'), at + 1), marks) : [];
      });

    const isTraced = ({ columnOf }: List) => !!columnOf && this.tracedIn([columnOf]).length > 0;
    const others = [...new Set(this.heaps.values())].flatMap((it) => it.tables.get(undefined) ?? []);
    const roots = [
      ...variables.flatMap((it) => keep(shapesOf(it), () => read(it))),
      ...lists.flatMap((list) => {
        const marks = isTraced(list) ? [] : keep(held(list.type), () => listBlock('item', list, read(place)));
        return marks.length
          ? [
              increment(heap.work, listBlock('length', list)),
              ...each(place, literal(0), listBlock('length', list), marks),
            ]
          : [];
      }),
      ...others.flatMap((table) =>
        isOwn(table.stamps) && !(table.heap === heap && table.isCollected)
          ? each(row, literal(0), listBlock('length', table.stamps), itemsOf(table))
          : [],
      ),
    ];
    const visits = heap.collected().flatMap((table) => {
      const fields = [...table.lists.values()].flatMap((list) =>
        keep(held(list.type), () => listBlock('item', list, read(row))),
      );
      const marks = table.shape ? fields : itemsOf(table);
      const count = () => listBlock('length', table.pending);
      const take = [set(row, listBlock('item', table.pending, count())), listBlock('delete', table.pending, count())];
      const isUsed = marks.length || (!table.shape && heap.listed.length);
      return isUsed
        ? { isEmpty: equals(count(), 0), visit: when(op('gt', count(), literal(0)), [...take, ...marks]) }
        : [];
    });
    if (!visits.length) return roots;
    const isGivenUp = this.hasRivals
      ? not(op('equals', op('add', read(heap.round), literal(1)), mark()))
      : literal(false);
    return [
      ...roots,
      until(
        or(visits.map(({ isEmpty }) => isEmpty).reduce(and), isGivenUp),
        visits.map(({ visit }) => visit),
      ),
    ];
  }
}
