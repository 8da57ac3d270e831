import type { Verdict } from './conditions/checks.ts';
import type { Part } from './conditions/expression.ts';

/** May be infinite or NaN. JSON writes those as null, so a target's `notFinite` spells them out. */
export type Reading = number;

/** The stage, a sprite or a clone. */
export interface TargetState {
  name: string;
  clone: boolean;
  x: Reading;
  y: Reading;
  direction: Reading;
  size: Reading;
  notFinite?: Partial<Record<'x' | 'y' | 'direction' | 'size', string>>;
  visible: boolean;
  costume?: string;
  variables: Record<string, string>;
  lists: Record<string, string[]>;
  /** The source's records, Maps, Sets and arrays of them. No runner gives it: it is read out of the variables and lists. */
  values?: Record<string, unknown>;
}

export interface Bubble {
  target: string;
  clone: boolean;
  kind: 'say' | 'think';
  text: string;
}

export interface SoundPlayed {
  target: string;
  sound: string;
  times: number;
  firstFrame: number;
}

export interface Question {
  target: string;
  text: string;
}

export interface RunningScript {
  target: string;
  topBlockId: string;
  /** More than 1 when clones run it too. */
  count: number;
}

/** A `stop("all")` that has run. */
export interface Stop {
  /** When it first did, counted from the start of the run. */
  frame: number;
  times: number;
  target: string;
  topBlockId: string;
  /** An editor that compiles scripts does not tell. */
  blockId?: string;
  /** No runner gives these. */
  file?: string;
  line?: number;
}

/** `frame` is how many had been played when it first came. */
export interface GameError {
  message: string;
  file?: string;
  line?: number;
  frame: number;
  times: number;
}

/** A block of a stubbed extension that was called since the run began. */
export interface StubbedBlock {
  opcode: string;
  times: number;
  /** The first few. */
  calls: { frame: number; inputs: Record<string, string> }[];
}

/** Something that bears on how far a result can be trusted. */
export interface Note {
  kind:
    | 'out-of-passes'
    | 'lag'
    | 'offline'
    | 'third-party'
    | 'extension-error'
    | 'stubbed'
    | 'frame-rate'
    | 'turbo'
    | 'unplugged'
    | 'unasked-answer'
    | 'off-stage'
    | 'hidden-slider'
    | 'clone-limit'
    | 'missing-costume'
    | 'font'
    | 'cut'
    | 'setup-undone'
    | 'idle-input'
    | 'no-clone'
    | 'as-saved'
    | 'engine'
    | 'uncompiled';
  message: string;
}

/** `frames`, `said` and `sounds` are those of the last play step, and the rest is the state now. */
export interface RunResult {
  frames: number;
  totalFrames: number;
  frameRate: number;
  stageSize: [width: number, height: number];
  /** Everything said, thought or asked in a bubble, in order. A note tells when it was cut. */
  said: string[];
  targets: TargetState[];
  /** How many clones each sprite has, for those that have any. */
  clones: Record<string, number>;
  bubbles: Bubble[];
  sounds: SoundPlayed[];
  /** The question that waits for an answer. */
  question?: Question;
  running: RunningScript[];
  /** Since the green flag. */
  stops?: Stop[];
  stubbed?: StubbedBlock[];
  /** The values that were asked for. */
  watched?: Part[];
  /** What the last play step's setup put in place. */
  staged?: Part[];
  until?: { reached: boolean; parts: Part[] };
  /** One for each check of the steps that were played, in order. */
  checks?: Verdict[];
  /** Only Godot has errors after which a game goes on. */
  errors?: GameError[];
  notes: Note[];
}
