import type { Approve } from '../tools/core/tool.ts';

/** What comes down a pipe is not a person's answer. */
export const askOnTerminal = (): Approve | undefined =>
  process.stdin.isTTY && process.stderr.isTTY
    ? async (question, signal) => {
        const { createInterface } = await import('node:readline');
        const lines = createInterface({ input: process.stdin, output: process.stderr, signal });
        const answer = await new Promise<string>((resolve) => {
          lines.once('close', () => resolve(''));
          lines.question(`${question} [y/N] `, resolve);
        });
        lines.close();
        return /^y(es)?$/i.test(answer.trim());
      }
    : undefined;
