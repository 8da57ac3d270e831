import { blockByOpcode, type Editor } from '../../blocks/index.ts';
import type { ProjectJson, Target } from '../model.ts';
import { settingsOf, settingsUnlikeScratch } from '../settings.ts';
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

export const platformOf = ({ meta }: ProjectJson): unknown => Object(meta?.platform).name;

/** Its older projects and its sprite files name no platform, and are known by a key of the stage or the only sprite. */
export function isPenguinMod(json: ProjectJson): boolean {
  const [platform, { targets }] = [platformOf(json), json];
  if (platform !== undefined) return platform === 'PenguinMod';
  return targets.some((target) => 'customVars' in target && (target.isStage || targets.length === 2));
}

const holdsObjects = ({ variables, lists }: Target) =>
  Object.values(variables).some(([, value]) => typeof value === 'object') ||
  Object.values(lists).some(([, items]) => items.some((item) => typeof item === 'object'));

/** For a project whose blocks would suit any editor: Scratch, unless it would play the project wrongly or refuse it. */
export function usualEditorOf(json: ProjectJson): Editor {
  if (!(isPenguinMod(json) || settingsUnlikeScratch(json).length || json.targets.some(holdsObjects))) return 'scratch';
  return platformOf(json) === 'Gandi' ? 'gandi' : 'turbowarp';
}

/** The editor by whose rules a project plays: the one that it is `written` for, or for plain blocks the one that saved it. */
export function playedIn(json: ProjectJson, written = editorOf(json)): Editor {
  if (written !== 'scratch') return written;
  const platform = platformOf(json);
  if (platform === 'Gandi') return 'gandi';
  // The high-quality pen does not keep a project out of Scratch, but sprites touch differently with it.
  return platform === 'TurboWarp' || settingsOf(json).hq ? 'turbowarp' : usualEditorOf(json);
}
