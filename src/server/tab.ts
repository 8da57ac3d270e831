import type { WebSocket } from 'ws';
import { z } from 'zod';
import { ERROR_CODES, type ErrorCode } from '../base/errors.ts';
import type { FromPage, ToPage } from '../editor/bridge/protocol.ts';
import type { BridgedEditor } from '../editor/bridge/relay.ts';
import type { Answer } from '../editor/link.ts';

const FROM_PAGE = z.object({
  request: z.number(),
  answer: z.union([
    z.object({
      error: z.object({
        code: z.enum(Object.keys(ERROR_CODES) as ErrorCode[]),
        message: z.string(),
        details: z.record(z.string(), z.unknown()).optional(),
      }),
    }),
    z.object({ result: z.unknown() }),
  ]),
}) satisfies z.ZodType<FromPage>;

export const gone = (message: string): Answer => ({ error: { code: 'E_EDITOR_GONE', message } });

/** One connected page, and the requests that it has yet to answer. */
export class Tab {
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #requests = 0;

  constructor(
    readonly editor: BridgedEditor,
    private readonly socket: WebSocket,
  ) {
    socket.on('message', (data) => this.#hear(String(data)));
    socket.on('error', ({ message }) => this.#endRequests(`The editor was cut off (${message}).`));
    socket.on('close', () => this.#endRequests('The editor was disconnected before it answered.'));
    this.#say({ welcome: `editor:${editor.id}` });
  }

  ask(method: string, params: unknown, ended: AbortSignal): Promise<Answer> {
    const request = ++this.#requests;
    return new Promise((resolve, reject) => {
      ended.throwIfAborted();
      this.#waiting.set(request, resolve);
      ended.addEventListener('abort', () => {
        if (this.#waiting.delete(request)) this.#say({ cancel: request });
        reject(ended.reason);
      });
      this.#say({ request, method, params });
    });
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  close(code: number, cause: string): void {
    this.#endRequests(cause);
    this.socket.close(code);
    // A frozen page never answers the close.
    setTimeout(() => this.socket.terminate(), 500).unref();
  }

  #say(message: ToPage): void {
    this.socket.send(JSON.stringify(message));
  }

  #hear(text: string): void {
    try {
      const { request, answer } = FROM_PAGE.parse(JSON.parse(text));
      this.#waiting.get(request)?.(answer);
      this.#waiting.delete(request);
    } catch {
      this.close(1008, 'The editor sent something that is no answer, and was cut off.');
    }
  }

  #endRequests(cause: string): void {
    for (const answer of this.#waiting.values()) answer(gone(`${cause} "editors" shows whether it is back.`));
    this.#waiting.clear();
  }
}
