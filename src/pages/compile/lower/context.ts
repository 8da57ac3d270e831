import type { AnyNode } from 'acorn';
import { LIMITS } from '../../../project/limits.ts';
import { TOO_DEEP } from '../../inputs.ts';
import { Names, type Place } from '../bind/names.ts';
import type { Site } from '../infer/types.ts';
import {
  literal,
  local,
  make,
  read,
  type Label,
  type Node,
  type Origin,
  type Procedure,
  type Variable,
} from '../ir/index.ts';
import type { Program } from '../program.ts';
import { attempt } from '../source.ts';

/** A loop, a switch or a labelled statement, as `break` and `continue` see it. */
export interface Jumps {
  names: string[];
  /** A `break` with no name leaves it. */
  takesBreak: boolean;
  leave: Label;
  next?: Label;
  outer?: Jumps;
}

/** Everything around the syntax in hand. It is never changed, since a method call is lowered long after it is met. */
export interface Context extends Place {
  program: Program;
  procedure: Procedure;
  /** In library code, the place of the page that uses it. */
  origin?: Origin;
  /** Where a return goes. With no `result`, its value is dropped. */
  returns: { label: Label; result?: Variable; hint?: string };
  jumps?: Jumps;
  /** The parameters that stand for the locals of an outer function. */
  captured?: ReadonlyMap<Variable, Variable>;
  /** The copies of functions through which this code is reached. */
  copies?: ReadonlyMap<AnyNode, Procedure>;
  /** The functions that are being written out around it. */
  inlined: readonly AnyNode[];
  /** For each counter of a loop around it, the name of the array or text that it is sure to stay within. */
  within?: ReadonlyMap<string, string>;
  /** What a record or an array that is made here would be called. */
  hint?: string;
}

/** Whether the value is wanted. An arrow's body may be a block that gives none. */
export type Use = 'value' | 'statement' | 'either';

export const originOf = ({ origin, source }: Context, { start }: { start: number }): Origin =>
  origin ?? { source, start };

export function placed<Made extends Node>(context: Context, syntax: { start: number }, node: Made): Made {
  node.at = originOf(context, syntax);
  return node;
}

export function refuse(context: Context, syntax: { start: number }, rule: string, message: string): never {
  const { source, start } = originOf(context, syntax);
  return source.refuse({ start }, rule, message);
}

export function warn(context: Context, syntax: { start: number }, rule: string, message: string): void {
  if (!context.isLibrary) context.source.report('warning', syntax, rule, message);
}

/** Notes that the script in hand uses more than the plain core. */
export function beyondCore({ procedure }: Context): void {
  procedure.isPlain = false;
}

export const inner = (context: Context): Context => ({ ...context, names: new Names(context.names) });

/** So that an error in one part does not hide those in the next. */
export const tolerant = (lower: () => Node): Node => attempt(lower) ?? make({ kind: 'fixed' });

export function nested(context: Context, syntax: AnyNode, lower: () => Node): Node {
  const { program } = context;
  // This only saves the stack, and leaves room for sugar. The finished script is measured exactly.
  if (program.depth > LIMITS.blockNesting + 10) refuse(context, syntax, 'too-deep', TOO_DEEP);
  program.depth++;
  try {
    return lower();
  } finally {
    program.depth--;
  }
}

export function temporary({ procedure }: Context, name = 'value'): Variable {
  const variable = local(procedure, name);
  variable.isConstant = true;
  return variable;
}

/** Works a value out once, for code that reads it more than once or later. */
export function holding(context: Context, value: Node, use: (held: () => Node) => Node, name?: string): Node {
  if (value.kind === 'literal') return use(() => literal(value.value));
  if (value.kind === 'read' && value.variable.isConstant) return use(() => read(value.variable));
  const variable = temporary(context, name);
  return make({ kind: 'with', variable }, [value, use(() => read(variable))]);
}

/** As `holding`, for several values in their order. */
export function holdingAll(context: Context, values: Node[], use: (held: (() => Node)[]) => Node): Node {
  const hold = (held: (() => Node)[]): Node =>
    held.length === values.length ? use(held) : holding(context, values[held.length]!, (one) => hold([...held, one]));
  return hold([]);
}

export const siteAt = (context: Context, syntax: { start: number }, kind: Site['kind'], length = 0): Site => ({
  kind,
  at: originOf(context, syntax),
  keys: new Set(),
  length,
  name: context.hint,
});
