import { extname } from 'node:path';
import { isError, sourceError, type Diagnostic } from '../base/diagnostic.ts';
import { GandiError } from '../base/errors.ts';
import type { Snapshot } from './files/snapshot.ts';
import { addedFindings } from './findings.ts';
import { History, type Origin } from './history/history.ts';
import { Lease, type Claim } from './lease.ts';
import { withLock } from './lock.ts';
import { statOf } from './stores/disk.ts';
import { FileStore, type Sb2Converter } from './stores/file.ts';
import { changedPaths, FolderStore } from './stores/folder.ts';
import type { PathGuard, Store, Stored } from './stores/store.ts';

export interface Changed {
  before: Snapshot;
  after: Snapshot;
  /** The project's files that differ. */
  changed: string[];
  /** What is wrong now and was not before. */
  findings: Diagnostic[];
  /** The turn that holds the change, once it is stored. */
  turn?: number;
}

export type Author = Origin & Claim;

export type Edit = (before: Snapshot) => Snapshot | Promise<Snapshot>;

/** Whether a path that does not exist yet is meant as a file. */
export const isArchiveName = (path: string): boolean => /^\.sb[23]?$/i.test(extname(path));

/** One project, wherever it is kept. Every read and every change goes through here. */
export class Workspace {
  readonly store: Store;
  readonly history: History;
  readonly lease: Lease;

  constructor(path: string, guard: PathGuard, convertSb2: Sb2Converter) {
    const isFile = statOf(path)?.isFile() ?? isArchiveName(path);
    this.store = isFile ? new FileStore(path, convertSb2) : new FolderStore(path, guard);
    guard(this.store.stateFolder);
    this.history = new History(this.store);
    this.lease = new Lease(this.store.stateFolder);
  }

  async load(): Promise<Stored> {
    const stored = await this.store.load();
    if (stored) return stored;
    const { path } = this.store;
    throw statOf(path)
      ? new GandiError(
          'E_BAD_PROJECT',
          `${path} holds no project: no gandi.json, stage/ or sprites/. Give a project folder or an .sb3, or start one with "new".`,
        )
      : new GandiError('E_NOT_FOUND', `There is nothing at ${path}. Check the path, or start a project with "new".`);
  }

  /** Runs `work` on the newest state, as the only writer. */
  async exclusively<Result>(work: (now: Snapshot) => Promise<Result>): Promise<Result> {
    // Nothing, not even a lock, is written beside a path that holds no project.
    await this.load();
    return withLock(this.store.stateFolder, async () => work((await this.load()).snapshot));
  }

  /** What an edit would change. One that adds an error is refused, unless it brings back a state that was once stored. */
  async preview(before: Snapshot, edited: Snapshot, { restoring = false } = {}): Promise<Changed> {
    const added = await addedFindings(before, edited);
    if (!restoring && added.some(isError)) throw sourceError(added.filter(isError));
    const after = this.store.asKept(edited);
    return { before, after, changed: changedPaths(before.files, after.files), findings: added };
  }

  /** Applies `edit` to the newest state and stores the result, all or nothing. */
  change(author: Author, edit: Edit, options?: { restoring: boolean }): Promise<Changed> {
    return this.exclusively(async (before) => {
      await this.lease.admit(author);
      const change = await this.preview(before, await edit(before), options);
      if (change.changed.length === 0 && !options?.restoring) return change;
      return { ...change, turn: await this.#commit(author, before, change.after, change.changed) };
    });
  }

  /** Stores a whole project here. One that is already there is an error, or with `replace` becomes a restore point. */
  async fill(author: Author, snapshot: Snapshot, { replace }: { replace: boolean }): Promise<{ turn?: number }> {
    const { store } = this;
    const after = store.asKept(snapshot);
    const taken = () => new GandiError('E_EXISTS', `${store.path} already holds a project. Choose another path.`);
    if (!replace && (await store.load())) throw taken();
    return withLock(store.stateFolder, async () => {
      await this.lease.admit(author);
      const existing = await store.load().catch((error: unknown) => {
        if (!(store instanceof FileStore && error instanceof GandiError && error.code === 'E_BAD_PROJECT')) throw error;
        store.setAside();
      });
      if (!existing) return store.commit(undefined, after).then(() => ({}));
      if (!replace) throw taken();
      // Two whole projects are not compared file by file, so this turn is taken back whole or not at all.
      return { turn: await this.#commit({ ...author, group: undefined }, existing.snapshot, after, []) };
    });
  }

  async #commit(
    { client, group, label, undoes }: Author,
    before: Snapshot,
    after: Snapshot,
    changed: string[],
  ): Promise<number> {
    const commit = () => this.store.commit(before, after);
    return (await this.history.record({ client, group, label, undoes }, before, after, changed, commit)).id;
  }
}
