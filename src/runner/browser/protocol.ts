// What passes between Node and the page. Each message is one JSON text, which crosses far faster than a deep object.
import type { Recipe } from '../../driver/recipe.ts';
import type { Trimmings } from '../../vm/camera.ts';
import type { Played, Wanted } from '../host.ts';
import type { Progress } from '../progress.ts';
import type { Reply } from '../protocol.ts';
import type { Searchable } from '../session.ts';

/** The page's files, all served by interception. An asset is named by its place in the list of names. */
export const PATHS = {
  project: '/project.json',
  extensions: '/extensions.json',
  assetNames: '/assets.json',
  /** The player again, for one attempt of a search. */
  attempt: '/attempt',
  asset: (at: number) => `/assets/${at}`,
};

export interface PageJob extends Wanted {
  recipe: Recipe;
}

export interface Shot extends Trimmings {
  /** In base64. */
  png: string;
}

export type PageOutcome = Omit<Played, 'picture'> & { shots: Shot[] };

export interface PageReply<Value = PageOutcome> {
  reply: Reply<Value>;
  progress: number[];
}

export interface PageGlobals {
  /** Does all that can be done before the project is known. */
  getReady(): Promise<void>;
  playJob(job: string): Promise<string>;
  /** A search's job holds infinite numbers, so it is no JSON. */
  searchJob(job: unknown): Promise<PageReply<unknown>>;
}

/** What the search's own script adds to the page. `text` is the project's JSON. */
export interface SearchGlobals {
  search(job: unknown, text: string, progress: Progress): Promise<unknown>;
}

/** What a search asks of the frame in which it makes an attempt. */
export interface AttemptGlobals {
  openAttempt(recipe: Recipe, progress: Progress): Promise<Searchable>;
  dispose(): void;
}

export interface LookoutGlobals {
  progress?: Int32Array;
}
