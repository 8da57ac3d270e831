// The real DeepSeek Harness in a home of its own, with the plugin installed from the tarball.
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { findBrowser } from '../../../src/runner/browser/find.ts';

const PACKAGES = resolve('test/hosts/dsh/node_modules');
const DSH = join(PACKAGES, '@deepseek-ai/dsh/lib/bin.js');
const NODE = process.env.DSH_NODE ?? process.execPath;

export const SEES = 'sees';
export const BLIND = 'blind';

const MODELS = {
  id: 'llm-deepseek',
  config: { models: [{ id: SEES, inputModalities: ['text', 'image'] }, { id: BLIND }] },
};
const DRIVER = { insert: [{ id: 'driver', name: resolve('test/hosts/support/dsh-driver.js') }] };
export const without = (...ids: string[]) => ids.map((id) => ({ id, disabled: true }));

async function unusedPort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function installDsh(modelUrl: string) {
  const [major = 0, minor = 0] = (await execa(NODE, ['-p', 'process.versions.node'])).stdout.split('.').map(Number);
  if (major * 100 + minor < 2219 || !existsSync(DSH))
    throw new Error('These tests need DSH, and Node 22.19 or later as DSH_NODE. docs/dsh.md gives the steps.');
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'gandi-dsh-')));
  const configFolder = join(home, 'config');
  for (const folder of ['tmp', 'config']) mkdirSync(join(home, folder));
  // A browser whose program changes its flags is not sealed, so that an extension needs approval.
  const browser = join(home, 'chromium');
  const rules = `'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'`;
  writeFileSync(browser, `#!/bin/sh\nexec '${findBrowser(undefined)}' "$@" ${rules}\n`, { mode: 0o755 });
  const env = {
    PATH: [dirname(NODE), join(PACKAGES, '.bin'), process.env.PATH].join(delimiter),
    DSH_HOME: home,
    DSH_TELEMETRY_DISABLED: '1',
    DEEPSEEK_API_KEY: 'none',
    DEEPSEEK_BASE_URL: modelUrl,
    DEEPSEEK_SEARCH_BASE_URL: modelUrl,
    GANDI_CONFIG_DIR: configFolder,
    GANDI_BROWSER_PATH: browser,
    GANDI_PORT: String(await unusedPort()),
    // Workspace mode may write to the temporary folder, so the tests' own folders must lie outside it.
    TMPDIR: join(home, 'tmp'),
  };
  const run = (words: string[], cwd = home) => execa(NODE, [DSH, ...words], { env, cwd, stdin: 'ignore' });
  let patches = 0;
  function patch(rows: object[]): string[] {
    const file = join(home, `patch-${++patches}.yml`);
    writeFileSync(file, JSON.stringify([MODELS, ...without('session-title-llm'), ...rows]));
    return ['--patch', file];
  }

  // npm would build again, under the feet of the other tests.
  const { stdout } = await execa(NODE, [
    join(PACKAGES, 'pnpm/bin/pnpm.mjs'),
    'pack',
    '--config.ignore-scripts=true',
    '--json',
    '--pack-destination',
    home,
  ]);
  const tarball = (JSON.parse(stdout) as { filename: string }).filename;

  return {
    run,
    patch,
    configFolder,
    add: (profile: string) => run(['plugin', '--profile', profile, 'add', tarball]),
    remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 10 }),
    /** Starts DSH with the driver in it. */
    async boot(profile: 'headless' | 'web', rows: object[] = []) {
      const [quiet, flags] =
        profile === 'web' ? [[], ['--no-open', '--port', '0']] : [without('headless-runner', 'headless-startup'), []];
      const words = [DSH, '--profile', profile, ...patch([...quiet, DRIVER, ...rows]), ...flags];
      const dsh = execa(NODE, words, { env, cwd: home, ipc: true, all: true, reject: false });
      let [output, sent] = ['', 0];
      dsh.all.on('data', (chunk) => (output += String(chunk)));
      async function reply<Value>(id: number): Promise<Value> {
        const message = await dsh
          .getOneMessage({ filter: (message) => (message as { id: number }).id === id })
          .catch(async () => ({ error: `DSH has ended: ${(await dsh).all}` }));
        const { value, error } = message as { value: Value; error?: string };
        if (error) throw new Error(error);
        return value;
      }
      async function ask<Value>(action: string, ...given: unknown[]): Promise<Value> {
        const id = ++sent;
        return (await Promise.all([reply<Value>(id), dsh.sendMessage({ id, action, given })]))[0];
      }
      await reply(0);
      return {
        ask,
        output: () => output,
        stop: async () => (dsh.kill(), (await dsh).exitCode),
        async converse(folder: string, { model = BLIND, mode }: { model?: string; mode?: string } = {}) {
          const id = await ask<string>('start', folder, { model, mode });
          return {
            /** Gives the way that the turn ended. */
            say: (text: string) => ask<string>('say', id, text),
            command: (line: string) => ask<{ kind: string; text: string } | undefined>('command', id, line),
            job: (notice = '') =>
              ask<{ status: string; text: string }>('job', id, /game-\d+/.exec(notice)?.[0] ?? notice),
            offered: () => ask<Record<'tools' | 'commands' | 'skills' | 'settings', string[]>>('offered', id),
            async tool(name: string, input: object = {}) {
              const { isError, content } = await ask<{ isError: boolean; content: { text?: string }[] }>(
                'tool',
                id,
                name,
                input,
              );
              return { isError, text: content.map(({ text = '' }) => text).join('') };
            },
          };
        },
      };
    },
  };
}

export type Installed = Awaited<ReturnType<typeof installDsh>>;
export type Booted = Awaited<ReturnType<Installed['boot']>>;
