// Choices, tests and loops, whose parts may run once, often or never.
import { BOOLEAN, NOTHING } from '../../kinds.ts';
import { outcomesOf } from '../infer/infer.ts';
import type { Node, NodeOf } from '../ir/index.ts';
import { and, exit, holds, labelled, literal, make, not, op, or, read, set, typed, when } from '../ir/index.ts';
import type { Flattener } from './flatten.ts';
import { truth } from './values.ts';

/** Runs the nodes, and hands the last to `finish`. */
function row(steps: Flattener, nodes: readonly Node[], finish: (last: Node) => void): void {
  nodes.forEach((node, at) => (at === nodes.length - 1 ? finish(node) : steps.run(node)));
}

export function choice(steps: Flattener, node: NodeOf<'if'>, finish: (last: Node) => void): void {
  const [asked, [then, otherwise]] = [node.args[0]!, node.bodies as [Node[], Node[]]];
  const [mayHold, mayFail] = outcomesOf(asked);
  if (!mayHold || !mayFail) return (steps.run(asked), row(steps, mayHold ? then : otherwise, finish));
  const branch = (nodes: Node[]) => steps.body(() => row(steps, nodes, finish));
  if (asked.kind === 'logic' && asked.operator === '&&' && !otherwise.length && !steps.procedure.isPlain) {
    const first = test(steps, asked.args[0]!);
    const [before, second] = steps.apart(() => test(steps, asked.args[1]!));
    return steps.add(
      before.length ? when(first, [...before, when(second, branch(then))]) : when(and(first, second), branch(then)),
    );
  }
  const flat = test(steps, asked);
  steps.add(make({ kind: 'if', hasElse: node.hasElse }, [flat], [branch(then), branch(otherwise)]));
}

/** A function that is printed from blocks says whether it runs without screen refresh. */
const callsJavaScript = (node: Node) => node.kind === 'call' && !!node.callee.isInstant && !node.callee.signature?.warp;

export function test(steps: Flattener, node: Node): Node {
  if (node.kind === 'truth' && !node.isRaw) return test(steps, node.args[0]!);
  if (node.kind === 'fixed' && node.type.kinds === BOOLEAN && !steps.procedure.isPlain) return literal(false);
  if (node.kind === 'fixed' || node.kind === 'truth') return steps.value(node);
  if (node.kind !== 'logic') return truth(steps, steps.value(node));
  const isAnd = node.operator === '&&';
  const first = test(steps, node.args[0]!);
  const [before, second] = steps.apart(() => test(steps, node.args[1]!));
  // An interpreter works out both sides of its own "and" and "or".
  if (steps.procedure.isPlain && holds([second], callsJavaScript)) steps.beyondCore();
  if (steps.procedure.isPlain && !before.length) return { ...op(isAnd ? 'and' : 'or', first, second), at: node.at };
  if (!before.length) return { ...(isAnd ? and : or)(first, second), at: node.at };
  const flag = steps.flag();
  const [goesOn, settled] = [[...before, set(flag, second)], [set(flag, literal(!isAnd))]];
  steps.add(isAnd ? when(first, goesOn, settled) : when(first, settled, goesOn));
  return truth(steps, read(flag));
}

export function logic(steps: Flattener, node: NodeOf<'logic'>, isWanted: boolean): Node | undefined {
  const [left, right] = node.args as [Node, Node];
  if (isWanted && node.args.every(({ type }) => type.kinds === BOOLEAN)) return test(steps, node);
  const goesOn = (test: Node) => (node.operator === '&&' ? test : not(test));
  if (!isWanted) return void steps.when(goesOn(test(steps, left)), () => steps.run(right));
  const [first, result] = [steps.keep(steps.value(left)), steps.temporary(node.type)];
  const stays = node.operator === '&&' ? first : typed(first, { ...first.type, kinds: first.type.kinds & ~NOTHING });
  steps.when(
    goesOn(truth(steps, first)),
    () => steps.into(result, right),
    () => steps.assign(result, stays),
  );
  return read(result);
}

/** `ends` gives the test for ending, which may need statements of its own. */
export function loop(
  steps: Flattener,
  details: Omit<NodeOf<'loop'>, 'args' | 'bodies' | 'type'>,
  ends: (() => Node) | undefined,
  turn: Node[],
): void {
  const [before, test] = steps.apart(() => ends?.());
  const { isInstant, waits, testsLast } = details;
  const loop = (args: Node[], body: Node[]) => ({
    ...make({ kind: 'loop', isInstant, waits }, args, [body]),
    at: steps.at,
  });
  if (!test || (!before.length && !testsLast)) return steps.add(loop(test ? [test] : [], turn));
  const label = { name: 'loop' };
  const check = [...before, { ...when(test, [exit(label)]), at: steps.at }];
  steps.add(labelled(label, [loop([], testsLast ? [...turn, ...check] : [...check, ...turn])]));
}
