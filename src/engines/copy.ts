// Godot, Unity and Unreal rewrite a project as they open it, so they are given a copy. It is kept, with their caches.
import { constants, mkdirSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { GandiError } from '../base/errors.ts';
import { confineTo, isInside } from '../workspace/confine.ts';
import { withLock } from '../workspace/lock.ts';
import { STATE_FOLDER } from '../workspace/state.ts';
import { stampOf, statOf } from '../workspace/stores/disk.ts';
import { entriesIn, jsonOf } from './files.ts';
import type { Job } from './job.ts';

const VERSION = 1;

/** By path with `/`. Hidden folders and caches are left out, and links count as what they lead to. */
export function stampsUnder(root: string, caches?: RegExp): Map<string, string> {
  const stamps = new Map<string, string>();
  const visit = (folder: string, above: string[]) => {
    const real = realpathSync(join(root, folder));
    if (above.some((outer) => isInside(real, outer))) return;
    for (const { name } of entriesIn(real)) {
      const [path, stats] = [folder + name, statOf(join(real, name))];
      if (stats?.isFile() && name !== '.git') stamps.set(path, stampOf(stats));
      else if (stats?.isDirectory() && !name.startsWith('.') && !caches?.test(path))
        visit(`${path}/`, [...above, real]);
    }
  };
  visit('', []);
  return stamps;
}

/** Copies only what changed on either side since last time, so that the engine's own builds stay incremental. */
async function refresh({ root, signal }: Job, copy: string, caches: RegExp | undefined): Promise<void> {
  const recordFile = `${copy}.json`;
  const record = jsonOf<{ version: number; pairs: [string, string][] }>(recordFile);
  const earlier = new Map(record?.version === VERSION ? record.pairs : []);
  mkdirSync(copy, { recursive: true });
  const [wanted, held] = [stampsUnder(root, caches), stampsUnder(copy, caches)];
  const isCurrent = (path: string) => earlier.get(path) === `${wanted.get(path)} ${held.get(path)}`;
  const guard = confineTo(copy);
  for (const path of held.keys()) {
    if (isCurrent(path)) continue;
    guard(dirname(join(copy, path)));
    rmSync(join(copy, path));
  }
  const pairs: [string, string][] = [];
  for (const [path, stamp] of wanted) {
    if (signal.aborted) throw new GandiError('E_CANCELLED', 'Copying the project was cancelled.');
    const target = join(copy, path);
    if (!isCurrent(path)) {
      guard(dirname(target));
      rmSync(target, { recursive: true, force: true });
      mkdirSync(dirname(target), { recursive: true });
      await copyFile(join(root, path), target, constants.COPYFILE_FICLONE);
    }
    pairs.push([path, `${stamp} ${stampOf(statSync(target))}`]);
  }
  writeFileSync(recordFile, JSON.stringify({ version: VERSION, pairs }));
}

/** `work` is given the folder of a project's copy, which nobody else uses meanwhile. */
export function withCopyLocked<Result>(root: string, work: (copy: string) => Promise<Result>): Promise<Result> {
  const state = join(root, STATE_FOLDER, 'engine');
  const copy = join(state, 'copy');
  confineTo(root)(copy);
  return withLock(state, () => work(copy));
}

/** Moves the job to an exact copy of the project. `caches` matches the folders that the engine makes for itself. */
export function inCopy<Result>(job: Job, work: () => Promise<Result>, caches?: RegExp): Promise<Result> {
  return withCopyLocked(job.root, async (copy) => {
    await refresh(job, copy, caches);
    job.root = copy;
    return work();
  });
}
