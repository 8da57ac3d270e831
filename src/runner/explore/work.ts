import type { Rig } from './attempt.ts';
import type { Findings, Shortening, Stint, Trail } from './job.ts';
import { Search } from './search.ts';
import { shorten } from './shorten.ts';

let search: Search;

export function work(rig: Rig, job: Stint | Shortening): Promise<Findings | Trail> {
  if (job.kind === 'shorten') return shorten(rig, job);
  if (job.plan) search = new Search(rig, job.plan);
  return search.work(job);
}
