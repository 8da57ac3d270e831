// Whether a condition has anything to look at.
import type { Expression } from './expression.ts';
import type { Reader } from './reader.ts';

const ONE_CLONE: Expression['op'][] = ['lowest', 'highest', 'oldest', 'newest'];

/** A condition's truth, or `undefined` where that depends on a comparison with nothing. */
export function truthOf(expression: Expression, reader: Reader): boolean | undefined {
  const { op, args } = expression;
  if (op === 'not' || op === 'and' || op === 'or') {
    const sides = args.map((side) => truthOf(side, reader));
    if (op === 'not') return sides[0] === undefined ? undefined : !sides[0];
    const decisive = op === 'or';
    return sides.includes(decisive) ? decisive : sides.includes(undefined) ? undefined : !decisive;
  }
  const value = reader.closure(expression)();
  // A clone by itself asks whether there is one.
  return value === undefined && !ONE_CLONE.includes(op) ? undefined : Boolean(value);
}

/** The sets of clones that a condition looks into, and does not only count. */
export function clonesAskedAbout({ op, args }: Expression): Expression[] {
  if (op === 'before') return [];
  if (op !== 'filter' && !ONE_CLONE.includes(op)) return args.flatMap(clonesAskedAbout);
  return args[0]!.op === 'clones' ? [args[0]!] : clonesAskedAbout(args[0]!);
}
