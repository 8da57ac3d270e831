import { GandiError } from '../base/errors.ts';
import { isKit } from '../base/kit.ts';
import { isHalt } from '../pages/compile/signals.ts';
import type { VmRuntime } from './machine.ts';
import { nameOf } from './state.ts';

/** Notices when compiled code stops the game for a fault. In an editor, it asks a question that tells the cause. */
export class Halts {
  private found?: { cause: string; target: string; topBlockId?: string; blockId?: string };

  constructor(private readonly runtime: VmRuntime) {
    // Another script may stop all, and with that drop the question, before the frame is over.
    runtime.on('QUESTION', () => this.look());
  }

  /** Call it after each frame. */
  check(frame: number): void {
    this.look();
    if (!this.found) return;
    const { cause, ...where } = this.found;
    throw new GandiError(
      'E_RUNNER_FAILED',
      `The game stopped in frame ${frame}, in a script of ${JSON.stringify(where.target)}. ${cause}`,
      { phase: 'play', frame, ...where, halt: cause },
    );
  }

  private look(): void {
    const { ext_scratch3_sensing: sensing, threads, sequencer } = this.runtime;
    const asked = this.found ? undefined : sensing._questionList.find(([text]) => isHalt(text) || isKit(text));
    if (!asked) return;
    const [cause, , asker] = asked;
    const thread = [sequencer.activeThread, ...threads.toReversed()].find(
      (it) => it?.target === asker && asker.blocks.getBlock(it.peekStack() ?? '')?.opcode === 'sensing_askandwait',
    );
    this.found = {
      cause,
      target: nameOf(asker),
      topBlockId: thread?.topBlock,
      blockId: thread?.peekStack() ?? undefined,
    };
  }
}
