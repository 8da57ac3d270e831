import { compilerOf, rewrite } from './hook.ts';
import type { TurboWarp } from './turbowarp.ts';

/** A compiled script does not know at which block it is, so one that stops all is told. A browser page runs this too. */
export function markStops(vm: TurboWarp): void {
  const { CONTROL_STOP_ALL } = compilerOf(vm).StackOpcode;
  rewrite(vm, 'markers', {
    block(generator, write, { opcode, blockId }) {
      if (opcode === CONTROL_STOP_ALL) generator.source += `thread.stoppingAt = ${JSON.stringify(blockId)};\n`;
      write();
    },
  });
}
