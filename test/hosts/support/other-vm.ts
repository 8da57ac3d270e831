// Plays a run on a VM that is not ours, in this thread, with our driver and our stage.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { Recipe } from '../../../src/driver/recipe.ts';
import type { RunResult } from '../../../src/driver/result.ts';
import type { World } from '../../../src/driver/world.ts';
import type { Project, ProjectJson } from '../../../src/project/model.ts';
import { Progress } from '../../../src/runner/progress.ts';
import { Session } from '../../../src/runner/session.ts';
import { Stage } from '../../../src/stage/index.ts';
import { attachCostumes, attachSounds } from '../../../src/vm/assets.ts';
import type { TurboWarp } from '../../../src/vm/turbowarp.ts';

/** From its sources, since its bundle for Node lacks a file. With no storage, it would warn of every costume. */
export function officialVm(): new () => TurboWarp {
  const load = createRequire(resolve('test/hosts/node_modules/@scratch/scratch-vm/src/index.js'));
  Object.assign(load('./util/log.js') as object, { warn() {}, error() {} });
  // The driver looks for these blocks' questions where TurboWarp keeps them.
  const { prototype } = load('./blocks/scratch3_sensing.js') as {
    prototype: { runtime: object; getPrimitives(): object };
  };
  const { getPrimitives } = prototype;
  prototype.getPrimitives = function () {
    Object.assign(this.runtime, { ext_scratch3_sensing: this });
    return getPrimitives.call(this);
  };
  return load('./index.js') as new () => TurboWarp;
}

export async function playOnVm(vm: TurboWarp, { json, assets }: Project, recipe: Recipe): Promise<RunResult> {
  const stage = new Stage();
  vm.attachRenderer(stage);
  const install = vm.installTargets.bind(vm);
  vm.installTargets = (targets, ...rest) => {
    attachCostumes(targets, assets, stage);
    attachSounds(targets, assets);
    return install(targets, ...rest);
  };
  const load = (copy: ProjectJson, world: World) =>
    world.inCharge(async () => {
      await vm.deserializeProject({ ...copy, projectVersion: 3 });
      stage.settle();
      vm.runtime.updateCurrentMSecs();
      return { vm, notes: [] };
    });
  const session = await Session.open(JSON.stringify(json), load, recipe, new Progress());
  return (await session.playOn(recipe, { includeClones: true })).result;
}

/** What must be the same on any VM that has the same rules. */
export const outcomeOf = ({ targets, said, bubbles, sounds, question }: RunResult) => ({
  targets,
  said,
  bubbles,
  sounds,
  question,
});
