/** How long some frames took, in milliseconds. Its size does not grow with their number. */
export class FrameTimes {
  frames = 0;
  total = 0;
  worst = 0;
  /** How many took longer than `limit`. */
  slow = 0;
  /** These two count from 0. */
  worstFrame = 0;
  firstSlow?: number;

  constructor(readonly limit: number) {}

  add(ms: number): void {
    if (ms > this.worst) [this.worst, this.worstFrame] = [ms, this.frames];
    if (ms > this.limit && this.slow++ === 0) this.firstSlow = this.frames;
    this.total += ms;
    this.frames++;
  }
}
