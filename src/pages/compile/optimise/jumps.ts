// Scratch has no break or continue. A jump becomes "stop this script", the other branch of an if, or a flag.
import { NUMBER } from '../../kinds.ts';
import { typeOf } from '../infer/types.ts';
import type { Label, Node, NodeOf, Procedure, Variable } from '../ir/index.ts';
import {
  equals,
  exit,
  holds,
  literal,
  local,
  mapStatements,
  or,
  read,
  set,
  walk,
  when,
  withParts,
} from '../ir/index.ts';
import { isLoop, summaryOf } from './effects.ts';
import { leaves } from './fold.ts';

const goesTo = (label: Label) => (node: Node) => node.kind === 'exit' && node.label === label;

const newFlag = (owner: Procedure, { name }: Label): Variable =>
  local(owner, name === 'turn' ? 'skip' : name === 'loop' ? 'done' : `${name} done`, 'temporary', typeOf(NUMBER));

const isSimple = ({ bodies, kind }: Node) => !bodies.length && kind !== 'exit';

/** A loop that starts by working out its test does so before it, and again at the end of each turn. */
function rotate(label: Label, body: Node[]): Node[] {
  const loop = body.at(-1);
  if (loop?.kind !== 'loop' || loop.isCounted || (loop.args.length && !loop.isInstant)) return body;
  const turn = loop.bodies[0]!;
  const at = turn.findIndex((it) => !isSimple(it));
  const check = turn[at];
  const isTest =
    check?.kind === 'if' &&
    !check.bodies[1]!.length &&
    check.bodies[0]!.length === 1 &&
    goesTo(label)(check.bodies[0]![0]!);
  if (!isTest || (at > 0 && (!loop.isInstant || loop.args.length || at > 4))) return body;
  const first = turn.slice(0, at);
  walk(first, (node) => {
    const variable = node.kind === 'set' ? node.variable : node.kind === 'call' ? node.target : undefined;
    if (variable?.owner) variable.isConstant = false;
  });
  const test = loop.args.reduceRight((a, b) => or(b, a), check.args[0]!);
  return [
    ...body.slice(0, -1),
    ...first,
    withParts(loop, [test], [[...turn.slice(at + 1), ...first.map((it) => ({ ...it }))]]),
  ];
}

function withoutJumps(owner: Procedure, { label, bodies: [body], at }: NodeOf<'label'>): Node[] {
  let flag: Variable | undefined;
  const isSet = () => equals(read((flag ??= newFlag(owner, label))), 1);
  const jumps = (nodes: readonly Node[]) => holds(nodes, goesTo(label));
  /** With `isLast`, nothing is left to skip after these. */
  const rewrite = (nodes: Node[], isLast: boolean): Node[] => {
    const first = nodes.findIndex((it) => jumps([it]));
    if (first < 0) return nodes;
    const [before, node, rest] = [nodes.slice(0, first), nodes[first]!, nodes.slice(first + 1)];
    if (node.kind === 'exit')
      return isLast ? before : [...before, { ...set((flag ??= newFlag(owner, label)), literal(1)), at: node.at }];
    const ends = node.bodies.map((it) => it.some(leaves));
    if (node.kind === 'if' && (!rest.length || ends.includes(true))) {
      const bodies = node.bodies.map((it, side) => rewrite(ends[side] ? it : [...it, ...rest], isLast));
      return [...before, withParts(node, node.args, bodies)];
    }
    const args = node.kind === 'loop' ? [node.args.reduce(or, isSet())] : node.args;
    const made = withParts(
      node,
      args,
      node.bodies.map((it) => rewrite(it, false)),
    );
    const guarded = rest.length ? [{ ...when(equals(read(flag!), 0), rewrite(rest, isLast)), at: rest[0]!.at }] : [];
    return [...before, made, ...guarded];
  };
  const rewritten = rewrite(rotate(label, body!), true);
  return flag ? [{ ...set(flag, literal(0)), at }, ...rewritten] : rewritten;
}

/** A stretch that becomes a custom block can only be left by stopping it. Its caller then makes the jump. */
function sealed(owner: Procedure, region: NodeOf<'instant'>): Node[] {
  const inner = new Set([region.label]);
  walk([region], (it) => void (it.kind === 'label' && inner.add(it.label)));
  const ways = new Map<Label, { flag: Variable; result?: Variable }>();
  const body = mapStatements(region.bodies[0]!, (node) => {
    if (node.kind !== 'exit' || inner.has(node.label)) return node;
    const { label, args } = node;
    if (!ways.has(label))
      ways.set(label, {
        flag: newFlag(owner, label),
        result: args.length ? local(owner, 'result', 'temporary', owner.result!.type) : undefined,
      });
    const { flag, result } = ways.get(label)!;
    return [...(result ? [set(result, args[0] ?? literal(''))] : []), set(flag, literal(1)), exit(region.label)];
  });
  const after = [...ways].map(([label, { flag, result }]) =>
    when(equals(read(flag), 1), [{ ...exit(label, result && read(result)), at: region.at }]),
  );
  return [...[...ways.values()].map(({ flag }) => set(flag, literal(0))), withParts(region, [], [body]), ...after];
}

/** `then` is the stop that comes after these, if nothing else does. A jump to such a place can stop at once. */
function withStops(nodes: readonly Node[], then: Node | undefined): Node[] {
  return nodes.flatMap((node, at) => {
    const next = at === nodes.length - 1 ? then : nodes[at + 1];
    const isCheap = next?.kind === 'exit' && !holds(next.args, ({ args }) => args.length > 0);
    const stop = isCheap ? next : undefined;
    if (node.kind === 'instant') return withParts(node, [], [withStops(node.bodies[0]!, exit(node.label))]);
    if (node.kind === 'label' && stop)
      return withStops(
        mapStatements(node.bodies[0]!, (it) => (goesTo(node.label)(it) ? { ...stop, at: it.at } : it)),
        stop,
      );
    const inside = node.kind === 'label' ? exit(node.label) : isLoop(node) ? undefined : stop;
    return node.bodies.length
      ? withParts(
          node,
          node.args,
          node.bodies.map((it) => withStops(it, inside)),
        )
      : node;
  });
}

export function removeJumps(owner: Procedure): void {
  const { kinds } = summaryOf(owner);
  if (owner.isPlain || !(kinds.has('label') || kinds.has('instant'))) return;
  const closed = mapStatements(owner.body, (node) => (node.kind === 'instant' ? sealed(owner, node) : node));
  const rotated = mapStatements(closed, (node) =>
    node.kind === 'label' ? withParts(node, [], [rotate(node.label, node.bodies[0]!)]) : node,
  );
  owner.body = mapStatements(withStops(rotated, exit(owner.end)), (node) =>
    node.kind === 'label' ? withoutJumps(owner, node) : node,
  );
}

/** Drops each stop after which the script would end anyway. */
export function withoutLastStops(nodes: readonly Node[]): Node[] {
  const last = nodes.at(-1);
  if (last?.kind === 'exit' && !last.args.length) return withoutLastStops(nodes.slice(0, -1));
  return last?.kind === 'if'
    ? nodes.with(-1, withParts(last, last.args, last.bodies.map(withoutLastStops)))
    : [...nodes];
}
