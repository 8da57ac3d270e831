// Every server, file and program that these extensions aim at is the test's own.
import { execFileSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { chmodSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { launchChromium } from '../../src/runner/browser/chromium.ts';
import { findBrowser } from '../../src/runner/browser/find.ts';
import { launchSealed } from '../../src/runner/browser/seal.ts';
import { extensionCode, gameWith, inside, saying } from '../support/extensions.ts';
import { tempFolder } from '../support/folders.ts';
import { agentIn } from '../support/tools.ts';
import { loopbackChromium } from './support/loopback-chromium.ts';

const IS_ROOT = process.getuid?.() === 0;
const RUN = { path: 'game', frames: 5, screenshot: false };

const HELPERS = `
const add = (html) => document.body.append(document.createRange().createContextualFragment(html));
const blobOf = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
const frame = () => document.body.appendChild(document.createElement('iframe')).contentWindow;
const call = (urls, Peer = RTCPeerConnection) => {
  const peer = (window[urls] = new Peer({ iceServers: [{ urls, username: 'a', credential: 'b' }] }));
  peer.createDataChannel('');
  peer.setLocalDescription();
};`;

/** Each way out of a page, as code that tries it on `HOST`, a port of this computer. */
const WAYS = {
  fetch: `fetch('http://HOST/')`,
  byName: `fetch('http://HOST/'.replace('127.0.0.1', 'localhost'))`,
  freshFetch: `frame().fetch('http://HOST/')`,
  request: `const it = new XMLHttpRequest(); it.open('GET', 'http://HOST/'); it.send()`,
  beacon: `navigator.sendBeacon('http://HOST/', 'x')`,
  events: `window.events = new EventSource('http://HOST/')`,
  webSocket: `new WebSocket('ws://HOST/')`,
  module: `import('http://HOST/')`,
  script: `add('<script src="http://HOST/"></script>')`,
  image: `new Image().src = 'http://HOST/'`,
  audio: `window.audio = new Audio('http://HOST/')`,
  style: `add('<link rel="stylesheet" href="http://HOST/">')`,
  font: `new FontFace('f', 'url(http://HOST/)').load()`,
  prefetch: `add('<link rel="prefetch" href="http://HOST/">')`,
  frame: `add('<iframe src="http://HOST/"></iframe>')`,
  object: `add('<object data="http://HOST/"></object>')`,
  form: `add('<iframe name="f"></iframe><form id="form" target="f" method="post" action="http://HOST/"></form>'); form.submit()`,
  popup: `open('http://HOST/')`,
  worker: `window.worker = new Worker(blobOf("fetch('http://HOST/')"))`,
  sharedWorker: `window.shared = new SharedWorker(blobOf("fetch('http://HOST/')"))`,
  webRtcTcp: `call('turn:HOST?transport=tcp')`,
  webRtcUdp: `call('stun:HOST', frame().RTCPeerConnection)`,
  webTransportUdp: `window.transport = new WebTransport('https://HOST/')`,
};

async function listen(isUdp: boolean, onContact: () => void): Promise<string> {
  const server = isUdp
    ? createSocket('udp4', onContact).bind(0, '127.0.0.1')
    : createServer((socket) => (onContact(), socket.destroy())).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Code that tries every way and counts its tries, and the set that fills with those that arrive. */
async function everyWay() {
  const arrived = new Set<string>();
  let code = `${HELPERS} let tried = 0;`;
  for (const [name, way] of Object.entries(WAYS)) {
    const host = await listen(name.endsWith('Udp'), () => arrived.add(name));
    code += `tried++; try { ${way.replace('HOST', host)} } catch {}\n`;
  }
  return { code, arrived };
}

/** A folder that every user can read, so that only the browser stands between it and a page. */
function openFolder(files: Record<string, string> = {}): string {
  const folder = tempFolder(files);
  chmodSync(folder, 0o777);
  return folder;
}

function chromiumWith(flag: string): string {
  const path = join(openFolder(), 'chromium');
  writeFileSync(path, `#!/bin/sh\nexec '${findBrowser(undefined)}' "$@" ${flag}\n`, { mode: 0o755 });
  return path;
}

/** As in most containers. */
const withoutNamespaces = () => chromiumWith('--disable-namespace-sandbox --disable-setuid-sandbox');

const gameOf = (blocks: Record<string, string>, start?: string) =>
  tempFolder(
    gameWith(
      { probe: inside(extensionCode('probe', blocks, start)) },
      saying(...Object.keys(blocks).map((opcode) => `probe_${opcode}`)),
    ),
  );

const SEALS: [string, () => string | undefined][] = [["Chromium's sandbox", () => undefined]];
if (IS_ROOT) SEALS.push(['only a user with no rights', withoutNamespaces]);

describe.each(SEALS)('an extension behind %s', (_, browserPath) => {
  test('reaches a server in none of the ways that an open page does', async () => {
    const [sealed, open] = [await everyWay(), await everyWay()];
    const agent = agentIn(gameOf({ go: `() => { ${sealed.code} return tried; }` }), { browserPath: browserPath() });
    expect((await agent('run', RUN)).said).toEqual([String(Object.keys(WAYS).length)]);

    // The sealed page is still open. It tried first, so it has had longer than this one needs.
    const browser = await launchChromium({ browserPath: loopbackChromium(), allowNetwork: true });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.route('http://localhost/', (route) => route.fulfill({ body: '<body>', contentType: 'text/html' }));
    await page.goto('http://localhost/');
    await page.unrouteAll();
    await page.evaluate(`{ ${open.code} }`);
    await expect.poll(() => [...open.arrived].sort(), { timeout: 60_000 }).toEqual(Object.keys(WAYS).sort());
    expect([...sealed.arrived]).toEqual([]);
  });

  test('reads no file, and has no device', async () => {
    const folder = openFolder({ 'secret.js': 'window.secret = 1;' });
    const file = JSON.stringify(pathToFileURL(join(folder, 'secret.js')));
    const loads = (tag: string) =>
      `new Promise((onload, onerror) => document.body.append(Object.assign(document.createElement('${tag}'), { onload, onerror, src: ${file} })))`;
    const tries = {
      fetch: `fetch(${file})`,
      request: `{ const it = new XMLHttpRequest(); it.open('GET', ${file}, false); it.send(); }`,
      module: `import(${file})`,
      script: loads('script'),
      worker: `new Promise((ok, no) => Object.assign(new Worker(${file}), { onmessage: ok, onerror: no }))`,
      picker: 'showOpenFilePicker()',
      saver: 'showSaveFilePicker()',
      clipboard: 'navigator.clipboard.readText()',
      outerPage: 'top.document',
      leaving: `top.location = ${file}`,
    };
    const blocks = Object.entries(tries).map(([name, code]) => [
      name,
      `() => (async () => ${code})().then(() => '${name} worked', () => 'refused')`,
    ]);
    const devices = 'camera microphone geolocation usb serial hid bluetooth midi gamepad display-capture'.split(' ');
    const allowed = `() => 'devices: ' + ${JSON.stringify(devices)}.filter((it) => document.featurePolicy.allowsFeature(it))`;
    const agent = agentIn(gameOf({ ...Object.fromEntries(blocks), allowed }), { browserPath: browserPath() });
    const { said } = await agent('run', { ...RUN, frames: 20_000, until: 'Box.saying.includes("devices")' });
    expect(said).toEqual([...blocks.map(() => 'refused'), 'devices: ']);
  });
});

test('an extension can save no file, start no other program and go to no other address', async () => {
  // Chromium hands a mailto: address to this program.
  const folder = openFolder();
  writeFileSync(join(folder, 'xdg-email'), `#!/bin/sh\ntouch '${folder}'/"started-$1"\n`, { mode: 0o755 });
  writeFileSync(join(folder, 'xdg-open'), `#!/bin/sh\ntouch '${folder}'/"started-$1"\n`, { mode: 0o755 });
  const temporary = openFolder();
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`).stubEnv('TMPDIR', temporary);
  onTestFinished(() => void vi.unstubAllEnvs());
  let contacts = 0;
  const host = await listen(false, () => contacts++);
  const ways = `${HELPERS}
    Object.assign(document.createElement('a'), { href: blobOf('saved by a page'), download: 'saved.txt' }).click();
    frame().location = 'mailto:sealed'; open('mailto:sealed'); location = 'mailto:sealed';`;
  const staying = agentIn(gameOf({ go: `() => { ${ways} return 'tried'; }` }));
  await staying('run', RUN).catch(() => {});
  const leaving = agentIn(gameOf({ go: `() => new Promise(() => (location = 'http://${host}/'))` }));
  await expect(leaving('run', { ...RUN, frames: 100_000 })).rejects.toMatchObject({ code: 'E_RUNNER_FAILED' });

  const browser = await launchChromium({});
  onTestFinished(() => browser.close());
  await (await browser.newPage()).evaluate(`void (location = 'mailto:open')`);
  const started = () => readdirSync(folder).filter((name) => name.startsWith('started'));
  await expect.poll(started, { timeout: 30_000 }).toEqual(['started-mailto:open']);
  expect(() => execFileSync('grep', ['-rlx', '-D', 'skip', 'saved by a page', temporary])).toThrow();
  expect(contacts).toBe(0);
});

test('an endless loop is ended, in a block or as the code starts, and the next run works', async () => {
  const agent = agentIn(gameOf({ spin: '() => { for (;;); }' }));
  await expect(agent('run', RUN)).rejects.toMatchObject({
    code: 'E_RUNNER_TIMEOUT',
    details: { phase: 'play', target: 'Box', hangs: true },
  });
  expect((await agent('run', { ...RUN, frames: 0 })).runner).toBe('browser');
  await expect(
    agentIn(gameOf({ one: '() => 1' }, 'for (;;);'))('extension', { path: 'game', id: 'probe', install: true }),
  ).rejects.toMatchObject({
    code: 'E_RUNNER_TIMEOUT',
    details: { phase: 'extension' },
  });
});

test("the browser has Chromium's sandbox, and is not root's", async () => {
  const { browser, unsealed } = await launchSealed({});
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto('chrome://sandbox');
  await page.getByText('You are adequately sandboxed').waitFor();
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const users = execFileSync('ps', ['-o', 'uid=', '-p', processInfo.map(({ id }) => id).join()], { encoding: 'utf8' });
  expect([unsealed, ...new Set(users.trim().split(/\s+/))]).toEqual([undefined, String(process.getuid!() || 65534)]);
});

test.each([
  ['the network is on', () => ({ allowNetwork: true, browserPath: loopbackChromium() }), /allowNetwork/],
  [
    'its program opens the network',
    () => ({ browserPath: chromiumWith(`'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'`) }),
    /--host-resolver-rules/,
  ],
  // For root, this program lies where no other user can reach it.
  IS_ROOT
    ? ['it has to run as root', () => ({ browserPath: loopbackChromium() }), /runs as root/]
    : ['it has no sandbox', () => ({ browserPath: chromiumWith('--no-sandbox') }), /--no-sandbox/],
])('a person is asked where %s', async (_, settings, cause) => {
  const folder = gameOf({ one: '() => 1' });
  const approve = vi.fn(async () => true);
  const agent = agentIn(folder, settings(), undefined, { approve });
  await expect(agent('run', RUN)).rejects.toMatchObject({ code: 'E_APPROVAL', message: expect.stringMatching(cause) });
  await agent('extension', { path: 'game', id: 'probe', install: true });
  expect([approve.mock.calls.length, (await agent('run', RUN)).said]).toEqual([1, ['1']]);
});
