import type { StoredName } from '../../pages/compile/emit/symbols.ts';
import type { Value } from '../../project/model.ts';
import type { FunctionName } from './functions.ts';
import type { Statement } from './statements.ts';

/** These choose when to read their arguments. `each` is the clone or item that a function such as `some` is looking at. */
export type Form =
  | ('literal' | 'and' | 'or' | 'not' | 'choose' | '??' | 'chain' | 'before' | 'said')
  | ('each' | 'filter' | 'map' | 'findIndex' | 'reduce' | 'sort' | 'lowest' | 'highest')
  | Statement;

/** A parsed condition or value, as plain JSON. Every name in it is known to exist. */
export interface Expression {
  op: Form | FunctionName;
  args: Expression[];
  /** A literal's value, or the slot of an `each` or of a local. A function's item comes first, then its index, then a total. */
  value?: Value;
  /** On a `read` of a name that the compiler has stored in its own way. */
  stored?: StoredName;
  /** As it was written, on the parts whose values are worth showing. */
  text?: string;
  /** The whole text, on the outermost part. */
  source?: string;
}

export const literal = (value: Value): Expression => ({ op: 'literal', args: [], value });

/** What a part of a condition came to. `null` is nothing, such as the x of a clone when there is none. */
export interface Part {
  text: string;
  value: Value | null;
  /** The value is text that spells a record, an array, null or undefined. */
  isCode?: true;
}

export const valueText = ({ value, isCode }: Part): string =>
  value === null ? 'nothing' : isCode ? String(value) : JSON.stringify(value);
