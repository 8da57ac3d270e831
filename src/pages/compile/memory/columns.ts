// An array whose records are kept nowhere else needs no heap. It becomes a list for each field, and a record is its
// place in them. That holds as long as no variable needs a record once the places have moved.
// The array's own list goes on holding the places, 1 to its length, so it still tells whether a place exists.
import type { Target } from '../../../project/model.ts';
import { NUMBER, UNDEFINED } from '../../kinds.ts';
import type { Scope } from '../../scope.ts';
import { field, fieldType, storedKeys } from '../flatten/layout.ts';
import type { Shape } from '../infer/types.ts';
import type { List, Node, Procedure } from '../ir/index.ts';
import {
  assignedBy,
  hasStatement,
  isLasting,
  listBlock,
  local,
  mapArguments,
  mapStatements,
  offset,
  read,
  set,
  typed,
} from '../ir/index.ts';
import { singular } from '../lower/objects.ts';
import { listIn, operationOf } from '../optimise/effects.ts';
import { Graph } from '../optimise/graph.ts';
import { countLoops } from '../optimise/loops.ts';
import { tidy } from '../optimise/tidy.ts';
import type { Program } from '../program.ts';
import { candidatesIn, type Candidate } from './candidates.ts';
import { Groups, holderOf, type Group, type Holder, type Statement } from './groups.ts';
import { giveStorage } from './unbox.ts';

/** `filter` puts records into a second array, which is needless if that then takes the place of the first. */
function filterInPlace({ procedures }: Program): void {
  const copiesRecords = (node: Node) => node.kind === 'loop' && !!node.copies?.[1].type?.record;
  const filtering = procedures.filter(({ body }) => hasStatement(body, copiesRecords));
  const graph = filtering.length ? new Graph(procedures) : undefined;
  for (const one of filtering) {
    tidy(one, graph!, () => undefined);
    countLoops(one, graph!);
  }
}

function fits(
  { shape, list, entries, takings, shifts, makings }: Candidate,
  groups: Groups,
  unboxed: Map<Holder, Group>,
): boolean {
  const apart = (holder: Holder | undefined) => {
    const group = holder && unboxed.get(groups.rootOf(holder));
    return group?.isHeld ? undefined : group;
  };
  const handsOver = (entry: Statement) => {
    const holder = holderOf(entry.node.args.at(-1));
    return apart(holder)?.variables.some(isLasting) === false && !groups.isNeededAfter(holder!, [entry]);
  };
  return (
    [...makings, ...takings].every(({ node }) => apart(assignedBy(node))) &&
    entries.every(handsOver) &&
    !groups.isDisturbedBy(shape, shifts, list.home)
  );
}

/** The statements that do to each column what this one does to the array. */
function onColumns(procedure: Procedure, shape: Shape, lists: Map<string, List>, node: Node): Node[] {
  const [operation, list, columns] = [operationOf(node)!, listIn(node)!, [...lists]];
  const length = () => listBlock('length', columns[0]![1]);
  const before: Node[] = [];
  let place = operation === 'delete' || operation === 'insert' ? node.args.slice(0, 1) : [];
  if (place[0]?.args.length) {
    const kept = local(procedure, 'place', 'local', place[0].type);
    before.push(set(kept, place[0]));
    place = [read(kept)];
  }
  const item = (key: string) => (/^(add|insert)$/.test(operation) ? [field(shape, node.args.at(-1)!, key)] : []);
  const changes = columns.map(([key, column]) => listBlock(operation, column, ...place, ...item(key)));
  if (operation === 'clear') return [...changes, node];
  const [grow, trim] = [listBlock('add', list, length()), listBlock('delete', list, offset(length(), 1))];
  if (operation === 'add') return [...changes, grow];
  // The place may be the length of the first column, so that one changes last. It may also name no item.
  return [...before, ...changes.reverse(), ...(operation === 'insert' ? [grow] : []), trim];
}

function useColumns(procedure: Procedure, byList: ReadonlyMap<List | undefined, Candidate>): void {
  /** The place that an item of the array would give, if it exists. */
  const placeIn = (node: Node) => {
    const place = byList.has(listIn(node)) && operationOf(node) === 'item' ? node.args[0]! : undefined;
    return place?.type.kinds === NUMBER && !place.type.isFractional ? place : undefined;
  };
  const use = (node: Node): Node => {
    const { args, at, type } = node;
    if (node.kind === 'field' || node.kind === 'setField') {
      const column = node.shape.columns?.get(node.name);
      if (!column) return node;
      procedure.isPlain = false;
      const row = placeIn(args[0]!) ?? args[0]!;
      return { ...listBlock(node.kind === 'field' ? 'item' : 'replace', column, row, ...args.slice(1)), at, type };
    }
    const { list, shape } = byList.get(listIn(node)) ?? {};
    // Then a local array seldom needs its own list.
    if (list?.owner && operationOf(node) === 'length')
      return { ...listBlock('length', [...shape!.columns!.values()][0]!), at };
    const place = type.kinds & UNDEFINED ? undefined : placeIn(node);
    return place && !procedure.isPlain ? typed(place, type) : node;
  };
  procedure.body = mapStatements(procedure.body, (node) => use(mapArguments(node, use)));
}

function makeColumns(shape: Shape, { name, home, owner }: List): Map<string, List> {
  const column = (key: string): List => ({
    name: `${singular(name)}.${key}`,
    home,
    owner,
    items: [],
    type: fieldType(shape, key),
  });
  return new Map(storedKeys(shape).map((key) => [key, column(key)]));
}

function store(program: Program, candidates: Candidate[], groups: Groups, unboxed: Map<Holder, Group>): void {
  const byList = new Map<List | undefined, Candidate>(candidates.map((it) => [it.list, it]));
  const columns = new Map(candidates.map(({ shape, list }) => [shape, makeColumns(shape, list)]));
  for (const one of program.procedures) {
    one.body = mapStatements(one.body, (node) => {
      const candidate = byList.get(listIn(node));
      if (!candidate || operationOf(node) === 'hide') return node;
      one.isPlain = false;
      return onColumns(one, candidate.shape, columns.get(candidate.shape)!, node);
    });
  }
  giveStorage(
    program,
    groups,
    [...unboxed].filter(([, { shape }]) => columns.has(shape)),
  );
  for (const [shape, lists] of columns) shape.columns = lists;
  for (const one of program.procedures) useColumns(one, byList);
}

export function storeInColumns(program: Program, isCloned: (home: Scope) => boolean, skipped: readonly Target[]): void {
  filterInPlace(program);
  let candidates = candidatesIn(program.procedures, skipped);
  const graph = candidates.length ? new Graph(program.procedures) : undefined;
  // An array that needs a table after all calls helpers, at which Scratch may break into the others.
  while (candidates.length) {
    const moves = candidates.flatMap(({ entries, takings }) => [...entries, ...takings].map(({ node }) => node));
    const groups = new Groups(graph!, isCloned, new Set(moves));
    const unboxed = groups.solve();
    const fitting = candidates.filter((it) => fits(it, groups, unboxed));
    if (fitting.length === candidates.length) return store(program, candidates, groups, unboxed);
    candidates = fitting;
  }
}
