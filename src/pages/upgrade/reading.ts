import type { AnyNode } from 'acorn';
import type { Lazy } from '../../base/lazy.ts';
import { blockByName } from '../../blocks/index.ts';
import { LIMITS } from '../../project/limits.ts';
import type { Signature } from '../../project/scripts/index.ts';
import { BOOLEAN, NUMBER, TEXT, type Flow, type Kinds } from '../kinds.ts';
import type { World } from '../scope.ts';
import type { Edits } from './edits.ts';

export interface Surroundings extends Pick<World, 'editor' | 'table'> {
  /** The number of the target. */
  owner: number;
  data: ReadonlyMap<string, { key: string; isList: boolean }>;
  /** By the name that it had. One that gets another name may need a `label` to keep its words. */
  functions: ReadonlyMap<string, { identifier: string; signature: Signature; label?: string }>;
  flows: Flow[];
  /** Known once every script has been gone through. */
  kinds: Lazy<Kinds>;
}

/**
 * `typed` keeps a number as it is typed, `cast` is inside `Number(…)`, and in `word` a literal is a menu's choice, a
 * colour or a generic block's input. `marked` is inside `condition(…)`.
 */
export type Slot = 'text' | 'typed' | 'number' | 'cast' | 'word' | 'condition' | 'marked' | 'field';

export type Origin = Flow[1];

/** For the variables of this name in any target. */
export const propertyKey = (name: string): string => `property ${name}`;

/** A script that is nested deeper was refused. */
export const DEEPEST = 3 * LIMITS.blockNesting;

export const ANYTHING = NUMBER | TEXT | BOOLEAN;

/** What is known of the script in hand. */
export class Reading {
  signature?: Signature;
  parameters = new Map<string | undefined, Origin>();
  givesValue = false;
  /** How many arrow functions stand around the statement in hand, within its script or function. */
  arrows = -1;
  depth = 0;
  readonly joins = new Map<AnyNode, boolean>();

  constructor(
    readonly around: Surroundings,
    readonly edits: Edits,
  ) {}

  /** With no name, the key of the custom block's result. */
  keyOf(proccode: string | undefined, name?: string): string {
    return JSON.stringify([this.around.owner, proccode, name]);
  }

  mayBe(origin: Origin, kinds: number): boolean {
    return ((typeof origin === 'number' ? origin : (this.around.kinds().get(origin) ?? 0)) & kinds) !== 0;
  }

  dataAt(node: AnyNode) {
    return node.type === 'Identifier' && !this.parameters.has(node.name) ? this.around.data.get(node.name) : undefined;
  }

  flow(to: string | undefined, from: Origin): void {
    if (to !== undefined) this.around.flows.push([to, from]);
  }

  /** The text before, between and after the inputs of a block, whose name a function may have taken. */
  spelling(name: string): string[] {
    const { opcode, args } = blockByName(name)!;
    if (!this.around.functions.has(name)) return [`${name}(`, ',', ')'];
    return [`block("${opcode}", { ${args[0]!.name}: `, `, ${args[1]?.name}:`, ' })'];
  }
}
