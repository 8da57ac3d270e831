// For a profile: puts each piece of work down to the line that caused it.
import type { VmThread } from '../../driver/machine.ts';
import type { BlockName } from '../trace/blocks.ts';
import { PRICES, type Counts, type Kind } from './prices.ts';
import { FrameTimes } from './times.ts';

export interface CostTrace {
  times: Omit<FrameTimes, 'add'>;
  counts: Counts;
  /** In nanoseconds. Work with no block is done outside the scripts, such as drawing. */
  blocks: { by?: BlockName; cost: number }[];
}

class Tally {
  readonly counts = new Map<Kind, number>();
  readonly costs = new Map<BlockName | undefined, number>();

  include({ counts, costs }: Tally): void {
    for (const [kind, count] of counts) addTo(this.counts, kind, count);
    for (const [block, cost] of costs) addTo(this.costs, block, cost);
  }
}

const addTo = <Key>(sums: Map<Key, number>, key: Key, more: number) => sums.set(key, (sums.get(key) ?? 0) + more);

export class Ledger {
  private readonly times: FrameTimes;
  private readonly total = new Tally();
  private pass = new Tally();
  private allPasses = new Tally();
  private longestPass = new Tally();
  private thread?: VmThread;
  private frames = 0;

  /** Frames before `from`, counted from 1, are left out. */
  constructor(
    frameMs: number,
    private readonly from: number,
    private readonly blockOf: (thread: VmThread) => BlockName | undefined,
  ) {
    this.times = new FrameTimes(frameMs);
  }

  add(kind: Kind, count: number): void {
    addTo(this.pass.counts, kind, count);
    addTo(this.pass.costs, this.thread && this.blockOf(this.thread), PRICES[kind] * count);
  }

  enter(thread: VmThread): void {
    this.thread = thread;
    this.add('turns', 1);
  }

  leave(): void {
    this.thread = undefined;
  }

  beginFrame(): void {
    [this.pass, this.allPasses, this.longestPass] = [new Tally(), new Tally(), new Tally()];
  }

  endPass(isLongest: boolean): void {
    this.allPasses.include(this.pass);
    if (isLongest) this.longestPass = this.pass;
    this.pass = new Tally();
  }

  /** What was added since the last pass counts in any frame. */
  endFrame(spins: boolean, ms: number): void {
    if (++this.frames < this.from) return;
    this.total.include(spins ? this.longestPass : this.allPasses);
    this.total.include(this.pass);
    this.times.add(ms);
  }

  result(): CostTrace {
    const { counts, costs } = this.total;
    return {
      times: { ...this.times },
      counts: Object.fromEntries(counts),
      blocks: [...costs].map(([by, cost]) => ({ by: by && { target: by.target, blockId: by.blockId }, cost })),
    };
  }
}
