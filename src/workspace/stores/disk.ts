import { createHash } from 'node:crypto';
import { readFileSync, statSync, type Stats } from 'node:fs';
import { GandiError } from '../../base/errors.ts';
import { remembered, type Lazy } from '../../base/lazy.ts';
import { withinLimit } from '../../project/limits.ts';

export const statOf = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false });

export const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string => `${ino} ${size} ${mtimeMs} ${ctimeMs}`;

export const shortHash = (data: string | Uint8Array): string =>
  createHash('sha1').update(data).digest('hex').slice(0, 12);

export const hashOf = remembered((file: Lazy<Uint8Array>) => shortHash(file()));

export const revisionOf = (files: Iterable<[name: string, file: Lazy<Uint8Array>]>): string =>
  shortHash(
    [...files]
      .map(([name, file]) => `${name} ${hashOf(file)}`)
      .sort()
      .join('\n'),
  );

export const changedMeanwhile = (what: string) =>
  new GandiError(
    'E_CONFLICT',
    `Another program changed ${what} just now, so nothing was written. Read it again and retry.`,
  );

/** The coarsest file system counts time in steps of 2 s, so a younger file can change and keep its stamp. */
const SETTLED_MS = 2000;

/** Reads files, and gives the same object for as long as a file's bytes stay the same. */
export class FileCache {
  readonly #known = new Map<string, { stamp?: string; file: Lazy<Uint8Array> }>();

  read(path: string, stats: Stats): Lazy<Uint8Array> {
    const known = this.#known.get(path);
    const stamp = stampOf(stats);
    if (known?.stamp === stamp) return known.file;
    withinLimit('archiveBytes', stats.size, path);
    const settled = Date.now() - Math.max(stats.mtimeMs, stats.ctimeMs) > SETTLED_MS;
    const bytes = readFileSync(path);
    const file = known && bytes.equals(known.file()) ? known.file : () => bytes;
    this.#known.set(path, { stamp: settled ? stamp : undefined, file });
    return file;
  }

  /** The file as it is now, or undefined if there is none. */
  current(path: string): Lazy<Uint8Array> | undefined {
    const stats = statOf(path);
    return stats && this.read(path, stats);
  }

  wrote(path: string, file: Lazy<Uint8Array> | undefined): void {
    if (file) this.#known.set(path, { file });
    else this.#known.delete(path);
  }
}
