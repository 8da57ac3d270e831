import type { VmRuntime } from './machine.ts';

/** What a script can change without a redraw. Lists count by their length, since they can be very long. */
function changeables({ targets }: VmRuntime): unknown[] {
  const values: unknown[] = [];
  for (const { x, y, direction, size, currentCostume, variables } of targets) {
    values.push(x, y, direction, size, currentCostume);
    for (const variable of Object.values(variables)) {
      if (variable.type === '') values.push(variable.value);
      else if (variable.type === 'list') values.push(variable.value.length);
    }
  }
  return values;
}

export const endsInRedraw = (runtime: VmRuntime): boolean => runtime.redrawRequested && !runtime.turboMode;

/** Takes the place of the sequencer's stopwatch, so that a frame's work is a count of passes on any computer. */
export class PassBudget {
  private used = 0;
  private readonly half: number;
  private atHalf?: unknown[];

  constructor(
    private readonly runtime: VmRuntime,
    private readonly passes: number,
  ) {
    this.half = passes >> 1;
  }

  start(): void {
    this.used = 0;
    this.atHalf = undefined;
  }

  timeElapsed(): number {
    const { runtime, used } = this;
    if (used === this.half) this.atHalf = changeables(runtime);
    if (used > 0 && used < this.passes && !endsInRedraw(runtime) && runtime.isIdle?.(used, this.passes - used))
      this.used = this.passes;
    return this.used++ < this.passes ? 0 : Infinity;
  }

  /** Whether the frame just played ran out of passes with work still going on. Polling a key is not work. */
  cutWorkShort(): boolean {
    const { runtime, atHalf } = this;
    if (!atHalf || this.used <= this.passes || endsInRedraw(runtime)) return false;
    const atEnd = changeables(runtime);
    return atEnd.length !== atHalf.length || atEnd.some((value, index) => !Object.is(value, atHalf[index]));
  }
}
