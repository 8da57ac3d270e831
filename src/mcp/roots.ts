// A host may start the server in any folder, and then name the ones that the user has open.
import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { RootsListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import type { Session } from '../tools/core/session.ts';

const ANSWER_MS = 5000;

/** Nothing for a root on another computer, or one that is no folder. */
function folderAt(uri: string): string[] {
  try {
    const path = fileURLToPath(uri);
    return statSync(path).isDirectory() ? [path] : [];
  } catch {
    return [];
  }
}

async function rootsOf(server: Server): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  // Some hosts say that they have roots, and then fail to list them.
  const { roots } = await server.listRoots(undefined, { timeout: ANSWER_MS }).catch(() => ({ roots: [] }));
  return roots.flatMap(({ uri }) => folderAt(uri));
}

/** Keeps one session, and starts another only when the host's folders change. Calls must take turns. */
export function followRoots(server: Server, sessionIn: (roots: string[]) => Session) {
  let kept: { roots: string; session: Session } | undefined;
  let isStale = true;
  server.setNotificationHandler(RootsListChangedNotificationSchema, () => void (isStale = true));
  return {
    async current(): Promise<Session> {
      if (kept && !isStale) return kept.session;
      isStale = false;
      const roots = await rootsOf(server);
      if (kept?.roots === String(roots)) return kept.session;
      await kept?.session.close();
      kept = { roots: String(roots), session: sessionIn(roots) };
      return kept.session;
    },
    close: () => kept?.session.close(),
  };
}
