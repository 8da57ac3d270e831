// Saving a large project takes an editor long, and nearly all of that goes on blocks. So those are only compared.
// An editor's events will not do for this, since a plugin can change blocks without one.
import { remembered } from '../../base/lazy.ts';
import { originalsOf, type Vm } from './vm.ts';

const END = Symbol();

const lastSeen = remembered<Vm, unknown[]>(() => []);

/** Whether any block, or what extensions store beside their blocks, differs from when this was last asked. */
export function blocksHaveChanged(vm: Vm): boolean {
  const seen = lastSeen(vm);
  let [at, differs] = [0, false];
  function meet(value: unknown): void {
    if (!Object.is(seen[at], value)) [seen[at], differs] = [value, true];
    at++;
  }
  function walk(value: unknown): void {
    if (typeof value !== 'object' || value === null) return meet(value);
    for (const key in value) {
      meet(key);
      walk(value[key as keyof object]);
    }
    meet(END);
  }
  const parts = originalsOf(vm).map(({ blocks, extensionStorage }) => [blocks._blocks, extensionStorage]);
  walk([parts, vm.runtime.extensionStorage]);
  seen.length = at;
  return differs;
}

/** While `work` runs, the editor saves no blocks. The sprites keep them. */
export function withoutBlocks<Result>(vm: Vm, work: () => Result): Result {
  const anyTarget = Object.getPrototypeOf(vm.runtime.getTargetForStage()) as { toJSON(): object };
  const { toJSON } = anyTarget;
  anyTarget.toJSON = function () {
    return { ...toJSON.call(this), blocks: {} };
  };
  try {
    return work();
  } finally {
    anyTarget.toJSON = toJSON;
  }
}
