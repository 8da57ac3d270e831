import { execa } from 'execa';
import { GandiError } from '../base/errors.ts';
import { guardOver, killTree } from './kill.ts';

export interface ProgramOptions {
  cwd: string;
  timeoutMs: number;
  signal?: AbortSignal;
  input?: string;
  env?: Record<string, string | undefined>;
}

export interface Finished {
  /** Null if it was killed, or did not start. */
  exitCode: number | null;
  started: boolean;
  timedOut: boolean;
  stdout: string;
  stderr: string;
  /** Both streams, as they came. */
  output: string;
}

const MOST_OUTPUT = 200 * 2 ** 20;
/** A child that outlives its program may hold the pipes open. */
const DRAIN_MS = 1000;

/** Runs a program with no shell. At the timeout, when cancelled or when we die, it is killed with all that it started. */
export async function runProgram(
  [file, ...words]: string[],
  { cwd, timeoutMs, signal, input = '', env }: ProgramOptions,
): Promise<Finished> {
  const cancelled = () => new GandiError('E_CANCELLED', `${file} was stopped, because the call was cancelled.`);
  if (signal?.aborted) throw cancelled();
  const child = execa(file!, words, {
    cwd,
    env,
    input,
    all: true,
    reject: false,
    // It would kill the program alone, and the guard could then no longer find the program's children.
    cleanup: false,
    maxBuffer: MOST_OUTPUT,
    stripFinalNewline: false,
  });
  const kill = () => killTree(child);
  const guard = child.pid === undefined ? undefined : guardOver(child.pid).on('error', kill);
  let timedOut = false;
  const timer = setTimeout(() => ((timedOut = true), kill()), timeoutMs);
  signal?.addEventListener('abort', kill);
  child.once('exit', () => {
    guard?.kill('SIGKILL');
    clearTimeout(timer);
    setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), DRAIN_MS).unref();
  });
  const { stdout = '', stderr = '', all = '' } = await child;
  clearTimeout(timer);
  signal?.removeEventListener('abort', kill);
  if (signal?.aborted) throw cancelled();
  const started = child.pid !== undefined;
  return { exitCode: started ? child.exitCode : null, started, timedOut, stdout, stderr, output: all };
}
