import { GandiError } from '../base/errors.ts';
import type { EditorLink, Transport } from './link.ts';

export interface EditorSettings {
  /** The debug port on 127.0.0.1. 0 turns it off. */
  port?: number;
  appPath?: string;
  autoLaunch: boolean;
  launchTimeoutMs: number;
}

/** The ways to reach an editor. Each is loaded when an editor is first looked for. */
const TRANSPORTS: ((settings: EditorSettings) => Promise<Transport>)[] = [];

/** The project paths `editor` and `editor:ID` name a live editor. A folder of that name is `./editor`. */
export const isEditorPath = (path: string): boolean => /^editor(:|$)/.test(path);

export const pathOf = (link: EditorLink): string => `editor:${link.id}`;

/** The editors that one client can reach. */
export class Editors {
  /** Cancels the tool call that is under way. */
  signal?: AbortSignal;
  #transports?: Promise<Transport[]>;

  /** `given` takes the place of the usual transports. */
  constructor(
    private readonly settings: EditorSettings,
    private readonly given?: Transport[],
  ) {}

  async links(): Promise<EditorLink[]> {
    return (await Promise.all((await this.#all()).map((transport) => transport.links()))).flat();
  }

  /** The editor that a path names. Plain `editor` is the only one, or else the only one that we opened. */
  async find(path: string): Promise<EditorLink> {
    const links = await this.links();
    const named = links.filter((link) => path === 'editor' || pathOf(link) === path);
    if (named.length === 1) return named[0]!;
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
    for (const transport of (await this.#transports) ?? []) await transport.close();
  }

  #all(): Promise<Transport[]> {
    return (this.#transports ??= Promise.all(this.given ?? TRANSPORTS.map((open) => open(this.settings))));
  }
}
