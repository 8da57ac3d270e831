import type { DescribedExtension } from '../../blocks/described.ts';
import type { Files, Snapshot } from '../files/snapshot.ts';
import type { LeaseBook } from '../lease.ts';

export interface Stored {
  snapshot: Snapshot;
  /** Differs whenever the game does. */
  revision: string;
}

/** Where a project is kept. */
export interface Store {
  /** Absolute, or an editor's `editor:ID`. */
  readonly path: string;
  /** Where one path holds different projects over time: which one the latest load found. */
  readonly identity?: string;
  /** Where the lease is not kept in the state folder. */
  readonly leaseBook?: LeaseBook;
  /** The local folder for this project's lock, history and last run. It may not exist yet. */
  readonly stateFolder: string;
  /** The project as it is now, or undefined if nothing is there. The same object while nothing has changed. */
  load(): Promise<Stored | undefined>;
  /**
   * Replaces `before`, the latest load, with `after`: all of it or none.
   * The caller holds the lock; a change by a program that takes no lock gives E_CONFLICT.
   * `whole` says that it is another project. A store that keeps things in its own way gives what it now holds.
   */
  commit(before: Snapshot | undefined, after: Snapshot, options?: { whole: boolean }): Promise<Snapshot | void>;
  /** Keeps what was learnt of the extensions, and changes nothing of the game. The caller holds the lock. */
  keepExtensions?(extensions: readonly DescribedExtension[]): Promise<void>;
  /** A snapshot as this store would give it back. */
  asKept(snapshot: Snapshot): Snapshot;
  /** The very bytes in which this store keeps a snapshot, for a restore point. */
  freeze(snapshot: Snapshot): Files;
  /** The snapshot whose commit brings those bytes back. */
  thaw(frozen: Files): Promise<Snapshot>;
}

/** Throws if a path, with links resolved, is one that this caller may not touch. */
export type PathGuard = (path: string) => void;
