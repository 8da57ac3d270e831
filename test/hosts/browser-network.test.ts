import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../src/runner/browser/chromium.ts';
import { loopbackChromium } from './support/loopback-chromium.ts';

/** Each way out of a page, as code that tries it on a port of this computer. */
const WAYS = {
  fetch: (port: number) => `fetch('http://127.0.0.1:${port}/').catch(() => {})`,
  image: (port: number) => `new Image().src = 'http://127.0.0.1:${port}/'`,
  webSocket: (port: number) => `new WebSocket('ws://127.0.0.1:${port}/')`,
  worker: (port: number) => `new Worker(URL.createObjectURL(new Blob(["fetch('http://127.0.0.1:${port}/')"])))`,
  webRtcUdp: (port: number) => `call('stun:127.0.0.1:${port}')`,
  webRtcTcp: (port: number) => `call('turn:127.0.0.1:${port}?transport=tcp')`,
};

const CALL = `window.call = (urls) => {
  const peer = (window[urls] = new RTCPeerConnection({ iceServers: [{ urls, username: 'a', credential: 'b' }] }));
  peer.createDataChannel('');
  peer.setLocalDescription();
}`;

async function listen(isUdp: boolean, onContact: () => void): Promise<number> {
  const server = isUdp
    ? createSocket('udp4', onContact).bind(0, '127.0.0.1')
    : createServer((socket) => (onContact(), socket.destroy())).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** Tries every way, and gives the set that fills with those that arrive. */
async function tryEveryWay(allowNetwork: boolean): Promise<Set<string>> {
  const browser = await launchChromium({ browserPath: loopbackChromium(), allowNetwork });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.evaluate(`void (${CALL})`);
  const arrived = new Set<string>();
  for (const [name, code] of Object.entries(WAYS)) {
    await page.evaluate(`void (${code(await listen(name === 'webRtcUdp', () => arrived.add(name)))})`);
  }
  return arrived;
}

test('a page reaches a server in every way when the network is granted, and in none when it is off', async () => {
  const [off, on] = [await tryEveryWay(false), await tryEveryWay(true)];
  // The page that is cut off tried first, so it has had longer than the other needs.
  await expect.poll(() => on, { timeout: 60_000 }).toEqual(new Set(Object.keys(WAYS)));
  expect(off).toEqual(new Set());
});
