// A worker's or a page's part in a search.
import type { Recipe } from '../../../driver/recipe.ts';
import type { Progress } from '../../../runner/progress.ts';
import type { Searchable } from '../../../runner/session.ts';
import { Search } from '../search.ts';
import { shorten } from '../shorten.ts';
import { ScratchExplorable } from './explorable.ts';
import { ScratchGame } from './game.ts';
import type { ExploreJob, Outcomes } from './job.ts';
import type { Style } from './style.ts';

interface Held {
  /** Its JSON. */
  text: string;
  open(recipe: Recipe, progress: Progress): Promise<Searchable>;
}

let search: Search<Style>;

export function work(job: ExploreJob, project: Held, progress: Progress): Promise<Outcomes[keyof Outcomes]> {
  const start = async (recipe: Recipe) => new ScratchGame(await project.open(recipe, progress), progress, project.text);
  if (job.kind === 'shorten') return shorten(new ScratchExplorable(start, job), job);
  if (job.plan) search = new Search(new ScratchExplorable(start, job.plan), job.plan);
  return search.work(job);
}
