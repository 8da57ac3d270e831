// A run plays copies of the stage and the sprites, which share the editor's costumes and nothing that a script changes.
import type { Target } from '../../project/model.ts';
import { PROPERTIES } from '../change.ts';
import type { LiveBlocks, LiveVariable } from '../page/vm.ts';
import { another, type StageRuntime, type StageTarget } from './machine.ts';

/** With an empty cache, and marked as blocks that never glow or make the project unsaved. */
export const copyBlocks = (blocks: LiveBlocks, runtime: StageRuntime): LiveBlocks =>
  Object.assign(
    another(blocks, runtime, true),
    structuredClone({ _blocks: blocks._blocks, _scripts: blocks._scripts }),
  );

/** Only a variable that is marked as in the cloud is ever sent. */
function copyVariable(variable: LiveVariable, saved: Target): LiveVariable {
  const [, value = variable.value] = (variable.type === 'list' ? saved.lists : saved.variables)[variable.id] ?? [];
  return Object.assign(another(variable, variable.id, variable.name, variable.type, false), { value });
}

function copyTarget(original: StageTarget, saved: Target, runtime: StageRuntime): StageTarget {
  const { id, isStage, sprite, variables, extensionStorage } = original;
  const blocks = copyBlocks(sprite.blocks, runtime);
  const copy = Object.assign(another(sprite, blocks, runtime), { ...sprite, blocks, clones: [], soundBank: null });
  copy.costumes = [...sprite.costumes];
  copy.sounds = sprite.sounds.map((sound) => ({ ...sound }));
  const target = Object.assign(
    copy.createClone(isStage ? 'background' : 'sprite'),
    // Monitors and Gandi's global blocks name a sprite by its id.
    { id, isStage, extensionStorage: structuredClone(extensionStorage) },
    Object.fromEntries(PROPERTIES.filter((key) => key in saved).map((key) => [key, saved[key]])),
  );
  for (const [key, variable] of Object.entries(variables)) target.variables[key] = copyVariable(variable, saved);
  runtime.addTarget(target);
  target.updateAllDrawableProperties();
  return target;
}

/** Fills an empty runtime. Positions and values come from `saved`, since the person's own game may be under way. */
export function addCopies(runtime: StageRuntime, originals: StageTarget[], saved: Target[]): void {
  const backToFront = [...saved.keys()].sort((a, b) => (saved[a]!.layerOrder ?? a) - (saved[b]!.layerOrder ?? b));
  const copies: StageTarget[] = [];
  for (const at of backToFront) copies[at] = copyTarget(originals[at]!, saved[at]!, runtime);
  runtime.targets = copies;
}
