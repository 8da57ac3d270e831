import type { DescribedExtension } from '../blocks/described.ts';
import type { Expression } from '../driver/conditions/expression.ts';
import type { Recipe } from '../driver/recipe.ts';
import type { Note, RunResult } from '../driver/result.ts';
import type { Project } from '../project/model.ts';
import type { PictureOptions } from '../stage/index.ts';
import type { Coverage } from '../vm/coverage.ts';
import type { ExtensionCode } from '../vm/run-extension.ts';
import type { Traced, TraceOptions } from '../vm/trace/tracer.ts';
import type { Write } from '../vm/trace/writes.ts';

export const RUNNERS = ['fast', 'browser', 'host-stage'] as const;
export type Runner = (typeof RUNNERS)[number];

/** Third-party code for the `browser` runner. */
export interface Extension extends ExtensionCode {
  /** The extensions that it has to register. */
  ids: string[];
  /** By a person. Other code runs only where the browser is sealed. */
  isApproved: boolean;
}

export interface PlayOptions {
  includeClones?: boolean;
  picture?: PictureOptions;
  /** Values to read at the end. */
  watch?: Expression[];
  /** Plays from the start, and gives a digest of the state before each frame. */
  digests?: boolean;
  /** Plays from the start, and gives the blocks that the run reached. */
  coverage?: boolean;
  /** Plays from the start, and follows values, changes and work. */
  trace?: TraceOptions;
  /** Plays from the start, and gives each change of this frame, counted from 1. */
  writesIn?: number;
  /** For `browser`. */
  extensions?: readonly Extension[];
  /** Gives the blocks of those. */
  describes?: boolean;
  /** A limit on the whole call. Without it, a run may be of any length, but no one frame may take many seconds. */
  deadlineMs?: number;
  /** Takes the place of that limit on one frame. */
  longestFrameMs?: number;
  /** A limit on the processor time of the whole call, where it has no deadline. */
  longestRunMs?: number;
  signal?: AbortSignal;
}

/** What a caller wants to know of a run. It is plain JSON, and goes to wherever the run is played. */
export type Wanted = Omit<PlayOptions, 'extensions' | 'deadlineMs' | 'longestFrameMs' | 'longestRunMs' | 'signal'>;

export const wantedIn = ({
  extensions,
  deadlineMs,
  longestFrameMs,
  longestRunMs,
  signal,
  ...wanted
}: PlayOptions): Wanted => wanted;

/** Whether a paused run is of no use, since what is wanted has to be gathered from the first frame on. */
export const watchesFromStart = ({ digests, coverage, trace, writesIn, picture }: Wanted): boolean =>
  Boolean(digests || coverage || trace || writesIn || picture?.moments);

export interface Played {
  result: RunResult;
  /** The notes of each play step, where the result has only those of the last. Absent if there are none. */
  stepNotes?: Note[][];
  picture?: Uint8Array;
  digests?: number[];
  coverage?: Coverage;
  trace?: Traced;
  writes?: Write[];
  extensions?: DescribedExtension[];
}

/** Somewhere to play projects. Each call gives the whole recipe, and what came before never changes its result. */
export interface Host {
  play(project: Project, recipe: Recipe, options?: PlayOptions): Promise<Played>;
  close(): Promise<void>;
  /** Where a search of its project has to run, if the fast runner cannot play that. */
  searcher?: Searcher;
}

export interface Searcher {
  /** One piece of a search, on a project that is already in TurboWarp's dialect. */
  explore(project: Project, job: unknown, signal?: AbortSignal): Promise<unknown>;
}
