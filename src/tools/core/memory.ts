import { join } from 'node:path';
import { readState, writeState } from '../../workspace/state.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** What a caller remembers about each project from one call to the next. */
export interface Memory {
  recall<Value>(workspace: Workspace, topic: string): Value | undefined;
  keep(workspace: Workspace, topic: string, value: unknown): Promise<void>;
}

/** For a server: its client shares nothing with the project's other clients. */
export function processMemory(): Memory {
  const kept = new Map<string, unknown>();
  const key = ({ store }: Workspace, topic: string) => `${topic} ${store.path}`;
  return {
    recall: <Value>(workspace: Workspace, topic: string) => kept.get(key(workspace, topic)) as Value | undefined,
    keep: async (workspace, topic, value) => void kept.set(key(workspace, topic), value),
  };
}

const READ_ONLY = ['EROFS', 'EACCES', 'EPERM'];

/** For the command line, where each call is a new process. */
export function diskMemory(): Memory {
  const file = ({ store }: Workspace, topic: string) => join(store.stateFolder, `${topic}.json`);
  return {
    recall: (workspace, topic) => readState(file(workspace, topic)),
    keep: (workspace, topic, value) =>
      writeState(file(workspace, topic), value, { fsync: false }).catch((error: NodeJS.ErrnoException) => {
        // A project in a read-only place can still be read and played.
        if (!READ_ONLY.includes(error.code ?? '')) throw error;
      }),
  };
}
