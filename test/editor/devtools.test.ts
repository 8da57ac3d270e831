// A stand-in for a debug port. test/hosts/ has the real Chromium.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { appOn, waitingUpTo } from '../../src/editor/devtools/tabs.ts';
import { DebugPort, linkTo, type TabLink } from '../../src/editor/devtools/transport.ts';
import { loadSettings } from '../../src/tools/core/settings.ts';

const SHELL = { id: 'shell', type: 'page', url: 'file:///app/renderer/index.html' };

async function portThat(answer: (expression: string) => object, tabs: object[] = []) {
  const server = createServer(({ url }, response) =>
    response.end(JSON.stringify(url === '/json/list' ? tabs : { 'User-Agent': 'gandi-desktop' })),
  );
  const sockets = new WebSocketServer({ server }).on('connection', (socket) =>
    socket.on('message', (data: Buffer) => {
      const { id, params } = JSON.parse(data.toString());
      socket.send(JSON.stringify({ id, ...answer(params.expression) }));
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { port: (server.address() as AddressInfo).port, sockets };
}

test('calls that are made at once share one connection, so that closing leaves none open', async () => {
  const { port, sockets } = await portThat(() => ({ result: { result: { value: '{"result":{}}' } } }));
  const link: TabLink = linkTo(port, SHELL);
  await Promise.all([link.call('state', {}), link.call('state', {})]);
  expect(sockets.clients.size).toBe(1);
  await link.close();
});

test("a desktop app's window that is still loading is waited for", async () => {
  const tabs = [SHELL];
  let asked = 0;
  const { port } = await portThat((expression) => {
    if (++asked === 1) return { error: { message: 'Execution context was destroyed.' } };
    const view = /gandi-studio-[\w-]+/.exec(expression)?.[0];
    if (view) tabs.push({ id: 'new', type: 'page', url: `https://example.invalid/?tabId=${view}` });
    return { result: { result: { value: true } } };
  }, tabs);
  const app = await appOn(new DebugPort({ ...loadSettings(), port }), true, undefined);
  expect((await app!.open(waitingUpTo(5000), undefined)).id).toBe('new');
});

test('an answer past the limit is refused by its header, and the next call connects anew', async () => {
  const { port, sockets } = await portThat(() => ({ result: { result: { value: '{"result":7}' } } }));
  const textOf257Mb = Buffer.from('817f0000000010100000', 'hex');
  sockets.once('connection', (socket, request) =>
    socket.removeAllListeners('message').on('message', () => request.socket.write(textOf257Mb)),
  );
  const link = linkTo(port, SHELL);
  await expect(link.call('state', {})).rejects.toMatchObject({ code: 'E_LIMIT' });
  expect(await link.call('state', {})).toBe(7);
  await link.close();
});
