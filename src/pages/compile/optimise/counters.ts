// A counter is a local that only ever gets whole numbers from literals, lengths and other counters, give or take a
// literal. So sums of counters are exact, and may be rearranged.
import { NUMBER } from '../../kinds.ts';
import type { List, Node, Procedure, Variable } from '../ir/index.ts';
import { assignedBy, eachStatement, isOp, mapStatements, offset, read, walk, withParts } from '../ir/index.ts';
import { isLoop, listIn, operationOf } from './effects.ts';

/** A whole number, added to a variable or to the length of a list. */
export interface Sum {
  of?: Variable | List;
  by: number;
}

const LARGEST_STEP = 1e6;

export function sumIn(node: Node): Sum | undefined {
  if (node.kind === 'read') return { of: node.variable, by: 0 };
  if (node.kind === 'literal')
    return Number.isInteger(node.value) && Math.abs(node.value as number) <= LARGEST_STEP
      ? { by: node.value as number }
      : undefined;
  if (operationOf(node) === 'length') return listIn(node) && { of: listIn(node), by: 0 };
  const sign = isOp(node, 'add') ? 1 : isOp(node, 'subtract') ? -1 : 0;
  const [left, right] = sign ? node.args.map(sumIn) : [];
  return left && right && !right.of ? { of: left.of, by: left.by + sign * right.by } : undefined;
}

export function countersIn({ body }: Procedure): Set<unknown> {
  const sources = new Map<Variable, (Sum | undefined)[]>();
  eachStatement(body, (node) => {
    const variable = assignedBy(node);
    if (variable?.owner && variable.type.kinds === NUMBER)
      (sources.get(variable) ?? sources.set(variable, []).get(variable)!).push(
        node.kind === 'set' ? sumIn(node.args[0]!) : undefined,
      );
  });
  const counters = new Set<unknown>(sources.keys());
  const counts = (sum: Sum | undefined) => sum && (!sum.of || 'items' in sum.of || counters.has(sum.of));
  for (let size = -1; size !== counters.size;) {
    size = counters.size;
    for (const [variable, sums] of sources) if (!sums.every(counts)) counters.delete(variable);
  }
  return counters;
}

const sizeOf = ({ kind, args }: Node): number => args.reduce((sum, it) => sum + sizeOf(it), kind === 'literal' ? 0 : 1);

/** The expression, for when the counter holds one more than the source says. */
function raised(node: Node, counter: Variable): Node {
  const sum = sumIn(node);
  if (sum?.of === counter) return offset(read(counter), sum.by - 1);
  const sides = isOp(node, 'lt') || isOp(node, 'gt') || isOp(node, 'equals') ? node.args.map(sumIn) : [];
  const own = sides.findIndex((it) => it?.of === counter);
  const other = own < 0 ? undefined : sides[1 - own];
  const args = node.args.map((it, at) =>
    !other || other.of ? raised(it, counter) : at === own ? read(counter) : offset(it, 1 - sides[own]!.by),
  );
  return args.every((it, at) => it === node.args[at]) ? node : withParts(node, args);
}

function raisedInputs(node: Node, counter: Variable): Node[] {
  if (assignedBy(node) !== counter) return node.args.map((it) => raised(it, counter));
  return sumIn(node.args[0]!)!.of === counter ? node.args : [offset(node.args[0]!, 1)];
}

/** How many more blocks would run. A loop is taken to have a few turns. */
function costOfRaising(nodes: readonly Node[], counter: Variable): number {
  const total = (inputs: Node[]) => inputs.reduce((sum, it) => sum + sizeOf(it), 0);
  return nodes.reduce((sum, node) => {
    const own = total(raisedInputs(node, counter)) - total(node.args);
    return sum + (isLoop(node) ? 8 : 1) * node.bodies.reduce((all, body) => all + costOfRaising(body, counter), own);
  }, 0);
}

/** Scratch's lists count from 1. A counter `i` that mostly names items becomes the variable `i + 1`. */
export function countFromOne(procedure: Procedure): void {
  const indexes = new Set<Variable>();
  walk(procedure.isPlain ? [] : procedure.body, (node) => {
    const sum = node.kind === 'block' && node.isCounting ? sumIn(node) : undefined;
    if (sum?.by === 1 && sum.of && 'role' in sum.of && sum.of.owner) indexes.add(sum.of);
  });
  const counters = indexes.size ? countersIn(procedure) : undefined;
  for (const counter of indexes) {
    if (!counters!.has(counter) || costOfRaising(procedure.body, counter) >= 0) continue;
    procedure.body = mapStatements(procedure.body, (node) => withParts(node, raisedInputs(node, counter)));
    counter.name += ' + 1';
  }
}
