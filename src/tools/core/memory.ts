import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { makeStateFolder, readState, writeState } from '../../workspace/state.ts';

/** What a client remembers from one call to the next, by state folder and topic. */
export interface Memory {
  recall<Value>(stateFolder: string, topic: string): Value | undefined;
  keep(stateFolder: string, topic: string, value: unknown): Promise<void>;
}

/** For what is only a by-product of a call, which has done its work even where that cannot be kept. */
export function unlessUnwritable(error: NodeJS.ErrnoException): void {
  if (!['EROFS', 'EACCES', 'EPERM', 'ENOSPC', 'EDQUOT'].includes(error.code ?? '')) throw error;
}

/** For a server, which lasts as long as its client. */
export function processMemory(): Memory {
  const kept = new Map<string, unknown>();
  return {
    recall: <Value>(stateFolder: string, topic: string) => kept.get(join(stateFolder, topic)) as Value | undefined,
    keep: async (stateFolder, topic, value) => void kept.set(join(stateFolder, topic), value),
  };
}

/** For the command line, where each call is a new process. */
export function diskMemory(client: string | undefined): Memory {
  const suffix = client === undefined ? '' : `-${Buffer.from(client).toString('hex')}`;
  const file = (stateFolder: string, topic: string) => join(stateFolder, `${topic}${suffix}.json`);
  return {
    recall: (stateFolder, topic) => readState(file(stateFolder, topic)),
    async keep(stateFolder, topic, value) {
      const path = file(stateFolder, topic);
      if (value === undefined && !existsSync(path)) return;
      // This refuses a link, through which a deletion would land anywhere.
      makeStateFolder(stateFolder);
      if (value === undefined) return rmSync(path, { force: true });
      await writeState(path, value, { fsync: false }).catch((error: unknown) => {
        // What it was to replace is no longer true.
        rmSync(path, { force: true });
        throw error;
      });
    },
  };
}
