// How a function's result reaches its caller: in a variable in Scratch, and by the return block in other editors.
import type { Node, Procedure, Variable } from '../ir/index.ts';
import {
  eachStatement,
  hasReturnBlocks,
  holds,
  isLasting,
  lasting,
  local,
  mapArguments,
  read,
  set,
  typed,
  walk,
  withParts,
} from '../ir/index.ts';
import { isReadOf, isWait } from './effects.ts';
import type { Graph } from './graph.ts';
import { withoutLastStops } from './jumps.ts';

export function passResults(graph: Graph): void {
  const changes = (callee: Procedure) => graph.changesOf(callee).size > 0;
  const mailboxes = new Map<Procedure, Variable>();
  // A function that builds its result in one temporary can leave it there.
  for (const one of graph.procedures) {
    if (!one.result || hasReturnBlocks(one.home.editor)) continue;
    const given = new Set<Variable | undefined>();
    eachStatement(
      one.body,
      ({ kind, args: [value] }) =>
        void (kind === 'exit' && value && given.add(value.kind === 'read' ? value.variable : undefined)),
    );
    const [only] = given;
    if (given.size === 1 && only?.role === 'temporary')
      mailboxes.set(one, Object.assign(only, { name: `${one.name} result`, role: 'lasting', owner: undefined }));
  }
  const mailboxOf = (one: Procedure) =>
    mailboxes.get(one) ?? mailboxes.set(one, lasting(one.home, `${one.name} result`, 0, one.result!.type)).get(one)!;

  for (const one of graph.procedures) {
    const isNative = hasReturnBlocks(one.home.editor);
    if (one.isPlain) continue;
    const reads = new Map<Variable, number>();
    walk(one.body, (it) => void (it.kind === 'read' && reads.set(it.variable, (reads.get(it.variable) ?? 0) + 1)));

    /** Whether the next statement is the only one to read the result, and may take it directly. */
    const takes = ({ target, callee }: Node & { kind: 'call' }, next: Node | undefined): boolean => {
      if (!next || target?.role !== 'temporary' || reads.get(target) !== 1 || next.kind === 'loop' || isWait(next))
        return false;
      if (!holds(next.args, (it) => it.kind === 'read' && it.variable === target)) return false;
      if (
        (target.type.record ?? target.type.array) &&
        holds([withParts(next, next.args, [])], ({ kind }) => kind === 'call')
      )
        return false;
      if (!isNative) return true;
      // TurboWarp skips the inputs of a custom block that does nothing.
      if (changes(callee) && holds([withParts(next, next.args, [])], ({ kind }) => kind === 'call')) return false;
      // The call will now run among the statement's other inputs.
      const isOwn = (it: Node) =>
        it.kind === 'literal' ||
        (it.kind === 'read' && !isLasting(it.variable)) ||
        (it.kind === 'block' && it.opcode.startsWith('operator_'));
      const isUnsafe = (it: Node) =>
        it.kind === 'call'
          ? changes(it.callee) || changes(callee)
          : it.kind === 'block' && /^operator_(and|or)$/.test(it.opcode)
            ? true
            : changes(callee) && !isOwn(it);
      return !(next.kind === 'block' && next.bodies.length) && !holds(next.args, isUnsafe);
    };

    const pass = (nodes: readonly Node[]): Node[] => {
      const reversed: Node[] = [];
      for (const given of nodes.toReversed()) {
        const node = given.bodies.length ? withParts(given, given.args, given.bodies.map(pass)) : given;
        const { at } = node;
        if (node.kind === 'exit' && node.args.length && !isNative) {
          reversed.push(withParts(node, []));
          if (!isReadOf(mailboxOf(one), node.args[0]!)) reversed.push({ ...set(mailboxOf(one), node.args[0]!), at });
        } else if (node.kind === 'call' && (node.target ?? (one.home.editor === 'gandi' && node.callee.result))) {
          const call = { ...node, target: undefined };
          const value = isNative ? call : read(mailboxOf(node.callee));
          const isResult = (it: Node) => it.kind === 'read' && it.variable === node.target;
          if (takes(node, reversed.at(-1)))
            reversed.push(mapArguments(reversed.pop()!, (it) => (isResult(it) ? typed(value, it.type) : it)));
          else reversed.push({ ...set(node.target ?? local(one, 'unused'), value), at });
          if (!isNative) reversed.push(call);
        } else reversed.push(node);
      }
      return reversed.reverse();
    };
    one.body = withoutLastStops(pass(one.body));
  }
}
