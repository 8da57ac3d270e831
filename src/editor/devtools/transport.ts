// Editors in a desktop app or a browser that was started with --remote-debugging-port.
import { readFileSync } from 'node:fs';
import type { GandiError } from '../../base/errors.ts';
import { lazy } from '../../base/lazy.ts';
import { packageFile } from '../../base/package.ts';
import type { EditorSettings } from '../editors.ts';
import { callThrough, type Answer, type EditorLink, type Transport } from '../link.ts';
import { Connection, tabsOn, type Tab } from './client.ts';

const DEFAULT_PORT = 9222;
const LOOK_MS = 5000;

export const portOf = (settings: EditorSettings): number => settings.port ?? DEFAULT_PORT;

const KNOWN_EDITORS =
  /^(https:\/\/(www\.ccw\.site\/gandi|scratch\.mit\.edu\/projects\/|turbowarp\.org\/)|tw-editor:\/\/\.\/gui\/)/;
const LOOPBACK = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/;

/** Gandi desktop's pages carry the id that they were opened with. */
export const viewIdOf = ({ url }: Tab): string | undefined => /[?&]tabId=([^&#]+)/.exec(url)?.[1];

/** A page of any other site is never looked into. */
export const mayBeEditor = ({ url }: Tab): boolean => KNOWN_EDITORS.test(url) || LOOPBACK.test(url);

const agentCode = lazy(() => readFileSync(packageFile('dist', 'agent.js'), 'utf8'));

export const agentScript = (ownTab: boolean): string => `((ownTab) => { ${agentCode()} })(${ownTab})`;

export interface TabLink extends EditorLink {
  tab: Tab;
  close(): Promise<void>;
}

export function linkTo(port: number, tab: Tab): TabLink {
  let connecting: Promise<Connection> | undefined;
  const connected = () =>
    (connecting = Promise.resolve(connecting)
      .catch(() => undefined)
      .then((connection) => (connection?.isOpen ? connection : Connection.to(port, tab))));
  return {
    tab,
    id: tab.id.slice(0, 8).toLowerCase(),
    origin: /^[^/]*\/\/[^/]*/.exec(tab.url)?.[0] ?? tab.url,
    // Whoever opens a debug port hands over the whole app. The cloud right is given only on the bridge's consent page.
    rights: { project: true, extensions: false, network: false },
    call: callThrough(async (method, params, ended) => {
      const connection = await connected();
      const [name, json] = [JSON.stringify(method), JSON.stringify(JSON.stringify(params))];
      const request = `globalThis.gandiStudioAgent?.answer(${name}, JSON.parse(${json})).then(JSON.stringify)`;
      const ask = () => (ended.throwIfAborted(), connection.evaluate<string | undefined>(request));
      const answer = (await ask()) ?? (await connection.evaluate(agentScript(false)).then(ask));
      return JSON.parse(answer!) as Answer;
    }),
    close: async () => (await connecting?.catch(() => undefined))?.close(),
  };
}

export class DebugPort implements Transport {
  readonly port: number;
  readonly #links = new Map<string, TabLink>();
  readonly #editors = new WeakSet<TabLink>();

  constructor(readonly settings: EditorSettings) {
    this.port = portOf(settings);
  }

  /** Undefined if nothing listens. */
  async tabs(): Promise<Tab[] | undefined> {
    return this.port === 0 ? undefined : tabsOn(this.port);
  }

  linkTo(tab: Tab): TabLink {
    const known = this.#links.get(tab.id);
    if (known?.tab.url === tab.url) return known;
    void known?.close();
    return this.#links.set(tab.id, linkTo(this.port, tab)).get(tab.id)!;
  }

  async links(): Promise<TabLink[]> {
    const links = ((await this.tabs()) ?? []).filter(mayBeEditor).map((tab) => this.linkTo(tab));
    for (const [id, link] of this.#links) if (!links.includes(link) && this.#links.delete(id)) await link.close();
    const verdicts = await Promise.all(links.map((link) => this.#isEditor(link)));
    return links.filter((_, at) => verdicts[at]);
  }

  /** Any program may serve a page on loopback, so such a page is asked until it has once shown an editor. */
  async #isEditor(link: TabLink): Promise<boolean> {
    if (this.#editors.has(link) || KNOWN_EDITORS.test(link.tab.url) || viewIdOf(link.tab) !== undefined) return true;
    try {
      const { kind, ownTab } = await link.call('state', {}, { timeoutMs: LOOK_MS });
      if (kind !== undefined || ownTab) this.#editors.add(link);
      return this.#editors.has(link);
    } catch (error) {
      // A page that is too busy to say is most likely an editor that is loading.
      return (error as GandiError).code === 'E_EDITOR_TIMEOUT';
    }
  }

  async explain(): Promise<string | undefined> {
    return this.port === 0 ? undefined : (await (await import('./absence.ts')).whyAbsent(this)).advice;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#links.values()].map((link) => link.close()));
  }
}
