import type { Host, Note, PlayOptions } from '../../runner/index.ts';
import { mergeCoverage, type Coverage } from '../coverage/index.ts';
import { notesOfSeeds } from './notes.ts';
import type { Plan } from './plan.ts';
import { playScenario, type Failure, type Subject } from './play.ts';

export interface ScenarioResult {
  name: string;
  file: string;
  line: number;
  /** How many seeds were played. */
  runs: number;
  /** Whether a setup put any value in place by hand. */
  staged: boolean;
  failedSeeds: number[];
  /** That of the first seed to fail. */
  failure?: Failure;
  /** Of a scenario that passed. A failure's message has its own. */
  notes?: Note[];
}

/** Each host takes the next job when it is free. An error ends the taking, and is thrown once all have stopped. */
export async function shareOut<Job>(hosts: Host[], jobs: Iterable<Job>, work: (job: Job, host: Host) => Promise<void>) {
  const queue = (function* () {
    yield* jobs;
  })();
  const ends = await Promise.allSettled(
    hosts.map(async (host) => {
      for (const job of queue) await work(job, host);
    }),
  );
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
}

export const runsIn = (plans: Plan[]): number => plans.reduce((sum, { seeds }) => sum + seeds.length, 0);

/** Plays every scenario with every seed. `onRun` is called once for each of `runsIn(plans)`. */
export async function playSuite(
  hosts: Host[],
  game: Subject,
  plans: Plan[],
  options: PlayOptions,
  onRun?: () => void,
): Promise<{ results: ScenarioResult[]; coverage: Coverage }> {
  const tallies = plans.map((plan) => ({
    plan,
    runs: 0,
    failures: [] as Failure[],
    notes: new Map<number, Note[]>(),
    isStuck: false,
  }));
  let coverage: Coverage = [];
  function* jobs() {
    for (const tally of tallies) for (const seed of tally.plan.seeds) yield { tally, seed };
  }
  await shareOut(hosts, jobs(), async ({ tally, seed }, host) => {
    // A hang costs seconds, and one is proof enough.
    if (!tally.isStuck) {
      const { played, failure, notes = [] } = await playScenario(host, game, tally.plan, seed, options);
      if (!tally.plan.fault) tally.runs++;
      if (failure) tally.failures.push(failure);
      tally.notes.set(seed, notes);
      if (played?.coverage) coverage = mergeCoverage([coverage, played.coverage]);
      tally.isStuck ||= !played;
    }
    onRun?.();
  });
  const results = tallies.map(({ plan: { name, file, line, seeds, steps }, runs, failures, notes: noted }) => {
    const bySeed = new Map(failures.map((failure) => [failure.seed, failure]));
    const failedSeeds = seeds.filter((seed) => bySeed.has(seed));
    const staged = steps.some((step) => step.kind === 'play' && step.setup);
    const notes = failures.length ? [] : notesOfSeeds(seeds.map((seed) => noted.get(seed)!));
    return {
      name,
      file,
      line,
      runs,
      staged,
      failedSeeds,
      failure: bySeed.get(failedSeeds[0]),
      ...(notes.length > 0 && { notes }),
    };
  });
  return { results, coverage };
}
