import { extname } from 'node:path';
import { GandiError } from '../base/errors.ts';
import type { Snapshot } from './files/snapshot.ts';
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
}

/** Whether a path that does not exist yet is meant as a file. */
export const isArchiveName = (path: string): boolean => /^\.sb[23]?$/i.test(extname(path));

/** One project, wherever it is kept. Every read and every change goes through here. */
export class Workspace {
  readonly store: Store;

  constructor(path: string, guard: PathGuard, convertSb2: Sb2Converter) {
    const isFile = statOf(path)?.isFile() ?? isArchiveName(path);
    this.store = isFile ? new FileStore(path, convertSb2) : new FolderStore(path, guard);
    guard(this.store.stateFolder);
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

  /** Applies `edit` to the newest state and stores the result, all or nothing. */
  async change(edit: (before: Snapshot) => Snapshot | Promise<Snapshot>): Promise<Changed> {
    // Nothing, not even a lock, is written beside a path that holds no project.
    await this.load();
    return withLock(this.store.stateFolder, async () => {
      const { snapshot: before } = await this.load();
      const after = await edit(before);
      const changed = changedPaths(before.files, after.files);
      if (changed.length) await this.store.commit(before, after);
      return { before, after, changed };
    });
  }

  /** Stores a whole project here. Without `replace`, a project that is already there is an error. */
  async fill(snapshot: Snapshot, { replace }: { replace: boolean }): Promise<void> {
    const existing = async () => {
      const stored = await this.store.load();
      if (stored && !replace)
        throw new GandiError('E_EXISTS', `${this.store.path} already holds a project. Choose another path.`);
      return stored?.snapshot;
    };
    await existing();
    await withLock(this.store.stateFolder, async () => this.store.commit(await existing(), snapshot));
  }
}
