// Pictures, reports and exports lie outside any history, so a file that one replaces is copied first.
import { AsyncLocalStorage } from 'node:async_hooks';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { GandiError } from '../base/errors.ts';
import { isInside, realPath } from './confine.ts';
import { makeStateFolder, STATE_FOLDER, writeAtomically } from './state.ts';
import { shortHash, statOf } from './stores/disk.ts';
import { projectAround } from './stores/folder.ts';
import { makeRoomFor } from './write-limit.ts';

export interface KeptCopy {
  file: string;
  copy: string;
}

const copies = new AsyncLocalStorage<KeptCopy[]>();

/** Runs `work`, and adds each copy that it keeps to `kept`. */
export const collectCopies = <Result>(kept: KeptCopy[], work: () => Result): Result => copies.run(kept, work);

/** Copies a file that is about to be replaced or deleted into the .gandi/ of `folder`. Gives the copy's path. */
export function keepCopy(file: string, folder: string): string {
  const bytes = readFileSync(file);
  const place = join(folder, STATE_FOLDER, 'replaced', shortHash(bytes));
  const copy = join(place, basename(file));
  makeStateFolder(place);
  writeFileSync(copy, bytes, { flush: true });
  copies.getStore()?.push({ file, copy });
  return copy;
}

interface Places {
  /** The working folder, whose .gandi/ gets the copy. */
  folder: string;
  /** Where we remember what we wrote. By default that .gandi/ too. */
  stateFolder?: string;
}

const heldBy = (file: string) => (statOf(file)?.isFile() ? readFileSync(file) : undefined);

/** Writes a file, whole or not at all. What is there is kept, unless it is just as we wrote it. Gives the path of the copy, if one was made. */
export async function writeOutput(
  file: string,
  content: Uint8Array | string,
  { folder, stateFolder = join(folder, STATE_FOLDER) }: Places,
): Promise<string | undefined> {
  makeRoomFor(file);
  // A device, such as /dev/stdout, holds nothing and must not be replaced.
  if (isInside(stateFolder, file) || statOf(file)?.isFile() === false) return void writeFileSync(file, content);
  const bytes = Buffer.from(content);
  const records = join(stateFolder, 'outputs');
  const record = join(records, shortHash(Buffer.from(file)));
  const held = heldBy(file);
  const isTheirs = held?.length && !held.equals(bytes) && heldBy(record)?.toString() !== shortHash(held);
  if (isTheirs && projectAround(realPath(file)) !== undefined)
    throw new GandiError('E_EXISTS', `${file} belongs to a game, so it was not replaced. Choose another name.`);
  const copy = isTheirs ? keepCopy(file, folder) : undefined;
  await writeAtomically(file, bytes, { fsync: false });
  try {
    makeStateFolder(records);
    writeFileSync(record, shortHash(bytes));
  } catch {
    // A project may be read-only. With no record, the next write only keeps one copy too many.
  }
  return copy;
}
