import { lazy } from '../base/lazy.ts';
import type { Engine, GameProject, Step, StepResult } from '../engines/engine.ts';
import { loadEngine } from './engines/index.ts';
import { loadKnowledge } from './knowledge/index.ts';
import type { StudioSettings } from './settings.ts';
import { StudioFolder } from './state/folder.ts';
import { atRest, isAtGates, isOver, withStaleVerdicts, type Task } from './state/task.ts';
import type { Subagents } from './team/subagents.ts';
import type { Mode } from './terms.ts';

export interface Surroundings {
  settings: StudioSettings;
  /** Where the user's key for sealing verdicts is kept, outside any project. */
  keyFile: string;
  hostFor: Step['hostFor'];
  /** Absent when there is no way to start one. */
  subagents?: Subagents;
  signal?: AbortSignal;
  /** Told what is being done, during long work. */
  report?(doing: string): void;
}

/** The studio at work on one project, for one call. */
export class Studio {
  readonly folder: StudioFolder;
  readonly knowledge = lazy(() => loadKnowledge(this.project.projectRoot, this.around.settings.knowledgePool));

  constructor(
    readonly project: GameProject,
    readonly around: Surroundings,
  ) {
    this.folder = new StudioFolder(project.projectRoot);
  }

  mode = (): Mode => this.folder.mode() ?? this.around.settings.reviewMode;

  /** The latest task as it stands now. Files may have changed since its record was written, or its worker died. */
  async task(): Promise<Task | undefined> {
    const isWorkedOn = await this.folder.isWorkedOn();
    const saved = this.folder.task();
    if (!saved || isOver(saved)) return saved;
    const task = isWorkedOn ? saved : atRest(saved);
    // Git is loaded only where there are verdicts.
    const isStale =
      task.evidence &&
      !task.commit &&
      (await (await import('./git/moved.ts')).hasMovedOn(this.project.projectRoot, task));
    const shown = isStale ? withStaleVerdicts(task) : task;
    return isAtGates(shown) ? { ...shown, next: 'Wait for the gates.' } : shown;
  }

  /** Runs one step of the project's engine on the files at `projectRoot`. */
  async step(
    action: string,
    projectRoot: string,
    run: (engine: Engine, step: Step) => Promise<StepResult>,
  ): Promise<StepResult> {
    const { settings, signal, hostFor, report } = this.around;
    report?.(`${this.project.engine}: ${action}`);
    return run(await loadEngine(this.project.engine), {
      project: { ...this.project, projectRoot },
      folder: this.folder.newLogFolder(action),
      timeoutMs: settings.engineTimeoutMs,
      executable: settings.engines[this.project.engine]?.executable,
      signal,
      hostFor,
    });
  }
}
