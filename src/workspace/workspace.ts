import { extname } from 'node:path';
import { isSpriteFileName } from '../project/sprite3.ts';
import { isError, sourceError, type Diagnostic } from '../base/diagnostic.ts';
import { GandiError } from '../base/errors.ts';
import { FORMAT } from './files/manifest.ts';
import { MANIFEST } from './files/paths.ts';
import type { Snapshot } from './files/snapshot.ts';
import { addedFindings } from './findings.ts';
import { History, type Origin } from './history/history.ts';
import { Lease, leaseFile, type Claim } from './lease.ts';
import { withLock } from './lock.ts';
import { statOf } from './stores/disk.ts';
import { FileStore, type Sb2Converter } from './stores/file.ts';
import { changedPaths, FolderStore, projectAround } from './stores/folder.ts';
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
export const isArchiveName = (path: string): boolean => /^\.(sb[23]?|pmp)$/i.test(extname(path));

/** The store of an .sb3 or a folder. */
export function storeAt(path: string, guard: PathGuard, convertSb2: Sb2Converter): Store {
  const isFile = statOf(path)?.isFile() ?? (isArchiveName(path) || isSpriteFileName(path));
  return isFile ? new FileStore(path, convertSb2) : new FolderStore(path, guard);
}

/** A warning for each file that a store was to change and has not. */
const notTaken = (wanted: string[], changed: string[]): Diagnostic[] =>
  wanted
    .filter((file) => !changed.includes(file))
    .map((file) => ({
      severity: 'warning',
      rule: 'not-kept',
      file,
      message: 'The editor has not kept the change to this file.',
    }));

/** The first change to a folder of an older format also writes it in today's. */
function upgraded({ stored, files }: Snapshot, after: Snapshot): Diagnostic[] {
  if (stored === files || after.stored !== after.files) return [];
  const message = `The folder now has format ${FORMAT}, and means what it did. Rewritten for that: ${changedPaths(stored, files).join(', ')}.`;
  return [{ severity: 'warning', rule: 'upgraded', file: MANIFEST, message }];
}

/** One project, wherever it is kept. Every read and every change goes through here. */
export class Workspace {
  readonly history: History;
  readonly lease: Lease;

  constructor(readonly store: Store) {
    this.history = new History(store);
    this.lease = new Lease(store.leaseBook ?? leaseFile(store.stateFolder));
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
    if (!statOf(this.store.stateFolder)) await this.load();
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
      const { turn, after, changed } = await this.#commit(author, before, change.after, false);
      const findings = [...upgraded(before, after), ...notTaken(change.changed, changed), ...change.findings];
      return { before, after, changed, turn, findings };
    });
  }

  /** Stores a whole project here. One that is already there is an error, or with `replace` becomes a restore point. */
  async fill(author: Author, snapshot: Snapshot, { replace }: { replace: boolean }): Promise<{ turn?: number }> {
    const { store } = this;
    const outer = projectAround(store.path);
    if (outer !== undefined) {
      throw new GandiError(
        'E_USAGE',
        `${store.path} lies among the files of the project ${outer}, which it would break. Choose a path outside them. To add a sprite, use "sprite" or "merge".`,
      );
    }
    const after = store.asKept(snapshot);
    const taken = () => new GandiError('E_EXISTS', `${store.path} already holds a project. Choose another path.`);
    if (!replace && (await store.load())) throw taken();
    return withLock(store.stateFolder, async () => {
      const existing = await store.load().catch((error: unknown) => {
        if (!(store instanceof FileStore && error instanceof GandiError && error.code === 'E_BAD_PROJECT')) throw error;
        return 'unreadable' as const;
      });
      await this.lease.admit(author);
      if (existing === 'unreadable') (store as FileStore).setAside();
      if (typeof existing !== 'object') return store.commit(undefined, after).then(() => ({}));
      if (!replace) throw taken();
      return { turn: (await this.#commit({ ...author, group: undefined }, existing.snapshot, after, true)).turn };
    });
  }

  async #commit({ client, group, label, undoes }: Author, before: Snapshot, wanted: Snapshot, whole: boolean) {
    const commit = () => this.store.commit(before, wanted, { whole });
    // Two whole projects are not compared file by file, so such a turn is taken back whole or not at all.
    const changedIn = (after: Snapshot) => (whole ? [] : changedPaths(before.files, after.files));
    return this.history.record({ client, group, label, undoes }, before, wanted, changedIn, commit);
  }
}
