// Just enough of the DevTools protocol, since a whole library would take longer to load than most commands take.
import { once } from 'node:events';
import { get } from 'node:http';
import { json } from 'node:stream/consumers';
import WebSocket from 'ws';
import { GandiError } from '../../base/errors.ts';
import { LIMITS, withinLimit } from '../../project/limits.ts';

export interface Tab {
  id: string;
  type: string;
  url: string;
}

const ANSWER_MS = 5000;

/** What the port says at a path such as `/json/list`, or undefined if it is no debug port. */
export function ask<Reply>(port: number, path: string): Promise<Reply | undefined> {
  return new Promise<Reply | undefined>((resolve, reject) => {
    const options = { host: '127.0.0.1', port, path, agent: false, signal: AbortSignal.timeout(ANSWER_MS) };
    get(options, (response) => resolve(json(response) as Promise<Reply>)).on('error', reject);
  }).catch(() => undefined);
}

export async function tabsOn(port: number): Promise<Tab[] | undefined> {
  const tabs = await ask<Tab[]>(port, '/json/list');
  return Array.isArray(tabs) ? tabs.filter(({ type }) => type === 'page' || type === 'webview') : undefined;
}

const gone = (why = 'was closed or reloaded') =>
  new GandiError('E_EDITOR_GONE', `The editor's tab ${why}. "status" says what is open now.`);

const tooLarge = () =>
  new GandiError(
    'E_LIMIT',
    `The editor's answer is larger than the limit of ${LIMITS.messageBytes / 2 ** 20} MB. Make the project smaller.`,
  );

/** A connection to one tab, or to the browser. */
export class Connection {
  readonly #waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  #sent = 0;

  private constructor(private readonly socket: WebSocket) {
    socket.on('message', (data: Buffer) => {
      const { id, result, error } = JSON.parse(data.toString()) as { id: number; result?: unknown; error?: Error };
      const waiter = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (error) waiter?.reject(gone(`gave up the request (${error.message})`));
      else waiter?.resolve(result);
    });
    socket.on('error', ({ code }: NodeJS.ErrnoException) => {
      if (code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH') this.#waiting.forEach(({ reject }) => reject(tooLarge()));
      this.close();
    });
    socket.on('close', () => this.#waiting.forEach(({ reject }) => reject(gone())));
  }

  /** Only the path is taken from the port's own answers, so nothing leads off this computer. */
  static async open(port: number, path: string): Promise<Connection> {
    const options = { perMessageDeflate: false, maxPayload: LIMITS.messageBytes, handshakeTimeout: ANSWER_MS };
    const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, options).on('error', () => {});
    await once(socket, 'open').catch(() => Promise.reject(gone()));
    return new Connection(socket);
  }

  static to = (port: number, tab: Pick<Tab, 'id'>): Promise<Connection> =>
    Connection.open(port, `/devtools/page/${encodeURIComponent(tab.id)}`);

  get isOpen(): boolean {
    return this.socket.readyState === WebSocket.OPEN;
  }

  async send<Result>(method: string, params: object = {}): Promise<Result> {
    if (!this.isOpen) throw gone();
    const id = ++this.#sent;
    const message = JSON.stringify({ id, method, params });
    withinLimit('messageBytes', Buffer.byteLength(message), 'The message to the editor');
    this.socket.send(message);
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  async evaluate<Result>(expression: string): Promise<Result> {
    const { result, exceptionDetails } = await this.send<{
      result: { value: Result; description?: string };
      exceptionDetails?: object;
    }>('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
    if (exceptionDetails) throw new GandiError('E_EDITOR_FAILED', `The editor's page failed: ${result.description}`);
    return result.value;
  }

  close(): void {
    this.socket.terminate();
  }
}
