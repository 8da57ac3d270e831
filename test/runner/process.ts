import { spawnSync } from 'node:child_process';
import { buildSync } from 'esbuild';

/** Runs a module that has the runner and the project builders in scope, and gives what it printed. */
export function runInNewProcess(code: string, env: Record<string, string> = {}) {
  const contents = `
    import { FastHost } from '../../src/runner/index.ts';
    import { game, recipe, start } from './projects.ts';
    ${code}`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
  });
  const { stdout, stderr, error } = spawnSync(process.execPath, ['--input-type=module'], {
    input: outputFiles[0]!.text,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    timeout: 30_000,
  });
  if (error) throw error;
  return { stdout, stderr };
}
