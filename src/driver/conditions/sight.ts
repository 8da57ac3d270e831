// Whether a condition has anything to look at.
import type { Expression } from './expression.ts';
import type { Reader } from './reader.ts';
import { isTrue } from './values.ts';

const ONE_CLONE: Expression['op'][] = ['lowest', 'highest', 'oldest', 'newest'];

/** A condition's truth, or `undefined` where that depends on a comparison with nothing. */
function truthOf(expression: Expression, reader: Reader): boolean | undefined {
  const { op, args } = expression;
  if (op === 'not' || op === 'and' || op === 'or') {
    const sides = args.map((side) => truthOf(side, reader));
    if (op === 'not') return sides[0] === undefined ? undefined : !sides[0];
    const decisive = op === 'or';
    return sides.includes(decisive) ? decisive : sides.includes(undefined) ? undefined : !decisive;
  }
  const value = reader.closure(expression)();
  // A clone by itself asks whether there is one.
  return value === undefined && !ONE_CLONE.includes(op) ? undefined : isTrue(value);
}

/** The sets of clones that a condition looks into, and does not only count. */
function clonesAskedAbout({ op, args }: Expression): Expression[] {
  if (op === 'before') return [];
  if (op !== 'filter' && !ONE_CLONE.includes(op)) return args.flatMap(clonesAskedAbout);
  return args[0]!.op === 'clones' ? [args[0]!] : clonesAskedAbout(args[0]!);
}

/** What a condition has had to look at so far. */
export class Sight {
  /** It has been true or false by more than a comparison with nothing. */
  sawValue = false;
  /** There has been one of the clones that it asks about, or it asks about none. */
  sawClone: boolean;
  private readonly clones: Expression[];

  constructor(
    private readonly condition: Expression,
    private readonly reader: Reader,
  ) {
    this.clones = clonesAskedAbout(condition);
    this.sawClone = this.clones.length === 0;
  }

  look(): void {
    const { condition, reader } = this;
    this.sawValue ||= truthOf(condition, reader) !== undefined;
    this.sawClone ||= this.clones.some((clones) => (reader.closure(clones)() as unknown[] | undefined)?.length);
  }
}
