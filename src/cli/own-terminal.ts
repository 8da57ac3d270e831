import type { Terminal } from '../server/terminal.ts';

/** This process's own. */
export function ownTerminal(): Terminal {
  // A reader such as `head` may leave early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? process.exitCode : 1),
  );
  return {
    get isWatched() {
      return process.stderr.isTTY;
    },
    out: (text) => void process.stdout.write(text),
    err: (text) => void process.stderr.write(text),
    input: async () => Buffer.concat(process.stdin.isTTY ? [] : await process.stdin.toArray()),
  };
}
