import { renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { GandiError } from '../../base/errors.ts';
import { lazy, type Lazy } from '../../base/lazy.ts';
import { spritesOf, type Project } from '../../project/model.ts';
import { readSb3, writeSb3 } from '../../project/sb3.ts';
import { isSpriteFileName, writeSprite3 } from '../../project/sprite3.ts';
import { NO_PAGES } from '../files/page-index.ts';
import { sameContent } from '../files/paths.ts';
import { Snapshot, type Files, type PageIndex } from '../files/snapshot.ts';
import { keepCopy } from '../outputs.ts';
import { withOwnModules } from '../source/moving.ts';
import { readState, STATE_FOLDER, writeAtomically, writeState } from '../state.ts';
import { makeRoomFor } from '../write-limit.ts';
import { changedMeanwhile, FileCache, hashOf } from './disk.ts';
import type { Store, Stored } from './store.ts';

export type Sb2Converter = (bytes: Uint8Array) => Promise<Project>;

type Format = 'sb3' | 'sb2' | 'sprite3';

/** The bytes that a snapshot was read from or is written as. */
const archives = new WeakMap<Snapshot, { archive: Lazy<Uint8Array>; format: Format }>();

function archiveOf(snapshot: Snapshot): Lazy<Uint8Array> {
  if (!archives.has(snapshot))
    archives.set(snapshot, { archive: lazy(() => writeSb3(snapshot.project)), format: 'sb3' });
  return archives.get(snapshot)!.archive;
}

function snapshotOf(
  archive: Lazy<Uint8Array>,
  format: Format,
  project: Project,
  pages: PageIndex | undefined,
): Snapshot {
  const snapshot = Snapshot.ofProject(project, pages);
  archives.set(snapshot, { archive, format });
  return snapshot;
}

/** A project in one .sb3 or sprite file. An .sb2 can be read, but not changed. */
export class FileStore implements Store {
  readonly stateFolder: string;
  readonly #pageIndexFile: string;
  readonly #format: Format;
  readonly #disk = new FileCache();
  /** By revision, for undo. They share all that is the same in them. */
  readonly #recent = new LRUCache<string, Project>({ max: 3 });
  #latest?: { archive: Lazy<Uint8Array>; pageIndex?: Lazy<Uint8Array>; stored: Stored; converted: boolean };

  constructor(
    readonly path: string,
    private readonly convertSb2: Sb2Converter,
  ) {
    this.stateFolder = join(dirname(path), STATE_FOLDER, 'files', basename(path));
    this.#format = isSpriteFileName(path) ? 'sprite3' : 'sb3';
    this.#pageIndexFile = join(this.stateFolder, 'pages.json');
  }

  async load(): Promise<Stored | undefined> {
    const archive = this.#disk.current(this.path);
    if (!archive) return (this.#latest = undefined);
    // Moving a script to another page may leave the archive as it was.
    if (archive !== this.#latest?.archive || this.#disk.current(this.#pageIndexFile) !== this.#latest.pageIndex) {
      const { project, converted } = await this.#read(archive, basename(this.path));
      const pages = readState<PageIndex>(this.#pageIndexFile);
      this.#keep(archive, snapshotOf(archive, converted ? 'sb2' : this.#format, project, pages), converted);
    }
    return this.#latest!.stored;
  }

  async commit(before: Snapshot | undefined, after: Snapshot): Promise<void> {
    if (before && this.#latest?.converted) {
      throw new GandiError(
        'E_USAGE',
        `${basename(this.path)} is a Scratch 2 file, which can be read and played but not changed. Save it as an .sb3 or a folder, and edit that.`,
      );
    }
    const archive = archiveOf(after);
    const bytes = archive();
    makeRoomFor(this.path);
    // Once the archive is replaced, nothing is left that a full disk could refuse.
    const nextIndex = `${this.#pageIndexFile}.next`;
    await writeState(nextIndex, after.pageIndex, { fsync: false });
    // Another call may have loaded a newer state since, so the latest load will not do.
    if (!sameContent(this.#disk.current(this.path), before && archiveOf(before)))
      throw changedMeanwhile(basename(this.path));
    await writeAtomically(this.path, bytes);
    renameSync(nextIndex, this.#pageIndexFile);
    this.#disk.wrote(this.path, archive);
    this.#keep(archive, after, false);
  }

  keepExtensions: Store['keepExtensions'] = (extensions) =>
    writeState(this.#pageIndexFile, { ...(readState<PageIndex>(this.#pageIndexFile) ?? NO_PAGES), extensions });

  asKept = (snapshot: Snapshot): Snapshot => {
    if (archives.get(snapshot)?.format === this.#format) return snapshot;
    if (this.#format === 'sb3') return snapshot.reread();
    const { project, pageIndex } = snapshot;
    const bytes = writeSprite3(withOwnModules(snapshot, spritesOf(project)));
    return snapshotOf(() => bytes, this.#format, readSb3(bytes, basename(this.path)) as Project, pageIndex);
  };

  freeze = (snapshot: Snapshot): Files =>
    new Map([
      ['archive', archiveOf(snapshot)],
      ['pages', () => Buffer.from(JSON.stringify(snapshot.pageIndex))],
    ]);

  async thaw(frozen: Files): Promise<Snapshot> {
    const archive = frozen.get('archive')!;
    const { project } = await this.#read(archive, 'The restore point');
    const pages = JSON.parse(new TextDecoder().decode(frozen.get('pages')!())) as PageIndex;
    return snapshotOf(archive, this.#format, project, pages);
  }

  /** Moves a file that cannot be read out of the way, into the .gandi/ beside it. */
  setAside(): void {
    keepCopy(this.path, dirname(this.path));
    rmSync(this.path);
  }

  async #read(archive: Lazy<Uint8Array>, label: string) {
    const read = this.#recent.get(hashOf(archive)) ?? readSb3(archive(), label, this.#latest?.stored.snapshot.project);
    return { project: read === 'sb2' ? await this.convertSb2(archive()) : read, converted: read === 'sb2' };
  }

  #keep(archive: Lazy<Uint8Array>, snapshot: Snapshot, converted: boolean): void {
    const pageIndex = this.#disk.current(this.#pageIndexFile);
    this.#latest = { archive, pageIndex, converted, stored: { snapshot, revision: hashOf(archive) } };
    if (!converted) this.#recent.set(hashOf(archive), snapshot.project);
  }
}
