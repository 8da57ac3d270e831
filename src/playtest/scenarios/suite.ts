import { GandiError } from '../../base/errors.ts';
import type { Project } from '../../project/model.ts';
import type { Host, PlayOptions } from '../../runner/index.ts';
import { mergeCoverage, type Coverage } from '../coverage/index.ts';
import type { Plan } from './plan.ts';
import { playScenario, type Failure } from './play.ts';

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
  project: Project,
  plans: Plan[],
  options: PlayOptions,
  onRun?: () => void,
): Promise<{ results: ScenarioResult[]; coverage: Coverage }> {
  const tallies = plans.map((plan) => ({ plan, runs: 0, failures: [] as Failure[], isStuck: false }));
  let coverage: Coverage = [];
  function* jobs() {
    for (const tally of tallies) for (const seed of tally.plan.seeds) yield { tally, seed };
  }
  await shareOut(hosts, jobs(), async ({ tally, seed }, host) => {
    // A hang costs seconds, and one is proof enough.
    if (!tally.isStuck) {
      const { played, failure } = await playScenario(host, project, tally.plan, seed, options);
      if (!tally.plan.fault) tally.runs++;
      if (failure) tally.failures.push(failure);
      if (played?.coverage) coverage = mergeCoverage([coverage, played.coverage]);
      tally.isStuck ||= !played;
    }
    onRun?.();
  });
  const results = tallies.map(({ plan: { name, file, line, seeds, steps }, runs, failures }) => {
    const bySeed = new Map(failures.map((failure) => [failure.seed, failure]));
    const failedSeeds = seeds.filter((seed) => bySeed.has(seed));
    const staged = steps.some((step) => step.kind === 'play' && step.setup);
    return { name, file, line, runs, staged, failedSeeds, failure: bySeed.get(failedSeeds[0]) };
  });
  return { results, coverage };
}

/** The same host, which also gives up on a run that is never stuck on one frame but is far too slow in all. */
export const impatient = (host: Host, seconds: number): Host => ({
  close: () => host.close(),
  async play(project, recipe, { signal, ...options } = {}) {
    const ending = new AbortController();
    const end = () => ending.abort();
    const timer = setTimeout(end, seconds * 1000);
    signal?.addEventListener('abort', end);
    if (signal?.aborted) end();
    try {
      return await host.play(project, recipe, { ...options, signal: ending.signal });
    } catch (error) {
      if (!ending.signal.aborted || signal?.aborted) throw error;
      throw new GandiError('E_RUNNER_TIMEOUT', `The run took more than ${seconds} s. Give a longer deadline.`);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
    }
  },
});
