import { mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import type { Lazy } from '../../base/lazy.ts';
import type { Project } from '../../project/model.ts';
import { readSb3, writeSb3 } from '../../project/sb3.ts';
import { Snapshot, type PageIndex } from '../files/snapshot.ts';
import { readState, STATE_FOLDER, writeAtomically, writeState } from '../state.ts';
import { changedMeanwhile, FileCache, hashOf } from './disk.ts';
import type { Store, Stored } from './store.ts';

export type Sb2Converter = (bytes: Uint8Array) => Promise<Project>;

/** A project in one .sb3 file. An .sb2 can be read, but not changed. */
export class FileStore implements Store {
  readonly stateFolder: string;
  readonly #pageIndexFile: string;
  readonly #disk = new FileCache();
  #latest?: { archive: Lazy<Uint8Array>; stored: Stored; converted: boolean };

  constructor(
    readonly path: string,
    private readonly convertSb2: Sb2Converter,
  ) {
    this.stateFolder = join(dirname(path), STATE_FOLDER, 'files', basename(path));
    this.#pageIndexFile = join(this.stateFolder, 'pages.json');
  }

  async load(): Promise<Stored | undefined> {
    const archive = this.#disk.current(this.path);
    if (!archive) return (this.#latest = undefined);
    if (archive !== this.#latest?.archive) {
      const read = readSb3(archive(), basename(this.path));
      const project = read === 'sb2' ? await this.convertSb2(archive()) : read;
      this.#keep(archive, project, readState<PageIndex>(this.#pageIndexFile), read === 'sb2');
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
    const { project, pageIndex } = after;
    const bytes = writeSb3(project);
    if (this.#disk.current(this.path) !== (before && this.#latest?.archive))
      throw changedMeanwhile(basename(this.path));
    mkdirSync(dirname(this.path), { recursive: true });
    await writeAtomically(this.path, bytes);
    await writeState(this.#pageIndexFile, pageIndex, { fsync: false });
    const archive = () => bytes;
    this.#disk.wrote(this.path, archive);
    this.#keep(archive, project, pageIndex, false);
  }

  /** An .sb3 holds no text, so its pages are always the printed ones, as any other process would see them. */
  #keep(archive: Lazy<Uint8Array>, project: Project, pages: PageIndex | undefined, converted: boolean): void {
    this.#latest = {
      archive,
      converted,
      stored: { snapshot: Snapshot.ofProject(project, pages), revision: hashOf(archive) },
    };
  }
}
