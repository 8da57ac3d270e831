// Estimates how long official Scratch would take over each frame. docs/lag.md gives the method.
import type { VmThread } from '../../driver/machine.ts';
import { endsInRedraw } from '../../driver/passes.ts';
import type { Note } from '../../driver/result.ts';
import type { Stage } from '../../stage/index.ts';
import type { TurboWarp, TurboWarpRuntime } from '../turbowarp.ts';
import { countBlocks } from './blocks.ts';
import type { Ledger } from './ledger.ts';
import { NANOSECONDS_PER_MS, PRICES, type Kind } from './prices.ts';
import { FrameTimes } from './times.ts';

/** Each script costs more while there are few, since the browser optimises only code that runs often. */
const FIRST_SCRIPTS = 10;

export class Meter {
  /** Nanoseconds since this pass over the scripts began. Compiled scripts add to it. */
  spent = 0;
  private allPasses = 0;
  private longestPass = 0;
  private monitors = 0;
  private isOutOfPasses = false;
  private times: FrameTimes;

  /** For a VM with Scratch's rules. Make it after the driver, and before any script has run. A `ledger` is told of each piece of work. */
  constructor(
    vm: TurboWarp,
    stage: Stage,
    private readonly ledger?: Ledger,
    private readonly runtime: TurboWarpRuntime = vm.runtime,
  ) {
    this.times = new FrameTimes(runtime.currentStepTime);
    runtime.meter = this;
    countBlocks(vm, ledger !== undefined);
    stage.countWork((kind, count) => this.charge(kind, count));
    runtime.on('targetWasCreated', () => this.charge('clones', 1));
    const { startHats, addMonitorScript, _step } = runtime;
    runtime.startHats = (opcode, fields, target) => {
      this.charge('hats', target ? 1 : runtime.targets.length);
      return startHats.call(runtime, opcode, fields, target);
    };
    runtime.addMonitorScript = (id, target) => {
      this.monitors++;
      addMonitorScript.call(runtime, id, target);
    };
    runtime._step = () => {
      this.beginFrame();
      _step.call(runtime);
      this.endFrame();
    };
    this.followPasses();
    this.followFreezes();
  }

  charge(kind: Kind, count: number): void {
    this.spent += PRICES[kind] * count;
    this.ledger?.add(kind, count);
  }

  /** Tells of the frames since the last call. */
  takeNotes(): Note[] {
    const { frames, slow, firstSlow, worst, worstFrame } = this.times;
    const frameMs = this.runtime.currentStepTime;
    this.times = new FrameTimes(frameMs);
    if (slow === 0) return [];
    const message =
      `In Scratch, ${slow} of ${frames} frames, first frame ${firstSlow}, would take longer than a frame's ` +
      `${Math.round(frameMs)} ms, and the game would slow down. The slowest is frame ${worstFrame}, at about ` +
      `${Math.round(worst)} ms. This is an estimate. "trace" with profile shows where the time goes.`;
    return [{ kind: 'lag', message }];
  }

  /** The sequencer looks at its timer before each pass. A script that waits without screen refresh looks too. */
  private followPasses(): void {
    const { runtime, ledger } = this;
    const { sequencer } = runtime;
    const { stepThread, timer } = sequencer;
    const timeElapsed = timer.timeElapsed.bind(timer);
    let isInScript = false;
    sequencer.stepThread = (thread: VmThread) => {
      isInScript = true;
      this.spent += PRICES.turns;
      ledger?.enter(thread);
      stepThread.call(sequencer, thread);
      ledger?.leave();
      isInScript = false;
    };
    timer.timeElapsed = () => {
      const elapsed = timeElapsed();
      if (isInScript) return elapsed;
      this.endPass();
      this.isOutOfPasses = elapsed === Infinity;
      return elapsed;
    };
  }

  /** A run skips the rounds of a wait in which nothing can change. */
  private followFreezes(): void {
    const rules = this.runtime.rules!;
    const isOverdue = rules.isOverdue.bind(rules);
    rules.isOverdue = (thread, isInVain) => {
      if (isInVain) this.charge('freezes', 1);
      return isOverdue(thread, isInVain);
    };
  }

  /** What was spent between frames was spent on conditions and input. */
  private beginFrame(): void {
    this.spent = this.allPasses = this.longestPass = this.monitors = 0;
    this.isOutOfPasses = false;
    this.ledger?.beginFrame();
  }

  private endPass(): void {
    const { spent } = this;
    this.ledger?.endPass(spent > this.longestPass);
    this.allPasses += spent;
    this.longestPass = Math.max(this.longestPass, spent);
    this.spent = 0;
  }

  private endFrame(): void {
    const { runtime } = this;
    this.endPass();
    let drawn = 0;
    for (const { visible } of runtime.targets) if (visible) drawn++;
    this.charge('frames', 1);
    this.charge('sprites', runtime.targets.length);
    this.charge('drawn', drawn);
    this.charge('monitors', this.monitors);
    this.charge('firstScripts', Math.min(runtime.threads.length, FIRST_SCRIPTS));
    // Scripts that show nothing are passed over until the frame's time is up, however quick they are. That is no lag,
    // since Scratch can stop after any pass. It cannot stop within one.
    const spins = this.isOutOfPasses && !endsInRedraw(runtime);
    const ms = (this.spent + (spins ? this.longestPass : this.allPasses)) / NANOSECONDS_PER_MS;
    this.times.add(ms);
    this.ledger?.endFrame(spins, ms);
  }
}
