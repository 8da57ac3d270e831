// `items = items.filter(…)` needs no second list, when nothing else holds the old array.
import { NUMBER } from '../../kinds.ts';
import { typeOf } from '../infer/types.ts';
import type { List, Node, Procedure } from '../ir/index.ts';
import {
  assignedBy,
  holds,
  increment,
  isLiteral,
  listBlock,
  literal,
  local,
  read,
  set,
  when,
  withParts,
} from '../ir/index.ts';
import { isReadOf, listIn, summarise } from './effects.ts';
import type { Graph } from './graph.ts';

const isOn = (list: List, opcode: string, node: Node | undefined) =>
  node?.kind === 'block' && node.opcode === opcode && listIn(node) === list;

/** `row` is all that comes before a copy of `from` into `to`. Gives what to have in place of both, if it ends with a filter. */
export function filterInPlace(owner: Procedure, graph: Graph, row: Node[], from: List, to: List): Node[] | undefined {
  const loop = row.at(-1);
  if (loop?.kind !== 'loop' || !loop.isCounted || !isOn(to, 'data_lengthoflist', loop.args[0])) return undefined;
  const turn = loop.bodies[0]!;
  if (turn.length < 3) return undefined;
  const [take, keep, step] = [turn[0]!, turn.at(-2)!, turn.at(-1)!];
  const [item, counter] = [assignedBy(take), assignedBy(step)!];
  const [add, more] = keep.kind === 'if' && !keep.bodies[1]!.length ? keep.bodies[0]! : [];
  const takes =
    take.kind === 'set' && isOn(to, 'data_itemoflist', take.args[0]) && isReadOf(counter, take.args[0]!.args[0]!);
  if (!takes || more || !isOn(from, 'data_addtolist', add) || !isReadOf(item!, add!.args[0]!)) return undefined;

  const start = row.findLastIndex((it) => isOn(from, 'data_deletealloflist', it));
  const setUp = row.slice(start + 1, -1);
  const first = setUp.findLast((it) => assignedBy(it) === counter)?.args[0];
  const between = turn.slice(1, -2);
  const names = (it: Node) => listIn(it) === to || listIn(it) === from;
  const { callees, waits, changes, kinds } = summarise(between);
  const looks = [...graph.from(callees)].some((it) => graph.waiting().has(it) || holds(it.body, names));
  if (start < 0 || setUp.some(({ kind }) => kind !== 'set') || !isLiteral(first, 1) || changes.has(item!))
    return undefined;
  if (looks || waits || holds([...between, ...keep.args], names)) return undefined;
  if (kinds.has('exit') && holds(between, (it) => it.kind === 'exit' && it.label === owner.end)) return undefined;

  const place = local(owner, 'place', 'temporary', typeOf(NUMBER));
  const choice = { ...when(keep.args[0]!, [increment(place)], [listBlock('delete', to, read(place))]), at: keep.at };
  const body = [withParts(take, [withParts(take.args[0]!, [read(place)])]), ...between, choice, step];
  return [
    ...row.slice(0, start),
    ...setUp,
    { ...set(place, literal(1)), at: loop.at },
    withParts(loop, loop.args, [body]),
  ];
}
