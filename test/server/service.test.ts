import { once } from 'node:events';
import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { APPLES, HOLD_RIGHT, NEVER_YIELDS, under } from '../support/apples.ts';
import { computer, freePort, http, type Computer } from '../support/bridge.ts';

const SOON = { timeout: 20_000 };

const isListening = (port: number) =>
  new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(Boolean(socket.destroy())));
    socket.on('error', () => resolve(false));
  });

/** Asks as a command does, and leaves before sending one. */
async function isBusy({ port, record }: Computer) {
  const socket = connect(port, '127.0.0.1');
  const headers = `Host: 127.0.0.1:${port}\r\nAuthorization: Bearer ${record().token}\r\nConnection: Upgrade\r\nUpgrade: x`;
  socket.write(`GET /command/run?umask=${process.umask()} HTTP/1.1\r\n${headers}\r\n\r\n`);
  const [reply] = await once(socket, 'data');
  await once(socket.end(), 'close');
  return !String(reply).startsWith('HTTP/1.1 101');
}

/** Stands between commands and the service, and keeps all that the commands send. */
async function tap({ port }: Computer) {
  const seen = { sent: '', env: {} as Record<string, string> };
  const tapPort = await freePort();
  const server = createServer((client) => {
    const service = connect(port, '127.0.0.1');
    client.on('data', (data) => {
      seen.sent += String(data);
      service.write(data.toString('latin1').replace(`:${tapPort}\r\n`, `:${port}\r\n`), 'latin1');
    });
    service.pipe(client);
    for (const socket of [client, service])
      socket.on('error', () => {}).on('close', () => (client.end(), service.end()));
  }).listen(tapPort, '127.0.0.1');
  onTestFinished(() => void server.close());
  seen.env = { GANDI_CLI_ENDPOINT: `http://127.0.0.1:${tapPort}` };
  return seen;
}

test('several starts at once make one service, and stop frees its port', async () => {
  const { json, port, file } = await computer();
  const starts = await Promise.all([json('start'), json('start'), json('start')]);
  expect(new Set(starts.map(({ pid }) => pid)).size).toBe(1);
  expect(starts.filter(({ started }) => started)).toHaveLength(1);
  expect(await json('start')).toMatchObject({ started: false, url: `http://127.0.0.1:${port}` });
  if (process.platform !== 'win32') expect(statSync(file('service.json')).mode & 0o777).toBe(0o600);

  expect(await json('stop')).toEqual({ stopped: true });
  expect([await isListening(port), existsSync(file('service.json'))]).toEqual([false, false]);
  expect(await json('stop')).toEqual({ stopped: false });
});

test('a service that was killed, or is of another version, is replaced', async () => {
  const { json, port, file, record } = await computer(APPLES);
  const first = await json('start');
  process.kill(first.pid, 'SIGKILL');
  await expect.poll(() => isListening(port), SOON).toBe(false);
  expect(await json('check')).toMatchObject({ errors: [] });
  const second = await json('start');
  expect(second).toMatchObject({ started: true, userscript: first.userscript });

  writeFileSync(file('service.json'), JSON.stringify({ version: 1, state: { ...record(), build: '0.0.1' } }));
  const third = await json('start');
  expect([third.started, third.pid === second.pid]).toEqual([true, false]);
});

test('start says so when its port is taken, or when the running service has other settings', async () => {
  const [{ gandi, json, port }, other] = [await computer(), await computer()];
  await json('start');
  expect(await other.gandi(['start'], { env: { GANDI_CLI_HTTP_PORT: String(port) } })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(new RegExp(`^E_PORT_TAKEN: Port ${port} .*GANDI_CLI_HTTP_PORT`)),
  });
  const { stderr } = await gandi(['start'], { env: { GANDI_CLI_ALLOWED_ORIGINS: 'https://school.example' } });
  expect(stderr).toMatch(/^E_SERVICE: .*cliAllowedOrigins.*gandi stop/);
});

test('connect serves in the foreground, and ends when it is stopped or its file is gone', async () => {
  const { begin, gandi, json, file, port } = await computer();
  for (const end of [() => json('stop'), () => rmSync(file('service.json'))]) {
    const { ended } = begin(['connect']);
    await expect.poll(() => existsSync(file('service.json')), SOON).toBe(true);
    expect((await gandi(['connect'])).stderr).toContain('running already');
    await end();
    expect(await ended).toMatchObject({ status: 0, stdout: expect.stringContaining(`http://127.0.0.1:${port}/load/`) });
  }
});

test("the served scripts connect to the pages' own port", async () => {
  const socketPort = await freePort();
  const { json } = await computer({}, { GANDI_CLI_WS_PORT: String(socketPort) });
  const { plugin, extension, userscript } = await json('start');
  for (const url of [plugin, extension, userscript])
    expect((await http(url)).body).toContain(`const SERVICE_PORT = ${socketPort};`);
  expect((await http(userscript)).body).toMatch(/^\/\/ ==UserScript==\n/);
  expect(await isListening(socketPort)).toBe(true);
});

test('a command gives the same output and status through the service as without it', async () => {
  const pc = await computer({
    ...under('game', APPLES),
    ...under('broken', { ...APPLES, 'stage/main.js': 'onFlag(() => { nothing(); });' }),
    'game/keys.json': JSON.stringify(HOLD_RIGHT),
  });
  const cases: [string[], { cwd?: string; env?: Record<string, string>; stdin?: string }?][] = [
    [['run', '--frames', '10', '--input', 'keys.json', '--json'], { cwd: 'game' }],
    [['check', 'broken']],
    [['run', 'nowhere']],
    [['run', 'game', '--frame', '1']],
    [['guide'], { env: { GANDI_MAX_TEXT_CHARS: '1000' } }],
    [['guide']],
    [['status', 'broken'], { env: { GANDI_CLIENT: '小明' } }],
    [
      ['write', 'game', 'stage/more.js', '--dry-run'],
      { stdin: `onFlag(() => { say("${'苹果'.repeat(50_000)}"); oops(); });` },
    ],
  ];
  const alone = [];
  for (const [words, options] of cases) alone.push(await pc.gandi(words, options));
  expect(alone.map(({ status }) => status)).toEqual([0, 2, 1, 1, 0, 0, 0, 1]);

  await pc.json('start');
  const seen = await tap(pc);
  for (const [at, [words, options]] of cases.entries()) {
    expect(await pc.gandi(words, { ...options, env: { ...options?.env, ...seen.env } })).toEqual(alone[at]);
    expect(seen.sent).toContain(`{"words":${JSON.stringify(words)}`);
  }
}, 120_000);

test('a second command runs beside a long one, which ends with its caller', async () => {
  const pc = await computer({
    ...under('stuck', { ...APPLES, 'sprites/Basket/main.js': NEVER_YIELDS }),
    ...under('game', APPLES),
  });
  await pc.json('start');
  const seen = await tap(pc);
  const { child } = pc.begin(['run', 'stuck', '--deadline', '600'], seen);
  await expect.poll(() => seen.sent, SOON).toContain('"stuck"');
  expect(await pc.json('run', 'game', '--frames', '3')).toMatchObject({ frames: 3 });
  expect(await isBusy(pc)).toBe(true);
  child.kill();
  await expect.poll(() => isBusy(pc), SOON).toBe(false);
  expect(await pc.json('run', 'game', '--frames', '4')).toMatchObject({ frames: 4 });
});

test('a command that the service dies under is not run again', async () => {
  const pc = await computer({ ...APPLES, 'sprites/Basket/main.js': NEVER_YIELDS });
  const { pid } = await pc.json('start');
  const seen = await tap(pc);
  const { ended } = pc.begin(['run', '--deadline', '600'], seen);
  await expect.poll(() => seen.sent, SOON).toContain('"words"');
  expect(await isBusy(pc)).toBe(true);
  process.kill(pid, 'SIGKILL');
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/^E_SERVICE: .*may or may not/) });
});
