// Gives a Scratch list to each array that needs no more, and variables to each such record.
import { ANY, NUMBER, OBJECT } from '../../kinds.ts';
import type { Scope } from '../../scope.ts';
import { field, fieldType, onShape, storedKeys } from '../flatten/layout.ts';
import { isListed, partsOf, shapesIn, typeOf, type Shape } from '../infer/types.ts';
import type { List, Node, NodeOf, Procedure, Storage, Variable } from '../ir/index.ts';
import {
  increment,
  isLasting,
  listBlock,
  literal,
  local,
  mapStatements,
  op,
  read,
  set,
  typed,
  until,
  withParts,
} from '../ir/index.ts';
import { Graph } from '../optimise/graph.ts';
import type { Program } from '../program.ts';
import { Groups, holderOf, type Group, type Holder } from './groups.ts';

/** What the stage's variables can lead to. All sprites and clones see the same objects of these shapes. */
export function sharedShapes({ variables }: Program): Set<Shape> {
  const shapes = new Set(variables.filter(({ home }) => home.target.isStage).flatMap(({ type }) => shapesIn(type)));
  for (const shape of shapes) for (const part of partsOf(shape).flatMap(shapesIn)) shapes.add(part);
  return shapes;
}

function storageFor({ shape, variables, homes, owner, isHeld }: Group, stage: Scope, isShared: boolean): Storage {
  const named = variables.find(({ data }) => data) ?? variables.find(isLasting);
  const holder = named ?? variables.find(({ role }) => role === 'local') ?? variables[0];
  const name =
    named?.name ??
    (holder?.role === 'local' && !holder.name.endsWith(' result')
      ? holder.name
      : (shape.sites[0]!.name ?? holder?.name ?? shape.kind));
  const home = homes.size > 1 || isShared ? stage : [...homes][0]!;
  if (isListed(shape)) {
    const data = named?.data?.kind === 'list' ? named.data : undefined;
    const isNamed = named?.role === 'named';
    return { name, home, items: [], data, type: shape.items, isNamed, owner: isHeld ? undefined : holder?.owner };
  }
  const fieldOf = (key: string): Variable => ({
    name: `${name}.${key.replace('#', '')}`,
    type: fieldType(shape, key),
    home,
    role: owner ? (holder!.role === 'local' ? 'local' : 'temporary') : named?.role === 'named' ? 'named' : 'lasting',
    owner,
    isConstant: !owner && named?.isConstant && !shape.assigned.has(key),
  });
  return new Map(storedKeys(shape).map((key) => [key, fieldOf(key)]));
}

function fill(storage: Storage, { args, keys, saved }: NodeOf<'new'>): Node[] {
  if (storage instanceof Map) return keys!.map((key, at) => set(storage.get(key!)!, args[at]!));
  if (saved) storage.items = saved;
  return saved ? [] : [listBlock('clear', storage), ...args.map((it) => listBlock('add', storage, it))];
}

function copy(procedure: Procedure, storage: Storage, shape: Shape, from: Node, source?: Storage): Node[] {
  if (storage instanceof Map) return [...storage].map(([key, variable]) => set(variable, field(shape, from, key)));
  const place = local(procedure, 'place', 'temporary', typeOf(NUMBER));
  const turn = [listBlock('add', storage, onShape(shape, 'item', [from, read(place)])), increment(place)];
  const loop = until(op('gt', read(place), onShape(shape, 'length', [from])), turn);
  return [
    listBlock('clear', storage),
    set(place, literal(1)),
    { ...loop, copies: source && [source, storage] } as Node,
  ];
}

/** Only a variable that may be null or undefined goes on holding anything: 1 for its object. */
const isSure = ({ type }: Variable) => !(type.kinds & ANY & ~OBJECT);

function rewrite(procedure: Procedure, storageOf: (node: Node) => Storage | undefined): void {
  const use = (node: Node): Node => {
    if (node.kind === 'read') return isSure(node.variable) && storageOf(node) ? literal(1) : node;
    const args = node.args.map(use);
    const storage =
      node.kind === 'field' || node.kind === 'setField' || node.kind === 'list' ? storageOf(node.args[0]!) : undefined;
    if (!storage) return args.every((it, at) => it === node.args[at]) ? node : withParts(node, args);
    const { at, type } = node;
    if (node.kind === 'list') return { ...listBlock(node.operation, storage as List, ...args.slice(1)), at, type };
    const variable = (storage as Map<string, Variable>).get((node as NodeOf<'field'>).name)!;
    return { ...(node.kind === 'field' ? typed(read(variable), type) : set(variable, args[1]!)), at };
  };
  const placed = mapStatements(procedure.body, (node) => {
    const [from] = node.args;
    const to = node.kind === 'new' ? node.target! : node.kind === 'set' ? node.variable : undefined;
    const storage = to && storageOf(read(to));
    if (!storage) return node;
    const exists = isSure(to) ? [] : [set(to, node.kind === 'new' ? literal(1) : from!)];
    if (node.kind === 'new') return [...fill(storage, node), ...exists];
    const isCopy = holderOf(from) && storageOf(from!) !== storage;
    return [...(isCopy ? copy(procedure, storage, shapesIn(to.type)[0]!, from!, storageOf(from!)) : []), ...exists];
  });
  procedure.body = mapStatements(placed, use);
}

const MOST_ROUNDS = 8;

/** A function need not be handed an object that has its own storage, nor hand one back. */
export function dropNeedless({ procedures }: Program): void {
  const isNeedless = (it: Variable | undefined) => !!it?.storage && isSure(it);
  const hasAny = ({ parameters, result }: Procedure) => parameters.some(isNeedless) || isNeedless(result);
  const affected = new Set(procedures.filter(hasAny));
  for (const one of affected.size ? procedures : []) {
    one.body = mapStatements(one.body, (node) => {
      if (node.kind === 'exit' && isNeedless(one.result)) return withParts(node, []);
      if (node.kind !== 'call' || !affected.has(node.callee)) return node;
      const { callee, target } = node;
      const call = withParts(
        node,
        node.args.filter((_, at) => !isNeedless(callee.parameters[at])),
      );
      if (!target || !isNeedless(callee.result)) return call;
      return [{ ...call, target: undefined } as Node, ...(isSure(target) ? [] : [set(target, literal(1))])];
    });
  }
  for (const one of affected) {
    one.parameters = one.parameters.filter((it) => !isNeedless(it));
    if (isNeedless(one.result)) one.result = undefined;
    one.isPlain = false;
    if (one.signature) one.signature = { ...one.signature, proccode: one.name, argumentNames: [], flags: {} };
  }
}

/** Gives the variables for the fields of the records among these. */
export function giveStorage(program: Program, groups: Groups, found: [root: Holder, group: Group][]): Variable[] {
  const shared = sharedShapes(program);
  const storages = new Map(
    found.map(([root, it]) => [root, storageFor(it, program.stage, it.isHeld && shared.has(it.shape))]),
  );
  const storageOf = (node: Node) => {
    const holder = holderOf(node);
    return holder && storages.get(groups.rootOf(holder));
  };
  if (found.length) for (const procedure of groups.procedures) rewrite(procedure, storageOf);
  for (const [root, { shape, variables, isHeld }] of found)
    for (const holder of isHeld ? [shape, ...variables] : variables) holder.storage = storages.get(root);
  const fields = [...storages.values()].flatMap((it) => (it instanceof Map ? [...it.values()] : []));
  for (const variable of fields) variable.storage = shapesIn(variable.type)[0]?.storage;
  program.variables.push(...fields.filter(isLasting));
  return fields;
}

export function unbox(program: Program, isCloned: (home: Scope) => boolean): void {
  // A record's fields become variables, whose own objects may then need no table either.
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const groups = new Groups(new Graph(program.procedures), isCloned);
    const fields = giveStorage(program, groups, [...groups.solve()]);
    if (!fields.some((it) => !it.storage && shapesIn(it.type).length)) break;
  }
}
