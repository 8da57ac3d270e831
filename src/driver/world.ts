const EPOCH = Date.UTC(2026, 0, 1);
/** A script that reads the clock this often in one frame is waiting on it, so time starts to creep. */
const BUSY_READS = 100_000;
const READS_PER_MILLISECOND = 1000;
const RANDOM_STEP = 0x6d2b79f5;

const RealDate = Date;
const realRandom = Math.random;

type Callback = (...args: unknown[]) => void;

interface Timer {
  at: number;
  run: () => void;
  every?: number;
}

/** A `Date` whose present is `now()` and whose local time is UTC. */
function utcDate(now: () => number): unknown {
  class UtcDate extends RealDate {
    constructor(...parts: [] | [number] | [number, number, ...number[]]) {
      super(parts.length === 0 ? now() : parts.length === 1 ? parts[0] : RealDate.UTC(...(parts as [number, number])));
    }
    override getTimezoneOffset(): number {
      return 0;
    }
  }
  for (const part of ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds'] as const) {
    UtcDate.prototype[`get${part}`] = RealDate.prototype[`getUTC${part}`];
  }
  return UtcDate;
}

/** Lets the page that plays a run get on with its own work between two frames. */
export interface Breather {
  isDue(): boolean;
  wait(): Promise<void>;
}

/** What compiled scripts use of the time and the luck. */
export type Clock = Pick<World, 'now' | 'reads' | 'clockReads' | 'wastedDraws' | 'readClock' | 'spinUntil'>;

let current: World;
const VirtualDate = utcDate(() => current.now);

/** The time and the luck of one run. The VM takes both from globals, so `inCharge` swaps those for a while. */
export class World {
  /** Counts every look at the clock and every random number that a script may act on. */
  reads = 0;
  /** In this frame. */
  clockReads = 0;
  /** Random numbers that no script acts on. */
  wastedDraws = 0;
  private frameStart = EPOCH;
  private readonly timers = new Map<number, Timer>();
  /** Ids are negative, so they never name a real timer. */
  private lastTimerId = 0;
  private randomState = 0;
  private seeded = false;
  breather?: Breather;
  /** Without it, an error in a timer ends the run. */
  onTimerError?: (error: unknown) => void;
  private handBack = () => {};

  get now(): number {
    return this.frameStart + Math.max(0, Math.floor((this.clockReads - BUSY_READS) / READS_PER_MILLISECOND));
  }

  /** Until this is called, as while a project loads, random numbers are real. */
  seed(seed: number): void {
    this.randomState = seed | 0;
    this.seeded = true;
  }

  /** Keeps what `action` draws off the seeded stream. */
  unseeded<Args extends unknown[], Result>(action: (...args: Args) => Result): (...args: Args) => Result {
    return (...args) => {
      const { seeded } = this;
      this.seeded = false;
      try {
        return action(...args);
      } finally {
        this.seeded = seeded;
      }
    };
  }

  after(milliseconds: number, run: () => void, every?: number): number {
    this.timers.set(--this.lastTimerId, { at: this.now + (Number(milliseconds) || 0), run, every });
    return this.lastTimerId;
  }

  readonly cancel = (timerId: number): void => void this.timers.delete(timerId);

  fireDueTimers(): void {
    if (this.timers.size === 0) return;
    const due: Timer[] = [];
    for (const [id, timer] of this.timers) {
      if (timer.at > this.now) continue;
      due.push(timer);
      if (timer.every === undefined) this.timers.delete(id);
      else timer.at += timer.every;
    }
    for (const { run } of due) {
      try {
        run();
      } catch (error) {
        if (!this.onTimerError) throw error;
        this.onTimerError(error);
      }
    }
  }

  advance(milliseconds: number): void {
    this.frameStart = this.now + milliseconds;
    this.clockReads = 0;
  }

  /** As if a script had looked at the clock so often that its next look gives `time`. */
  spinUntil(time: number): void {
    this.clockReads = Math.max(this.clockReads, BUSY_READS + (time - this.frameStart) * READS_PER_MILLISECOND - 1);
  }

  /** Gives a way to repeat, any number of times, the looks and the draws that no script acts on from now until then. */
  repeater(): (times: number) => void {
    const { clockReads, wastedDraws } = this;
    return (times) => {
      this.clockReads += times * (this.clockReads - clockReads);
      this.randomState = (this.randomState + Math.imul(times * (this.wastedDraws - wastedDraws), RANDOM_STEP)) | 0;
    };
  }

  /** `work` must wait on nothing but promises that it settles itself: real timers are out of its reach. */
  async inCharge<T>(work: () => Promise<T>): Promise<T> {
    const outer = this.handBack;
    this.takeOver();
    try {
      return await work();
    } finally {
      this.handBack();
      this.handBack = outer;
    }
  }

  /** Within `inCharge`. Meanwhile the globals are the real ones, and no game time passes. */
  async breathe(): Promise<void> {
    this.handBack();
    await this.breather?.wait();
    this.takeOver();
  }

  private takeOver(): void {
    const { Date, setTimeout, clearTimeout, setInterval, clearInterval } = globalThis;
    const [{ now }, { random: theirs }] = [RealDate, Math];
    putInCharge(this);
    RealDate.now = readClock;
    Math.random = random;
    Object.assign(globalThis, {
      Date: VirtualDate,
      setTimeout: (run: Callback, delay: number, ...args: unknown[]) => this.after(delay, () => run(...args)),
      setInterval: (run: Callback, delay: number, ...args: unknown[]) =>
        this.after(delay, () => run(...args), Number(delay) || 0),
      clearTimeout: this.cancel,
      clearInterval: this.cancel,
    });
    this.handBack = () => {
      Object.assign(globalThis, { Date, setTimeout, clearTimeout, setInterval, clearInterval });
      RealDate.now = now;
      Math.random = theirs;
    };
  }

  readClock(): number {
    this.reads++;
    this.clockReads++;
    return this.now;
  }

  /** The mulberry32 generator. */
  random(): number {
    this.reads++;
    if (!this.seeded) return realRandom();
    const state = (this.randomState = (this.randomState + RANDOM_STEP) | 0);
    const stirred = Math.imul(state ^ (state >>> 15), state | 1);
    const mixed = stirred ^ (stirred + Math.imul(stirred ^ (stirred >>> 7), stirred | 61));
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }
}

// The same functions serve every run, so the engine keeps the code that it has optimised around them.
const putInCharge = (world: World) => (current = world);
const readClock = () => current.readClock();
const random = () => current.random();
