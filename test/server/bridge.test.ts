// The page is played by a bare socket here. test/hosts/bridge.test.ts has the real one.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { relayTransport } from '../../src/editor/bridge/relay.ts';
import { ask, computer, editorPath, http, pageSocket, SITE } from '../support/bridge.ts';

async function service(settings?: Record<string, string>) {
  const pc = await computer({}, settings);
  const started = await pc.json('start');
  const relay = relayTransport(pc.env.GANDI_CONFIG_DIR);
  async function connect(credential: string, path = editorPath()) {
    const page = pageSocket(pc.port, path, credential);
    const { welcome } = await page.next();
    return { ...page, link: (await relay.links()).find(({ id }) => welcome === `editor:${id}`)! };
  }
  return { ...pc, ...started, relay, connect, token: { authorization: `Bearer ${pc.record().token}` } };
}

test('a wrong origin, a wrong Host and a missing or wrong credential are each refused', async () => {
  const { port, url, plugin, token } = await service({ GANDI_CLI_ALLOWED_ORIGINS: 'https://School.example/' });
  const credential = await (await ask(port)).allow();
  const ending = (given?: string, headers?: Record<string, string>, path = editorPath()) =>
    pageSocket(port, path, given, headers).ended;
  for (const origin of [
    'https://other.example',
    'https://turbowarp.org.example',
    'http://localhost.example',
    'null',
    url,
  ]) {
    expect(await ending(credential, { origin })).toBe(403);
    expect(await ending(undefined, { origin }, '/ask')).toBe(403);
  }
  expect(await ending(credential, { host: `other.example:${port}` })).toBe(403);
  expect(await ending()).toBe(401);
  expect(await ending('0'.repeat(48))).toBe(4401);
  expect(await ending(credential, { origin: 'https://school.example' })).toBe(4401);
  expect(await ending(credential, {}, editorPath('one', 'first', '0.0.1'))).toBe(4426);
  expect(await ending(undefined, {}, '/command/run')).toBe(403);

  const status = async (path: string, headers = {}) => (await http(url + path, 'POST', headers)).status;
  for (const path of ['/ping', '/stop', '/editors', '/editors/call', '/grants/changed']) {
    expect([await status(path), await status(path, { authorization: `Bearer ${credential}` })]).toEqual([401, 401]);
    expect(await status(path, { ...token, origin: SITE })).toBe(403);
    expect(await status(path, { ...token, host: `other.example:${port}` })).toBe(403);
  }
  expect(await status('/ping', token)).toBe(200);
  expect((await http(plugin.replace(/\w{48}/, 'guess'))).status).toBe(401);
});

test("Chrome's private-network preflight is answered for editors alone", async () => {
  const { url, plugin } = await service();
  const asking = { 'access-control-request-method': 'GET', 'access-control-request-private-network': 'true' };
  expect(await http(plugin, 'OPTIONS', { ...asking, origin: SITE })).toMatchObject({
    status: 204,
    headers: { 'access-control-allow-origin': SITE, 'access-control-allow-private-network': 'true' },
  });
  const stranger = await http(plugin, 'OPTIONS', { ...asking, origin: 'https://other.example' });
  const inner = await http(`${url}/stop`, 'OPTIONS', { 'access-control-request-method': 'POST', origin: SITE });
  for (const { status, headers } of [stranger, inner])
    expect([status, headers['access-control-allow-origin']]).toEqual([403, undefined]);
});

test('only an answer from the consent page grants, and only what was ticked', async () => {
  const { port, json, file } = await service();
  const query = new URLSearchParams({ title: '<img src=x onerror="alert(1)">', cloud: '42' });
  const { url, page, proof, post, allow } = await ask(port, String(query));
  expect(page.body).toContain(`<b>${SITE}</b>`);
  expect(page.body).not.toContain('<img');
  expect(page.body.match(/<input[^>]* checked[^>]*>/g)).toEqual(['<input type="checkbox" checked disabled>']);
  expect(page.body).toContain('<input type="checkbox" name="cloud"><span>Edit the online project 42');
  expect(page.headers['content-security-policy']).toContain("frame-ancestors 'none'");
  expect((await http(url.replace('=en', '=zh'))).body).toContain('直接修改云端作品 42');

  expect((await http(url, 'GET', { origin: SITE })).status).toBe(403);
  expect((await http(url, 'GET', { 'sec-fetch-dest': 'empty' })).status).toBe(401);
  expect((await post({ proof, answer: 'allow' }, SITE)).status).toBe(403);
  expect((await post({ answer: 'allow' })).status).toBe(403);
  const denied = await ask(port);
  await denied.post({ proof: denied.proof, answer: 'deny' });
  expect(await denied.asker.ended).toBe(4403);
  expect(await json('grants')).toEqual({ grants: [] });

  const credential = await allow({ network: 'on' });
  expect((await post({ proof, answer: 'allow' })).status).toBe(401);
  const rightsGiven = async () => (await json('grants')).grants.map(({ rights }: { rights: object }) => rights);
  expect(await rightsGiven()).toEqual([{ project: true, extensions: false, network: true }]);
  expect(readFileSync(file('grants.json'), 'utf8')).not.toContain(credential);

  await (await ask(port, 'cloud=42', credential)).allow({ cloud: 'on' });
  expect(await rightsGiven()).toEqual([{ project: true, extensions: false, network: false, cloud: '42' }]);
});

test('a grant outlasts a restart, and revoking it ends the connection and its requests at once', async () => {
  const { port, json, gandi, connect } = await service();
  const credential = await (await ask(port)).allow();
  const before = await connect(credential);
  await json('stop');
  expect(await before.ended).toBe(1001);
  await json('start');
  const page = await connect(credential);
  expect(page.link.id).toBe(before.link.id);

  const listing = gandi(['editors']);
  page.answer((await page.next()).request!, { kind: 'turbowarp', title: 'Apples', phase: 'ready' });
  expect((await listing).stdout).toBe(
    `editor:${page.link.id}: turbowarp at ${SITE}, "Apples", ready. Rights: project.\n`,
  );

  const pending = page.link.call('state', {}).catch(({ code }) => code);
  await page.next();
  expect((await json('revoke', SITE)).revoked).toHaveLength(1);
  expect([await page.ended, await pending]).toEqual([4401, 'E_EDITOR_GONE']);
  expect(await pageSocket(port, editorPath(), credential).ended).toBe(4401);
  expect((await gandi(['revoke', SITE])).stderr).toMatch(/^E_NOT_FOUND/);
});

test('the page hears of a cancel and a timeout, and a request never lands on a reloaded page', async () => {
  const { port, connect } = await service();
  const credential = await (await ask(port)).allow();
  const { link, next, socket, ended } = await connect(credential);
  const cancelling = new AbortController();
  const cancelled = link.call('state', {}, { signal: cancelling.signal }).catch(({ code }) => code);
  const { request } = await next();
  cancelling.abort();
  expect([await cancelled, await next()]).toEqual(['E_CANCELLED', { cancel: request }]);
  await expect(link.call('state', {}, { timeoutMs: 1500 })).rejects.toMatchObject({ code: 'E_EDITOR_TIMEOUT' });
  expect({ cancel: (await next()).request }).toEqual(await next());

  socket.close();
  await ended;
  const waiting = link.call('state', {});
  const back = await connect(credential);
  back.answer((await back.next()).request!, 'still here');
  expect(await waiting).toBe('still here');
  await connect(credential, editorPath('one', 'second'));
  await expect(link.call('state', {})).rejects.toThrow('reloaded');
});

test('an oversized or senseless message is refused, and the service goes on', async () => {
  const { port, url, token, connect } = await service();
  const credential = await (await ask(port)).allow();
  const tooLong = 256 * 2 ** 20 + 1;
  const page = await connect(credential);
  const pending = page.link.call('state', {}).catch(({ code }) => code);
  await page.next();
  // A frame's head states its length, so the rest need not be sent.
  const head = Buffer.from([0x81, 0xff, ...Array(12).fill(0)]);
  head.writeBigUInt64BE(BigInt(tooLong), 2);
  (page.socket as unknown as { _socket: NodeJS.WritableStream })._socket.write(head);
  expect([await page.ended, await pending]).toEqual([1009, 'E_EDITOR_GONE']);

  const babbler = await connect(credential);
  babbler.socket.send('null');
  expect(await babbler.ended).toBe(1008);
  const { asker } = await ask(port);
  asker.socket.send('x'.repeat(2000));
  expect(await asker.ended).toBe(1009);
  expect((await http(`${url}/editors/call`, 'POST', { ...token, 'content-length': `${tooLong}` })).status).toBe(413);
  expect((await http(`${url}/ping`, 'POST', token)).status).toBe(200);
});
