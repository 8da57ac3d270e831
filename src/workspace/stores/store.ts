import type { Files, Snapshot } from '../files/snapshot.ts';

export interface Stored {
  snapshot: Snapshot;
  /** Differs whenever the game does. */
  revision: string;
}

/** Where a project is kept. */
export interface Store {
  /** Absolute. */
  readonly path: string;
  /** The local folder for this project's lock, history and last run. It may not exist yet. */
  readonly stateFolder: string;
  /** The project as it is now, or undefined if nothing is there. The same object while nothing has changed. */
  load(): Promise<Stored | undefined>;
  /**
   * Replaces `before`, the latest load, with `after`: all of it or none.
   * The caller holds the lock; a change by a program that takes no lock gives E_CONFLICT.
   */
  commit(before: Snapshot | undefined, after: Snapshot): Promise<void>;
  /** A snapshot as this store would give it back. */
  asKept(snapshot: Snapshot): Snapshot;
  /** The very bytes in which this store keeps a snapshot, for a restore point. */
  freeze(snapshot: Snapshot): Files;
  /** The snapshot whose commit brings those bytes back. */
  thaw(frozen: Files): Promise<Snapshot>;
}

/** Throws if a path, with links resolved, is one that this caller may not touch. */
export type PathGuard = (path: string) => void;
