import type { InputEvent } from '../../driver/recipe.ts';

type Untimed<Event = InputEvent> = Event extends unknown ? Omit<Event, 'frame'> : never;

const subjectOf = (event: Untimed) => ('key' in event ? `key ${event.key}` : 'answer' in event ? 'answer' : 'mouse');
const isMove = (event: Untimed) => 'x' in event && event.isDown === undefined;

/** A scenario says one thing a frame of each key and of the mouse, so quicker input waits for the next frame. */
export class InputQueue {
  #waiting: Untimed[] = [];

  add(event: Untimed): void {
    // Of the pointer's way, only where it has got to counts.
    const last = this.#waiting.findLastIndex((other) => 'x' in other);
    if ('x' in event && last >= 0 && isMove(this.#waiting[last]!)) this.#waiting.splice(last, 1);
    this.#waiting.push(event);
  }

  /** The events of the next frame. */
  take(): Untimed[] {
    const subjects = new Set<string>();
    const repeat = this.#waiting.findIndex((event) => subjects.size === subjects.add(subjectOf(event)).size);
    return this.#waiting.splice(0, repeat < 0 ? Infinity : repeat);
  }
}
