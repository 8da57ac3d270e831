// What passes between the thread that directs a search of a Scratch project and a worker that does it.
import type { Recipe } from '../../../driver/recipe.ts';
import type { Findings, SearchPlan, Shortening, Stint, Trail } from '../job.ts';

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

/** What every attempt is played with, and what the project listens for. */
export interface Rules extends Omit<Recipe, 'seed' | 'steps'> {
  clues: Clues;
}

/** A `plan` begins a search. Without one, the last search goes on. */
export type ExploreJob =
  ({ kind: 'search'; plan?: SearchPlan & Rules } & Stint) | ({ kind: 'shorten' } & Shortening & Rules);

export interface Outcomes {
  search: Findings;
  shorten: Trail;
}
