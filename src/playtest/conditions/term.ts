import type { AnyNode } from 'acorn';
import type { Expression } from '../../driver/conditions/expression.ts';
import type { Target } from '../../project/model.ts';
import type { Names } from './names.ts';

/** A `count` is a number that may stand as a condition. A `clone` may not exist, so it too may stand as one. */
export type Kind = 'value' | 'text' | 'boolean' | 'count' | 'list' | 'sprite' | 'clone' | 'clones';

export const inAnyCase = (typed: string, names: readonly string[]): string | undefined =>
  names.includes(typed) ? typed : names.find((name) => name.toLowerCase() === typed.toLowerCase());

/** An expression, with what the parser knows of it. */
export interface Term {
  kind: Kind;
  expression: Expression;
  /** The sprite that a sprite, a clone or a group of clones belongs to. */
  target?: Target;
  /** All the values that it can have, where those are names. */
  choices?: { noun: string; names: string[] };
}

export const term = (kind: Kind, op: Expression['op'], ...args: Expression[]): Term => ({
  kind,
  expression: { op, args },
});

/** One call or property, as the vocabulary sees it. */
export interface Use {
  names: Names;
  args: AnyNode[];
  fail(message: string): never;
  term(at: number): Term;
  value(at: number): Expression;
  /** An argument that must be text in quotes. */
  text(at: number): string;
  /** The same, naming one of `names` in any letter case. */
  choice(at: number, noun: string, names: readonly string[]): string;
  /** For a first resort that found nothing: what else the argument may name. Without an owner, it is a sprite. */
  otherwise(at: number, kind: 'sprite' | 'variable' | 'list', owner?: Term): Term;
  sprite(at: number): Expression;
  /** `clones` with `op` applied to a function of one clone, which is the first argument unless it is given here. */
  over(
    op: Expression['op'],
    clones: Term,
    measure: 'condition' | 'value' | ((each: Expression) => Expression),
  ): Expression;
}

/** How to write it, with one word in its brackets for each argument. `?` marks an optional one and `…` any number. */
export type Word<Owner> = [usage: string, make: (use: Use, owner: Owner) => Term];

/** In a page, `true` is the word typed into a block, and that is not equal to 1. */
export const asTyped = (part: Expression): Expression =>
  typeof part.value === 'boolean' ? { ...part, value: String(part.value) } : part;
