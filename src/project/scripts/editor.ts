import { blockByOpcode, type Editor } from '../../blocks/index.ts';
import type { ProjectJson } from '../model.ts';
import { usageOf } from './usage.ts';

/** The editor that a project's blocks need, or else the one whose keys it holds. */
export function editorOf(json: ProjectJson): Editor {
  const usages = json.targets.map(usageOf);
  const byReturns = usages.find(({ returns }) => returns)?.returns;
  if (byReturns) return byReturns;
  const editors = usages.flatMap(({ opcodes }) => [...opcodes].map((opcode) => blockByOpcode(opcode)?.editors));
  const byBlocks = editors.find((able) => able && !able.includes('scratch'))?.[0];
  if (byBlocks) return byBlocks;
  const hasKeys = (key: string) => Object.keys(json[key] ?? {}).length > 0;
  return hasKeys('gandi') ? 'gandi' : hasKeys('extensionURLs') ? 'turbowarp' : 'scratch';
}
