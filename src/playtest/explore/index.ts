import { GandiError } from '../../base/errors.ts';
import type { Editor } from '../../blocks/index.ts';
import type { Stall, Trail } from './job.ts';
import type { Host } from '../../runner/index.ts';
import { stubbedNote } from '../../vm/stubs.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import type { Expression } from '../conditions/index.ts';
import type { CoverageReport } from '../coverage/index.ts';
import { playSource } from '../play.ts';
import { aimsOf, confirmFinds, type Finds, type Wishes } from './finds.ts';
import { searchInputs, type SearchOptions } from './scratch/workers.ts';

export interface ExploreOptions extends Omit<SearchOptions, 'aims' | 'hasGoal' | 'as'>, Wishes {
  as?: Editor;
}

export interface Explored extends Finds {
  coverage: CoverageReport;
  frames: number;
  attempts: number;
  stalls: Stall[];
}

const SHOWN_EVENTS = 20;

/** Searches for input that reaches the goal, breaks the invariant, or else runs as many blocks as it can. */
export async function exploreProject(snapshot: Snapshot, host: Host, options: ExploreOptions): Promise<Explored> {
  const { as = snapshot.playedIn, ticks, username, signal } = options;
  const aims = aimsOf(options, snapshot);
  // Starting a browser is not to count against the budget.
  if (host.searcher) await host.play(snapshot.project, { as, seed: options.seed, ticks, steps: [] }, { signal });
  const wanted = { ...options, as, aims: aims.all, hasGoal: aims.goal !== undefined };
  const searched = await searchInputs(snapshot, wanted, host.searcher);
  if (options.stubs) searched.notes.unshift(stubbedNote(options.stubs));
  // A game that has stopped for a fault proves nothing, so the search ends as the run of that input does.
  for (const { trail } of searched.stalls.filter((it) => it.isHalt)) {
    const steps = [{ kind: 'play', greenFlag: true, frames: trail.frames, input: trail.input } as const];
    await playSource(host, snapshot, { as, seed: trail.seed, ticks, username, steps }, { signal }).catch(
      (error: GandiError) => {
        const found = `Exploring found this with seed ${trail.seed} and the input ${JSON.stringify(trail.input.slice(0, SHOWN_EVENTS))}`;
        const more = trail.input.length > SHOWN_EVENTS ? ', and more that --json gives' : '';
        throw error.details?.halt
          ? new GandiError(error.code, `${error.message}\n${found}${more}.`, { ...error.details, ...trail })
          : error;
      },
    );
  }
  if (searched.frames === 0) {
    const [stall] = searched.stalls;
    throw stall
      ? new GandiError(
          'E_RUNNER_FAILED',
          `The first frame failed (${stall.cause}) in a script of ${JSON.stringify(stall.target)}, so nothing was explored. "run" shows the script.`,
        )
      : new GandiError('E_RUNNER_TIMEOUT', 'The budget ran out before the first frame ended. Give a larger one.');
  }

  async function replayed({ seed, frames, input }: Trail, aim: Expression) {
    const steps = [{ kind: 'play', greenFlag: true, frames, input, until: aim } as const];
    return (await host.play(snapshot.project, { as, seed, ticks, username, steps }, { signal })).result.until!;
  }
  const { coverage, frames, attempts, stalls } = searched;
  return { ...(await confirmFinds(searched, aims, replayed)), coverage, frames, attempts, stalls };
}
