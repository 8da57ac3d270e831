import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request, type IncomingMessage } from 'node:http';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { packageVersion } from '../../src/base/package.ts';
import { tempFolder } from './folders.ts';
import { COMMAND, envFor } from './gandi.ts';

export const SITE = 'https://turbowarp.org';

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

type Options = { env?: Record<string, string>; stdin?: string; cwd?: string };

/** A working folder with its own configuration and port. Its commands leave this process free to play a page. */
export async function computer(files: Record<string, string> = {}, settings: Record<string, string> = {}) {
  const [folder, port] = [tempFolder(files), await freePort()];
  const env = envFor(folder, { GANDI_CLI_HTTP_PORT: String(port), ...settings });
  function begin(words: string[], options: Options = {}) {
    const child = spawn(process.execPath, [COMMAND, ...words], {
      cwd: join(folder, options.cwd ?? ''),
      env: { ...env, ...options.env },
    });
    child.stdin.end(options.stdin);
    const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
      ([[status], stdout, stderr]) => ({ status: status as number | null, stdout, stderr }),
    );
    return { child, ended };
  }
  const gandi = (words: string[], options?: Options) => begin(words, options).ended;
  async function json(...words: string[]) {
    const { status, stdout, stderr } = await gandi([...words, '--json']);
    if (status !== 0) throw new Error(`gandi ${words[0]} exited ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }
  const file = (name: string) => join(env.GANDI_CONFIG_DIR, 'bridge', name);
  const record = () => JSON.parse(readFileSync(file('service.json'), 'utf8')).state;
  onTestFinished(async () => void (await gandi(['stop'])));
  return { folder, port, env, begin, gandi, json, file, record };
}

export type Computer = Awaited<ReturnType<typeof computer>>;

/** The official client on `gandi mcp` with `flags`, and the first line of its standard error. */
export async function mcpWith({ folder, env }: Computer, flags: string[], port = 0) {
  const client = new Client({ name: 'test', version: '1' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [COMMAND, 'mcp', ...flags],
    cwd: folder,
    env: { ...env, GANDI_CLI_WS_PORT: String(port) },
    stderr: 'pipe',
  });
  const line = once(transport.stderr!, 'data').then(String);
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function attempt(name: string, input: object = {}) {
    const { content } = await client.callTool({ name: `gandi_${name}`, arguments: { ...input } }, undefined, {
      timeout: 150_000,
    });
    return (content as { text?: string }[]).flatMap(({ text }) => text ?? []).join('\n');
  }
  async function call(name: string, input?: object) {
    const said = await attempt(name, input);
    if (/^E_[A-Z_]+:/m.test(said)) throw new Error(`gandi_${name} failed: ${said}`);
    return said;
  }
  const pairing = async () => {
    const [, port, code] = /Port: (\d+);.*: (\w+)$/m.exec(await line)!;
    return { port: Number(port), code: code! };
  };
  return { client, line, pairing, attempt, call };
}

/** Unlike `fetch`, this sends whatever headers it is given. */
export async function http(url: string, method = 'GET', headers: Record<string, string> = {}, body?: string) {
  const [response] = (await once(request(url, { method, headers, agent: false }).end(body), 'response')) as [
    IncomingMessage,
  ];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** A page's socket. `ended` is its close code, or the HTTP status with which its handshake was refused. */
export function pageSocket(port: number, path: string, credential?: string, headers: Record<string, string> = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, ['gandi-studio', ...(credential ? [credential] : [])], {
    headers: { origin: SITE, ...headers },
  });
  const heard: Record<string, never>[] = [];
  socket.on('message', (data) => heard.push(JSON.parse(String(data))));
  const ended = new Promise<number>((resolve) => {
    socket.on('error', ({ message }) => resolve(Number(/\d{3}$/.exec(message)?.[0]))).on('close', resolve);
  });
  onTestFinished(() => socket.terminate());
  async function next() {
    if (!heard.length) await once(socket, 'message');
    return heard.shift()!;
  }
  return {
    socket,
    next,
    ended,
    answer: (request: number, result: unknown) => socket.send(JSON.stringify({ request, answer: { result } })),
  };
}

export const editorPath = (tab = 'one', visit = 'first', version = packageVersion()) =>
  `/editor?${new URLSearchParams({ tab, visit, version })}`;

/** Asks as a site does, and gives what a person needs to answer on the consent page. */
export async function ask(port: number, query = '', credential?: string) {
  const asker = pageSocket(port, `/ask?${query}`, credential);
  const url: string = (await asker.next()).consentUrl!;
  const page = await http(url);
  const proof = /name="proof" value="(\w+)"/.exec(page.body)![1]!;
  const post = (form: Record<string, string>, origin = new URL(url).origin) =>
    http(url, 'POST', { origin }, String(new URLSearchParams(form)));
  async function allow(ticks: Record<string, string> = {}): Promise<string> {
    await post({ proof, answer: 'allow', ...ticks });
    return (await asker.next()).credential!;
  }
  return { asker, url, page, proof, post, allow };
}
