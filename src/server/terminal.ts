// What a command needs of the terminal that it was typed in, be that this process's or another's.
import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export interface Terminal {
  out(text: string): void;
  err(text: string): void;
  /** Whether standard error is a screen, on which progress can be drawn. */
  isWatched: boolean;
  /** All of standard input. */
  input(): Promise<Uint8Array>;
  signal?: AbortSignal;
}

/** A forwarded command and the service exchange these, one line of JSON each. `input` is base64. */
export type FromCommand =
  { words: string[]; folder: string; env: NodeJS.ProcessEnv; isWatched: boolean } | { input: string };
export type ToCommand = { out: string } | { err: string } | { wantsInput: true } | { status: number };

/** The service stands in for a command only if the two would run the same code and make the same files. */
export function thisBuild(): string {
  const bundle = fileURLToPath(new URL('cli.bundle.js', import.meta.url));
  const { size, mtimeMs } = statSync(bundle);
  return [bundle, size, mtimeMs, process.version].join(' ');
}

export function onLines<Message>(stream: NodeJS.ReadableStream, hear: (message: Message) => void): void {
  let rest = '';
  const decoder = new TextDecoder();
  stream.on('data', (bytes: Buffer) => {
    const [first, ...others] = decoder.decode(bytes, { stream: true }).split('\n');
    const lines = [rest + first, ...others];
    rest = lines.pop()!;
    for (const line of lines) hear(JSON.parse(line) as Message);
  });
}

export const asLine = (message: FromCommand | ToCommand): string => `${JSON.stringify(message)}\n`;
