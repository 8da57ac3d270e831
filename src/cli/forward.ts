// Hands a command to the local service. This is part of the launcher, and runs before any bundle is loaded.
import type { Socket } from 'node:net';
import { requestTo, type ServiceRecord } from '../editor/bridge/address.ts';
import { asLine, onLines, thisBuild, type ToCommand } from '../server/terminal.ts';
import { ownTerminal } from './own-terminal.ts';

/** A service that takes longer is busy, and the command is done sooner here. */
const HANDSHAKE_MS = 1000;

/** Help and an install's question need this terminal, watching tests never ends, and /dev/stdin means something only here. */
const needsThisProcess = (words: string[]) =>
  words.some((word) => /^(-h|--help|--install)$|(^|=)\/(dev|proc)\//.test(word)) ||
  (words[0] === 'test' && words.includes('--watch'));

const LOST = `E_SERVICE: The local service ended during the command, which may or may not have taken effect. Look at the project before you repeat it.\n`;

const handshake = (service: ServiceRecord, name: string) =>
  new Promise<Socket | undefined>((resolve) => {
    const request = requestTo(service, {
      path: `/command/${name}?umask=${process.umask()}`,
      headers: { connection: 'Upgrade', upgrade: 'gandi-command' },
      timeout: HANDSHAKE_MS,
    });
    request.on('upgrade', (_, socket) => resolve(socket.setTimeout(0)));
    for (const event of ['response', 'timeout', 'error']) request.on(event, () => resolve(void request.destroy()));
    request.end();
  });

/** False if nothing was sent, so that the command is still to be run. Ending this process cancels it. */
export async function forward(service: ServiceRecord, words: string[]): Promise<boolean> {
  if (service.build !== thisBuild() || needsThisProcess(words)) return false;
  const terminal = ownTerminal();
  const command = asLine({ words, folder: process.cwd(), env: process.env, isWatched: terminal.isWatched });
  const socket = await handshake(service, words[0] ?? '').catch(() => undefined);
  if (!socket) return false;
  onLines<ToCommand>(socket, (message) => {
    if ('out' in message) terminal.out(message.out);
    else if ('err' in message) terminal.err(message.err);
    else if ('status' in message) process.exitCode = message.status;
    else void terminal.input().then((bytes) => socket.write(asLine({ input: Buffer.from(bytes).toString('base64') })));
  });
  socket.on('error', () => {});
  socket.on('close', () => {
    if (process.exitCode !== undefined) return;
    terminal.err(LOST);
    process.exit(1);
  });
  socket.write(command);
  return true;
}
