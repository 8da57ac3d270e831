// When TurboWarp's workspace is drawn again, it tells the VM a moment later that each script which it showed was
// deleted, and that each which it now shows was made. Those then come after any new script, and the game changes.
import type { Vm } from './vm.ts';

/** The VM hears nothing of what the workspace draws from now until the given function is called. */
export function ignoreRedraws(vm: Vm): () => void {
  const onRedraw = () => {
    const blocks = vm.editingTarget!.blocks as { blocklyListen?: unknown };
    const ignore = (blocks.blocklyListen = () => {});
    // The workspace has already set the timer by which it tells, so this one comes after it.
    setTimeout(() => blocks.blocklyListen === ignore && delete blocks.blocklyListen);
  };
  vm.on('workspaceUpdate', onRedraw);
  return () => vm.removeListener('workspaceUpdate', onRedraw);
}
