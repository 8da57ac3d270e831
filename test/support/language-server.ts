import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

/** TypeScript's own server, as VS Code starts it, but with its downloads of types turned off. */
export function languageServer() {
  const program = createRequire(import.meta.url).resolve('typescript/lib/tsserver.js');
  const server = spawn(process.execPath, [program, '--disableAutomaticTypingAcquisition'], { stdio: 'pipe' });
  onTestFinished(() => void server.kill());
  const waiting = new Map<number, (body: unknown) => void>();
  /** What it has found wrong in jsconfig.json and the files that it refers to. */
  const configErrors: string[] = [];
  createInterface(server.stdout).on('line', (line) => {
    if (!line.startsWith('{')) return;
    const { request_seq: asked, event, body } = JSON.parse(line);
    if (event === 'configFileDiag') configErrors.push(...body.diagnostics.map(({ text }: { text: string }) => text));
    waiting.get(asked)?.(body);
  });
  let seq = 0;
  const ask = <Body>(command: string, args: object) =>
    new Promise<Body>((resolve) => {
      waiting.set(++seq, resolve as (body: unknown) => void);
      server.stdin.write(`${JSON.stringify({ seq, type: 'request', command, arguments: args })}\n`);
    });

  /** Opens a file with text that is not saved, in which `|` is the cursor. */
  async function at(file: string, text: string) {
    const before = text.split('|')[0]!.split('\n');
    await ask('updateOpen', { openFiles: [{ file, fileContent: text.replace('|', '') }] });
    return { file, line: before.length, offset: before.at(-1)!.length + 1 };
  }

  return {
    configErrors,
    async completions(file: string, text: string) {
      const found = await ask<{ entries: { name: string; kind: string }[] }>('completionInfo', await at(file, text));
      // In JavaScript it also offers every word of the file, as a "warning".
      return (found?.entries ?? []).flatMap(({ name, kind }) => (kind === 'warning' ? [] : name));
    },
    async hover(file: string, text: string) {
      const found = await ask<{ displayString: string; documentation: string }>('quickinfo', await at(file, text));
      return `${found?.displayString}\n${found?.documentation}`;
    },
    async errors(file: string) {
      await ask('updateOpen', { openFiles: [{ file }] });
      const kinds = ['syntacticDiagnosticsSync', 'semanticDiagnosticsSync'];
      const found = await Promise.all(kinds.map((command) => ask<{ text: string }[]>(command, { file })));
      return found.flat().map(({ text }) => text);
    },
  };
}
