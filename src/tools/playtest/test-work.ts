// What testing, grading and mutating share: their workers, their limits and the form of their result.
import { availableParallelism } from 'node:os';
import { GandiError } from '../../base/errors.ts';
import type { CoverageReport } from '../../playtest/coverage/index.ts';
import type { MutationReport } from '../../playtest/mutate/index.ts';
import type { ScenarioResult, Sheet } from '../../playtest/scenarios/index.ts';
import { FastHost, type Host } from '../../runner/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import type { Call, Reply } from '../core/tool.ts';
import { checkStubs, hostFor, runnerFor } from '../extensions/needs.ts';
import type { TestInput } from './test.ts';

const MOST_WORKERS = 8;
/** Starting a worker costs about as much as this many short runs. */
export const RUNS_FOR_A_WORKER = 16;

/** Lends the session's host, and more workers where there are enough runs to pay for them. */
export async function withWorkers<T>(
  { runner = 'fast', jobs }: Pick<TestInput, 'runner' | 'jobs'>,
  { session }: Call,
  runs: number,
  work: (hosts: Host[]) => Promise<T>,
): Promise<T> {
  const wanted = jobs ?? Math.min(availableParallelism(), MOST_WORKERS, Math.ceil(runs / RUNS_FOR_A_WORKER));
  const more = Array.from({ length: runner === 'fast' ? wanted - 1 : 0 }, () => new FastHost());
  try {
    return await work([session.host(runner), ...more]);
  } finally {
    await Promise.all(more.map((host) => host.close()));
  }
}

/** As `withWorkers`, on the runner that one project needs and with its extensions. */
export function withHosts<T>(
  input: TestInput,
  call: Call,
  snapshot: Snapshot,
  runs: number,
  work: (hosts: Host[]) => Promise<T>,
): Promise<T> {
  checkStubs(snapshot, input);
  return withWorkers({ ...input, runner: runnerFor(snapshot, input) }, call, runs, (hosts) =>
    work(hosts.map((host) => hostFor(call, snapshot, input, host))),
  );
}

export function shareOf<Item>(items: Item[], shard = '1/1'): Item[] {
  const [share, shares] = shard.split('/').map(Number) as [number, number];
  if (share > shares)
    throw new GandiError(
      'E_USAGE',
      `There is no shard ${share} of ${shares}. Count from 1/${shares} to ${shares}/${shares}.`,
    );
  return items.filter((_, at) => at % shares === share - 1);
}

export const limitsOf = ({ deadline }: Pick<TestInput, 'deadline'>, { signal }: Call) => ({
  signal,
  deadlineMs: deadline && deadline * 1000,
});

export interface TestResult {
  passed: boolean;
  mutation?: MutationReport;
  /** These two count scenarios, or projects when grading. */
  total: number;
  failed: number;
  runs?: number;
  /** The extensions whose blocks did nothing. */
  stubbed?: string[];
  scenarios?: ScenarioResult[];
  coverage?: CoverageReport;
  screenshot?: string;
  projects?: Sheet[];
  /** Of the projects counted as failed, those with a scenario that could not be checked. */
  unchecked?: number;
  /** The files in the folder that are not projects. */
  notGraded?: string[];
  /** Files and folders among the scenarios that look like more of them, and were not read. */
  passedOver?: string[];
}

export type Tested = Reply & { data: TestResult; sheets: Sheet[] };

export const nothingRan = (text: string): Tested => ({
  data: { passed: false, total: 0, failed: 0 },
  text,
  failure: 'No test was run.',
  sheets: [],
});
