import { randomUUID } from 'node:crypto';
import { dirname, join, relative, resolve } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import { Editors } from '../../editor/editors.ts';
import type { Transport } from '../../editor/link.ts';
import { BrowserHost } from '../../runner/browser/browser-host.ts';
import type { FastHost, Host, Runner } from '../../runner/index.ts';
import { confineTo, isInside, realPath } from '../../workspace/confine.ts';
import { readState, STATE_FOLDER, writeState } from '../../workspace/state.ts';
import { isProjectFolder } from '../../workspace/stores/folder.ts';
import type { PathGuard } from '../../workspace/stores/store.ts';
import { Workspace, type Author } from '../../workspace/workspace.ts';
import { diskMemory, processMemory, type Memory } from './memory.ts';
import type { Settings } from './settings.ts';

export interface SessionOptions {
  folder: string;
  settings: Settings;
  host: FastHost;
  /** A person's paths are theirs to choose, and their pictures go to files. A model stays in the working folder. */
  caller: 'person' | 'model';
  /** The name under which it holds the lease and makes its turns. */
  client?: string;
  /** The ways to reach editors, in place of the usual ones. */
  transports?: Transport[];
}

/** A turn that a client has begun and not ended. */
export interface OpenTurn {
  group: string;
  label?: string;
}

/** Projects that stay loaded between calls. */
const KEPT_WORKSPACES = 8;

/** What one client of the tools keeps between calls. */
export class Session {
  readonly folder: string;
  readonly settings: Settings;
  readonly caller: SessionOptions['caller'];
  readonly client: string;
  readonly memory: Memory;
  readonly editors: Editors;
  readonly #stateFolder: string;
  readonly #hosts: { fast: FastHost; browser: BrowserHost };
  readonly #guard: PathGuard;
  readonly #workspaces = new Map<string, Workspace>();
  #open?: string;

  constructor({ folder, settings, host, caller, client, transports }: SessionOptions) {
    this.folder = realPath(folder);
    this.settings = settings;
    this.#hosts = { fast: host, browser: new BrowserHost(settings) };
    this.editors = new Editors(settings, transports);
    this.caller = caller;
    this.client = client ?? (caller === 'person' ? 'command line' : `agent ${randomUUID().slice(0, 6)}`);
    this.#stateFolder = join(this.folder, STATE_FOLDER);
    this.memory = caller === 'person' ? diskMemory(client) : processMemory();
    this.#guard = caller === 'model' && !settings.allowOutsideWorkspace ? confineTo(folder) : () => {};
  }

  host(runner: Runner): Host {
    return this.#hosts[runner];
  }

  /** Ends the browser and the links to editors, which would keep the process alive. */
  async close(): Promise<void> {
    await Promise.all([this.#hosts.browser.close(), this.editors.close()]);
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
    const place = this.resolve(path ?? this.openPath());
    if (path === undefined) this.#checkBinding(place, 'is now the open project');
    const workspace =
      this.#workspaces.get(place) ?? new Workspace(place, this.#guard, (bytes) => this.#hosts.fast.convertSb2(bytes));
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

  /** The project that this client is tied to, if any. */
  get binding(): string | undefined {
    const bound = this.memory.recall<string>(this.#stateFolder, 'binding');
    return bound === undefined ? undefined : resolve(this.folder, bound);
  }

  bind(workspace: Workspace | undefined): Promise<void> {
    return this.memory.keep(this.#stateFolder, 'binding', workspace && this.show(workspace.store.path));
  }

  /** Who is about to change a project, and in which turn. */
  author({ store }: Workspace, label: string, force = false): Author {
    const turn = this.memory.recall<OpenTurn>(store.stateFolder, 'turn');
    return {
      client: this.client,
      idleMs: this.settings.leaseIdleMs,
      force,
      group: turn?.group,
      label: turn?.label ?? label,
    };
  }

  /** The project that a tool is about to edit. */
  editable(path?: string): Workspace {
    const workspace = this.workspace(path);
    this.#checkBinding(workspace.store.path, 'is another project');
    return workspace;
  }

  #checkBinding(place: string, what: string): void {
    const { binding } = this;
    if (binding === undefined || binding === place) return;
    throw new GandiError(
      'E_BINDING',
      `You are bound to ${this.show(binding)}, and ${this.show(place)} ${what}. Call "bind" with the one that you mean.`,
    );
  }

  #choiceFile = () => join(this.#stateFolder, 'open.json');

  /** The project that calls without a path work on. */
  openPath(): string {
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
