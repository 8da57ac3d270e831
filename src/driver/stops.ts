import type { VmRuntime } from './machine.ts';
import type { Stop } from './result.ts';
import { nameOf } from './state.ts';

const MOST_STOPS = 10;

/** Notices each script that stops all. The flag and the stop sign do so from outside any script. */
export class Stops {
  private readonly found = new Map<string, Stop>();

  constructor(runtime: VmRuntime, frame: () => number) {
    const stopAll = runtime.stopAll.bind(runtime);
    runtime.stopAll = () => {
      const thread = runtime.sequencer.activeThread;
      if (!thread) this.found.clear();
      else {
        const { target, topBlock, stoppingAt = thread.peekStack() ?? '' } = thread;
        const blockId = target.blocks.getBlock(stoppingAt)?.opcode === 'control_stop' ? stoppingAt : undefined;
        const stop = { target: nameOf(target), topBlockId: topBlock, ...(blockId && { blockId }) };
        const key = JSON.stringify(stop);
        if (this.found.has(key)) this.found.get(key)!.times++;
        else if (this.found.size < MOST_STOPS) this.found.set(key, { frame: frame(), times: 1, ...stop });
      }
      stopAll();
    };
  }

  report(): { stops?: Stop[] } {
    return this.found.size > 0 ? { stops: [...this.found.values()].map((stop) => ({ ...stop })) } : {};
  }
}
