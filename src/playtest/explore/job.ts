// What a search is asked and what it answers. It is plain JSON, so the search can be in another thread.
import type { Expression } from '../../driver/conditions/expression.ts';
import type { InputEvent } from '../../driver/recipe.ts';
import type { Note } from '../../driver/result.ts';
import type { Coverage } from '../../vm/coverage.ts';
import { wallClock, type Fault } from '../game.ts';

/** A run from the game's start. */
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

/** Real time on several cores, or frames on one, which gives the same result each time. */
export type Budget = { seconds: number } | { frames: number };

export const allowanceOf = (budget: Budget, share = 1): Allowance =>
  'frames' in budget
    ? { frames: share * budget.frames, until: Infinity }
    : { frames: Infinity, until: wallClock() + share * budget.seconds * 1000 };

/** Shortening a find may take this share of the budget on top. */
export const SHORTENING_SHARE = 0.25;

export interface SearchPlan {
  /** The conditions to make true. */
  aims: Expression[];
  /** Games are played with this seed and those that follow it. */
  seed: number;
  /** Games are played with `seed` alone. */
  keepsSeed?: boolean;
  /** Tells apart searches of one plan, so that they try different things. */
  stream: number;
}

/** A search goes on in stints, so that others can learn from it and little is lost with its thread. */
export interface Stint {
  /** No attempt begins after this. */
  stint: Allowance;
  allowance: Allowance;
  /** What other searches have found. */
  news: Trail[];
}

/** Input after which a frame failed or did not end. */
export interface Stall extends Fault {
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
  trail: Trail;
  /** Takes the place of the trail's own, if the same input does as well with it. */
  seed: number;
  aim: Expression;
  allowance: Allowance;
}

/** Gives the events of each frame in turn. */
export function replayer(input: readonly InputEvent[]): (frame: number) => InputEvent[] {
  let next = 0;
  return (frame) => {
    const first = next;
    while (next < input.length && input[next]!.frame <= frame) next++;
    return input.slice(first, next);
  };
}
