// What passes between Node and the page. Each message is one JSON text, which crosses far faster than a deep object.
import type { Recipe } from '../../driver/recipe.ts';
import type { MonitorView } from '../../stage/index.ts';
import type { Played, PlayOptions } from '../host.ts';
import type { Reply } from '../protocol.ts';

/** The page's files, all served by interception. An asset is named by its place in the list of names. */
export const PATHS = { project: '/project.json', assetNames: '/assets.json', asset: (at: number) => `/assets/${at}` };

export interface PageJob extends Pick<PlayOptions, 'includeClones' | 'digests' | 'coverage' | 'picture'> {
  recipe: Recipe;
}

export interface Drawn {
  width: number;
  height: number;
  /** RGBA in base64. */
  pixels: string;
  monitors: MonitorView[];
  /** Collisions use the sharpest form in which a costume has been drawn, so such a run cannot be continued. */
  sharpenedCostumes: boolean;
}

export type PageOutcome = Omit<Played, 'picture'> & { drawn?: Drawn };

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
