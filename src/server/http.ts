// Every server of ours: on 127.0.0.1 only, and no route is reached before its Host, Origin and credential pass.
import { once } from 'node:events';
import { createServer, STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { GandiError } from '../base/errors.ts';
import { LIMITS } from '../project/limits.ts';
import { asGandiError } from '../tools/core/call.ts';

export interface Incoming {
  request: IncomingMessage;
  /** Its origin is this server's own. */
  url: URL;
  /** What the groups of the route's path matched. */
  parts: string[];
}

export interface Reply {
  status?: number;
  type: string;
  body: string | Uint8Array;
  headers?: Record<string, string>;
}

interface Gate {
  path: RegExp;
  /** Which pages may call it: none, this server's own, or the editors at the allowed origins. */
  pages: 'none' | 'own' | 'editors';
  /** Checks the credential. */
  admits(incoming: Incoming): boolean;
}

export type Route = Gate &
  (
    | {
        method: 'GET' | 'POST';
        /** `left` aborts when the caller stops waiting. */
        answer(incoming: Incoming, body: string, left: AbortSignal): Reply | Promise<Reply>;
      }
    | { method: 'UPGRADE'; take(incoming: Incoming, socket: Duplex, head: Buffer): void }
  );

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const json = (value: unknown): Reply => ({ type: 'application/json', body: JSON.stringify(value) });

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'cross-origin-opener-policy': 'same-origin',
  // With no-referrer, a form's own Origin would be sent as null.
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};

function replyTo(error: unknown): Reply & { status: number } {
  const { status, message } = error instanceof Refusal ? error : { status: 500, message: asGandiError(error).message };
  return { status, type: 'text/plain', body: message, headers: { connection: 'close' } };
}

export function refuseUpgrade(socket: Duplex, error: unknown): void {
  const { status, body } = replyTo(error);
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n${body}`, () => socket.destroy());
}

async function bodyOf(request: IncomingMessage): Promise<string> {
  if (request.headers['transfer-encoding']) throw new Refusal(411, 'Give a Content-Length.');
  if (Number(request.headers['content-length']) > LIMITS.messageBytes)
    throw new Refusal(413, `A message may have ${LIMITS.messageBytes / 2 ** 20} MB at most. Make it smaller.`);
  return Buffer.concat(await request.toArray()).toString();
}

export interface Listener {
  port: number;
  /** Frees the port at once. Requests that are under way may still be answered. */
  close(): void;
}

export interface ServerOptions {
  /** 0 takes a free one. */
  port: number;
  /** The next step, should the port be taken. */
  ifTaken: string;
  isEditor(origin: string): boolean;
  routes: Route[];
}

export async function listen({ port, ifTaken, isEditor, routes }: ServerOptions): Promise<Listener> {
  function match(request: IncomingMessage, method: string | undefined): [Route, Incoming] {
    const { host = '', origin } = request.headers;
    const hosts = ['127.0.0.1', 'localhost'].map((name) => `${name}:${request.socket.localPort}`);
    // A site that points its own name at 127.0.0.1 still sends that name.
    if (!hosts.includes(host) || !request.url?.startsWith('/')) throw new Refusal(403, `Use http://${hosts[0]}.`);
    const url = new URL(`http://${host}${request.url}`);
    const route = routes.find((it) => it.method === method && it.path.test(url.pathname));
    if (!route) throw new Refusal(404, 'There is nothing here.');
    const isOwn = hosts.some((it) => origin === `http://${it}`);
    // A browser names the origin on all but a plain GET.
    const isWelcome =
      origin === undefined
        ? route.pages === 'none' || method === 'GET'
        : { none: false, own: origin === url.origin, editors: !isOwn && isEditor(origin) }[route.pages];
    if (!isWelcome)
      throw new Refusal(403, "This origin is not allowed. An editor's goes in GANDI_CLI_ALLOWED_ORIGINS.");
    const incoming = { request, url, parts: route.path.exec(url.pathname)!.slice(1) };
    if (!route.admits(incoming)) throw new Refusal(401, 'The credential is missing, wrong or used up.');
    return [route, incoming];
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<Reply> {
    const { origin, 'access-control-request-method': intended } = request.headers;
    const isPreflight = request.method === 'OPTIONS';
    const [route, incoming] = match(request, isPreflight ? intended : request.method);
    if (origin && route.pages === 'editors') response.setHeader('access-control-allow-origin', origin);
    if (isPreflight || route.method === 'UPGRADE') {
      // Chrome asks before it lets a public site reach this computer.
      const headers = { 'access-control-allow-methods': route.method, 'access-control-allow-private-network': 'true' };
      return { status: 204, type: 'text/plain', body: '', headers };
    }
    const left = new AbortController();
    response.on('close', () => left.abort());
    return route.answer(incoming, await bodyOf(request), left.signal);
  }

  const server = createServer(async (request, response) => {
    const { status = 200, type, body, headers }: Reply = await answer(request, response).catch(replyTo);
    const contentType = typeof body === 'string' ? `${type}; charset=utf-8` : type;
    response.writeHead(status, { ...HEADERS, 'content-type': contentType, ...headers }).end(body);
  });
  server.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    socket.on('error', () => socket.destroy());
    try {
      const [route, incoming] = match(request, 'UPGRADE');
      if (route.method === 'UPGRADE') route.take(incoming, socket, head);
    } catch (error) {
      refuseUpgrade(socket, error);
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    const cause = code === 'EADDRINUSE' ? 'is taken' : `may not be used (${code})`;
    throw new GandiError('E_PORT_TAKEN', `Port ${port} of 127.0.0.1 ${cause}. ${ifTaken}`);
  });
  return { port: (server.address() as AddressInfo).port, close: () => void server.close() };
}
