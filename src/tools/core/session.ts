import { dirname, join, relative, resolve } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import type { FastHost } from '../../runner/index.ts';
import { confineTo, isInside, realPath } from '../../workspace/confine.ts';
import { readState, STATE_FOLDER, writeState } from '../../workspace/state.ts';
import { isProjectFolder } from '../../workspace/stores/folder.ts';
import type { PathGuard } from '../../workspace/stores/store.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { diskMemory, processMemory, type Memory } from './memory.ts';
import type { Settings } from './settings.ts';

export interface SessionOptions {
  folder: string;
  settings: Settings;
  host: FastHost;
  /** A person's paths are theirs to choose, and their pictures go to files. A model stays in the working folder. */
  caller: 'person' | 'model';
}

/** Projects that stay loaded between calls. */
const KEPT_WORKSPACES = 8;

/** What one client of the tools keeps between calls. */
export class Session {
  readonly folder: string;
  readonly settings: Settings;
  readonly host: FastHost;
  readonly caller: SessionOptions['caller'];
  readonly memory: Memory;
  readonly #guard: PathGuard;
  readonly #workspaces = new Map<string, Workspace>();
  #open?: string;

  constructor({ folder, settings, host, caller }: SessionOptions) {
    this.folder = realPath(folder);
    this.settings = settings;
    this.host = host;
    this.caller = caller;
    this.memory = caller === 'person' ? diskMemory() : processMemory();
    this.#guard = caller === 'model' && !settings.allowOutsideWorkspace ? confineTo(folder) : () => {};
  }

  /** The real place of a path that this caller may touch. */
  resolve(path: string): string {
    const absolute = resolve(this.folder, path);
    this.#guard(absolute);
    return realPath(absolute);
  }

  /** A path as this caller would write it. */
  show(path: string): string {
    return isInside(this.folder, path) ? relative(this.folder, path) || '.' : path;
  }

  /** The project at `path`, or else the open one. */
  workspace(path?: string): Workspace {
    const place = this.resolve(path ?? this.#openPath());
    const workspace =
      this.#workspaces.get(place) ?? new Workspace(place, this.#guard, (bytes) => this.host.convertSb2(bytes));
    this.#workspaces.delete(place);
    this.#workspaces.set(place, workspace);
    if (this.#workspaces.size > KEPT_WORKSPACES) this.#workspaces.delete(this.#workspaces.keys().next().value!);
    return workspace;
  }

  async open({ store }: Workspace): Promise<void> {
    this.#open = store.path;
    // Each command is a new process, so a person's choice is kept in the folder.
    if (this.caller === 'person') await writeState(this.#choiceFile(), this.show(store.path));
  }

  #choiceFile = () => join(this.folder, STATE_FOLDER, 'open.json');

  #openPath(): string {
    const chosen = this.#open ?? readState<string>(this.#choiceFile());
    if (chosen !== undefined) return chosen;
    for (let folder = this.folder; folder !== dirname(folder); folder = dirname(folder)) {
      if (isProjectFolder(folder)) return folder;
    }
    throw new GandiError(
      'E_NO_PROJECT',
      'No project is open. Give a path, "open" an .sb3 or a project folder, or start one with "new".',
    );
  }
}
