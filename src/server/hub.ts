// The editors whose pages are connected to this process.
import { setTimeout as sleep } from 'node:timers/promises';
import type { WebSocket } from 'ws';
import { packageVersion } from '../base/package.ts';
import { CLOSE } from '../editor/bridge/protocol.ts';
import type { BridgedEditor, RelayedCall } from '../editor/bridge/relay.ts';
import type { Answer, Rights } from '../editor/link.ts';
import { LIMITS } from '../project/limits.ts';
import type { Route } from './http.ts';
import { hashOf } from './secrets.ts';
import { socketRoute, turnAway, type Caller, type Reception } from './sockets.ts';
import { gone, Tab } from './tab.ts';

/** How long calls wait for a page that is likely to reconnect. */
const GRACE_MS = 6000;
const ANYONE = '';
const GOING_AWAY = 1001;

export interface Admission {
  /** What a credential allows at an origin, if anything. */
  rightsOf(origin: string, credential: string): Rights | undefined;
  /** Whether a page may be trying to connect already. */
  expectsPages: boolean;
  oneAtATime?: boolean;
  /** The person has disconnected the site for good. */
  onForgotten?(origin: string, credential: string): void;
  log?(line: string): void;
}

export class Hub {
  readonly #tabs = new Map<string, { tab: Tab; caller: Caller }>();
  /** Until when each absent editor is waited for. */
  readonly #awaited = new Map<string, number>();
  readonly #version = packageVersion();

  readonly route: Route = socketRoute(
    /^\/editor$/,
    ({ credential }) => credential !== '',
    (caller) => this.#meet(caller),
  );

  constructor(private readonly admission: Admission) {
    if (admission.expectsPages) this.#await(ANYONE);
  }

  async editors(): Promise<BridgedEditor[]> {
    await this.#waitFor(() => [...this.#awaited.keys()]);
    return [...this.#tabs.values()].map(({ tab }) => tab.editor);
  }

  async call({ id, stamp, method, params }: RelayedCall, ended: AbortSignal): Promise<Answer> {
    await this.#waitFor(() => (this.#tabs.has(id) ? [] : [id, ANYONE]));
    const tab = this.#tabs.get(id)?.tab;
    if (!tab?.isOpen) return gone('The editor is not connected. "editors" shows whether it is back.');
    if (tab.editor.stamp !== stamp) return gone("The editor's page was reloaded, or its rights were changed.");
    return tab.ask(method, params, ended);
  }

  /** Disconnects the pages whose credential no longer counts. */
  dropRevoked(): void {
    for (const [id, { caller }] of this.#tabs) {
      if (!this.admission.rightsOf(caller.origin, caller.credential))
        this.#drop(id, CLOSE.unknown, "The site's grant was revoked.");
    }
  }

  close(): void {
    this.#awaited.clear();
    for (const id of this.#tabs.keys()) this.#drop(id, GOING_AWAY, 'The bridge was stopped.');
  }

  #drop(id: string, code: number, cause: string): void {
    this.#tabs.get(id)?.tab.close(code, cause);
    if (this.#tabs.delete(id)) this.admission.log?.(`editor:${id} is disconnected. ${cause}`);
  }

  async #waitFor(ids: () => string[]): Promise<void> {
    while (ids().some((id) => (this.#awaited.get(id) ?? 0) > Date.now())) await sleep(25);
  }

  #meet(caller: Caller): Reception {
    const { origin, credential, url } = caller;
    const rights = this.admission.rightsOf(origin, credential);
    if (!rights) return turnAway(CLOSE.unknown);
    if (url.searchParams.get('version') !== this.#version) return turnAway(CLOSE.outdated);
    // The origin is part of it, so that no site can pass for another's tab.
    const id = hashOf(`${origin} ${url.searchParams.get('tab')}`).slice(0, 8);
    if (this.admission.oneAtATime && [...this.#tabs.keys()].some((other) => other !== id)) return turnAway(CLOSE.taken);
    const stamp = hashOf(`${credential} ${url.searchParams.get('visit')}`).slice(0, 16);
    return {
      maxBytes: LIMITS.messageBytes,
      receive: (socket) => this.#welcome({ id, origin, rights, stamp }, caller, socket),
    };
  }

  #welcome(editor: BridgedEditor, caller: Caller, socket: WebSocket): void {
    const { id, origin } = editor;
    this.#drop(id, CLOSE.taken, 'Its page has connected anew.');
    const tab = new Tab(editor, socket);
    this.#tabs.set(id, { tab, caller });
    for (const arrived of [id, ANYONE]) this.#awaited.delete(arrived);
    this.admission.log?.(`editor:${id} is connected from ${origin}.`);
    socket.on('close', (code) => {
      if (this.#tabs.get(id)?.tab !== tab) return;
      this.#drop(id, GOING_AWAY, 'Its page has left.');
      if (code === CLOSE.forgotten) this.admission.onForgotten?.(origin, caller.credential);
      else this.#await(id);
    });
  }

  #await(id: string): void {
    for (const [other, until] of this.#awaited) if (until < Date.now()) this.#awaited.delete(other);
    this.#awaited.set(id, Date.now() + GRACE_MS);
  }
}
