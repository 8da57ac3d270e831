// What passes between Node and the page. Each message is one JSON text, which crosses far faster than a deep object.
import type { Recipe } from '../../driver/recipe.ts';
import type { Trimmings } from '../../vm/camera.ts';
import type { Played, Wanted } from '../host.ts';
import type { Reply } from '../protocol.ts';

/** The page's files, all served by interception. An asset is named by its place in the list of names. */
export const PATHS = {
  project: '/project.json',
  extensions: '/extensions.json',
  assetNames: '/assets.json',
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

export interface PageReply {
  reply: Reply<PageOutcome>;
  progress: number[];
}

export interface PageGlobals {
  playJob(job: string): Promise<string>;
}

export interface LookoutGlobals {
  progress?: Int32Array;
}
