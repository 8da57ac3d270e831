import { join } from 'node:path';
import type { FastHost } from '../runner/index.ts';
import { privateFolder } from '../server/secrets.ts';
import { Session } from '../tools/core/session.ts';
import { loadSettings } from '../tools/core/settings.ts';
import { isInside, realPath } from '../workspace/confine.ts';
import { serveMcp } from './server.ts';

export interface McpFlags {
  studio?: boolean;
  pair?: boolean;
  newCode?: boolean;
  editorOnly?: boolean;
}

/** The folder that the server was started in, unless the host has only others open. */
function workingFolder(roots: string[]): string {
  const started = realPath(process.cwd());
  return roots.some((root) => isInside(realPath(root), started)) ? started : (roots[0] ?? started);
}

export async function startMcp(host: FastHost, flags: McpFlags): Promise<void> {
  const { pair, newCode = false, editorOnly } = flags;
  const settings = loadSettings();
  // Restore points still need a home, and the working folder is not to be touched.
  const home = editorOnly ? privateFolder(join(settings.configFolder, 'editor-only')) : undefined;
  const pairing = pair || newCode ? await (await import('../server/pairing.ts')).openPairing(settings, newCode) : null;
  if (pairing) console.error(pairing.line);
  await serveMcp(
    (roots) =>
      new Session({
        folder: home ?? workingFolder(roots),
        otherFolders: home ? [] : roots,
        settings,
        host,
        caller: 'model',
        client: process.env.GANDI_CLIENT,
        // The paired editor stays connected when the host's folders change, and a session ends.
        transports: pairing ? [{ ...pairing.transport, close() {} }] : undefined,
        open: pairing || editorOnly ? 'editor' : undefined,
        editorOnly,
      }),
    { ...flags, onClose: () => void pairing?.transport.close() },
  );
}
