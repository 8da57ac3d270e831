// A change to several files is first written whole into .gandi/pending/, and counts from the moment its plan is there.
// Whoever finds a plan finishes it, so a killed process leaves the project as it was or as it was meant to be.
import { accessSync, constants, existsSync, mkdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import type { Lazy } from '../../base/lazy.ts';
import { isInside } from '../confine.ts';
import { makeStateFolder, readState, STATE_FOLDER, writeState } from '../state.ts';
import { beforeWriting } from '../write-limit.ts';
import { statOf } from './disk.ts';
import type { PathGuard } from './store.ts';

type Plan = [path: string, action: 'write' | 'delete'][];

const pendingFolder = (root: string) => join(root, STATE_FOLDER, 'pending');
const planFile = (root: string) => join(pendingFolder(root), 'plan.json');

export const hasPending = (root: string): boolean => existsSync(planFile(root));

/** Finds now whatever would stop a rename later, when it is too late to back out. */
function checkWritable(path: string, deleted: Set<string>): void {
  if (statOf(path)?.isDirectory())
    throw new GandiError('E_EXISTS', `${path} is a folder. Choose another name for the file.`);
  let folder = dirname(path);
  while (!existsSync(folder) || deleted.has(folder)) folder = dirname(folder);
  accessSync(folder, constants.W_OK);
}

export function removeEmptyFolders(root: string, from: string): void {
  try {
    for (let folder = from; folder !== root; folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // The first folder that still holds something ends the climb.
  }
}

export function finishPending(root: string, guard: PathGuard): void {
  makeStateFolder(pendingFolder(root));
  const plan = readState<Plan>(planFile(root)) ?? [];
  for (const [index, [name, action]] of plan.entries()) {
    const path = join(root, name);
    // A plan may have arrived inside someone else's folder.
    if (!isInside(root, path)) continue;
    guard(path);
    beforeWriting(path);
    const staged = join(pendingFolder(root), String(index));
    if (action === 'delete') {
      rmSync(path, { force: true });
      removeEmptyFolders(root, dirname(path));
    } else if (existsSync(staged)) {
      mkdirSync(dirname(path), { recursive: true });
      renameSync(staged, path);
    }
  }
  rmSync(planFile(root), { force: true });
  rmSync(pendingFolder(root), { recursive: true, force: true });
}

const WRITERS = 16;

/** A disk takes about as long to flush many files at once as to flush one. */
async function writeDurably(files: [path: string, file: Lazy<Uint8Array>][]): Promise<void> {
  const waiting = files.values();
  const writers = Array.from({ length: WRITERS }, async () => {
    for (const [path, file] of waiting) await writeFile(path, file(), { flush: true });
  });
  // None may still be writing when a failure is cleared away.
  await Promise.allSettled(writers);
  await Promise.all(writers);
}

/** Writes and deletes files under `root`, all or nothing. The caller holds the lock, and `lastCheck` may still refuse. */
export async function writeTogether(
  root: string,
  changes: [name: string, file: Lazy<Uint8Array> | undefined][],
  guard: PathGuard,
  lastCheck: () => void,
): Promise<void> {
  // Deletions go first: where letter case is ignored, a renamed file is both.
  const ordered = changes.toSorted(([, a], [, b]) => Number(!!a) - Number(!!b));
  const deleted = new Set(ordered.filter(([, file]) => !file).map(([name]) => join(root, name)));
  for (const [name] of ordered) {
    guard(join(root, name));
    beforeWriting(join(root, name));
    checkWritable(join(root, name), deleted);
  }
  const pending = pendingFolder(root);
  try {
    makeStateFolder(pending);
    await writeDurably(ordered.flatMap(([, file], index) => (file ? [[join(pending, String(index)), file]] : [])));
    lastCheck();
    await writeState(planFile(root), ordered.map(([name, file]) => [name, file ? 'write' : 'delete']) satisfies Plan);
  } catch (error) {
    rmSync(pending, { recursive: true, force: true });
    throw error;
  }
  finishPending(root, guard);
}
