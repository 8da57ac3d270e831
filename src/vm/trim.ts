// Work that the VM does in every frame, and that no script can tell was left out.
import type { Compiler } from './compiler.ts';
import type { TurboWarp, TurboWarpRuntime } from './turbowarp.ts';

const ignore = () => {};

/** Each frame files every thread under an id, which the VM would build anew each time. */
export function keepThreadIds({ Thread }: Compiler): void {
  const { getId } = Thread.prototype;
  Thread.prototype.getId = function () {
    return (this.id ??= getId.call(this));
  };
}

/** Loading puts these on each sprite and deletes them again, after which V8 would look up its every field the slow way. */
export function keepSpritesQuick({ exports }: TurboWarp): void {
  for (const name of ['targetPaneOrder', 'layerOrder']) {
    const values = new WeakMap<object, unknown>();
    Object.defineProperty(exports.RenderedTarget.prototype, name, {
      get(this: object) {
        return values.get(this);
      },
      set(this: object, value: unknown) {
        values.set(this, value);
      },
    });
  }
}

export function dropEditorWork(vm: TurboWarp): void {
  const { runtime } = vm;
  const { addMonitorScript } = runtime;
  Object.assign(vm, { emitTargetsUpdate: ignore, emitWorkspaceUpdate: ignore });
  Object.assign(runtime, {
    _updateGlows: ignore,
    _getMonitorThreadCount: () => 0,
    _emitProjectRunStatus: ignore,
    requestTargetsUpdate: ignore,
    requestToolboxExtensionsUpdate: ignore,
  });
  // A picture reads variables and lists at their source.
  runtime.addMonitorScript = (id, target) => {
    if (!Object.hasOwn((target ?? runtime.getTargetForStage()).variables, id))
      addMonitorScript.call(runtime, id, target);
  };
}

/** Each frame asks every sprite and clone for scripts under hats such as `when timer >`, which few projects have. */
export function dropUnusedHats({ _hats, targets }: TurboWarpRuntime): void {
  const used = new Set(targets.flatMap(({ blocks }) => blocks.getScripts().map((id) => blocks._blocks[id]!.opcode)));
  for (const [opcode, hat] of Object.entries(_hats)) if (!used.has(opcode)) hat.edgeActivated = false;
}
