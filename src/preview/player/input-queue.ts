import { controlOf, type Untimed } from '../../driver/recipe.ts';

const isMove = (event: Untimed) => 'slider' in event || ('x' in event && event.isDown === undefined);

/** A scenario says one thing a frame of each key and of the mouse, so quicker input waits for the next frame. */
export class InputQueue {
  #waiting: Untimed[] = [];
  readonly #held = new Set<string>();

  add(event: Untimed): void {
    if ('key' in event) {
      // The run repeats a held key by itself, whatever this computer's keyboard does.
      if (event.isDown && this.#held.has(event.key)) return;
      this.#held[event.isDown ? 'add' : 'delete'](event.key);
    }
    // Of the way of the pointer or a slider, only where it has got to counts. A touchpad's wheel turns many times a frame.
    const last = this.#waiting.findLastIndex((other) => controlOf(other) === controlOf(event));
    if (last >= 0 && ('wheel' in event || isMove(this.#waiting[last]!))) this.#waiting.splice(last, 1);
    this.#waiting.push(event);
  }

  /** The events of the next frame. */
  take(): Untimed[] {
    const subjects = new Set<string>();
    const repeat = this.#waiting.findIndex((event) => subjects.size === subjects.add(controlOf(event)).size);
    return this.#waiting.splice(0, repeat < 0 ? Infinity : repeat);
  }
}
