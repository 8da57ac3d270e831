import { randomUUID } from 'node:crypto';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import { Editors, isEditorPath } from '../../editor/editors.ts';
import { KeptCode } from '../../editor/extensions/kept-code.ts';
import type { Transport } from '../../editor/link.ts';
import { StageHost } from '../../editor/stage/stage-host.ts';
import { EditorStore } from '../../editor/store.ts';
import { isGodotFolder } from '../../engines/godot/folder.ts';
import { BrowserHost } from '../../runner/browser/browser-host.ts';
import type { FastHost, Host, Runner } from '../../runner/index.ts';
import { confineTo, isInside, realPath } from '../../workspace/confine.ts';
import { readState, STATE_FOLDER, writeState } from '../../workspace/state.ts';
import { isProjectFolder } from '../../workspace/stores/folder.ts';
import type { PathGuard, Store } from '../../workspace/stores/store.ts';
import { storeAt, Workspace, type Author } from '../../workspace/workspace.ts';
import { diskMemory, processMemory, type Memory } from './memory.ts';
import type { Settings } from './settings.ts';

export interface SessionOptions {
  folder: string;
  /** A model may reach these too. */
  otherFolders?: string[];
  settings: Settings;
  host: FastHost;
  /** One that outlasts the session. */
  browser?: BrowserHost;
  /** A person's paths are theirs to choose, and their pictures go to files. A model stays in the working folder. */
  caller: 'person' | 'model';
  /** The name under which it holds the lease and makes its turns. */
  client?: string;
  /** The ways to reach editors, in place of the usual ones. */
  transports?: Transport[];
  /** The project that is open at first. */
  open?: string;
  /** No path may name a file. */
  editorOnly?: boolean;
  /** Gives, for a new store on disk, one that may have the project loaded already. */
  reuse?: (store: Store) => Store;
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
  readonly editorOnly: boolean;
  readonly approvedCode: KeptCode;
  readonly fetchedCode: KeptCode;
  readonly browser: BrowserHost;
  readonly #ownsBrowser: boolean;
  readonly #stateFolder: string;
  readonly #hosts: { fast: FastHost; browser: BrowserHost; 'host-stage': StageHost };
  readonly #guard: PathGuard;
  readonly #reuse: (store: Store) => Store;
  readonly #workspaces = new Map<string, Workspace>();
  #open?: string;
  #hostTurn?: OpenTurn;

  constructor(options: SessionOptions) {
    const {
      folder,
      otherFolders,
      settings,
      host,
      caller,
      client,
      transports,
      open,
      editorOnly = false,
      reuse,
    } = options;
    this.#reuse = reuse ?? ((store) => store);
    this.#open = open;
    this.editorOnly = editorOnly;
    this.folder = realPath(folder);
    this.settings = settings;
    this.approvedCode = new KeptCode(settings.configFolder, 'approved');
    this.fetchedCode = new KeptCode(settings.configFolder, 'fetched');
    this.browser = options.browser ?? new BrowserHost(settings);
    this.#ownsBrowser = !options.browser;
    this.#hosts = {
      fast: host,
      browser: this.browser,
      'host-stage': new StageHost(() => this.#editorStores()),
    };
    this.editors = new Editors(settings, () => this.#chosen(), transports);
    this.caller = caller;
    this.client = client ?? (caller === 'person' ? 'command line' : `agent ${randomUUID().slice(0, 6)}`);
    this.#stateFolder = join(this.folder, STATE_FOLDER);
    this.memory = caller === 'person' ? diskMemory(client) : processMemory();
    this.#guard = caller === 'model' && !settings.allowOutsideWorkspace ? confineTo(folder, otherFolders) : () => {};
  }

  host(runner: Runner): Host {
    return this.#hosts[runner];
  }

  /** Ends the browser and the links to editors, which would keep the process alive. */
  async close(): Promise<void> {
    await Promise.all([this.#ownsBrowser && this.browser.close(), this.editors.close()]);
  }

  /** The real place of a path that this caller may touch. */
  resolve(path: string): string {
    if (this.editorOnly)
      throw new GandiError(
        'E_OUTSIDE_WORKSPACE',
        'This server reaches no file. Name none, or give "editor" as the path.',
      );
    const absolute = resolve(this.folder, path);
    this.#guard(absolute);
    return realPath(absolute);
  }

  /** A path as this caller would write it. */
  show(path: string): string {
    if (isEditorPath(path) || !isInside(this.folder, path)) return path;
    const route = relative(this.folder, path) || '.';
    return isEditorPath(route) ? `./${route}` : route;
  }

  /** The project at `path`, or else the open one. */
  workspace(path?: string): Workspace {
    const given = path ?? this.openPath();
    const place = isEditorPath(given) ? given : this.resolve(given);
    if (this.godotFolder(place))
      throw new GandiError(
        'E_UNSUPPORTED',
        `${this.show(place)} is a Godot project, and this is only for Scratch. "guide godot" says what works there.`,
      );
    const workspace = this.#workspaces.get(place) ?? new Workspace(this.#storeAt(place));
    if (path === undefined) this.#checkBinding(workspace, 'is now the open project');
    this.#workspaces.delete(place);
    this.#workspaces.set(place, workspace);
    if (this.#workspaces.size > KEPT_WORKSPACES) this.#workspaces.delete(this.#workspaces.keys().next().value!);
    return workspace;
  }

  /** The folder of the Godot project at `path`, or of the open one. Undefined for any other project, or for none. */
  godotFolder(path?: string): string | undefined {
    const given = path ?? this.#chosen() ?? this.#around();
    if (given === undefined || isEditorPath(given) || this.editorOnly) return undefined;
    const place = resolve(this.folder, basename(given) === 'project.godot' ? dirname(given) : given);
    return isGodotFolder(place) ? this.resolve(place) : undefined;
  }

  async open({ store }: { store: Pick<Store, 'path'> }): Promise<void> {
    this.#open = store.path;
    // Each command is a new process, so a person's choice is kept in the folder.
    if (this.caller === 'person') await writeState(this.#choiceFile(), this.show(store.path));
  }

  /** The project that this client is tied to, if any. */
  get binding(): string | undefined {
    const bound = this.memory.recall<string>(this.#stateFolder, 'binding');
    return bound === undefined || isEditorPath(bound) ? bound : resolve(this.folder, bound);
  }

  async bind(workspace: Workspace | undefined): Promise<void> {
    const { identity } = workspace?.store ?? {};
    if (identity !== undefined) await this.memory.keep(this.#stateFolder, 'bound-project', identity);
    await this.memory.keep(this.#stateFolder, 'binding', workspace && this.show(workspace.store.path));
  }

  /** For a host that has turns of its own: from now on, edits make one new turn unless the client begins another. */
  nextTurn(): void {
    this.#hostTurn = { group: randomUUID() };
  }

  /** No later edit joins the turn so far. True if each is then a turn of its own. */
  async endTurn({ store }: Workspace): Promise<boolean> {
    await this.memory.keep(store.stateFolder, 'turn', undefined);
    if (this.#hostTurn) this.nextTurn();
    return !this.#hostTurn;
  }

  /** Who is about to change a project, and in which turn. */
  author({ store }: Workspace, label: string, force = false): Author {
    const turn = this.memory.recall<OpenTurn>(store.stateFolder, 'turn') ?? this.#hostTurn;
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
    this.#checkBinding(workspace, 'is another project');
    return workspace;
  }

  #editorStores = () =>
    [...this.#workspaces.values()].map(({ store }) => store).filter((store) => store instanceof EditorStore);

  #storeAt(place: string): Store {
    const store = isEditorPath(place)
      ? new EditorStore(place, join(this.#stateFolder, 'editor'), this.editors)
      : this.#reuse(storeAt(place, this.#guard, (bytes) => this.#hosts.fast.convertSb2(bytes)));
    this.#guard(store.stateFolder);
    return store;
  }

  #checkBinding({ store }: Workspace, what: string): void {
    const [{ binding }, place] = [this, store.path];
    if (binding === undefined) return;
    // Which project an editor holds shows only when it is read.
    if (store instanceof EditorStore && isEditorPath(binding))
      return store.expect(this.memory.recall<string>(this.#stateFolder, 'bound-project'));
    if (binding === place) return;
    throw new GandiError(
      'E_BINDING',
      `You are bound to ${this.show(binding)}, and ${this.show(place)} ${what}. Call "bind" with the one that you mean.`,
    );
  }

  #choiceFile = () => join(this.#stateFolder, 'open.json');

  #chosen = () => this.#open ?? readState<string>(this.#choiceFile());

  #around(): string | undefined {
    for (let folder = this.folder; folder !== dirname(folder); folder = dirname(folder)) {
      if (isGodotFolder(folder) || isProjectFolder(folder)) return folder;
    }
    return undefined;
  }

  /** The project that calls without a path work on. */
  openPath(): string {
    const chosen = this.#chosen() ?? this.#around();
    if (chosen !== undefined) return chosen;
    throw new GandiError(
      'E_NO_PROJECT',
      'No project is open. Give a path, "open" an .sb3 or a project folder, or start one with "new".',
    );
  }
}
