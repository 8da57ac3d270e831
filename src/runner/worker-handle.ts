import { Worker } from 'node:worker_threads';
import { GandiError, type ErrorCode } from '../base/errors.ts';
import type { Lazy } from '../base/lazy.ts';
import { packageFile } from '../base/package.ts';
import type { Recipe } from '../driver/recipe.ts';
import type { Project } from '../project/model.ts';
import { serveAssets } from './asset-line.ts';
import type { Played, PlayOptions } from './host.ts';
import { Progress, type Phase } from './progress.ts';
import type { Job, Outcomes, Reply, SentProject, WorkerSetup } from './protocol.ts';
import { watch } from './watchdog.ts';

const DOING: Record<Phase, string> = {
  start: 'starting',
  load: 'loading the project',
  play: 'playing',
  report: 'reading the result',
  picture: 'drawing the picture',
  convert: 'converting the project',
};

export const cancelled = (): GandiError => new GandiError('E_CANCELLED', 'The run was cancelled.');

const assetIds = new WeakMap<Lazy<Uint8Array>, number>();
let lastAssetId = 0;

function assetId(bytes: Lazy<Uint8Array>): number {
  if (!assetIds.has(bytes)) assetIds.set(bytes, ++lastAssetId);
  return assetIds.get(bytes)!;
}

/** One worker thread, as the calling thread sees it. It takes one job at a time, and none once it has ended. */
export class WorkerHandle {
  ended = false;
  private readonly worker: Worker;
  private readonly progress = new Progress();
  private project?: Project;
  private assetsById = new Map<number, Lazy<Uint8Array>>();
  private job?: { resolve: (value: never) => void; reject: (error: GandiError) => void };

  constructor() {
    const assetLine = serveAssets((id) => this.assetsById.get(id)!());
    this.worker = new Worker(packageFile('dist', 'worker.js'), {
      workerData: { progress: this.progress.memory, assetLine } satisfies WorkerSetup,
      transferList: [assetLine.port],
      execArgv: [],
    });
    this.worker.on('message', (reply: Reply<never>) => {
      if ('value' in reply) return this.job?.resolve(reply.value);
      const { code, message, details } = reply.failure;
      this.job?.reject(code ? new GandiError(code, message, details) : this.crash(message));
    });
    this.worker.on('error', (error) => void this.end(this.crash(error.message)));
    this.worker.on('exit', (status) => void this.end(this.crash(`its thread ended with status ${status}`)));
    // During a job, the watchdog's timer keeps the process alive.
    this.worker.unref();
  }

  play(project: Project, recipe: Recipe, { includeClones, picture, ...limits }: PlayOptions): Promise<Played> {
    const sent = project === this.project ? undefined : this.adopt(project);
    return this.run({ kind: 'play', project: sent, recipe, includeClones, picture }, limits);
  }

  convert(bytes: Uint8Array): Promise<Outcomes['convert']> {
    return this.run({ kind: 'convert', bytes }, {});
  }

  /** Ends the thread. A job under way fails with `error`. */
  async end(error: GandiError): Promise<void> {
    if (this.ended) return;
    this.ended = true;
    this.job?.reject(error);
    await this.worker.terminate();
  }

  private adopt(project: Project): SentProject {
    const json = JSON.stringify(project.json);
    const files = [...project.assets];
    this.project = project;
    this.assetsById = new Map(files.map(([, bytes]) => [assetId(bytes), bytes]));
    return { json, assets: files.map(([name, bytes]) => [name, assetId(bytes)]) };
  }

  private async run<J extends Job>(job: J, { deadlineMs, signal }: PlayOptions): Promise<Outcomes[J['kind']]> {
    const cancel = () => void this.end(cancelled());
    const stopWatching = watch(this.progress, deadlineMs, (limitMs) => {
      void this.end(this.timeout(limitMs, deadlineMs !== undefined));
    });
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.job = { resolve, reject };
        this.progress.enter('start');
        this.worker.postMessage(job);
      });
    } finally {
      this.job = undefined;
      stopWatching();
      signal?.removeEventListener('abort', cancel);
    }
  }

  private timeout(limitMs: number, wasGiven: boolean): GandiError {
    const limit = `${limitMs / 1000} s`;
    return this.error(
      'E_RUNNER_TIMEOUT',
      wasGiven ? `The run passed its deadline of ${limit}` : `The run was held up for ${limit}`,
      this.progress.phase === 'play'
        ? 'Look for a loop that never ends in a custom block that runs without screen refresh. If the work is meant to be this heavy, give fewer ticks or a longer deadline.'
        : 'Give a longer deadline.',
    );
  }

  private crash(cause: string): GandiError {
    return this.error(
      'E_RUNNER_FAILED',
      `The runner stopped (${cause})`,
      this.progress.phase === 'play'
        ? 'Look for a custom block that calls itself for ever, or a list or text that grows without end.'
        : 'Check the project for damage, and try again.',
    );
  }

  private error(code: ErrorCode, what: string, nextStep: string): GandiError {
    const where = this.progress.where(this.project?.json);
    const frame = where.frame === undefined ? '' : ` frame ${where.frame}`;
    const script = where.target === undefined ? '' : `, in a script of ${JSON.stringify(where.target)}`;
    return new GandiError(code, `${what} while ${DOING[where.phase]}${frame}${script}. ${nextStep}`, where);
  }
}
