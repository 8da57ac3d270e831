// Watches one run from its start. A browser's page runs this too.
import { GandiError } from '../../base/errors.ts';
import type { Expression } from '../../driver/conditions/expression.ts';
import { Reader, shown } from '../../driver/conditions/reader.ts';
import type { Scene } from '../../driver/conditions/scene.ts';
import type { Note } from '../../driver/result.ts';
import type { Value } from '../../project/model.ts';
import { Ledger, type CostTrace } from '../cost/ledger.ts';
import { watchUncompiled } from '../markers.ts';
import type { TurboWarp } from '../turbowarp.ts';
import { BlockTracer, type BlockTrace, type StandIns } from './blocks.ts';
import type { Subject } from './changes.ts';

export interface TraceOptions {
  values: Expression[];
  subjects: Subject[];
  profile: boolean;
  /** Nothing before this frame is noted. */
  from: number;
  standIns: StandIns;
}

/** The values after that many frames. `null` is nothing, such as the x of a clone when there is none. */
export type Row = [frame: number, ...values: (Value | null)[]];

export interface Traced {
  blocks?: BlockTrace;
  cost?: CostTrace;
  /** The first frame, and each at which a value is not as it was. */
  rows: Row[];
  /** The frame of the first row that there was no room for. */
  rowsCutAt?: number;
}

const MOST_ROWS = 100_000;

const spelled = (value: unknown) => String(typeof value === 'object' ? shown(value) : value);

export class Tracer {
  readonly notes: () => Note[] = () => [];
  /** For a profile. It stays empty unless a meter fills it. */
  readonly ledger?: Ledger;
  private readonly reads: (() => unknown)[];
  private readonly blocks?: BlockTracer;
  private readonly rows: Row[] = [];
  private last?: string[];
  private rowsCutAt?: number;

  /** Make it before any script has run. */
  constructor(
    vm: TurboWarp,
    private readonly scene: Scene,
    private readonly options: TraceOptions,
  ) {
    const { values, subjects, profile, from, standIns } = options;
    const reader = new Reader(scene);
    this.reads = values.map((value) => reader.closure(value));
    if (!profile && subjects.length === 0) return;
    this.blocks = new BlockTracer(vm, scene, subjects, from, standIns);
    if (profile) this.ledger = new Ledger(vm.runtime.currentStepTime, from, this.blocks.placeOf);
    this.notes = watchUncompiled(vm, 'Its blocks are not counted, and its changes are put down to its first line.');
  }

  /** Call before each frame, and after the last. */
  betweenFrames(): void {
    this.blocks?.betweenFrames();
    const { rows, reads } = this;
    const frame = this.scene.frame();
    if (reads.length === 0 || frame < this.options.from || this.rowsCutAt !== undefined) return;
    const values = reads.map((read) => read());
    if (this.last?.every((text, at) => text === spelled(values[at]))) return;
    this.last = values.map(spelled);
    if (rows.length < MOST_ROWS) rows.push([frame, ...values.map(shown)]);
    else this.rowsCutAt = frame;
  }

  /** A helper that stops the game does so for the line that called it. */
  blamed(error: unknown): unknown {
    const { blockId } = this.blocks?.haltedAt ?? {};
    if (!(error instanceof GandiError) || !error.details?.halt || blockId === undefined) return error;
    return new GandiError(error.code, error.message, { ...error.details, blockId });
  }

  result(): Traced {
    return { rows: this.rows, rowsCutAt: this.rowsCutAt, blocks: this.blocks?.result(), cost: this.ledger?.result() };
  }
}
