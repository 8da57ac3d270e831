// What the generator may use at one place in a program.
import type { Luck } from '../../../src/playtest/explore/luck.ts';
import { TYPES, type Feature, type Type } from './types.ts';

export interface Variable {
  name: string;
  type: Type;
  canAssign?: boolean;
  /** Scripts share it, so nothing in it may change. */
  isTable?: boolean;
}

export interface Callable {
  name: string;
  /** The class of a method. */
  owner?: Type;
  /** The first argument of a recursive function, which brings it to an end. */
  fuel?: string;
  parameters: Type[];
  /** The parameters after these have defaults. */
  required: number;
  result?: Type;
}

/** An object whose keys are words, and which is read with `[key]`. */
export interface Lookup {
  name: string;
  type: Type;
}

/** A way to write something. It has no weight where it cannot be used. */
export type Choice = [weight: number | false | undefined, write: () => string];

export class Scope {
  variables: Variable[] = [];
  callables: Callable[] = [];
  lookups: Lookup[] = [];
  /** The statements that may leave this place, such as `break outer3;`. */
  jumps: string[] = [];
  /** What `return` gives here. Without it there is no `return`. */
  result?: Type | 'nothing';
  /** How many more levels of expressions and of statements may follow. */
  depth = 3;
  nesting = 2;
  isSmall = false;
  readonly types: Type[];

  constructor(
    readonly luck: Luck,
    readonly features: ReadonlySet<Feature>,
    /** Whether scripts may wait, and the size of their garbage. */
    readonly style: { waits: boolean; garbage: number },
    private readonly names = { used: 0 },
  ) {
    this.types = TYPES.filter(([, ...needs]) => this.has(...needs)).map(([type]) => type);
  }

  has(...features: Feature[]): boolean {
    return features.every((feature) => this.features.has(feature));
  }

  with(changes: Partial<Scope>): Scope {
    return Object.assign(Object.create(Scope.prototype) as Scope, this, changes);
  }

  without(...names: string[]): Scope {
    return this.with({ variables: this.variables.filter(({ name }) => !names.includes(name)) });
  }

  adding(...variables: Variable[]): Scope {
    const others = this.without(...variables.map(({ name }) => name));
    return this.with({ variables: [...others.variables, ...variables] });
  }

  newName(stem: string): string {
    return stem + ++this.names.used;
  }

  /** Names for a new block or function. The first may hide an outer variable. */
  innerNames(count: number): string[] {
    const outer = this.variables.filter(({ name }) => name !== 'this');
    const hides = this.has('locals') && outer.length > 0 && this.luck.chance(0.25);
    return Array.from({ length: count }, (_, at) => (hides && !at ? this.pick(outer).name : this.newName('v')));
  }

  pick<Item>(items: readonly Item[]): Item {
    return this.luck.oneOf(items)!;
  }

  choose(choices: Choice[]): string {
    const possible = choices.filter(([weight]) => weight);
    return this.luck.weighted(possible, ([weight]) => weight as number)![1]();
  }

  /** A choice that needs one of `items`. */
  among<Item>(weight: Choice[0], items: readonly Item[], write: (item: Item) => string): Choice {
    return [items.length > 0 && weight, () => write(this.pick(items))];
  }

  several(least: number, most: number, write: () => string): string[] {
    return Array.from({ length: this.luck.between(least, most) }, write);
  }
}
