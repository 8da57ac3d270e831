import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { chromium, type Page } from 'playwright-core';

const DIST = resolve('test/hosts/node_modules/@scratch/scratch-gui-standalone/dist');
const TYPES: Record<string, string> = { '.js': 'text/javascript;charset=utf-8', '.svg': 'image/svg+xml' };

/** `?cloud=ID` is a signed-in person's own project, saved a second after each change. ID 0 is uploaded as a new one. */
const PAGE = `<!doctype html><meta charset="utf-8">
<style>html, body, #root { height: 100%; margin: 0 }</style><div id="root"></div>
<script src="/scratch-gui-standalone.js"></script>
<script>
  const root = document.getElementById('root');
  const cloud = new URLSearchParams(location.search).get('cloud');
  const signedIn = cloud && { projectId: cloud, canSave: true, canCreateNew: true, autoSaveIntervalSecs: 1 };
  const hosts = { projectHost: location.origin + '/projects', assetHost: location.origin + '/assets' };
  GUI.setAppElement(root);
  window.editorState = new GUI.EditorState({ locale: 'en' });
  GUI.createStandaloneRoot(editorState, root).render({ projectId: '0', canSave: false, ...hosts, ...signedIn });
  Object.defineProperty(window, 'editorVm', { get: () => editorState.store.getState().scratchGui.vm });
</script>`;

const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle cx="20" cy="20" r="20"/></svg>';
const assetId = createHash('md5').update(PICTURE).digest('hex');
const costumes = [{ name: 'dot', assetId, dataFormat: 'svg', md5ext: `${assetId}.svg` }];
const CLOUD_PROJECT = JSON.stringify({
  targets: ['Stage', 'Dot'].map((name) => ({
    isStage: name === 'Stage',
    name,
    variables: {},
    blocks: {},
    costumes,
    sounds: [],
  })),
  meta: { semver: '3.0.0' },
});

export const LOOPBACK_ONLY = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

export const chromiumPath = () =>
  process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();

/** The official Scratch editor on loopback, with a mock project server that notes every upload. */
export async function serveScratchEditor() {
  if (!existsSync(DIST))
    throw new Error('The Scratch editor is missing. Run: npm ci --prefix test/hosts --ignore-scripts');
  const uploads: { path: string; body: string }[] = [];
  const server = createServer(async (request, response) => {
    const { pathname: path } = new URL(request.url!, 'http://127.0.0.1');
    if (request.method !== 'GET') {
      uploads.push({ path, body: await text(request) });
      return void response.end(JSON.stringify({ status: 'ok', 'content-name': '99' }));
    }
    if (path === '/') return void response.setHeader('content-type', 'text/html').end(PAGE);
    if (path.startsWith('/projects/')) return void response.end(CLOUD_PROJECT);
    if (path.includes(assetId)) return void response.end(PICTURE);
    const file = join(DIST, path);
    if (!existsSync(file)) return void response.writeHead(404).end();
    response.setHeader('content-type', TYPES[extname(file)] ?? 'application/octet-stream');
    createReadStream(file).pipe(response.setHeader('cache-control', 'max-age=3600'));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    uploads,
    close: () => void server.close(),
  };
}

/** That editor in headless Chromium, which has a debug `port` of its own. */
export async function startScratchEditor() {
  const site = await serveScratchEditor();
  const profile = mkdtempSync(join(tmpdir(), 'gandi-editor-'));
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: chromiumPath(),
    args: [...LOOPBACK_ONLY, '--remote-debugging-port=0'],
    viewport: { width: 1400, height: 900 },
  });
  const port = parseInt(readFileSync(join(profile, 'DevToolsActivePort'), 'utf8'));

  /** A tab as a person opens it. In the page, `editorVm` is the editor's VM. */
  async function visit(query = ''): Promise<Page> {
    const page = await context.newPage();
    await page.goto(`${site.origin}/${query}`, { timeout: 120_000 });
    await page.waitForFunction(
      `editorState.store.getState().scratchGui.projectState.loadingState.startsWith('SHOWING_')`,
      null,
      { timeout: 120_000 },
    );
    return page;
  }

  /** A tab with `sb3` loaded. In the page, `vm` is the editor's VM too. */
  async function open(sb3: Uint8Array): Promise<Page> {
    const page = await visit();
    await page.evaluate(`window.vm = editorVm;
      vm.loadProject(Uint8Array.fromBase64('${Buffer.from(sb3).toString('base64')}').buffer).then(() => {})`);
    return page;
  }

  async function close() {
    await context.close();
    site.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }

  return { origin: site.origin, uploads: site.uploads, context, port, visit, open, close };
}

/** Holds up the next call of one of the VM's methods, from when it is `reached` until the page calls `goOn()`. */
export async function holdUp(page: Page, method: '_addSprite3' | 'loadProject') {
  await page.evaluate(`editorVm.${method} = async function (...given) {
    delete editorVm.${method};
    await new Promise((resolve) => (window.goOn = resolve));
    return editorVm.${method}.apply(this, given);
  }; window.goOn = undefined`);
  return { reached: page.waitForFunction('window.goOn !== undefined', null, { timeout: 120_000 }) };
}
