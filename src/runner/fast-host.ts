import type { Recipe } from '../driver/recipe.ts';
import type { Project, ProjectJson } from '../project/model.ts';
import type { Host, Played, PlayOptions } from './host.ts';
import { cancelled, WorkerHandle } from './worker-handle.ts';

/** The `fast` runner: TurboWarp's VM on our own stage, in one worker thread. Calls take turns. */
export class FastHost implements Host {
  private worker?: WorkerHandle;
  private lastTurn: Promise<unknown> = Promise.resolve();
  private closings = 0;

  /** Starts the worker and loads the VM now, while the caller reads the project. */
  warmUp(): void {
    this.liveWorker();
  }

  play(project: Project, recipe: Recipe, options: PlayOptions = {}): Promise<Played> {
    return this.inTurn((worker) => worker.play(project, recipe, options), options.signal);
  }

  /** Reads a Scratch 2 archive as a Scratch 3 project. */
  async convertSb2(bytes: Uint8Array): Promise<Project> {
    const { json, assets } = await this.inTurn((worker) => worker.convert(bytes));
    return {
      json: JSON.parse(json) as ProjectJson,
      assets: new Map([...assets].map(([name, file]) => [name, () => file])),
    };
  }

  /** Cancels every call so far and ends the worker. A later call starts a new one. */
  async close(): Promise<void> {
    this.closings++;
    await this.worker?.end(cancelled());
  }

  private liveWorker(): WorkerHandle {
    if (!this.worker || this.worker.ended) this.worker = new WorkerHandle();
    return this.worker;
  }

  private inTurn<T>(job: (worker: WorkerHandle) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const { closings } = this;
    return new Promise((resolve, reject) => {
      const giveUp = () => reject(cancelled());
      signal?.addEventListener('abort', giveUp);
      this.lastTurn = this.lastTurn
        .then(() => {
          signal?.removeEventListener('abort', giveUp);
          if (signal?.aborted || closings !== this.closings) throw cancelled();
          return job(this.liveWorker());
        })
        .then(resolve, reject);
    });
  }
}
