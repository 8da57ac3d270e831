import { toNumber } from '../../pages/compile/optimise/operators.ts';
import type { InputEvent, SliderEvent, Untimed, WheelEvent } from '../recipe.ts';
import type { Note } from '../result.ts';
import { pendingQuestion } from '../state.ts';
import type { Expression } from './expression.ts';
import type { Reader } from './reader.ts';

/** Of idle events. More are named in one note. */
const MOST_NOTES = 3;

/** Input that looks at the game before each frame. */
export type Reaction = {
  /** Its place among the events as they were written, from 1. */
  number: number;
  condition: Expression;
  /** The only frame at which it looks. */
  frame?: number;
  /** Presses for one frame and rests for the next, where otherwise it holds. */
  taps?: boolean;
  once?: boolean;
} & (
  | { key: string }
  | { x: Expression; y: Expression; press: boolean }
  | { answer: Expression }
  | { event: Untimed<WheelEvent | SliderEvent> }
);

interface Armed {
  reaction: Reaction;
  holds: () => boolean;
  lastActed?: number;
}

/** Turns a step's reactions into events. Where several want the mouse or the answer, the first one has it. */
export class Reactions {
  private readonly armed: Armed[];
  private keys = new Set<string>();
  private pressedAt?: { x: number; y: number };

  constructor(
    reactions: Reaction[],
    private readonly reader: Reader,
  ) {
    this.armed = reactions.map((reaction) => {
      // Making them now fixes the moment of any `before(…)`.
      if ('x' in reaction) [reaction.x, reaction.y].forEach((part) => reader.value(part));
      if ('answer' in reaction) reader.value(reaction.answer);
      return { reaction, holds: reader.condition(reaction.condition) };
    });
  }

  /** Before the flag's first frame the project still looks as it was saved, so only timed reactions act. */
  eventsAt(frame: number, isAsSaved: boolean): InputEvent[] {
    const { reader } = this;
    const keys = new Set<string>();
    let mouse: { x: number; y: number; press: boolean } | undefined;
    let answer: string | undefined;
    const others: InputEvent[] = [];
    for (const armed of this.armed) {
      const { reaction, holds, lastActed } = armed;
      const rests = lastActed !== undefined && (reaction.once || (reaction.taps && lastActed === frame - 1));
      if (rests || (reaction.frame === undefined ? isAsSaved : reaction.frame !== frame) || !holds()) continue;
      if ('key' in reaction) {
        keys.add(reaction.key);
      } else if ('event' in reaction) {
        others.push({ frame, ...reaction.event });
      } else if ('answer' in reaction) {
        if (answer !== undefined || !(reader.scene.remote || pendingQuestion(reader.scene.runtime))) continue;
        answer = reader.value(reaction.answer)()?.toString();
        if (answer === undefined) continue;
      } else {
        const [x, y] = [reader.value(reaction.x)(), reader.value(reaction.y)()];
        // A click needs the button to have come up.
        if (mouse || x === undefined || y === undefined || (reaction.taps && this.pressedAt)) continue;
        mouse = { x: toNumber(x), y: toNumber(y), press: reaction.press };
      }
      armed.lastActed = frame;
    }
    return [...this.changes(frame, keys, mouse), ...others, ...(answer === undefined ? [] : [{ frame, answer }])];
  }

  /** Lets go of whatever is held. */
  releases(frame: number): InputEvent[] {
    return this.changes(frame, new Set());
  }

  notes(): Note[] {
    const idle = this.armed.flatMap(({ lastActed, reaction }) => (lastActed === undefined ? reaction.number : []));
    const names = idle.length > MOST_NOTES ? [`events ${idle.join(', ')}`] : idle.map((number) => `event ${number}`);
    return names.map((name) => ({ kind: 'idle-input', message: `Input ${name} never had cause to act.` }));
  }

  private changes(frame: number, keys: Set<string>, mouse?: { x: number; y: number; press: boolean }): InputEvent[] {
    const events: InputEvent[] = [];
    for (const key of this.keys) if (!keys.has(key)) events.push({ frame, key, isDown: false });
    for (const key of keys) if (!this.keys.has(key)) events.push({ frame, key, isDown: true });
    this.keys = keys;
    if (this.pressedAt && !mouse?.press) events.push({ frame, ...this.pressedAt, isDown: false });
    if (mouse) events.push({ frame, x: mouse.x, y: mouse.y, ...(mouse.press && !this.pressedAt && { isDown: true }) });
    this.pressedAt = mouse?.press ? { x: mouse.x, y: mouse.y } : undefined;
    return events;
  }
}
