import { tmpdir } from 'node:os';
import { GandiError } from '../base/errors.ts';
import { FastHost } from '../runner/index.ts';
import { Session } from '../tools/core/session.ts';
import { isInside, realPath } from '../workspace/confine.ts';
import { limitWrites } from '../workspace/write-limit.ts';
import type { Agent } from './api.ts';
import { settingsOf, switchesOf, type Given, type Switches } from './config.ts';
import { folderOf, idOf, type Dsh } from './host.ts';

/** What an agent that a person talks to shares with all its subagents. */
export interface Conversation {
  session: Session;
  /** The folder in which the studio was last asked to work. */
  game?: string;
}

/** What the plugin holds while it is loaded. */
export class Plugin {
  readonly #runner = new FastHost();
  readonly #conversations = new Map<string | undefined, Conversation>();
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #unloading = new AbortController();

  constructor(
    readonly dsh: Dsh,
    public given: Given,
  ) {}

  get switches(): Switches {
    return switchesOf(this.given);
  }

  debug(text: string): void {
    if (this.switches.debug) console.error(`gandi-studio: ${text}`);
  }

  /** The agent's conversation, if it has needed one yet. */
  known(agent: Agent | undefined): Conversation | undefined {
    return this.#conversations.get(agent && idOf(this.dsh.rootOf(agent)));
  }

  conversationOf(agent: Agent | undefined): Conversation {
    const known = this.known(agent);
    if (known) return known;
    const id = agent && idOf(this.dsh.rootOf(agent));
    const session = new Session({
      folder: folderOf(agent),
      settings: settingsOf(this.given),
      host: this.#runner,
      caller: 'model',
      client: id && `DSH ${id.slice(-12)}`,
    });
    session.nextTurn();
    const conversation = { session };
    this.#conversations.set(id, conversation);
    return conversation;
  }

  /** Does something for an agent, writing only where DSH lets it. Unloading cancels the work and waits for it. */
  work<Result>(agent: Agent | undefined, job: (unloading: AbortSignal) => Promise<Result>): Promise<Result> {
    const done = limitWrites(
      (path) => this.#checkWrite(agent, path),
      () => job(this.#unloading.signal),
    );
    const settled: Promise<unknown> = Promise.allSettled([done]).then(() => this.#underWay.delete(settled));
    this.#underWay.add(settled);
    return done;
  }

  async forget(root: Agent): Promise<void> {
    const conversation = this.known(root);
    this.#conversations.delete(idOf(root));
    await conversation?.session.close();
  }

  async close(): Promise<void> {
    this.#unloading.abort();
    // Ending the runners hurries the work. It is done again for whatever the work has started meanwhile.
    await Promise.all([this.#endRunners(), ...this.#underWay]);
    await this.#endRunners();
  }

  #endRunners = () =>
    Promise.all([this.#runner.close(), ...[...this.#conversations.values()].map(({ session }) => session.close())]);

  /** DSH does not confine a plugin, so we keep to the places that its own tools have. */
  #checkWrite(agent: Agent | undefined, path: string): void {
    const sandbox = this.dsh.sandbox(agent);
    if (!sandbox || sandbox.mode === 'danger-full-access') return;
    const places = sandbox.mode === 'workspace-write' ? [sandbox.workspaceRoot, tmpdir()] : [];
    if (places.some((place) => isInside(realPath(place), realPath(path)))) return;
    throw new GandiError(
      'E_SANDBOX',
      `DSH's ${sandbox.mode} mode does not allow writing to ${path}. Do without, or ask the user to change the mode.`,
    );
  }
}
