import type { Editor } from '../blocks/index.ts';
import type { Check } from './conditions/checks.ts';
import type { Expression } from './conditions/expression.ts';
import type { Reaction } from './conditions/reactions.ts';
import type { Setting } from './conditions/setup.ts';

export const DEFAULT_SEED = 1;
export const seedsUpTo = (count: number): number[] => Array.from({ length: count }, (_, at) => DEFAULT_SEED + at);
export const DEFAULT_TICKS = 1000;

/** `key` is the DOM's name, as the VM's keyboard takes it. */
export type KeyEvent = { frame: number; key: string; isDown: boolean };
/** In stage coordinates. With no `isDown`, the pointer only moves. */
export type MouseEvent = { frame: number; x: number; y: number; isDown?: boolean };
export type AnswerEvent = { frame: number; answer: string };
export type WheelEvent = { frame: number; wheel: 'up' | 'down' };
/** `slider` is a monitor's label. */
export type SliderEvent = { frame: number; slider: string; value: number };

/** An event lands before its frame. One whose frame is the step's `frames` lands after the last frame. */
export type InputEvent = KeyEvent | MouseEvent | AnswerEvent | WheelEvent | SliderEvent;
export type Untimed<Event = InputEvent> = Event extends unknown ? Omit<Event, 'frame'> : never;

/** The same for events that work the same key or slider, the mouse, its wheel or the answer. */
export function controlOf(event: Untimed): string {
  if ('key' in event) return `key ${event.key}`;
  if ('slider' in event) return `slider ${event.slider}`;
  return 'answer' in event ? 'answer' : 'wheel' in event ? 'wheel' : 'mouse';
}

/** `frames` may be 0, and then the events apply at once. */
export type PlayStep = {
  kind: 'play';
  greenFlag: boolean;
  frames: number;
  input: InputEvent[];
  /** No key repeats, and no sprite is dragged. */
  rawInput?: boolean;
  /** Lands at once, or with the green flag after the first frame. */
  setup?: Setting[];
  reactions?: Reaction[];
  /** Ends the step after the first frame that leaves it true. */
  until?: Expression;
  checks?: Check[];
  /** Values that later steps can name, as they are at its end. */
  remember?: [name: string, value: Expression][];
};

/** `stop` is the red stop sign. */
export type Step = PlayStep | { kind: 'stop' };

/** Everything but the project that decides a run, as plain JSON. With no steps, it is the project as saved. */
export interface Recipe {
  /** The editor whose rules it plays by. Without one, a host takes the editor that the project's file names or needs. */
  as?: Editor;
  seed: number;
  /** The most passes over the running scripts in one frame. */
  ticks: number;
  /** What `username()` gives. Without one, nobody is signed in. */
  username?: string;
  /** In Godot, the scene to start in, where that is not the main one. */
  scene?: string;
  /** The extensions whose blocks do nothing. */
  stubs?: string[];
  steps: Step[];
}

/** Whether `recipe` begins with all of `played`. */
export const leadsTo = (played: Recipe, { as, seed, ticks, username, stubs, steps }: Recipe): boolean =>
  as === played.as &&
  seed === played.seed &&
  ticks === played.ticks &&
  username === played.username &&
  String(stubs ?? '') === String(played.stubs ?? '') &&
  played.steps.every((step, index) => JSON.stringify(step) === JSON.stringify(steps[index]));
