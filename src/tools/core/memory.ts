import { join } from 'node:path';
import { readState, writeState } from '../../workspace/state.ts';

/** What a client remembers from one call to the next, by state folder and topic. */
export interface Memory {
  recall<Value>(stateFolder: string, topic: string): Value | undefined;
  keep(stateFolder: string, topic: string, value: unknown): Promise<void>;
}

/** For a server, which lasts as long as its client. */
export function processMemory(): Memory {
  const kept = new Map<string, unknown>();
  return {
    recall: <Value>(stateFolder: string, topic: string) => kept.get(join(stateFolder, topic)) as Value | undefined,
    keep: async (stateFolder, topic, value) => void kept.set(join(stateFolder, topic), value),
  };
}

const READ_ONLY = ['EROFS', 'EACCES', 'EPERM'];

/** For the command line, where each call is a new process. */
export function diskMemory(client: string | undefined): Memory {
  const suffix = client === undefined ? '' : `-${Buffer.from(client).toString('hex')}`;
  const file = (stateFolder: string, topic: string) => join(stateFolder, `${topic}${suffix}.json`);
  return {
    recall: (stateFolder, topic) => readState(file(stateFolder, topic)),
    keep: (stateFolder, topic, value) =>
      writeState(file(stateFolder, topic), value, { fsync: false }).catch((error: NodeJS.ErrnoException) => {
        // A project in a read-only place can still be read and played.
        if (!READ_ONLY.includes(error.code ?? '')) throw error;
      }),
  };
}
