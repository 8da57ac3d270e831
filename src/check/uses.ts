// A script's blocks as flat lists, for rules to search.
import { GandiError } from '../base/errors.ts';
import { remembered } from '../base/lazy.ts';
import type { Project, Target } from '../project/model.ts';
import type { Stored } from '../project/edits/data.ts';
import {
  dataFinder,
  dataKindOf,
  literalOf,
  scriptsOf,
  type Block,
  type Data,
  type Script,
} from '../project/scripts/index.ts';
import { mayBeHat } from '../project/scripts/validator.ts';

/** A block where it stands. */
export interface Use {
  block: Block;
  /** The stack that it is part of, and its place there. */
  stack: readonly Block[];
  at: number;
  /** The first block of its script. */
  hat: Block;
  /** The block that it sits in, and the name of that input. */
  holder?: Use;
  input?: string;
  isShadow: boolean;
  /** Its script can start, and it is no shadow. */
  runs: boolean;
}

export interface Uses {
  /** Every block but typed-in values, even menus that a reporter covers. */
  all: Use[];
  /** Those of them that name a variable or a list. */
  data: Use[];
  /** By opcode. Empty if the script cannot start. */
  running: Map<string, Use[]>;
}

const usesIn = remembered(({ blocks: top }: Script): Uses => {
  const uses: Uses = { all: [], data: [], running: new Map() };
  const add = (stack: Block[], hat: Block, runs: boolean, holder?: Use, input?: string, isShadow = false) => {
    for (const [at, block] of stack.entries()) {
      if (literalOf(block) !== undefined) continue;
      const use = { block, stack, at, hat, holder, input, isShadow, runs };
      uses.all.push(use);
      for (const name in block.fields) if (dataKindOf(name)) uses.data.push(use);
      if (runs) (uses.running.get(block.opcode) ?? uses.running.set(block.opcode, []).get(block.opcode)!).push(use);
      if (block.opcode === 'procedures_prototype') continue;
      for (const name in block.inputs) {
        const { blocks, shadow } = block.inputs[name]!;
        add(blocks, hat, runs, use, name);
        if (shadow) add([shadow], hat, false, use, name, true);
      }
    }
  };
  add(top, top[0]!, mayBeHat(top[0]!));
  return uses;
});

/** One entry for each script. Scripts past a limit count as none here: printing their page reports them. */
export const usesOf = remembered((target: Target): Uses[] => {
  try {
    return scriptsOf(target).map(usesIn);
  } catch (cause) {
    if (cause instanceof GandiError) return [];
    throw cause;
  }
});

export const allUses = (target: Target): Use[] => usesOf(target).flatMap(({ all }) => all);

const runningIn = remembered((_target: Target) => new Map<string, Use[]>());

/** The blocks with these opcodes, in scripts that can start. */
export function running(target: Target, ...opcodes: string[]): Use[] {
  const known = runningIn(target);
  for (const opcode of opcodes)
    if (!known.has(opcode))
      known.set(
        opcode,
        usesOf(target).flatMap((uses) => uses.running.get(opcode) ?? []),
      );
  return ([] as Use[]).concat(...opcodes.map((opcode) => known.get(opcode)!));
}

export interface Found {
  target: Target;
  use: Use;
}

export const everywhere = ({ json }: Project, ...opcodes: string[]): Found[] =>
  json.targets.flatMap((target) => running(target, ...opcodes).map((use) => ({ target, use })));

/** The first for each key. */
export function firsts<Key, Item>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item> {
  const found = new Map<Key, Item>();
  for (const item of items) if (!found.has(keyOf(item))) found.set(keyOf(item), item);
  return found;
}

/** What a block sits in, innermost first. */
export function holdersOf(use: Use): Use[] {
  const holders = [];
  for (let { holder } = use; holder; holder = holder.holder) holders.push(holder);
  return holders;
}

export const idsOf = (use: Use): string[] =>
  [...[use, ...holdersOf(use)].map(({ block }) => block), use.hat].flatMap(({ id }) => id ?? []);

export const placeOf = (target: Target, use: Use) => ({ target, blockIds: idsOf(use) });

/** What is chosen or typed in an input. Undefined if a reporter covers it. */
export function fixedIn({ inputs }: Block, name: string): string | undefined {
  const { blocks, shadow } = inputs[name] ?? {};
  return blocks?.length ? undefined : (Object.values(shadow?.fields ?? {})[0]?.value ?? '');
}

export const heldIn = ({ inputs }: Block, name: string): Block | undefined => inputs[name]?.blocks[0];

/** Tells apart the variables that one target's blocks name. */
export const variableKey = (block: Block | undefined): string | undefined =>
  block?.fields.VARIABLE?.id ?? block?.fields.VARIABLE?.value;

/** The variable or list that a block names. */
export function dataIn({ fields: { VARIABLE, LIST } }: Block, target: Target, stage: Target): Data | undefined {
  const field = VARIABLE ?? LIST;
  return field && dataFinder(target, stage)(VARIABLE ? 'variable' : 'list', field);
}

/** Its entry in project.json, which is the same object for every sprite that sees it. */
export function storedIn(block: Block, target: Target, stage: Target): Stored | undefined {
  const data = dataIn(block, target, stage);
  return data && (data.global ? stage : target)[data.kind === 'list' ? 'lists' : 'variables'][data.id];
}

const LOOPS = new Set([
  'control_forever',
  'control_repeat',
  'control_repeat_until',
  'control_while',
  'control_for_each',
]);

export const isLoop = ({ block }: Pick<Use, 'block'>): boolean => LOOPS.has(block.opcode);
