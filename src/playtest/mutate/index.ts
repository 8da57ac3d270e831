// Measures tests by how many small breaking changes they notice.
import { GandiError } from '../../base/errors.ts';
import { shortHash } from '../../project/scripts/match.ts';
import type { Host, PlayOptions } from '../../runner/index.ts';
import { LONGEST_FRAME_MS } from '../../runner/watchdog.ts';
import { Snapshot } from '../../workspace/files/snapshot.ts';
import type { Place } from '../place.ts';
import { playScenario, runsIn, shareOut, type Failure, type Plan } from '../scenarios/index.ts';
import { mutantsOf, type Mutant } from './mutants.ts';

export interface MutationOptions extends Pick<PlayOptions, 'signal' | 'deadlineMs'> {
  /** The most mutants to try. */
  most: number;
  /** The same scenario for changed text, which may be stored in another way. */
  replan(plan: Plan, snapshot: Snapshot): Plan;
  onProgress?(done: number, total: number): void;
}

export interface MutationReport {
  /** All that the project has, of which a sample may be `tried`. The rest may hold some that would not compile. */
  mutants: number;
  tried: number;
  /** Those that failed a scenario. That includes the ones that `hung`. */
  noticed: number;
  hung: number;
  /** The percentage noticed, rounded down. */
  score: number;
  /** `reached` is false where no scenario runs the line. */
  unnoticed: (Place & { change: string; reached: boolean })[];
}

/** One scenario with one seed, as it played on the project itself. */
interface Trial {
  plan: Plan;
  seed: number;
  frames: number;
  milliseconds: number;
  reaches(mutant: Mutant): boolean;
}

const NO_SCRIPT = 'The project has no script to mutate. Write one first.';

/** Of processor time. Compiling and collecting garbage can hold a healthy frame up for a good part of this. */
const LEAST_PATIENCE_MS = 1000;

async function playTrial(
  host: Host,
  snapshot: Snapshot,
  plan: Plan,
  seed: number,
  limits: PlayOptions,
): Promise<Trial | Failure> {
  const began = performance.now();
  const { played, failure } = await playScenario(host, snapshot, plan, seed, { ...limits, coverage: true });
  if (failure) return failure;
  const { result, coverage } = played!;
  // A global custom block plays as a copy in another sprite, so blocks go by their ids alone.
  const ran = new Set(coverage!.map(([, blockId]) => blockId));
  const isBlind = result.notes.some(({ kind }) => kind === 'uncompiled');
  const reaches = (mutant: Mutant) => isBlind || mutant.isReachedBy(ran);
  return { plan, seed, frames: result.totalFrames, milliseconds: performance.now() - began, reaches };
}

/** The same project gives the same sample, and a larger sample holds a smaller one. */
const inLotOrder = (mutants: Mutant[]): Mutant[] =>
  mutants
    .map((mutant, at) => ({ mutant, lot: shortHash(`mutant ${at}`, 12) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1))
    .map(({ mutant }) => mutant);

/** Gives the first failure instead, if the scenarios fail on the project as it is. */
export async function mutate(
  hosts: Host[],
  snapshot: Snapshot,
  plans: Plan[],
  options: MutationOptions,
): Promise<MutationReport | Failure> {
  const { most, replan, onProgress, ...limits } = options;
  const all = mutantsOf(snapshot);
  if (all.length === 0) throw new GandiError('E_USAGE', NO_SCRIPT);
  const queue = inLotOrder(all);
  let done = 0;
  const tick = () => onProgress?.(++done, runsIn(plans) + Math.min(most, all.length));

  const runs = plans.flatMap((plan) => plan.seeds.map((seed) => ({ plan, seed })));
  const outcomes: (Trial | Failure)[] = [];
  let hasFailed = false;
  await shareOut(hosts, runs.entries(), async ([at, { plan, seed }], host) => {
    if (!hasFailed) {
      const outcome = (outcomes[at] = await playTrial(host, snapshot, plan, seed, limits));
      if ('message' in outcome) hasFailed = true;
    }
    tick();
  });
  const failure = outcomes.find((outcome): outcome is Failure => 'message' in outcome);
  if (failure) return failure;

  // Each scenario's first seed comes before any second one, and short runs before long ones.
  const turnOf = ({ plan, seed }: Trial) => plan.seeds.indexOf(seed);
  const trials = (outcomes as Trial[]).sort((a, b) => turnOf(a) - turnOf(b) || a.frames - b.frames);
  const slowest = trials.reduce((most, { milliseconds }) => Math.max(most, milliseconds), 0);
  const longestFrameMs = Math.min(LONGEST_FRAME_MS, LEAST_PATIENCE_MS + slowest);
  const failures = new Map<Mutant, Failure>();
  const tried = new Set<Mutant>();
  let refused = 0;
  function* sample() {
    for (const mutant of queue) {
      if (tried.size === most) return;
      const game = mutant.make();
      if (!game) refused++;
      else yield (tried.add(mutant), { mutant, game });
    }
  }
  await shareOut(hosts, sample(), async ({ mutant, game }, host) => {
    for (const { plan, seed } of trials.filter(({ reaches }) => reaches(mutant))) {
      const own = game instanceof Snapshot ? replan(plan, game) : plan;
      const { failure } = await playScenario(host, { project: game.project }, own, seed, { ...limits, longestFrameMs });
      if (!failure) continue;
      failures.set(mutant, failure);
      break;
    }
    tick();
  });

  const mutants = all.filter((mutant) => tried.has(mutant));
  if (mutants.length === 0) throw new GandiError('E_USAGE', NO_SCRIPT);
  return {
    mutants: all.length - refused,
    tried: mutants.length,
    noticed: failures.size,
    score: Math.floor((100 * failures.size) / mutants.length),
    hung: [...failures.values()].filter(({ code }) => code === 'E_RUNNER_TIMEOUT').length,
    unnoticed: mutants
      .filter((mutant) => !failures.has(mutant))
      .map((mutant) => ({
        ...mutant.place(),
        change: mutant.change,
        reached: trials.some(({ reaches }) => reaches(mutant)),
      })),
  };
}
