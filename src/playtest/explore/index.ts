import { GandiError } from '../../base/errors.ts';
import type { Editor } from '../../blocks/index.ts';
import type { Stall, Trail } from './job.ts';
import type { Host, Note } from '../../runner/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { parseCondition, type Expression, type Part } from '../conditions/index.ts';
import { verdictNotes } from '../conditions/verdict.ts';
import type { CoverageReport } from '../coverage/index.ts';
import { playSource } from '../play.ts';
import { searchInputs, type SearchOptions } from './scratch/workers.ts';

export interface ExploreOptions extends Omit<SearchOptions, 'aims' | 'hasGoal' | 'as'> {
  as?: Editor;
  /** A condition to make true. */
  goal?: string;
  /** A condition to make false. */
  invariant?: string;
}

/** A run that a fresh replay has confirmed, and what the parts of the condition came to at its end. */
export interface Find extends Trail {
  values: Part[];
}

export interface Explored {
  goal?: Find;
  breach?: Find;
  /** For a goal that was not reached, the run that came nearest. */
  nearest?: Find;
  /** The invariant compared nothing in every frame, so it was never put to the test. */
  sawNothing?: true;
  coverage: CoverageReport;
  frames: number;
  attempts: number;
  stalls: Stall[];
  notes: Note[];
}

const SHOWN_EVENTS = 20;

/** Searches for input that reaches the goal, breaks the invariant, or else runs as many blocks as it can. */
export async function exploreProject(snapshot: Snapshot, host: Host, options: ExploreOptions): Promise<Explored> {
  const { as = snapshot.playedIn, ticks, username, signal } = options;
  const [goal, invariant] = [options.goal, options.invariant].map((text) =>
    text === undefined ? undefined : parseCondition(text, snapshot),
  );
  const breach: Expression | undefined = invariant && { op: 'not', args: [invariant] };
  const aims = [goal, breach].filter((aim) => aim !== undefined);
  const { trails, closest, sawValue, sawClone, ...searched } = await searchInputs(snapshot, {
    ...options,
    as,
    aims,
    hasGoal: goal !== undefined,
  });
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
  async function confirmed(aim: Expression | undefined): Promise<Find | undefined> {
    const trail = aim && trails[aims.indexOf(aim)];
    if (!trail) return undefined;
    const { reached, parts } = await replayed(trail, aim);
    if (reached) return { ...trail, values: parts };
    throw new GandiError(
      'E_INTERNAL',
      'A fresh replay did not repeat what the search found. This is a fault in gandi-studio. Please report it, with the project if you can.',
      { ...trail },
    );
  }
  const missed = goal && !trails[0] && closest?.trail;
  const nearest = missed ? { ...missed, values: (await replayed(missed, goal)).parts } : undefined;
  const explored = { goal: await confirmed(goal), breach: await confirmed(breach), nearest, ...searched };
  if (!invariant || explored.breach) return explored;
  if (!sawValue) return { ...explored, sawNothing: true };
  return {
    ...explored,
    notes: [...explored.notes, ...verdictNotes(options.invariant!, sawClone ? {} : { sawNoClone: true })],
  };
}
