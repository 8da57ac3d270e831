// Costumes and sounds between Node and a page. An editor names each by its hash, so a file is fetched only once.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { lazy, type Lazy } from '../base/lazy.ts';
import { withinLimit } from '../project/limits.ts';
import { makeStateFolder, writeAtomically } from '../workspace/state.ts';
import { shortHash, statOf } from '../workspace/stores/disk.ts';
import type { CallOptions, EditorLink } from './link.ts';
import { CHUNK_BYTES } from './page/bytes.ts';

type Piece = [name: string, offset: number];

const UNUSED_FOR_MS = 7 * 24 * 60 * 60 * 1000;

/** The pieces of these files, in as few messages as hold them. */
function batchesOf(sizes: [name: string, size: number][]): Piece[][] {
  const batches: Piece[][] = [];
  let room = -1;
  for (const [name, size] of sizes) {
    for (let offset = 0; offset === 0 || offset < size; offset += CHUNK_BYTES) {
      const length = Math.min(CHUNK_BYTES, size - offset);
      if (length > room) [room] = [CHUNK_BYTES, batches.push([])];
      batches.at(-1)!.push([name, offset]);
      room -= length;
    }
  }
  return batches;
}

export async function upload(
  link: EditorLink,
  operationId: string,
  files: Map<string, Uint8Array>,
  options: CallOptions,
) {
  for (const batch of batchesOf([...files].map(([name, bytes]) => [name, bytes.length]))) {
    const pieces = batch.map(([name, offset]): [string, string] => [
      name,
      Buffer.from(files.get(name)!.subarray(offset, offset + CHUNK_BYTES)).toString('base64'),
    ]);
    await link.call('upload', { operationId, pieces }, options);
  }
}

/** The files that editors have sent, kept so that the next command need not ask again. */
export class AssetCache {
  #known = new Map<string, Lazy<Uint8Array>>();

  constructor(private readonly folder: string) {}

  async fetch(
    link: EditorLink,
    sizes: [string, number][],
    options: CallOptions,
  ): Promise<Map<string, Lazy<Uint8Array>>> {
    withinLimit(
      'expandedBytes',
      sizes.reduce((sum, [, size]) => sum + size, 0),
      "The editor's project",
    );
    const paths = new Map(sizes.map(([name, size]) => [name, join(this.folder, shortHash(`${name} ${size}`))]));
    const missing = sizes.filter(([name]) => !existsSync(paths.get(name)!));
    const parts = new Map(missing.map(([name]) => [name, [] as Buffer[]]));
    for (const pieces of batchesOf(missing)) {
      const answers = await link.call('assets', { pieces }, options);
      for (const [at, [name]] of pieces.entries()) parts.get(name)!.push(Buffer.from(answers[at]!, 'base64'));
    }
    if (parts.size) this.#makeRoom(new Set(paths.values()));
    for (const [name, pieces] of parts)
      await writeAtomically(paths.get(name)!, Buffer.concat(pieces), { fsync: false });
    const earlier = this.#known;
    this.#known = new Map(
      [...paths.values()].map((path) => [path, earlier.get(path) ?? lazy(() => readFileSync(path))]),
    );
    return new Map([...paths].map(([name, path]) => [name, this.#known.get(path)!]));
  }

  #makeRoom(needed: Set<string>): void {
    makeStateFolder(this.folder);
    for (const path of readdirSync(this.folder).map((name) => join(this.folder, name))) {
      const age = Date.now() - (statOf(path)?.mtimeMs ?? 0);
      if (age > UNUSED_FOR_MS && !needed.has(path) && !this.#known.has(path)) rmSync(path, { force: true });
    }
  }
}
