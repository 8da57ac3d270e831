// Commands that other processes hand over, to be run where the code and the VM are warm.
import type { Socket } from 'node:net';
import { LIMITS } from '../project/limits.ts';
import { Refusal, type Incoming, type Route } from './http.ts';
import { asLine, onLines, type FromCommand, type Terminal, type ToCommand } from './terminal.ts';

export interface Commands {
  has(name: string): boolean;
  /** Gives the exit status. */
  run(words: string[], terminal: Terminal): Promise<number>;
}

function enter(folder: string, env: NodeJS.ProcessEnv): void {
  process.chdir(folder);
  for (const name of Object.keys(process.env)) if (!Object.hasOwn(env, name)) delete process.env[name];
  Object.assign(process.env, env);
}

/** Settles once the caller has left and its command, if it sent one, has ended. */
async function serve(socket: Socket, commands: Commands): Promise<void> {
  const say = (message: ToCommand) => void socket.write(asLine(message));
  const left = new AbortController();
  const closed = new Promise<undefined>((resolve) => socket.on('close', () => resolve(void left.abort())));
  let hear: (message: FromCommand) => void;
  const next = () => Promise.race([closed, new Promise<FromCommand>((resolve) => (hear = resolve))]);
  socket.on('end', () => socket.destroy());
  socket.on('data', () => socket.bytesRead > LIMITS.messageBytes && socket.destroy());
  onLines<FromCommand>(socket, (message) => hear(message));

  const command = await next();
  if (!command || !('words' in command)) return;
  const home = [process.cwd(), { ...process.env }] as const;
  try {
    enter(command.folder, command.env);
    const status = await commands.run(command.words, {
      out: (out) => say({ out }),
      err: (err) => say({ err }),
      isWatched: command.isWatched,
      async input() {
        say({ wantsInput: true });
        const reply = await next();
        return Buffer.from(reply && 'input' in reply ? reply.input : '', 'base64');
      },
      signal: left.signal,
    });
    say({ status });
  } finally {
    enter(...home);
  }
}

/**
 * One command runs at a time, so it can have the process's working folder and environment for its own.
 * Any other is turned down before it has sent anything, and runs in its own process.
 */
export function commandRoute(commands: Commands, admits: (incoming: Incoming) => boolean): Route {
  let isBusy = false;
  return {
    method: 'UPGRADE',
    path: /^\/command\/([\w-]+)$/,
    pages: 'none',
    admits,
    take({ url, parts: [name] }, socket) {
      if (isBusy || !commands.has(name!) || url.searchParams.get('umask') !== String(process.umask()))
        throw new Refusal(503, 'Run it in its own process.');
      isBusy = true;
      socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: gandi-command\r\n\r\n');
      void serve(socket as Socket, commands)
        .catch(console.error)
        .finally(() => ((isBusy = false), socket.end()));
    },
  };
}
