import { NUMBER } from '../../kinds.ts';
import { and, isLiteral, isOp, literal, not, offset, op, or, withParts, type Node } from '../ir/index.ts';
import { operate, stored, toBoolean } from './operators.ts';

const isWhole = (node: Node | undefined) => node?.kind === 'literal' && Number.isInteger(node.value);

/** How many blocks more its opposite has. */
function extraFor(test: Node): number {
  if (isOp(test, 'and') || isOp(test, 'or')) return Math.min(1, extraFor(test.args[0]!) + extraFor(test.args[1]!));
  return isOp(test, 'not') ? -1 : 1;
}

/** The opposite of a test, if that takes at most `most` blocks more. */
function opposite(test: Node, most: number): Node | undefined {
  if (extraFor(test) > most) return undefined;
  const other = isOp(test, 'and') ? 'or' : isOp(test, 'or') && 'and';
  return other ? op(other, ...test.args.map((it) => opposite(it, 0) ?? not(it))) : not(test);
}

export function foldExpression(node: Node): Node {
  if (node.kind !== 'block' || !node.args.length) return node;
  const [a, b] = node.args as [Node, Node];
  if (node.args.every(({ kind }) => kind === 'literal')) {
    const value = operate(
      node,
      node.args.map((it) => stored((it as Node & { kind: 'literal' }).value)),
    );
    if (value !== undefined && !Number.isNaN(value)) return literal(value);
  }
  if (isOp(node, 'not')) return opposite(a, 0) ?? node;
  if (isOp(node, 'and') && (a.kind === 'literal' || b.kind === 'literal')) return isLiteral(b, false) ? b : and(a, b);
  if (isOp(node, 'or') && (a.kind === 'literal' || b.kind === 'literal')) return isLiteral(b, true) ? b : or(a, b);
  if (
    isOp(node, 'equals') &&
    isLiteral(b, 'true') &&
    a.kind === 'block' &&
    /^operator_(lt|gt|equals|and|or|not)$/.test(a.opcode)
  )
    return a;
  // Only counting that the compiler added is merged, since (x + 1) - 1 is not always x.
  if (node.isCounting && isWhole(b) && (isOp(a, 'add') || isOp(a, 'subtract')) && isWhole(a.args[1]))
    return offset(a, (isOp(node, 'add') ? 1 : -1) * (b as Node & { value: number }).value);
  if (node.isCast && a.type.kinds === NUMBER) return a;
  const isSpelling = (it: Node) => it.kind === 'block' && it.opcode === 'operator_join' && isLiteral(it.args[1], '');
  if (node.opcode === 'operator_join' && node.args.some(isSpelling))
    return withParts(
      node,
      node.args.map((it) => (isSpelling(it) ? it.args[0]! : it)),
    );
  if (node.opcode === 'operator_join' && isLiteral(a, '') && b.kind === 'block' && b.opcode === node.opcode) return b;
  if (node.opcode === 'operator_join' && isLiteral(b, '') && a.kind === 'block' && a.opcode === node.opcode) return a;
  return node;
}

/** The statement, or those that are left of it when its test is known. */
export function foldStatement(node: Node): Node | Node[] {
  const [test] = node.args;
  const known = test?.kind === 'literal' ? toBoolean(stored(test.value)) : undefined;
  if (node.kind === 'set') return test!.kind === 'read' && test!.variable === node.variable ? [] : node;
  if (node.kind === 'loop' && !node.isCounted && known !== undefined) return known ? [] : withParts(node, []);
  if (node.kind !== 'if') return node;
  const [then, otherwise] = node.bodies as [Node[], Node[]];
  if (known !== undefined) return known ? then : otherwise;
  if (!then.length && !otherwise.length) return [];
  const turned = !then.length ? (opposite(test!, 0) ?? not(test!)) : otherwise.length ? opposite(test!, -1) : undefined;
  return turned ? withParts(node, [turned], [otherwise, then]) : node;
}

/** Whether the statement after it can never run. */
export function leaves(node: Node): boolean {
  if (node.kind === 'if') return node.bodies.every((body) => body.some(leaves));
  return node.kind === 'exit' || (node.kind === 'loop' && !node.args.length);
}
