// The built product, reached as its users reach it.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { buildSync } from 'esbuild';

const COMMAND = ['--require', join(import.meta.dirname, 'usage.cjs'), join(import.meta.dirname, '../dist/gandi.js')];

/** Every call works here, so that no benchmark writes beside the projects that it is given. */
export const folder = mkdtempSync(join(tmpdir(), 'gandi-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
// The person's own service would answer the commands that are meant to be cold.
const env = Object.assign(process.env, {
  BENCH_USAGE_FILE: join(folder, 'usage.json'),
  GANDI_CONFIG_DIR: join(folder, 'config'),
  GANDI_PORT: '0',
  GANDI_GALLERY_URL: 'off',
  GANDI_MARKET_URL: 'off',
  GANDI_CLI_HTTP_PORT: '0',
});
const lastUsage = () => JSON.parse(readFileSync(env.BENCH_USAGE_FILE, 'utf8'));

/** Copies a project into the working folder, and gives its path there. */
export function bring(project) {
  cpSync(project, join(folder, basename(project)), { recursive: true });
  return join(folder, basename(project));
}

export function jsonFile(value) {
  writeFileSync(join(folder, 'value.json'), JSON.stringify(value));
  return 'value.json';
}

/** Runs one command in a new process. Gives `{ ms, peakMb, stdout }`. */
export function command(...words) {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [...COMMAND, ...words.map(String)], {
    cwd: folder,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    maxBuffer: Infinity,
  });
  const ms = performance.now() - began;
  if (status !== 0) throw new Error(String(stderr).trim());
  return { ms, stdout, ...lastUsage() };
}

/** A script with the TypeScript that it imports, as one module. */
export const bundled = (script) =>
  buildSync({
    entryPoints: [join(import.meta.dirname, script)],
    bundle: true,
    // Bundled CommonJS libraries need it for Node's own modules.
    banner: { js: "const require = process.getBuiltinModule, __filename = '';" },
    format: 'esm',
    platform: 'node',
    write: false,
  }).outputFiles[0].text;

/** Runs a script of this folder that imports from src/, in a new process. Gives what it printed. */
export function runOnSource(script, words, timeout) {
  const options = { input: bundled(script), cwd: import.meta.dirname, timeout };
  return execFileSync(process.execPath, ['--input-type=module', '-', ...words.map(String)], options);
}

/** Gives `work` a function that calls a tool of a new MCP server and gives the time taken. Gives `{ peakMb }`. */
export async function withServer(work, settings = {}) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [...COMMAND, 'mcp'],
      cwd: folder,
      env: { ...env, ...settings },
    }),
  );
  rmSync(env.BENCH_USAGE_FILE, { force: true });
  try {
    await work(async (name, input) => {
      const began = performance.now();
      const reply = await client.callTool({ name, arguments: input }, undefined, { timeout: 600_000 });
      if (reply.isError) throw new Error(reply.content[0].text);
      return performance.now() - began;
    });
  } finally {
    await client.close();
  }
  return lastUsage();
}
