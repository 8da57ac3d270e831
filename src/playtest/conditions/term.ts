import type { AnyNode } from 'acorn';
import type { Expression } from '../../driver/conditions/expression.ts';
import type { Target } from '../../project/model.ts';
import type { Names } from './names.ts';
import type { Type } from './types.ts';

/** A `count` is a number that may stand as a condition. A `clone` may not exist, so it too may stand as one. */
export type Kind = 'value' | 'text' | 'boolean' | 'count' | 'list' | 'record' | 'sprite' | 'clone' | 'clones';

export const inAnyCase = (typed: string, names: readonly string[]): string | undefined =>
  names.includes(typed) ? typed : names.find((name) => name.toLowerCase() === typed.toLowerCase());

/** An expression, with what the parser knows of it. */
export interface Term {
  kind: Kind;
  expression: Expression;
  /** Where there is more to know than its kind. */
  type?: Type;
  /** The sprite that a sprite, a clone or a group of clones belongs to. */
  target?: Target;
  /** The sprite or stage whose variable it is a part of. */
  home?: Target;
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
  /** How many of the reader's slots were taken before it. */
  slots: number;
  fail(message: string): never;
  term(at: number): Term;
  value(at: number): Expression;
  /** An argument as `String` gives it. */
  spelled(at: number): Expression;
  /** An argument that must be text in quotes. */
  text(at: number): string;
  /** The same, naming one of `names` in any letter case. */
  choice(at: number, noun: string, names: readonly string[]): string;
  /** For a first resort that found nothing: what else the argument may name. Without an owner, it is a sprite. */
  otherwise(at: number, kind: 'sprite' | 'variable' | 'list', owner?: Term): Term;
  sprite(at: number): Expression;
  /**
   * `op` applied to clones or an array, and to a function of one of them, which is the first argument unless it is given
   * here. It has the kind and the type of what that function gives. `total` is where a `reduce` starts.
   */
  over(
    op: Expression['op'],
    all: Term,
    measure: 'test' | 'value' | ((each: Expression) => Expression),
    total?: Term,
  ): Term;
}

/** How to write it, with one word in its brackets for each argument. `?` marks an optional one and `…` any number. */
export type Word<Owner> = [usage: string, make: (use: Use, owner: Owner) => Term];

export const byName = <Owner>(words: Word<Owner>[]) => new Map(words.map((word) => [word[0].split('(')[0]!, word]));

export const node = (op: Expression['op'], ...args: Expression[]): Expression => ({ op, args });

export const values = (use: Use): Expression[] => use.args.map((_, at) => use.value(at));

export const member = (usage: string, kind: Kind, op: Expression['op']): Word<Term> => [
  usage,
  (use, { expression }) => term(kind, op, expression, ...values(use)),
];
