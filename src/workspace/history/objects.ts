import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import type { Lazy } from '../../base/lazy.ts';
import { hashOf } from '../stores/disk.ts';

/** Earlier contents of files, each kept once under its hash. */
export class Objects {
  constructor(private readonly folder: string) {}

  put(file: Lazy<Uint8Array>): string {
    const hash = hashOf(file);
    const path = join(this.folder, hash);
    if (existsSync(path)) return hash;
    mkdirSync(this.folder, { recursive: true });
    rmSync(`${path}.part`, { force: true });
    writeFileSync(`${path}.part`, file(), { flag: 'wx' });
    renameSync(`${path}.part`, path);
    return hash;
  }

  get(hash: string): Lazy<Uint8Array> {
    const path = join(this.folder, hash);
    const bytes = /^\w+$/.test(hash) && existsSync(path) ? readFileSync(path) : undefined;
    const file = bytes && (() => bytes);
    if (file && hashOf(file) === hash) return file;
    throw new GandiError(
      'E_FILE',
      `The kept copy ${path} is missing or damaged, so nothing was changed. Choose another turn.`,
    );
  }

  sizeOf = (hash: string): number => statSync(join(this.folder, hash), { throwIfNoEntry: false })?.size ?? 0;

  keepOnly(hashes: Set<string>): void {
    for (const name of readdirSync(this.folder)) if (!hashes.has(name)) rmSync(join(this.folder, name));
  }
}
