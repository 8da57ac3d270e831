// Which loops take no frames. Scratch has one way to say so: a custom block that runs without screen refresh.
import type { Node, Procedure, Variable } from '../ir/index.ts';
import { callTo, holds, make, mapStatements, procedure, read, walk, withParts } from '../ir/index.ts';
import { isInstantLoop as isInstant, isLoop, isWait, summaryOf } from './effects.ts';
import type { Graph } from './graph.ts';
import { withoutLastStops } from './jumps.ts';

export function markInstant(graph: Graph): void {
  const waiting = graph.waiting();
  const waits = (node: Node) => holds([node], (it) => isWait(it) || (it.kind === 'call' && waiting.has(it.callee)));
  const yields = (nodes: readonly Node[], others: ReadonlySet<Procedure>): boolean =>
    nodes.some((it) => {
      if (isInstant(it)) return false;
      return (
        isLoop(it) ||
        (it.kind === 'call' && !it.callee.warp && others.has(it.callee)) ||
        it.bodies.some((body) => yields(body, others))
      );
    });
  for (const one of graph.procedures)
    one.warp ||=
      !!one.isInstant && !waiting.has(one) && (one.isPlain || summaryOf(one).loops || summaryOf(one).callees.size > 0);
  const slow = new Set(graph.procedures.filter((it) => it.isPlain && graph.recurs(it, it)));
  for (let size = -1; size !== slow.size;) {
    size = slow.size;
    for (const one of graph.procedures) if (!slow.has(one) && yields(one.body, slow)) slow.add(one);
  }
  for (const one of graph.procedures) {
    const isCalm = one.kind === 'function' && !one.isPlain && !slow.has(one) && !waiting.has(one);
    one.warp ||= isCalm && (summaryOf(one).loops || graph.recurs(one, one));
  }

  // A function that is only called without screen refresh needs nothing more.
  const refreshing = new Set(
    graph.procedures.filter((it) => !it.warp && (it.kind === 'script' || !graph.callers.get(it)!.size || it.isPlain)),
  );
  const enclose = (nodes: readonly Node[]): Node[] => {
    const row: Node[] = [];
    for (const node of nodes) {
      if (node.kind === 'call' && !node.callee.warp) refreshing.add(node.callee);
      const fits = isInstant(node) || (node.kind === 'label' && holds([node], isInstant) && !yields([node], slow));
      if (!fits || waits(node)) {
        row.push(node.bodies.length ? withParts(node, node.args, node.bodies.map(enclose)) : node);
        continue;
      }
      // What starts a loop, and the loop before that, go into the same custom block.
      const before = row.splice(row.findLastIndex((it) => it.kind !== 'set' || !it.variable.owner) + 1);
      if (row.at(-1)?.kind === 'instant') row.at(-1)!.bodies[0]!.push(...before, node);
      else row.push({ ...make({ kind: 'instant', label: { name: 'instant' } }, [], [[...before, node]]), at: node.at });
    }
    return row;
  };
  for (const one of refreshing) one.body = enclose(one.body);
}

/** Makes a custom block of each stretch that takes no frames. It shares the locals, and is handed the parameters. */
export function cutOut(parent: Procedure): Procedure[] {
  const parts: Procedure[] = [];
  if (!summaryOf(parent).kinds.has('instant')) return parts;
  parent.body = mapStatements(parent.body, (node) => {
    if (node.kind !== 'instant') return node;
    const used = new Set<Variable>();
    walk([node], (it) => void (it.kind === 'read' && used.add(it.variable)));
    const parameters = parent.parameters.filter((it) => used.has(it));
    const part = procedure('function', `${parent.name} loop`, parent.home, node.at ?? parent.at);
    parts.push(
      Object.assign(part, {
        parameters,
        body: withoutLastStops(node.bodies[0]!),
        end: node.label,
        warp: true,
        syntax: parent.syntax,
        isPart: true,
      }),
    );
    return callTo(part, parameters.map(read));
  });
  return parts;
}
