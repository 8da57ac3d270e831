// Directs the workers that search, and gathers what they find.
import { availableParallelism } from 'node:os';
import { GandiError } from '../../../base/errors.ts';
import type { Editor } from '../../../blocks/index.ts';
import type { Expression } from '../../../driver/conditions/expression.ts';
import { toPlayed } from '../../../project/dialects/index.ts';
import type { Project } from '../../../project/model.ts';
import { wallClock } from '../../game.ts';
import {
  allowanceOf,
  SHORTENING_SHARE,
  type Budget,
  type Allowance,
  type Findings,
  type SearchPlan,
  type Stall,
  type Trail,
} from '../job.ts';
import { FastHost, type Note, type Searcher } from '../../../runner/index.ts';
import type { Snapshot } from '../../../workspace/files/snapshot.ts';
import { measureCoverage, mergeCoverage, type Coverage, type CoverageReport } from '../../coverage/index.ts';
import { cluesOf } from './clues.ts';
import type { ExploreJob, Outcomes, Rules } from './job.ts';

export interface SearchOptions {
  /** The conditions to make true. With none, the search is for coverage alone. */
  aims: Expression[];
  /** The first aim is a goal, and to reach it with `seed` itself counts for more than by another seed's luck. */
  hasGoal: boolean;
  budget: Budget;
  seed: number;
  as: Editor;
  ticks: number;
  username?: string;
  stubs?: string[];
  signal?: AbortSignal;
}

export interface Searched {
  /** For each aim, a short run at whose end it is true. */
  trails: (Trail | undefined)[];
  closest?: Findings['closest'];
  coverage: CoverageReport;
  frames: number;
  attempts: number;
  /** The first in each script. */
  stalls: Stall[];
  notes: Note[];
  /** What the last aim has had to look at. */
  sawValue?: boolean;
  sawClone?: boolean;
}

const MOST_WORKERS = 4;
const STINT = { ms: 300, frames: 5000 };
const MOST_LOST_WORKERS = 3;

const explore = <Job extends ExploreJob>(host: Searcher, project: Project, job: Job, signal?: AbortSignal) =>
  host.explore(project, job, signal) as Promise<Outcomes[Job['kind']]>;

const isLostWorker = (error: unknown): error is GandiError =>
  error instanceof GandiError && (error.code === 'E_RUNNER_TIMEOUT' || error.code === 'E_RUNNER_FAILED');

class Workers {
  readonly found: Searched;
  private news: { trail: Trail; stream: number }[] = [];
  plan: Omit<SearchPlan, 'stream'> & Rules;
  private readonly allowance: Allowance;
  private coverage: Coverage = [];
  private streams = 0;
  private lostWorkers = 0;
  private isStuck = false;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly project: Project,
    private readonly options: SearchOptions,
  ) {
    const { aims, as, seed, ticks, username, stubs, budget } = options;
    this.allowance = allowanceOf(budget);
    this.plan = { clues: cluesOf(project, snapshot), aims, as, seed, ticks, username, stubs };
    const [trails, coverage] = [aims.map(() => undefined), measureCoverage(snapshot, [])];
    this.found = { trails, coverage, frames: 0, attempts: 0, stalls: [], notes: [] };
  }

  async search(hosts: Searcher[]): Promise<void> {
    const { found, options } = this;
    const searchOnAll = () => Promise.all(hosts.map((host) => this.searchOn(host)));
    await searchOnAll();
    const [lucky, ...others] = found.trails;
    if (!options.hasGoal || !lucky || lucky.seed === options.seed || this.isSpent()) return;
    // The rest of the budget goes to the seed that was asked for, starting with the input that won.
    this.plan = { ...this.plan, aims: options.aims.slice(0, 1), keepsSeed: true };
    this.news = [{ trail: { ...lucky, seed: options.seed }, stream: -1 }];
    found.trails = [undefined];
    await searchOnAll();
    found.trails = [found.trails[0] ?? lucky, ...others];
  }

  /** A worker that is lost is replaced by one that starts from all that has been found. */
  private async searchOn(host: Searcher): Promise<void> {
    try {
      await this.stints(host, this.streams++);
    } catch (error) {
      if (!isLostWorker(error) || ++this.lostWorkers > MOST_LOST_WORKERS) throw error;
      this.found.notes.push({ kind: 'cut', message: `One attempt was lost, and the search went on. ${error.message}` });
      await this.searchOn(host);
    }
  }

  private async stints(host: Searcher, stream: number): Promise<void> {
    let plan: (SearchPlan & Rules) | undefined = { ...this.plan, stream };
    let told = 0;
    do {
      const news = this.news.slice(told).flatMap((item) => (item.stream === stream ? [] : item.trail));
      told = this.news.length;
      const { frames, until } = this.allowance;
      const stint = until === Infinity ? { frames: STINT.frames, until } : { frames, until: wallClock() + STINT.ms };
      const allowance = { frames: frames - this.found.frames, until };
      const job = { kind: 'search', plan, stint, allowance, news } as const;
      this.gather(await explore(host, this.project, job, this.options.signal), stream);
      plan = undefined;
    } while (!this.isOver());
  }

  private gather(findings: Findings, stream: number): void {
    const { frames, attempts, coverage, met, closest, news, stalls, isStuck, notes } = findings;
    const { found } = this;
    // A second search for the goal alone has another last aim.
    if (this.plan.aims.length === this.options.aims.length) {
      found.sawValue ||= findings.sawValue;
      found.sawClone ||= findings.sawClone;
    }
    if (closest && closest.distance < (found.closest?.distance ?? Infinity)) found.closest = closest;
    found.frames += frames;
    found.attempts += attempts;
    found.trails = found.trails.map((trail, at) => trail ?? met[at]);
    this.news.push(...news.map((trail) => ({ trail, stream })));
    this.isStuck ||= isStuck;
    for (const stall of stalls) {
      const isSame = ({ target, topBlockId, isHalt }: Stall) =>
        target === stall.target && topBlockId === stall.topBlockId && isHalt === stall.isHalt;
      if (!found.stalls.some(isSame)) found.stalls.push(stall);
    }
    found.notes.push(...notes.filter((note) => !found.notes.some(({ message }) => message === note.message)));
    if (!coverage) return;
    this.coverage = mergeCoverage([this.coverage, coverage]);
    found.coverage = measureCoverage(this.snapshot, this.coverage);
  }

  private isSpent(): boolean {
    return this.isStuck || this.found.frames >= this.allowance.frames || wallClock() >= this.allowance.until;
  }

  private isOver(): boolean {
    const { found, options } = this;
    if (this.isSpent()) return true;
    if (options.aims.length > 0) return found.trails.every(Boolean);
    return [found.coverage.statements, found.coverage.branches].every(({ covered, total }) => covered === total);
  }
}

/** Unless it is `given` a place, it plays on workers of its own, so a paused run stays as it is. */
export async function searchInputs(snapshot: Snapshot, options: SearchOptions, given?: Searcher): Promise<Searched> {
  const { budget, aims, as, seed, ticks, username, stubs, signal } = options;
  const project = toPlayed(snapshot.project, as);
  const count = 'frames' in budget ? 1 : Math.min(MOST_WORKERS, availableParallelism());
  const own = Array.from({ length: given ? 0 : count }, () => new FastHost());
  const hosts = given ? [given] : own;
  try {
    for (const host of own) host.warmUp();
    const workers = new Workers(snapshot, project, options);
    await workers.search(hosts);
    const shortened = async (trail: Trail | undefined, at: number) => {
      if (!trail) return undefined;
      const job = {
        kind: 'shorten',
        trail,
        seed,
        aim: aims[at]!,
        clues: workers.plan.clues,
        as,
        ticks,
        username,
        stubs,
        allowance: allowanceOf(budget, SHORTENING_SHARE),
      } as const;
      return explore(hosts[at % hosts.length]!, project, job, signal).catch((error: unknown) => {
        if (isLostWorker(error)) return trail;
        throw error;
      });
    };
    return { ...workers.found, trails: await Promise.all(workers.found.trails.map(shortened)) };
  } finally {
    await Promise.all(own.map((host) => host.close()));
  }
}
