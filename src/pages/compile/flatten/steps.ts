// The row of statements that is being written for one script or function.
import { BOOLEAN, SPELLED, UNDEFINED } from '../../kinds.ts';
import { spellsUndefined, typeOf, type Type } from '../infer/types.ts';
import type { Node, Origin, Procedure, Variable } from '../ir/index.ts';
import { equals, isStable, literal, local, read, report, set, typed, when } from '../ir/index.ts';

/** The rule of errors that a separate copy of a function may cure. */
export const MIXED = 'mixed-values';

export const undefinedAs = (type: Type): string => (spellsUndefined(type) ? 'undefined' : '');

/** For code that cannot be reached, or that has an error. */
export const noValue = (): Node => typed(literal(undefined), typeOf(0));

export class Steps {
  private out: Node[] = [];
  at: Origin;

  constructor(readonly procedure: Procedure) {
    this.at = procedure.at;
  }

  add(...nodes: Node[]): void {
    for (const node of nodes) {
      node.at ??= this.at;
      this.out.push(node);
    }
  }

  /** Notes that the blocks will differ from what the plain core would give. */
  beyondCore(): void {
    this.procedure.isPlain = false;
  }

  refuse(rule: string, message: string): Node {
    report(this.at, rule, message);
    return noValue();
  }

  /** What `write` gives, and the statements that it adds, which are left for the caller to place. */
  apart<Result>(write: () => Result): [Node[], Result] {
    const outer = this.out;
    const own = (this.out = []);
    const result = write();
    this.out = outer;
    return [own, result];
  }

  body(write: () => void): Node[] {
    return this.apart(write)[0];
  }

  when(test: Node, then: () => void, otherwise?: () => void): void {
    this.add(when(test, this.body(then), otherwise && this.body(otherwise)));
  }

  temporary(type: Type, name = 'value'): Variable {
    this.beyondCore();
    return local(this.procedure, name, 'temporary', type);
  }

  /** A value that can be read again, whatever happens in between. */
  keep(value: Node, name?: string): Node {
    if (isStable(value)) return value;
    const variable = { ...this.temporary(value.type, name), isConstant: true };
    this.add(set(variable, value));
    return read(variable);
  }

  /** Works values out in order. One that a later value's statements could change is kept first. */
  inOrder<Given>(given: readonly Given[], flatten: (one: Given, at: number) => Node): Node[] {
    if (given.length === 1) return [flatten(given[0]!, 0)];
    const parts = given.map((one, at) => this.apart(() => flatten(one, at)));
    const last = parts.findLastIndex(([before]) => before.length);
    return parts.map(([before, value], at) => {
      for (const node of before) this.out.push(node);
      return at < last ? this.keep(value) : value;
    });
  }

  /** The value as a place of this type stores it. */
  convert(value: Node, to: Type): Node {
    if (!(value.type.kinds & UNDEFINED) || spellsUndefined(value.type) || !spellsUndefined(to)) return value;
    const type = { ...value.type, kinds: value.type.kinds | SPELLED };
    if (value.kind === 'literal') return typed(literal('undefined'), type);
    const variable = this.temporary(type);
    this.add(set(variable, value), when(equals(read(variable), ''), [set(variable, literal('undefined'))]));
    return read(variable);
  }

  assign(variable: Variable, value: Node): void {
    this.add(set(variable, this.convert(value, variable.type)));
  }

  flag(): Variable {
    return this.temporary(typeOf(BOOLEAN), 'test');
  }
}
