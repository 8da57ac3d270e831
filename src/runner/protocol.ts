// What passes between the calling thread and the worker.
import type { MessagePort } from 'node:worker_threads';
import { GandiError, type ErrorCode } from '../base/errors.ts';
import type { Recipe } from '../driver/recipe.ts';
import type { Played, Wanted } from './host.ts';

export interface WorkerSetup {
  progress: SharedArrayBuffer;
  assetLine: AssetLine;
}

/** The worker asks for an asset by its id on `port`, and sleeps on `bell` until the answer is there. */
export interface AssetLine {
  port: MessagePort;
  bell: Int32Array;
}

export interface SentProject {
  json: string;
  /** Each file's name, and a number that stays the same for as long as its bytes do. */
  assets: [name: string, id: number][];
}

export interface PlayJob extends Wanted {
  kind: 'play';
  /** Left out when it is the one that the worker had last. */
  project?: SentProject;
  recipe: Recipe;
}

interface ExploreJob extends Pick<PlayJob, 'project'> {
  kind: 'explore';
  search: unknown;
}

export type Job = PlayJob | ExploreJob | { kind: 'convert'; bytes: Uint8Array };

export interface Outcomes {
  play: Played;
  explore: unknown;
  convert: { json: string; assets: Map<string, Uint8Array> };
}

/** An error loses its class and its fields on the way to another thread, so it travels as this. */
export interface Failure {
  code?: ErrorCode;
  message: string;
  details?: Record<string, unknown>;
}

export type Reply<T> = { value: T } | { failure: Failure };

export function failureOf(error: unknown): Failure {
  if (error instanceof GandiError) return { code: error.code, message: error.message, details: error.details };
  return { message: error instanceof Error ? error.message : String(error) };
}
