import { uniqueName, type ProjectJson } from '../project/model.ts';

const PHASES = ['start', 'load', 'play', 'report', 'picture', 'convert', 'extension'] as const;
export type Phase = (typeof PHASES)[number];

export interface ScriptName {
  target: string;
  topBlockId: string;
}

/** Each target's top blocks. Both threads number scripts by their place here, counting on through the targets. */
export const topBlockIds = ({ targets }: ProjectJson): string[][] =>
  targets.map(({ blocks }) =>
    Object.keys(blocks).filter((id) => {
      const block = blocks[id];
      return !Array.isArray(block) && block?.topLevel;
    }),
  );

const NO_SCRIPT = -1;
const [BEATS, PHASE, FRAME, SCRIPT, STALLED] = [0, 1, 2, 3, 4];

/** What a worker is doing, in memory that the calling thread can read even while the worker is stuck. */
export class Progress {
  private readonly cells: Int32Array;

  constructor(readonly memory = new SharedArrayBuffer(5 * Int32Array.BYTES_PER_ELEMENT)) {
    this.cells = new Int32Array(memory);
  }

  /** Tells that a phase or a frame begins. */
  enter(phase: Phase, frame = 0): void {
    this.cells[PHASE] = PHASES.indexOf(phase);
    this.cells[FRAME] = frame;
    this.cells[SCRIPT] = NO_SCRIPT;
    this.cells[STALLED] = 0;
    Atomics.add(this.cells, BEATS, 1);
  }

  runScript(number: number): void {
    this.cells[SCRIPT] = number;
  }

  /** Changes whenever the worker gets on. */
  get beats(): number {
    return Atomics.load(this.cells, BEATS);
  }

  /** The processor time that this frame or phase has taken. The watchdog sets it, since a worker cannot measure it. */
  get stalledMs(): number {
    return Atomics.load(this.cells, STALLED);
  }

  set stalledMs(ms: number) {
    Atomics.store(this.cells, STALLED, ms);
  }

  get phase(): Phase {
    return PHASES[this.cells[PHASE]!]!;
  }

  /** The phase, and during play the frame and the script, as an error's details. */
  where(json?: ProjectJson): { phase: Phase; frame?: number } & Partial<ScriptName> {
    const { phase } = this;
    if (phase !== 'play' || !json) return { phase };
    const scripts = topBlockIds(json).flatMap((ids, index) =>
      ids.map((topBlockId) => ({ target: uniqueName(json.targets[index]!, json.targets), topBlockId })),
    );
    return { phase, frame: this.cells[FRAME]!, ...scripts[this.cells[SCRIPT]!] };
  }
}
