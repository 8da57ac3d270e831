import type { InputEvent, SliderEvent, Untimed } from '../../driver/recipe.ts';

export interface Spot {
  x: number;
  y: number;
}

/** Turns what a player wants to do in a frame into events, of which no two contradict each other. */
export class Hands {
  readonly held = new Set<string>();
  mouse = { x: 0, y: 0, isDown: false };
  /** What was last pressed, clicked or answered, to blame if the game then hangs. */
  lastAct?: string;
  private readonly keys = new Map<string, boolean>();
  private pointer?: Spot & { isDown: boolean };
  private reply?: string;
  private slid?: Untimed<SliderEvent>;

  constructor(private readonly isShunned: (act: string) => boolean) {}

  /** Pressing a key that is down repeats it, as a keyboard does. */
  press(key: string): void {
    if (this.dares(`key ${key}`)) this.keys.set(key, true);
  }

  /** Has exactly these keys down. */
  hold(keys: readonly string[]): void {
    for (const key of this.held) if (!keys.includes(key)) this.keys.set(key, false);
    for (const key of keys) {
      if (this.held.has(key)) this.keys.delete(key);
      else this.press(key);
    }
  }

  point({ x, y }: Spot, isDown = this.mouse.isDown, on = 'the stage'): void {
    const isPress = isDown && !this.mouse.isDown;
    this.pointer = { x: Math.round(x) + 0, y: Math.round(y) + 0, isDown: isPress ? this.dares(`click ${on}`) : isDown };
  }

  answer(text: string): void {
    if (this.dares(`answer ${text}`)) this.reply = text;
  }

  slide(slider: string, value: number): void {
    if (this.dares(`slider ${slider}`)) this.slid = { slider, value };
  }

  /** The events of all that was wanted since the last call. */
  take(frame: number): InputEvent[] {
    const { keys, pointer, mouse, reply, slid } = this;
    const events: InputEvent[] = [];
    for (const [key, isDown] of keys) events.push({ frame, key, isDown });
    if (pointer && pointer.isDown !== mouse.isDown) events.push({ frame, ...pointer });
    else if (pointer && (pointer.x !== mouse.x || pointer.y !== mouse.y))
      events.push({ frame, x: pointer.x, y: pointer.y });
    if (reply !== undefined) events.push({ frame, answer: reply });
    if (slid) events.push({ frame, ...slid });
    if (keys.size > 0) keys.clear();
    this.pointer = this.reply = this.slid = undefined;
    for (const event of events) this.follow(event);
    return events;
  }

  follow(event: InputEvent): void {
    if ('key' in event) this.held[event.isDown ? 'add' : 'delete'](event.key);
    else if ('x' in event) this.mouse = { x: event.x, y: event.y, isDown: event.isDown ?? this.mouse.isDown };
  }

  private dares(act: string): boolean {
    if (this.isShunned(act)) return false;
    this.lastAct = act;
    return true;
  }
}
