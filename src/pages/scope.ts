import type { Lazy } from '../base/lazy.ts';
import { BLOCKS, blockByName, blockByOpcode, type Block as BlockInfo, type Editor } from '../blocks/index.ts';
import type { Target } from '../project/model.ts';
import { dataOf, type Data, type Signature } from '../project/scripts/index.ts';
import type { Kinds } from './kinds.ts';

/** The blocks that pages know by name. Any other is written in the generic form. */
export interface BlockTable {
  byName(name: string): BlockInfo | undefined;
  byOpcode(opcode: string): BlockInfo | undefined;
  all: readonly BlockInfo[];
}

/** The built-in blocks, joined by those of a project's own extensions. */
export function blockTable(extensionBlocks: readonly BlockInfo[] = []): BlockTable {
  const added = extensionBlocks.filter(({ name }) => name && !blockByName(name));
  const byName = new Map(added.map((block) => [block.name, block]));
  const byOpcode = new Map([...byName.values()].map((block) => [block.opcode, block]));
  return {
    byName: (name) => blockByName(name) ?? byName.get(name),
    byOpcode: (opcode) => blockByOpcode(opcode) ?? byOpcode.get(opcode),
    all: [...BLOCKS, ...byName.values()],
  };
}

/** What all pages of a project can see. */
export interface World {
  /** Whose blocks the pages may use. */
  editor: Editor;
  table: BlockTable;
  stage: Target;
  sprites: readonly Target[];
  /** By identifier. */
  globals: ReadonlyMap<string, Data>;
  /** The ids that variables and lists have had so far, by `dataName`. Those that the compiler makes keep them. */
  dataIds?: ReadonlyMap<string, string>;
  /** What the printer takes variables to hold, where that is not what the blocks of `stage` and `sprites` say. */
  kinds?: Lazy<Kinds>;
}

export const dataName = ({ isStage, name: owner }: Target, { kind, name }: Pick<Data, 'kind' | 'name'>): string =>
  `${isStage ? '' : owner}/${kind} ${name}`;

export const dataIdsIn = (targets: readonly Target[]): Map<string, string> =>
  new Map(targets.flatMap((target) => dataOf(target).map((data) => [dataName(target, data), data.id] as const)));

/** What the pages of one sprite, or of the stage, can name. */
export interface Scope extends World {
  target: Target;
  /** The target's own variables and lists, by identifier. */
  data: ReadonlyMap<string, Data>;
  /** Its custom blocks, by identifier. */
  functions: ReadonlyMap<string, Signature>;
  /** The ids that the target's blocks already give to a custom block's inputs, by proccode. */
  argumentIds?: ReadonlyMap<string, string[]>;
  /** Gandi's global custom blocks in the whole project, by identifier. */
  globalBlocks?: ReadonlyMap<string, Signature>;
}
