// A local is a variable, unless another call of the same function could overwrite it while it is needed. Then it is
// a list, and each call is told its own place in it. Each script starts at another place, and recursion goes further.
// So there is no pointer that a stop or a restart could leave wrong.
import { groupBy } from '../../../base/group.ts';
import { NUMBER } from '../../kinds.ts';
import { typeOf } from '../infer/types.ts';
import type { List, Node, Procedure, Variable } from '../ir/index.ts';
import {
  assignedBy,
  listBlock,
  literal,
  local,
  make,
  mapArguments,
  mapStatements,
  not,
  offset,
  op,
  read,
  until,
  walk,
} from '../ir/index.ts';
import { mayPause } from './effects.ts';
import type { Graph } from './graph.ts';
import { eachLive } from './liveness.ts';

function atRisk(graph: Graph, one: Procedure): Set<Variable> {
  const found = new Set<Variable>();
  const hasRivals = graph.scriptsOf(one).size > 1;
  if (one.isPlain || (!hasRivals && !graph.reachedFrom(one).has(one))) return found;
  const isLocal = ({ owner, role }: Variable) => !!owner && role !== 'parameter';
  eachLive(one, isLocal, (node, live) => {
    if (!(hasRivals ? mayPause(node) : node.kind === 'call' && graph.recurs(one, node.callee))) return;
    for (const variable of live) found.add(variable);
    // TurboWarp's compiler yields before it works out the inputs of a recursive call.
    const readsLate =
      node.kind === 'block' || (node.kind === 'call' && hasRivals && !one.warp && graph.recurs(one, node.callee));
    const needsInputs = readsLate || (node.kind === 'call' && node.holdsArguments);
    const isNeeded = ({ type }: Variable) => readsLate || !!(type.record ?? type.array);
    if (needsInputs)
      walk(
        node.args,
        (it) => void (it.kind === 'read' && isLocal(it.variable) && isNeeded(it.variable) && found.add(it.variable)),
      );
  });
  return found;
}

/** It only returns early, as the end of a recursion does. */
const isGuard = ({ kind, bodies }: Node): boolean =>
  kind === 'exit' || (kind === 'if' && bodies.every((body) => body.every(isGuard)));

export function giveSlots(graph: Graph): void {
  const risks = new Map(graph.procedures.map((one) => [one, atRisk(graph, one)]));
  const needing = graph.reaching(graph.procedures.filter((it) => risks.get(it)!.size));
  const scripts = groupBy(
    [...needing].filter(({ kind }) => kind === 'script'),
    ({ home }) => home,
  );
  const deep = graph.from([...needing].filter((it) => graph.reachedFrom(it).has(it)));
  const slots = new Map<Procedure, Variable>();
  for (const one of needing)
    if (one.kind === 'function') slots.set(one, local(one, 'slot', 'parameter', typeOf(NUMBER)));

  for (const one of needing) {
    const own = scripts.get(one.home) ?? [];
    const count = Math.max(1, own.length);
    const slot = () => (slots.has(one) ? read(slots.get(one)!) : literal(own.indexOf(one) + 1));
    const lists = new Map<Variable | undefined, List>();
    for (const it of risks.get(one)!)
      lists.set(it, {
        name: it.name,
        home: one.home,
        items: Array<number>(count).fill(0),
        type: it.storage ? undefined : it.type,
        owner: one,
      });
    const withSlot = (node: Node): Node => {
      if (node.kind === 'read' && lists.has(node.variable))
        return { ...listBlock('item', lists.get(node.variable)!, slot()), type: node.type };
      if (node.kind !== 'call' || !needing.has(node.callee)) return node;
      return { ...node, args: [...node.args, offset(slot(), graph.recurs(one, node.callee) ? count : 0)] };
    };
    one.isPlain = false;
    one.body = mapStatements(one.body, (given) => {
      const node = withSlot(mapArguments(given, withSlot));
      const list = lists.get(assignedBy(node));
      if (!list) return node;
      if (node.kind === 'set') return listBlock('replace', list, slot(), node.args[0]!);
      const target = local(one, 'result', 'temporary', assignedBy(node)!.type);
      return [{ ...node, target } as Node, listBlock('replace', list, slot(), read(target))];
    });
    const [first] = lists.values();
    if (first && deep.has(one)) {
      const grow = [...lists.values()].map((it) => listBlock('add', it, literal(0)));
      const loop = until(not(op('gt', slot(), listBlock('length', first))), grow);
      const instant = make({ kind: 'instant', label: { name: 'instant' } }, [], [[loop]]);
      // It is one more place where Scratch may break in, so it comes before anything has been worked out.
      const at = one.body.findIndex((it) => !isGuard(it));
      one.body = one.body.toSpliced(at, 0, { ...(one.warp ? loop : instant), at: one.at });
    }
    if (slots.has(one)) one.parameters.push(slots.get(one)!);
  }
}
