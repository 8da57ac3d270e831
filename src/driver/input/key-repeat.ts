/** The usual settings of a keyboard. */
const DELAY_SECONDS = 0.5;
const REPEATS_PER_SECOND = 30;

/** As on a keyboard, only the key that was pressed last repeats, and only until it is let go. */
export class KeyRepeat {
  private held?: { key: string; frames: number };

  constructor(private readonly frameRate: number) {}

  follow(key: string, isDown: boolean): void {
    if (key !== this.held?.key && isDown) this.held = { key, frames: 0 };
    else if (key === this.held?.key && !isDown) this.held = undefined;
  }

  /** Call once before each frame. Gives the key that repeats in it. */
  next(): string | undefined {
    const { held, frameRate } = this;
    if (!held) return undefined;
    const late = held.frames++ - Math.ceil(DELAY_SECONDS * frameRate);
    const repeatsBy = (frames: number) => Math.floor((frames * REPEATS_PER_SECOND) / frameRate);
    return late >= 0 && repeatsBy(late) > repeatsBy(late - 1) ? held.key : undefined;
  }
}
