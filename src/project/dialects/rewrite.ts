import type { BlockJson, Project, Target } from '../model.ts';
import { mapBlocks, scriptsOf, writeScripts, type Block, type Script } from '../scripts/index.ts';

export const proccodeOf = ({ mutation }: Pick<Block, 'mutation'>): string => String(mutation?.proccode);

/** The part of a definition that names the custom block. */
export function prototypeOf({ blocks: [top] }: Script): Block | undefined {
  const input = top!.opcode === 'procedures_definition' ? top!.inputs.custom_block : undefined;
  return input?.blocks[0] ?? input?.shadow;
}

/** Looks at the JSON, since most projects need no translation and so no script trees. */
export function hasBlock({ blocks }: Target, isWanted: (block: BlockJson) => boolean): boolean {
  for (const id in blocks) {
    const block = blocks[id];
    if (block && !Array.isArray(block) && isWanted(block)) return true;
  }
  return false;
}

export function mapTargets(project: Project, change: (target: Target) => Target): Project {
  const targets = project.json.targets.map(change);
  const isSame = targets.every((target, at) => target === project.json.targets[at]);
  return isSame ? project : { ...project, json: { ...project.json, targets } };
}

export const rewriteBlocks = (target: Target, change: (block: Block) => Block, scripts = scriptsOf(target)): Target =>
  writeScripts(
    target,
    scripts.map((script) => mapBlocks(script, change)),
  );
