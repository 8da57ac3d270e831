import { AsyncLocalStorage } from 'node:async_hooks';
import { join } from 'node:path';
import { GandiError } from '../base/errors.ts';
import { makeStateFolder } from './state.ts';

/** A holder that shows no sign of life for this long was killed. */
const STALE_MS = 10_000;
const WAIT = { retries: 3000, factor: 1.3, minTimeout: 2, maxTimeout: 20, randomize: true };

const held = new AsyncLocalStorage<string[]>();

export async function isLocked(stateFolder: string): Promise<boolean> {
  const { default: lockfile } = await import('proper-lockfile');
  return lockfile.check(stateFolder, { lockfilePath: join(stateFolder, 'lock'), stale: STALE_MS });
}

/** Runs `work` as the only writer of a project, across processes. The holder may ask again. */
export async function withLock<Result>(stateFolder: string, work: () => Promise<Result>): Promise<Result> {
  const holding = held.getStore() ?? [];
  if (holding.includes(stateFolder)) return work();
  makeStateFolder(stateFolder);
  const { default: lockfile } = await import('proper-lockfile');
  const release = await lockfile
    .lock(stateFolder, {
      lockfilePath: join(stateFolder, 'lock'),
      stale: STALE_MS,
      retries: WAIT,
      // A commit compares the files once more before it writes, so a lost lock ends in E_CONFLICT there.
      onCompromised: () => {},
    })
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ELOCKED') throw error;
      throw new GandiError(
        'E_CONFLICT',
        'Another process has been writing this project for a minute. Try again when it is done.',
      );
    });
  try {
    return await held.run([...holding, stateFolder], work);
  } finally {
    await release().catch(() => {});
  }
}
