import type { Recipe } from '../driver/recipe.ts';
import type { RunResult } from '../driver/result.ts';
import type { Project } from '../project/model.ts';
import type { Coverage } from '../vm/coverage.ts';
import type { PictureOptions } from '../vm/picture.ts';

export const RUNNERS = ['fast', 'browser'] as const;
export type Runner = (typeof RUNNERS)[number];

export interface PlayOptions {
  includeClones?: boolean;
  picture?: PictureOptions;
  /** Plays from the start, and gives a digest of the state before each frame. */
  digests?: boolean;
  /** Plays from the start, and gives the blocks that the run reached. */
  coverage?: boolean;
  /** A limit on the whole call. Without it, a run may be of any length, but no one frame may take many seconds. */
  deadlineMs?: number;
  signal?: AbortSignal;
}

export interface Played {
  result: RunResult;
  picture?: Uint8Array;
  digests?: number[];
  coverage?: Coverage;
}

/** Somewhere to play projects. Each call gives the whole recipe, and what came before never changes its result. */
export interface Host {
  play(project: Project, recipe: Recipe, options?: PlayOptions): Promise<Played>;
  close(): Promise<void>;
}
