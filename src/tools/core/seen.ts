// A client that gives no revision is held to the one that it last read, so that by default it overwrites no one.
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { expectRevision, fileRevision } from '../../workspace/revision.ts';
import type { Changed, Workspace } from '../../workspace/workspace.ts';
import { unlessUnwritable } from './memory.ts';
import type { Session } from './session.ts';

const contentPart = (revision: string) => revision.split('-')[0];

export class Seen {
  readonly #revisions: Map<string, string>;

  constructor(
    private readonly session: Session,
    private readonly workspace: Workspace,
  ) {
    this.#revisions = new Map(session.memory.recall<[string, string][]>(workspace.store.stateFolder, 'seen'));
  }

  revision = (snapshot: Snapshot, file: string): string =>
    fileRevision(this.workspace.store.identity ?? this.workspace.store.path, snapshot, file);

  /** Notes that the client knows these files as they are in `snapshot`. */
  async learn(snapshot: Snapshot, files: string[]): Promise<void> {
    for (const file of files) this.#revisions.set(file, this.revision(snapshot, file));
    if (files.length) await this.#keep();
  }

  /** What the client has read was of a project that it has now replaced or left. */
  forget(): Promise<void> {
    this.#revisions.clear();
    return this.#keep();
  }

  /** A client knows the outcome of its own change, where it knew what went before. */
  follow({ before, after, changed }: Changed): Promise<void> {
    return this.learn(
      after,
      changed.filter((file) => this.#revisions.has(file) && !this.#isStale(before, file)),
    );
  }

  knows = (file: string): boolean => this.#revisions.has(file);

  expectUnchanged(snapshot: Snapshot, file: string): void {
    if (this.#isStale(snapshot, file)) expectRevision(file, this.#revisions.get(file)!, this.revision(snapshot, file));
  }

  async #keep(): Promise<void> {
    await this.session.memory
      .keep(this.workspace.store.stateFolder, 'seen', [...this.#revisions])
      .catch(unlessUnwritable);
  }

  #isStale(snapshot: Snapshot, file: string): boolean {
    const seen = this.#revisions.get(file);
    return seen !== undefined && contentPart(seen) !== contentPart(this.revision(snapshot, file));
  }
}
