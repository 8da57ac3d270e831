// The page's end of the bridge. It connects to nothing until the person has pressed Connect or Pair once.
import type { Agent } from '../../page/agent.ts';
import { state } from '../../page/state.ts';
import { CLOSE, SOCKET_PROTOCOL, type Asking, type Introduction, type ToAsker, type ToPage } from '../protocol.ts';
import { answerRequests } from './requests.ts';
import { KEY_ITEM, savedKey, saveKey, type Key } from './storage.ts';
import { language, type Phrase } from './words.ts';

/** scripts/bridge.js sets both, and the service puts in its own port as it serves the script. */
declare const SERVICE_PORT: number, PACKAGE_VERSION: string;

const RETRY_MS = 1000;

export interface Status {
  state: 'off' | 'asking' | 'reconnecting' | 'connected';
  key?: Key;
  /** The name that agents know this tab by. */
  path?: string;
  consentUrl?: string;
}

export interface View {
  show(status: Status): void;
  tell(phrase: Phrase): void;
}

const openSocket = (port: number, path: string, query: Introduction | Asking, secret: string | undefined) =>
  new WebSocket(
    `ws://127.0.0.1:${port}${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`,
    secret ? [SOCKET_PROTOCOL, secret] : [SOCKET_PROTOCOL],
  );

export class Connection {
  #status: Status = { state: 'off' };
  #socket?: WebSocket;
  #asker?: WebSocket;
  #consentUrl?: string;
  #retry?: number;

  constructor(
    private readonly agent: Agent,
    private readonly identity: Omit<Introduction, 'version'>,
    private readonly view: View,
  ) {}

  start(): void {
    addEventListener('storage', this.#followOtherTabs);
    this.#connect(savedKey());
  }

  end(): void {
    removeEventListener('storage', this.#followOtherTabs);
    this.#asker?.close();
    this.#connect(undefined);
  }

  /** Opens the consent page, and connects if the person agrees there. */
  ask(): void {
    const { title, uploads } = state(this.agent.page);
    const cloud = (uploads?.kind === 'cloud' && uploads.projectId) || undefined;
    const held = savedKey();
    const asking = { language: language(), title: title?.slice(0, 200), cloud };
    this.#asker?.close();
    const asker = (this.#asker = openSocket(SERVICE_PORT, '/ask', asking, held?.pairPort ? undefined : held?.secret));
    asker.onmessage = ({ data }) => {
      const message = JSON.parse(data) as ToAsker;
      this.#consentUrl = 'consentUrl' in message ? message.consentUrl : undefined;
      if ('credential' in message) return this.#adopt({ secret: message.credential });
      this.#show(this.#status);
      open(message.consentUrl, '_blank', 'noopener');
    };
    asker.onclose = ({ code }) => {
      if (asker !== this.#asker) return;
      this.#consentUrl = undefined;
      this.#show(this.#status);
      if (code !== 1000) this.view.tell(code === CLOSE.denied ? 'denied' : 'unreachable');
    };
  }

  pair(code: string, pairPort: number): void {
    const secret = /\b[0-9a-f]{48}\b/.exec(code.toLowerCase())?.[0];
    if (secret) this.#adopt({ secret, pairPort });
    else this.view.tell('wrongCode');
  }

  /** Forgets the key, and has the service forget its grant. */
  disconnect(): void {
    this.#socket?.close(CLOSE.forgotten);
    this.#adopt(undefined);
  }

  /** A grant is for the whole site, while a pairing is for the one tab. */
  #followOtherTabs = ({ key: item }: StorageEvent): void => {
    const key = savedKey();
    if (item === KEY_ITEM && !key?.pairPort) this.#connect(key);
  };

  #adopt(key: Key | undefined): void {
    saveKey(key);
    this.#connect(key);
  }

  #show(status: Status): void {
    const consentUrl = this.#consentUrl;
    this.#status = status;
    this.view.show(consentUrl ? { ...status, state: 'asking', consentUrl } : status);
  }

  #connect(key: Key | undefined): void {
    clearTimeout(this.#retry);
    this.#socket?.close();
    this.#socket = undefined;
    this.#show({ state: key ? 'reconnecting' : 'off', key });
    if (!key) return;
    const introduction = { ...this.identity, version: PACKAGE_VERSION };
    const socket = (this.#socket = openSocket(key.pairPort ?? SERVICE_PORT, '/editor', introduction, key.secret));
    const requests = answerRequests(this.agent, (message) => socket.send(JSON.stringify(message)));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data) as ToPage;
      if (!('welcome' in message)) return void requests.hear(message);
      this.#show({ state: 'connected', key, path: message.welcome });
      this.view.tell('welcome');
    };
    socket.onclose = ({ code }) => {
      requests.cancelAll();
      if (socket === this.#socket) this.#afterClose(code, key);
    };
  }

  #afterClose(code: number, key: Key): void {
    if (code === CLOSE.unknown) {
      const saved = savedKey();
      // Another tab may have been given a new one in its place.
      if (saved && saved.secret !== key.secret) return this.#connect(saved);
      this.#adopt(undefined);
      this.view.tell(key.pairPort ? 'wrongCode' : 'revoked');
    } else if (code === CLOSE.taken || code === CLOSE.outdated) {
      this.#show({ state: 'off', key });
      this.view.tell(code === CLOSE.taken ? 'taken' : 'outdated');
    } else {
      if (this.#status.state === 'connected') this.view.tell('lost');
      this.#show({ state: 'reconnecting', key });
      this.#retry = window.setTimeout(() => this.#connect(key), RETRY_MS);
    }
  }
}
