// A loop that counts to a limit which cannot change becomes Scratch's repeat, which tests nothing at each turn.
import { ANY, NUMBER } from '../../kinds.ts';
import { typeOf } from '../infer/types.ts';
import type { Node, Procedure, Variable } from '../ir/index.ts';
import { assignedBy, holds, isOp, local, mathBlock, offset, read, set, withParts } from '../ir/index.ts';
import { escapes, isSame, isShared, noteReads, summarise, summaryOf, type Place } from './effects.ts';
import type { Graph } from './graph.ts';
import { filterInPlace } from './in-place.ts';

const isLength = (node: Node) => node.kind === 'block' && /^(data_lengthoflist|operator_length)$/.test(node.opcode);
const wholeIn = (node: Node | undefined) =>
  node?.kind === 'literal' && Number.isInteger(node.value) ? (node.value as number) : undefined;

/** For a test that ends the loop when the counter is past a limit, or with `isOpen` when it has reached it. */
function limitIn(test: Node, counter: Variable): { limit: Node; isOpen: boolean } | undefined {
  const isOpen = isOp(test, 'not');
  const compared = isOpen ? test.args[0]! : test;
  const [left, limit] = compared.args;
  const fits = isOp(compared, isOpen ? 'lt' : 'gt') && left!.kind === 'read' && left!.variable === counter;
  return fits && !(limit!.type.kinds & ANY & ~NUMBER) ? { limit: limit!, isOpen } : undefined;
}

function counted(owner: Procedure, graph: Graph, before: readonly Node[], loop: Node): Node[] | undefined {
  if (loop.kind !== 'loop' || loop.isCounted || !loop.args.length) return undefined;
  const [turn, step] = [loop.bodies[0]!.slice(0, -1), loop.bodies[0]!.at(-1)];
  if (step?.kind !== 'set' || !step.variable.owner || !isOp(step.args[0]!, 'add')) return undefined;
  const counter = step.variable;
  const [old, by] = step.args[0]!.args;
  /** What the variable has been set to, among the assignments just before the loop. */
  const valueOf = (variable: Variable) => {
    const at = before.findLastIndex((it) => it.kind !== 'set' || it.variable === variable);
    const isStale = before
      .slice(at + 1)
      .some((it) => holds(before[at]?.args ?? [], (one) => one.kind === 'read' && one.variable === assignedBy(it)));
    return before[at]?.kind === 'set' && !isStale ? before[at].args[0] : undefined;
  };
  const first = wholeIn(valueOf(counter));
  if (first === undefined || wholeIn(by) !== 1 || !isSame(old!, read(counter))) return undefined;

  // The methods of arrays stop at the length that there was, or at the one that there is.
  const test = loop.args[0]!;
  const limits = (isOp(test, 'or') ? test.args : [test]).map((it) => limitIn(it, counter));
  const [earlier, { limit, isOpen } = { limit: undefined }] = [limits[0], limits.at(-1)];
  if (!earlier || !limit) return undefined;
  const was = earlier.limit.kind === 'read' ? valueOf(earlier.limit.variable) : undefined;
  if (limits.length > 1 && !(was && earlier.isOpen === isOpen && isSame(was, limit))) return undefined;

  const [places, { changes, callees, yields, waits }] = [new Set<Place>([counter]), summarise(turn)];
  for (const it of limits) noteReads(it!.limit, places);
  const changed = [changes, ...[...callees].map((it) => graph.changesOf(it))];
  const isUnsafe = !loop.isInstant || waits || yields || changed.some((it) => it.has('anything'));
  const moves = (place: Place) =>
    typeof place === 'string' || (isUnsafe && isShared(place)) || changed.some((it) => it.has(place));
  if ([...places].some(moves) || holds([limit], (it) => it.kind === 'read' && it.variable === counter))
    return undefined;

  if (escapes(loop, owner.end)) return undefined;

  const last = isLength(limit) || wholeIn(limit) !== undefined ? limit : mathBlock(isOpen ? 'ceiling' : 'floor', limit);
  const count = offset(last, (isOpen ? 0 : 1) - first);
  // Scratch works a repeat's input out again at each turn.
  const kept = count.args.length ? local(owner, 'turns', 'local', typeOf(NUMBER)) : undefined;
  const made = { ...withParts(loop, [kept ? read(kept) : count]), isCounted: true };
  return [...(kept ? [set(kept, count)] : []), made].map((it) => Object.assign(it, { at: loop.at }));
}

export function countLoops(owner: Procedure, graph: Graph): void {
  if (owner.isPlain || !summaryOf(owner).loops) return;
  const through = (nodes: readonly Node[]): Node[] => {
    const row: Node[] = [];
    for (const given of nodes) {
      const node = given.bodies.length ? withParts(given, given.args, given.bodies.map(through)) : given;
      const filtered =
        node.kind === 'loop' && node.copies && filterInPlace(owner, graph, row.slice(0, -2), ...node.copies);
      if (filtered) row.splice(0, Infinity, ...filtered);
      else row.push(...(counted(owner, graph, row, node) ?? [node]));
    }
    return row;
  };
  owner.body = through(owner.body);
}
