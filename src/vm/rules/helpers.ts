// What compiled scripts call, as `runtime.rules`.
import { listText } from '../../driver/conditions/values.ts';
import { THREAD_STATUS, type VmThread } from '../../driver/machine.ts';
import type { Clock } from '../../driver/world.ts';
import type { TurboWarpRuntime } from '../turbowarp.ts';
import { keepsDigits } from './literals.ts';

/** How long a script may go on without screen refresh. */
const WARP_MS = 500;
/** How many of the blocks around a call the interpreter looks at for the same call. */
const RECURSION_SIGHT = 6;
const YEAR_2000 = Date.UTC(2000, 0, 1);
const DAY_MS = 86_400_000;

/** What a script does after one of the VM's own functions. */
export const AFTER = { goOn: 0, sleep: 1, again: 2, nextFrame: 3 } as const;

interface Call {
  /** The custom block that made it, and how many stacks deep in that it stands. */
  caller: string;
  depth: number;
  wasWarp?: boolean;
  /** The custom block that it runs, if another sprite defines that. */
  borrowed?: string;
  outer?: Call;
}

interface Thread extends VmThread {
  /** When it began to run without screen refresh. The sequencer clears this at each yield. */
  warpTimer: number | null;
  isWarp?: boolean;
  /** The last thing that it did was to wait on a promise. */
  hasWoken?: boolean;
  call?: Call;
}

type Utility = { init(thread: Thread, blockId: string, frame: object | null): void };

/** To ten decimal places, as Scratch gets there through text. Only a near tie needs the text. */
function tenPlaces(value: number): number {
  const scaled = value * 1e10;
  const whole = Math.round(scaled);
  const isClear = value !== 0 && Math.abs(scaled) < 1e11 && Math.abs(scaled - whole) < 0.499;
  return isClear ? whole / 1e10 : parseFloat(value.toFixed(10));
}

/** -0 stays -0. */
const toNumber = (value: unknown) => (Number.isNaN(Number(value)) ? 0 : Number(value));

export class Helpers {
  constructor(
    readonly editor: 'scratch' | 'gandi',
    readonly clock: Clock,
    private readonly runtime: TurboWarpRuntime,
  ) {}

  sin(degrees: number): number {
    return tenPlaces(Math.sin((Math.PI * degrees) / 180));
  }

  cos(degrees: number): number {
    return tenPlaces(Math.cos((Math.PI * degrees) / 180));
  }

  tan(degrees: number): number {
    const angle = degrees % 360;
    if (angle === 90 || angle === -270) return Infinity;
    return angle === -90 || angle === 270 ? -Infinity : tenPlaces(Math.tan((Math.PI * angle) / 180));
  }

  random(from: unknown, to: unknown): number {
    const [one, other] = [toNumber(from), toNumber(to)];
    if (one === other) return one;
    const [low, high] = [Math.min(one, other), Math.max(one, other)];
    const isWhole = this.isWhole(from) && this.isWhole(to);
    return isWhole ? low + Math.floor(Math.random() * (high + 1 - low)) : Math.random() * (high - low) + low;
  }

  private isWhole(value: unknown): boolean {
    if (typeof value !== 'number') return !String(value).includes('.');
    // Scratch asks whether its digits read back the same.
    return Number.isNaN(value) || (value === Math.floor(value) && (Math.abs(value) < 1e21 || this.editor === 'gandi'));
  }

  textOf(items: unknown[]): string {
    return listText(items, false);
  }

  keepsDigits(items: unknown[]): boolean {
    return keepsDigits(this.runtime, items);
  }

  daysSince2000(): number {
    this.clock.reads++;
    return (this.clock.now - YEAR_2000) / DAY_MS;
  }

  /** The random numbers that were taken since `reads` are thrown away. */
  waste(reads: number): void {
    this.clock.wastedDraws += this.clock.reads - reads;
    this.clock.reads = reads;
  }

  /** A script begins to run without screen refresh. */
  hurry(thread: Thread): void {
    if (thread.warpTimer !== null) return;
    this.clock.clockReads++;
    thread.warpTimer = this.clock.now;
  }

  /** Whether a script that waits without screen refresh must now yield. That has taken far more than a frame. */
  isOverdue(thread: Thread, isInVain: boolean): boolean {
    this.hurry(thread);
    const end = thread.warpTimer! + WARP_MS;
    if (isInVain) this.clock.spinUntil(end + 1);
    if (this.clock.readClock() <= end) return false;
    this.runtime.redrawRequested = true;
    return true;
  }

  enter(thread: Thread, caller: string, depth: number): void {
    thread.call = { caller, depth, wasWarp: thread.isWarp, outer: thread.call };
  }

  /** Whether the call just entered must yield first. */
  recurs({ call, isWarp }: Thread, callee: string): boolean {
    for (let depth = 0; !isWarp && call && (depth += call.depth) <= RECURSION_SIGHT; call = call.outer)
      if (call.caller === callee) return true;
    return false;
  }

  leave(thread: Thread, result: unknown): unknown {
    thread.isWarp = thread.call!.wasWarp;
    thread.call = thread.call!.outer;
    return result;
  }

  /** Compiled code catches the thread around the block that holds the reporter. */
  reported(thread: Thread, result: unknown): unknown {
    if (thread.hasWoken) throw thread;
    return result;
  }

  /** Whether any of `started` is still there. If none of them can go on in this frame, neither can `thread`. */
  waitsFor(thread: Thread, started: VmThread[]): boolean {
    const { runtime } = this;
    if (!started.some((it) => runtime.threads.includes(it))) return false;
    if (started.every((it) => runtime.isWaitingThread(it))) thread.status = THREAD_STATUS.waitingForFrame;
    return true;
  }

  perform(
    thread: Thread,
    utility: Utility,
    blockId: string,
    frame: object | null,
    primitive: (inputs: object, utility: Utility) => unknown,
    inputs: object,
  ): number {
    utility.init(thread, blockId, frame);
    const result = primitive(inputs, utility) as Partial<PromiseLike<unknown>> | null | undefined;
    if (typeof result?.then === 'function') {
      const wake = () => void (thread.status = THREAD_STATUS.running);
      thread.status = THREAD_STATUS.waitingOnPromise;
      result.then(wake, wake);
      return AFTER.sleep;
    }
    if (thread.status === THREAD_STATUS.running) return AFTER.goOn;
    if (thread.status === THREAD_STATUS.waitingForFrame) return AFTER.nextFrame;
    if (thread.status !== THREAD_STATUS.yielded) return AFTER.sleep;
    thread.status = THREAD_STATUS.running;
    return AFTER.again;
  }
}
