import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import type { Lazy } from '../../base/lazy.ts';
import { FORMAT, isOfFormat1 } from '../files/manifest.ts';
import type { Files, Snapshot } from '../files/snapshot.ts';
import { fromFormat1 } from '../files/upgrade.ts';
import { readState, writeState } from '../state.ts';
import { hashOf, revisionOf } from '../stores/disk.ts';
import type { Store } from '../stores/store.ts';
import { Objects } from './objects.ts';

export interface FileChange {
  file: string;
  /** Hashes of its content, or null where there was no such file. */
  before: string | null;
  after: string | null;
  /** Someone else changed it between two changes of the turn. */
  shared?: true;
}

/** Changes that are taken back together. */
export interface Turn {
  id: number;
  /** Of the pages that it keeps. Absent for format 1. */
  format?: number;
  client: string;
  /** Changes that name the same group join one turn. */
  group?: string;
  label: string;
  at: string;
  /** The store's own files before the turn, by hash. */
  restorePoint: [name: string, hash: string][];
  /** The store's files after it, unless someone else made a change in the middle. */
  result?: string;
  changes: FileChange[];
  /** The store's identity, where it has one. */
  project?: string;
  /** The turn that this one took back. */
  undoes?: number;
}

export type Origin = Pick<Turn, 'client' | 'group' | 'label' | 'undoes'>;

const KEPT = { turns: 200, bytes: 500 * 2 ** 20 };
const TIDY_EVERY = 25;
/** How far back a change looks for the turn that it joins. */
const JOIN_WITHIN = 50;

/** A project's latest turns, in its state folder. Whoever writes holds the project's lock. */
export class History {
  readonly objects: Objects;
  readonly #folder: string;

  constructor(private readonly store: Store) {
    this.#folder = join(store.stateFolder, 'turns');
    this.objects = new Objects(join(store.stateFolder, 'objects'));
  }

  /** Newest first. */
  *turns(most = Infinity): Generator<Turn> {
    for (const id of this.#ids().slice(0, most)) {
      const turn = readState<Turn>(this.#file(id));
      if (turn) yield turn;
    }
  }

  turn(id: number): Turn {
    const turn = readState<Turn>(this.#file(id));
    if (turn) return turn;
    throw new GandiError('E_NOT_FOUND', `There is no turn ${id}. "turn" lists those that are kept.`);
  }

  /** The project as it was before a turn. */
  restorePoint(turn: Turn, now?: Snapshot): Promise<Snapshot> {
    const held = now && this.store.freeze(now);
    // A file that is as it was stays the same object, and is neither read nor compiled again.
    const fileOf = (name: string, hash: string) => {
      const file = held?.get(name);
      return file && hashOf(file) === hash ? file : this.objects.get(hash);
    };
    return this.store.thaw(new Map(turn.restorePoint.map(([name, hash]) => [name, fileOf(name, hash)])));
  }

  /** The files that a turn changed, as they were on one side of it, in today's format. `earlier` is its restore point. */
  filesOf(turn: Turn, side: 'before' | 'after', earlier: Snapshot): Map<string, Lazy<Uint8Array> | undefined> {
    const kept = new Map(
      turn.changes.map((it) => [it.file, it[side] === null ? undefined : this.objects.get(it[side])]),
    );
    // The pages of an .sb3 were printed in the format of their time. A folder says which it has.
    const isOld = !turn.format && (isOfFormat1(earlier.stored) || this.store.freeze(earlier) !== earlier.stored);
    if (!isOld) return kept;
    const all = [...new Map([...earlier.stored, ...kept])].flatMap(([name, file]) =>
      file ? [[name, file] as const] : [],
    );
    const upgraded = fromFormat1(new Map(all));
    return new Map([...kept].map(([name, file]) => [name, file && upgraded.get(name)]));
  }

  /** Notes a change and then makes it, so that none is ever made without a way back. */
  async record(
    origin: Origin,
    before: Snapshot,
    wanted: Snapshot,
    changedIn: (after: Snapshot) => string[],
    commit: () => Promise<Snapshot | void>,
  ): Promise<{ turn: number; after: Snapshot; changed: string[] }> {
    const { identity: project } = this.store;
    const joined = origin.group === undefined ? undefined : this.#turnOf(origin.group);
    const frozen = this.store.freeze(before);
    const unbroken = !joined || joined.result === revisionOf(frozen);
    const start = joined ?? {
      id: (this.#ids()[0] ?? 0) + 1,
      format: FORMAT,
      ...origin,
      project,
      at: new Date().toISOString(),
      restorePoint: [...frozen].map(([name, file]): [string, string] => [name, this.objects.put(file)]),
    };
    const note = async (after: Snapshot) => {
      const changed = changedIn(after);
      await this.#save({
        ...start,
        result: unbroken ? revisionOf(this.store.freeze(after)) : undefined,
        changes: this.#merge(joined?.changes ?? [], before.files, after.files, changed),
      });
      return { turn: start.id, after, changed };
    };
    const noted = await note(wanted);
    const kept = await commit().catch(async (error: unknown) => {
      if (error instanceof GandiError && error.details?.outcome === 'unknown') throw error;
      if (joined) await this.#save(joined);
      else rmSync(this.#file(start.id));
      throw error;
    });
    const result = kept ? await note(kept) : noted;
    if (!joined && start.id % TIDY_EVERY === 0) this.#tidy();
    return result;
  }

  #turnOf(group: string): Turn | undefined {
    for (const turn of this.turns(JOIN_WITHIN))
      if (turn.group === group && turn.format === FORMAT && turn.project === this.store.identity) return turn;
    return undefined;
  }

  #merge(earlier: FileChange[], before: Files, after: Files, changed: string[]): FileChange[] {
    const changes = new Map(earlier.map((change) => [change.file, change]));
    for (const file of changed) {
      const [was, is] = [before.get(file), after.get(file)];
      const first = changes.get(file) ?? { file, before: was ? this.objects.put(was) : null };
      const shared = 'after' in first && first.after !== (was ? hashOf(was) : null);
      changes.set(file, { ...first, after: is ? this.objects.put(is) : null, ...(shared && { shared }) });
    }
    return [...changes.values()];
  }

  #tidy(): void {
    const needed = new Set<string>();
    let [count, bytes] = [0, 0];
    for (const turn of this.turns()) {
      if (++count > KEPT.turns || bytes > KEPT.bytes) {
        rmSync(this.#file(turn.id));
        continue;
      }
      for (const hash of [
        ...turn.restorePoint.map(([, kept]) => kept),
        ...turn.changes.flatMap(({ before, after }) => [before, after]),
      ]) {
        if (hash === null || needed.has(hash)) continue;
        needed.add(hash);
        bytes += this.objects.sizeOf(hash);
      }
    }
    this.objects.keepOnly(needed);
  }

  #save = (turn: Turn) => writeState(this.#file(turn.id), turn, { fsync: false });

  #file = (id: number) => join(this.#folder, `${id}.json`);

  #ids(): number[] {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
    return names
      .filter((name) => /^\d+\.json$/.test(name))
      .map((name) => parseInt(name))
      .sort((a, b) => b - a);
  }
}
