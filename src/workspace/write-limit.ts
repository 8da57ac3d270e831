// A host may allow less to be written than to be read. Whatever writes to the user's files asks here first.
import { AsyncLocalStorage } from 'node:async_hooks';
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { PathGuard } from './stores/store.ts';

const limit = new AsyncLocalStorage<PathGuard>();

/** Runs `work`, and whatever it starts, with `guard` asked before each write. */
export const limitWrites = <Result>(guard: PathGuard, work: () => Result): Result => limit.run(guard, work);

export const beforeWriting = (path: string): void => limit.getStore()?.(path);

/** Makes the folder that a file is about to be written into. */
export function makeRoomFor(file: string): void {
  beforeWriting(file);
  mkdirSync(dirname(file), { recursive: true });
}
