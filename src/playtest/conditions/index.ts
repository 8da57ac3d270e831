// Conditions and values in the pages' expression syntax. The driver's Reader and distanceFrom give them meaning.
import type { Expression } from '../../driver/conditions/expression.ts';
import { namesOf, type Scope } from './names.ts';
import { Parser } from './parser.ts';

export type { Expression, Part } from '../../driver/conditions/expression.ts';

/** Something true or false, such as `score > 3`. A wrong name or form is `E_CONDITION`. */
export function parseCondition(text: string, scope: Scope): Expression {
  const parser = new Parser(text, namesOf(scope));
  return { ...parser.condition(parser.root), source: text };
}

/** A number, a text or a truth, such as `Basket.x`. A list gives its text, and a record or an array itself. */
export function parseValue(text: string, scope: Scope): Expression {
  const parser = new Parser(text, namesOf(scope));
  return { ...parser.value(parser.root), source: text };
}
