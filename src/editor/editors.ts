import { AsyncLocalStorage } from 'node:async_hooks';
import { GandiError } from '../base/errors.ts';
import type { Launched } from './devtools/launch.ts';
import type { DebugPort } from './devtools/transport.ts';
import type { EditorLink, Transport } from './link.ts';

export interface EditorSettings {
  /** The debug port on 127.0.0.1. 0 turns it off. */
  port?: number;
  appPath?: string;
  autoLaunch: boolean;
  launchTimeoutMs: number;
  configFolder: string;
}

/** The ways to reach an editor. Each is loaded when an editor is first looked for. */
const TRANSPORTS: ((settings: EditorSettings) => Promise<Transport>)[] = [
  async (settings) => new (await import('./devtools/transport.ts')).DebugPort(settings),
  async ({ configFolder }) => (await import('./bridge/relay.ts')).relayTransport(configFolder),
];

/** The project paths `editor` and `editor:ID` name a live editor. A folder of that name is `./editor`. */
export const isEditorPath = (path: string): boolean => /^editor(:|$)/.test(path);

export const pathOf = (link: EditorLink): string => `editor:${link.id}`;

/** What holds for one tool call. A client's calls may overlap. */
interface CallState {
  signal?: AbortSignal;
  /** Within the call, a path always means the same tab. */
  found: Map<string, Promise<EditorLink>>;
  /** By path, the generation that the call may work on, if its client is bound to one. */
  bound: Map<string, string | undefined>;
}

const calls = new AsyncLocalStorage<CallState>();

export const asOneCall = <Result>(signal: AbortSignal | undefined, work: () => Result): Result =>
  calls.run({ signal, found: new Map(), bound: new Map() }, work);

export const thisCall = (): CallState => calls.getStore() ?? { found: new Map(), bound: new Map() };

/** The editors that one client can reach. */
export class Editors {
  #transports?: Promise<Transport[]>;

  /** `openPath` is the client's open project, and `given` takes the place of the usual transports. */
  constructor(
    private readonly settings: EditorSettings,
    private readonly openPath: () => string | undefined,
    private readonly given?: Transport[],
  ) {}

  /** How long an editor gets to be ready, or to answer. */
  get timeoutMs(): number {
    return this.settings.launchTimeoutMs;
  }

  /** Cancels the tool call that is under way. */
  get signal(): AbortSignal | undefined {
    return thisCall().signal;
  }

  async links(): Promise<EditorLink[]> {
    return (await Promise.all((await this.#all()).map((transport) => transport.links()))).flat();
  }

  /** The editor that a path names. With `autoLaunch`, one is launched where there is none. */
  find(path: string): Promise<EditorLink> {
    const look = async () => {
      const links = await this.links();
      const launches = links.length === 0 && path === 'editor' && this.settings.autoLaunch;
      return launches ? (await this.launch({})).link : this.choose(path, links);
    };
    const { found } = thisCall();
    return found.get(path) ?? found.set(path, look()).get(path)!;
  }

  async debugPort(): Promise<DebugPort | undefined> {
    const { DebugPort } = await import('./devtools/transport.ts');
    return (await this.#all()).find((transport) => transport instanceof DebugPort) as DebugPort | undefined;
  }

  async launch(options: { fresh?: boolean; timeoutMs?: number; appPath?: string }): Promise<Launched> {
    const debugPort = await this.debugPort();
    if (!debugPort) throw new GandiError('E_NO_EDITOR', 'This server works only with the editor that connects to it.');
    return (await import('./devtools/launch.ts')).launch(debugPort, { ...options, signal: this.signal });
  }

  /** Plain `editor` is the one that the client has open, or the only one, or the only one that we opened. */
  async choose(path: string, links: EditorLink[]): Promise<EditorLink> {
    const named = links.filter((link) => path === 'editor' || pathOf(link) === path);
    const meant = named.length === 1 ? named[0] : named.find((link) => pathOf(link) === this.openPath());
    if (meant) return meant;
    const states = await Promise.all(named.map((link) => link.call('state', {}).catch(() => undefined)));
    const own = named.filter((_, at) => states[at]?.ownTab);
    if (own.length === 1) return own[0]!;
    const choices = links.map((link) => `${pathOf(link)} (${link.origin})`).join(', ');
    if (named.length) throw new GandiError('E_USAGE', `Several editors are open. Give one as the path: ${choices}.`);
    if (links.length) throw new GandiError('E_NO_EDITOR', `${path} is not open any more. These are: ${choices}.`);
    const causes = await Promise.all((await this.#all()).map((transport) => transport.explain?.()));
    throw new GandiError('E_NO_EDITOR', ['No editor is connected.', ...causes].filter(Boolean).join(' '));
  }

  async close(): Promise<void> {
    for (const transport of this.given ?? (await this.#transports) ?? []) await transport.close();
  }

  #all(): Promise<Transport[]> {
    return (this.#transports ??= Promise.all(this.given ?? TRANSPORTS.map((open) => open(this.settings))));
  }
}
