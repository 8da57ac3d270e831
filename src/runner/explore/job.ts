// What passes between the thread that directs a search and a worker that does it.
import type { Editor } from '../../blocks/index.ts';
import type { Expression } from '../../driver/conditions/expression.ts';
import type { InputEvent } from '../../driver/recipe.ts';
import type { Note } from '../../driver/result.ts';
import type { Coverage } from '../../vm/coverage.ts';
import type { ScriptName } from '../progress.ts';

/** A block's condition, and what it looks at. Here and below, a sprite is its place in the list of targets. */
export interface Test {
  target: number;
  blockId: string;
  /** Ids of variables and lists. */
  data: string[];
  sprites: number[];
  colors: string[];
  /** The numbers that it compares the mouse's position with. */
  mouse: { x: number[]; y: number[] };
}

/** What a project listens for. */
export interface Clues {
  /** By the DOM's names. */
  keys: string[];
  /** The scripts that start on a key. */
  hats: { key: string; blockId: string }[];
  usesMouse: boolean;
  /** Whether a press counts where there is no sprite. */
  usesButton: boolean;
  clickable: number[];
  /** The sprites that can be dragged, or that a script makes so. */
  draggable: number[];
  hasSliders: boolean;
  /** The sprites that input seems to move. */
  steered: number[];
  /** Constants that may be right answers. */
  texts: string[];
  /** Ids of the variables and lists that an answer is compared with. */
  compared: string[];
  /** Ids of the variables that may tell which level or mode the game is in. */
  modes: string[];
  /** Ids of the variables and lists that tell nothing of the game's state. */
  hidden: string[];
  tests: Test[];
}

/** A run from the green flag. */
export interface Trail {
  seed: number;
  frames: number;
  input: InputEvent[];
}

/** Work ends at whichever comes first. `until` is a reading of `wallClock`. */
export interface Allowance {
  frames: number;
  until: number;
}

/** The same in every thread, and not the one that a run sees. */
export const wallClock = (): number => performance.timeOrigin + performance.now();

export interface SearchPlan {
  clues: Clues;
  /** The conditions to make true. */
  aims: Expression[];
  /** Games are played with this seed and those that follow it. */
  seed: number;
  /** Games are played with `seed` alone. */
  keepsSeed?: boolean;
  as: Editor;
  ticks: number;
  username?: string;
  /** Tells apart searches of one plan, so that they try different things. */
  stream: number;
}

/** A search goes on in stints, so that others can learn from it and little is lost with its thread. */
export interface Stint {
  kind: 'search';
  /** Begins a search. Without it, the last one goes on. */
  plan?: SearchPlan;
  /** No attempt begins after this. */
  stint: Allowance;
  allowance: Allowance;
  /** What other searches have found. */
  news: Trail[];
}

/** Input after which a frame failed or did not end. */
export interface Stall extends Partial<ScriptName> {
  cause: string;
  /** The game stopped itself for a fault, so it is no mere slow frame. */
  isHalt?: true;
  trail: Trail;
}

export interface Findings {
  frames: number;
  attempts: number;
  /** Of the whole search, when it has grown. */
  coverage?: Coverage;
  /** By the aim's place in the plan. */
  met: (Trail | undefined)[];
  /** The run that has come nearest to the first aim. */
  closest?: { distance: number; trail: Trail };
  /** What the last aim has had to look at, in any attempt. */
  sawValue?: boolean;
  sawClone?: boolean;
  news: Trail[];
  stalls: Stall[];
  /** Whether stalls leave it nothing to try. */
  isStuck: boolean;
  notes: Note[];
}

export interface Shortening {
  kind: 'shorten';
  trail: Trail;
  /** Takes the place of the trail's own, if the same input does as well with it. */
  seed: number;
  aim: Expression;
  as: Editor;
  ticks: number;
  username?: string;
  allowance: Allowance;
}
