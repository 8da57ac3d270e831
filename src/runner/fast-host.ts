import { parseProjectJson } from '../project/json.ts';
import type { Project, ProjectJson } from '../project/model.ts';
import { PlayerHost } from './player-host.ts';
import { WorkerHandle } from './worker-handle.ts';

/** The `fast` runner: TurboWarp's VM on our own stage, in one worker thread. */
export class FastHost extends PlayerHost<WorkerHandle> {
  /** Starts the worker and loads the VM now, while the caller reads the project. */
  warmUp(): void {
    this.livePlayer();
  }

  /** One piece of a search, on a project that is already in TurboWarp's dialect. */
  explore(project: Project, job: unknown, signal?: AbortSignal): Promise<unknown> {
    return this.inTurn((worker) => worker.explore(project, job, signal), signal);
  }

  /** Reads a Scratch 2 archive as a Scratch 3 project. */
  async convertSb2(bytes: Uint8Array): Promise<Project> {
    const { json, assets } = await this.inTurn((worker) => worker.convert(bytes));
    return {
      json: parseProjectJson(json) as ProjectJson,
      assets: new Map([...assets].map(([name, file]) => [name, () => file])),
    };
  }

  protected startPlayer(): WorkerHandle {
    return new WorkerHandle();
  }
}
