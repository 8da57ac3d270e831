import { assignedBy, walk, type Label, type Node, type Procedure, type Variable } from '../ir/index.ts';
import { isLoop } from './effects.ts';

export type Live = ReadonlySet<Variable>;

const NONE: Live = new Set();

function union(a: Live, b: Live): Live {
  const [large, small] = a.size < b.size ? [b, a] : [a, b];
  let both: Set<Variable> | undefined;
  for (const one of small) if (!large.has(one)) (both ??= new Set(large)).add(one);
  return both ?? large;
}

/**
 * Tells `visit` which of the tracked variables hold a value that is still needed once each statement has run, apart
 * from the one that it assigns. For a loop, those are what is needed at the end of a turn.
 */
export function eachLive(
  procedure: Procedure,
  isTracked: (variable: Variable) => boolean,
  visit: (node: Node, live: Live) => void,
): void {
  const atLabels = new Map<Label, Live>([[procedure.end, NONE]]);
  const reading = (node: Node, live: Live): Live => {
    let more: Set<Variable> | undefined;
    walk(node.args, (it) => {
      if (it.kind === 'read' && !live.has(it.variable) && isTracked(it.variable))
        (more ??= new Set(live)).add(it.variable);
    });
    return more ?? live;
  };
  const through = (nodes: readonly Node[], after: Live, tells: boolean): Live =>
    nodes.reduceRight((live, node) => before(node, live, tells), after);

  function before(node: Node, after: Live, tells: boolean): Live {
    const assigned = assignedBy(node);
    let live = after;
    if (node.kind === 'exit') live = atLabels.get(node.label)!;
    else if (node.kind === 'label' || node.kind === 'instant') {
      atLabels.set(node.label, after);
      live = through(node.bodies[0]!, after, tells);
    } else if (node.kind === 'if')
      live = union(through(node.bodies[0]!, after, tells), through(node.bodies[1]!, after, tells));
    else if (isLoop(node)) {
      // One pass finds all that a turn needs. The second is only for telling.
      const ending = reading(node, after);
      live = node.bodies.reduce((all, body) => union(all, through(body, ending, false)), ending);
      if (tells) for (const body of node.bodies) through(body, live, true);
    } else if (assigned && after.has(assigned)) live = new Set([...after].filter((it) => it !== assigned));
    if (tells) visit(node, live);
    return reading(node, live);
  }
  through(procedure.body, NONE, true);
}
