import type { Value } from '../../project/model.ts';
import type { FunctionName } from './functions.ts';

/** These choose when to read their arguments. `each` is the clone that a question about clones is looking at. */
export type Form = 'literal' | 'and' | 'or' | 'not' | 'before' | 'each' | 'filter' | 'lowest' | 'highest' | 'said';

/** A parsed condition or value, as plain JSON. Every name in it is known to exist. */
export interface Expression {
  op: Form | FunctionName;
  args: Expression[];
  /** A literal's value, or how deeply a question about clones is nested. */
  value?: Value;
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
}
