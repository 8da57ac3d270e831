import { Worker } from 'node:worker_threads';
import { remembered, type Lazy } from '../base/lazy.ts';
import { packageFile } from '../base/package.ts';
import type { Recipe } from '../driver/recipe.ts';
import type { Project } from '../project/model.ts';
import { serveAssets } from './asset-line.ts';
import { wantedIn, type Played, type PlayOptions } from './host.ts';
import { Player } from './player.ts';
import type { Job, Outcomes, Reply, SentProject, WorkerSetup } from './protocol.ts';
import { asBusyWorker, workerTimeMs } from './worker-time.ts';

let lastAssetId = 0;
const assetId = remembered<Lazy<Uint8Array>, number>(() => ++lastAssetId);

/** One worker thread, as the calling thread sees it. */
export class WorkerHandle extends Player {
  private readonly worker: Worker;
  private assetsById = new Map<number, Lazy<Uint8Array>>();

  constructor() {
    super();
    const assetLine = serveAssets((id) => this.assetsById.get(id)!());
    this.worker = new Worker(packageFile('dist', 'worker.cjs'), {
      workerData: { progress: this.progress.memory, assetLine } satisfies WorkerSetup,
      transferList: [assetLine.port],
      execArgv: [],
      // Half the usual room for new objects saves 30 MB and costs no time.
      resourceLimits: { maxYoungGenerationSizeMb: 24 },
    });
    this.worker.on('message', (reply: Reply<never>) => this.answer(reply));
    this.worker.on('error', (error) => void this.end(this.crash(error.message)));
    this.worker.on('exit', (status) => void this.end(this.crash(`its thread ended with status ${status}`)));
    // During a job, the watchdog's timer keeps the process alive.
    this.worker.unref();
  }

  play(project: Project, recipe: Recipe, options: PlayOptions): Promise<Played> {
    const sent = project === this.project ? undefined : this.adopt(project);
    return this.send({ kind: 'play', project: sent, recipe, ...wantedIn(options) }, options);
  }

  explore(project: Project, search: unknown, signal?: AbortSignal): Promise<unknown> {
    const sent = project === this.project ? undefined : this.adopt(project);
    return this.send({ kind: 'explore', project: sent, search }, { signal });
  }

  convert(bytes: Uint8Array): Promise<Outcomes['convert']> {
    return this.send({ kind: 'convert', bytes }, {});
  }

  protected async stop(): Promise<void> {
    await this.worker.terminate();
  }

  protected workedMs(): number {
    return workerTimeMs();
  }

  private adopt(project: Project): SentProject {
    const json = JSON.stringify(project.json);
    const files = [...project.assets];
    this.project = project;
    this.assetsById = new Map(files.map(([, bytes]) => [assetId(bytes), bytes]));
    return { json, assets: files.map(([name, bytes]) => [name, assetId(bytes)]) };
  }

  private send<J extends Job>(job: J, limits: PlayOptions): Promise<Outcomes[J['kind']]> {
    return asBusyWorker(() => this.run(() => this.worker.postMessage(job), limits));
  }
}
