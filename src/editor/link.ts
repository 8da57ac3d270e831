// How Node reaches the agent in an editor's page, whatever carries the messages.
import { GandiError, type ErrorCode } from '../base/errors.ts';
import type { METHODS } from './page/methods.ts';

type Methods = typeof METHODS;
export type Method = keyof Methods;
export type Params<Name extends Method> = Methods[Name] extends (page: never, params: infer Given) => unknown
  ? unknown extends Given
    ? Record<string, never>
    : Given
  : never;
export type Result<Name extends Method> = Awaited<ReturnType<Methods[Name]>>;

/** What the person has allowed. */
export interface Rights {
  /** Read the project, and edit it where nothing can be uploaded. */
  project: boolean;
  extensions: boolean;
  network: boolean;
  /** The id of the one cloud project that may be edited in place. */
  cloud?: string;
}

export interface CallOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
}

/** One editor tab. */
export interface EditorLink {
  /** Stays the same for as long as the tab is open. The path `editor:ID` names it. */
  readonly id: string;
  readonly origin: string;
  readonly rights: Rights;
  /**
   * Parameters and results are plain JSON, and an error of the agent keeps its code. With no answer it fails with
   * E_EDITOR_TIMEOUT, E_CANCELLED or E_EDITOR_GONE, and the page may still carry the request out.
   */
  call<Name extends Method>(method: Name, params: Params<Name>, options?: CallOptions): Promise<Result<Name>>;
}

/** One way to reach editors. */
export interface Transport {
  /** The editors that it reaches now. None is not an error. */
  links(): Promise<EditorLink[]>;
  /** Why it reaches none, and the next step. */
  explain?(): Promise<string | undefined>;
  close(): void | Promise<void>;
}

/** What the agent sends back. */
export type Answer =
  { result: unknown } | { error: { code: ErrorCode; message: string; details?: Record<string, unknown> } };

const DEFAULT_TIMEOUT_MS = 30_000;

/** Makes a link's `call` from a function that carries one request. `ended` aborts once nobody waits for the answer. */
export function callThrough(
  send: (method: Method, params: unknown, ended: AbortSignal) => Promise<Answer>,
): EditorLink['call'] {
  return async <Name extends Method>(
    method: Name,
    params: Params<Name>,
    options: CallOptions = {},
  ): Promise<Result<Name>> => {
    const { signal, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
    const waiting = new AbortController();
    const cancel = () => waiting.abort(new GandiError('E_CANCELLED', 'The call was cancelled.'));
    const late = `The editor gave no answer in ${timeoutMs / 1000} s. Close any dialog in its tab, and try again.`;
    const timer = setTimeout(() => waiting.abort(new GandiError('E_EDITOR_TIMEOUT', late)), timeoutMs);
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    try {
      waiting.signal.throwIfAborted();
      const answer = await new Promise<Answer>((resolve, reject) => {
        waiting.signal.addEventListener('abort', () => reject(waiting.signal.reason));
        send(method, params, waiting.signal).then(resolve, reject);
      });
      if ('error' in answer) throw new GandiError(answer.error.code, answer.error.message, answer.error.details);
      return answer.result as Result<Name>;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    }
  };
}
