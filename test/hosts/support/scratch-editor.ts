import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, resolve } from 'node:path';
import { chromium, type Page } from 'playwright-core';

const DIST = resolve('test/hosts/node_modules/@scratch/scratch-gui-standalone/dist');
const TYPES: Record<string, string> = { '.js': 'text/javascript;charset=utf-8', '.svg': 'image/svg+xml' };

const PAGE = `<!doctype html><meta charset="utf-8">
<style>html, body, #root { height: 100%; margin: 0 }</style><div id="root"></div>
<script src="/scratch-gui-standalone.js"></script>
<script>
  const root = document.getElementById('root');
  GUI.setAppElement(root);
  window.editorState = new GUI.EditorState({ locale: 'en' });
  GUI.createStandaloneRoot(editorState, root).render({ projectId: '0', canSave: false });
</script>`;

const LOOPBACK_ONLY = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

/** The official Scratch editor, served on loopback and opened in headless Chromium. */
export async function startScratchEditor() {
  if (!existsSync(DIST))
    throw new Error('The Scratch editor is missing. Run: npm ci --prefix test/hosts --ignore-scripts');
  const server = createServer(({ url = '/' }, response) => {
    const file = join(DIST, new URL(url, 'http://127.0.0.1').pathname);
    if (url === '/') return void response.setHeader('content-type', 'text/html').end(PAGE);
    if (!existsSync(file)) return void response.writeHead(404).end();
    createReadStream(file).pipe(response.setHeader('content-type', TYPES[extname(file)] ?? 'application/octet-stream'));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: LOOPBACK_ONLY });

  /** A tab with `sb3` loaded. In the page, `vm` is the editor's VM. */
  async function open(sb3: Uint8Array): Promise<Page> {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await page.waitForFunction(
      `editorState.store.getState().scratchGui.projectState.loadingState.startsWith('SHOWING_')`,
      null,
      { timeout: 90_000 },
    );
    await page.evaluate(`window.vm = editorState.store.getState().scratchGui.vm;
      vm.loadProject(Uint8Array.fromBase64('${Buffer.from(sb3).toString('base64')}').buffer).then(() => {})`);
    return page;
  }

  return { open, close: () => browser.close().then(() => void server.close()) };
}
