// A stand-in for Gandi desktop's shell, as others have reported it: Chromium with the shell's page and user agent.
// Its editor tabs hold the Scratch editor.
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { tempFolder, writeFiles } from '../../support/folders.ts';
import { chromiumPath, LOOPBACK_ONLY } from './scratch-editor.ts';

/** The title lists the calls so far. */
const shell = (editorUrl: string) => `<script>
  const views = {};
  const actions = {
    addView: ({ tabId }) => (views[tabId] = open('${editorUrl}&tabId=' + tabId)),
    beforeSwitchView: ({ tabId }) => views[tabId].closed,
    switchView: ({ tabId }) => views[tabId].focus(),
    removeView: ({ tabId }) => views[tabId].close(),
  };
  document.title = 'calls:';
  window.ViewPreload = new Proxy({}, { get: (_, name) => (given) => (actions[name](given), (document.title += ' ' + name)) });
</script>`;

const FLAGS = [
  ...LOOPBACK_ONLY,
  ...['--headless=new', '--no-sandbox', '--no-first-run', '--window-size=1400,900', '--enable-unsafe-swiftshader'],
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-popup-blocking'],
  '--user-agent=Mozilla/5.0 gandi-desktop/1.0.5 Chrome/124.0.0.0',
];

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** An app that is installed for one test, and is not running yet. */
export async function installGandiStandIn(editorUrl: string) {
  const folder = tempFolder({ 'renderer/index.html': shell(editorUrl) });
  const [appPath, pidFile, port] = [join(folder, 'Gandi.cjs'), join(folder, 'pid'), await freePort()];
  const words = [
    ...FLAGS,
    `--user-data-dir=${join(folder, 'profile')}`,
    pathToFileURL(join(folder, 'renderer/index.html')),
  ];
  writeFiles(folder, {
    'Gandi.cjs': `#!/usr/bin/env node
      const words = [...process.argv.slice(2), ...${JSON.stringify(words)}];
      const app = require('node:child_process').spawn(${JSON.stringify(chromiumPath())}, words, { stdio: 'ignore' });
      require('node:fs').writeFileSync(${JSON.stringify(pidFile)}, String(app.pid));
      app.on('exit', () => require('node:fs').rmSync(${JSON.stringify(pidFile)}));`,
  });
  chmodSync(appPath, 0o755);
  const isRunning = () => existsSync(pidFile);
  const quit = async () => {
    if (isRunning()) process.kill(Number(readFileSync(pidFile, 'utf8')));
    await expect.poll(isRunning, { timeout: 30_000 }).toBe(false);
  };
  onTestFinished(quit);
  const pages = async () => {
    const all = (await (await fetch(`http://127.0.0.1:${port}/json/list`)).json()) as Record<string, string>[];
    return all.filter(({ type }) => type === 'page');
  };
  const shellCalls = async () =>
    (await pages())
      .find(({ url }) => url!.startsWith('file:'))!
      .title!.split(' ')
      .slice(1);
  return { appPath, port, isRunning, quit, pages, shellCalls };
}
