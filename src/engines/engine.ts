import type { Host } from '../runner/index.ts';
import type { Snapshot } from '../workspace/files/snapshot.ts';
import type { EngineId, Language } from './names.ts';

export interface GameProject {
  engine: EngineId;
  version?: string;
  /** Absolute. */
  projectRoot: string;
  /** From the root, such as `project.godot`. */
  projectFile: string;
  /** The most used first. */
  languages: Language[];
  /** What showed which engine it is. */
  evidence: string[];
}

export interface Problem {
  message: string;
  /** From the project's root, with `/`. */
  file?: string;
  line?: number;
}

/** Each test has an id that is the same in every run. */
export interface TestOutcomes {
  passed: string[];
  failed: string[];
  skipped: string[];
  /** Those of the failed that could not be loaded, or that name what the game does not have. */
  unfit?: string[];
}

export interface StepResult {
  /**
   * `unchecked`: the engine or a tool of it is missing, so nothing is known.
   * `inapplicable`: there is no such step for this project, as for playing a project with no main scene.
   * A hang, a missing report and a run of no tests are all `failed`.
   */
  outcome: 'passed' | 'failed' | 'unchecked' | 'inapplicable';
  exitCode: number | null;
  durationMs: number;
  /** Absolute. The whole output. */
  logPath: string;
  /** Short, whatever the size of the log. */
  digest: { summary: string; errors: Problem[]; warnings: Problem[] };
  tests?: TestOutcomes;
  /** Absolute paths of PNG files. */
  pictures?: string[];
}

export interface Step {
  /** For a gate, its root is the studio's own checkout of the files to be committed. */
  project: GameProject;
  /** An empty folder for this step's log, reports, pictures and builds. */
  folder: string;
  timeoutMs: number;
  signal?: AbortSignal;
  /** From the user's settings, never from the project. */
  executable?: string;
  /** Where Scratch projects are played. */
  hostFor(snapshot: Snapshot): Host;
}

export interface PlayInput {
  frame: number;
  /** A key's name, or for Godot an input action. */
  key?: string;
  action?: string;
  isDown?: boolean;
}

export const SIDECAR_FOLDER = 'sidecars';

export interface Engine {
  id: EngineId;
  /** With `release`, it also makes what players would get. */
  build(step: Step, options: { release?: boolean }): Promise<StepResult>;
  /** `scope` narrows it to some tests. */
  test(step: Step, options: { scope?: string }): Promise<StepResult>;
  /**
   * With no input, it plays as well as it can by itself. It gives pictures where the engine can draw.
   * `changed` has the files that a task changed, which it takes care to play.
   */
  run(step: Step, options: { frames?: number; input?: PlayInput[]; changed?: string[] }): Promise<StepResult>;
  /** The files that the engine writes beside others, and that belong in a commit with them. */
  sidecars?: {
    /** Those that it would write for one file. */
    of(file: string, project: GameProject): string[];
    /** Has the engine write them, and puts them under `SIDECAR_FOLDER` in the step's folder. */
    make(step: Step, options: { files: string[] }): Promise<StepResult>;
  };
}
