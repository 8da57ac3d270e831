import { dirname } from 'node:path';
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { FastHost } from '../../runner/index.ts';
import { Session } from '../../tools/core/session.ts';
import type { Settings } from '../../tools/core/settings.ts';
import { isProjectFolder } from '../../workspace/stores/folder.ts';
import type { Action } from './action.ts';
import { saveRecording, tryRecording } from './recording.ts';
import { remoteFrame } from './remote.ts';
import { replay, tests } from './testing.ts';
import { game, overview, scripts, stamp, studio, turnChanges, undoTurn } from './watching.ts';

/** All that a page may ask for. None takes a path. */
const ACTIONS = {
  stamp,
  overview,
  game,
  remoteFrame,
  scripts,
  turnChanges,
  undoTurn,
  tests,
  replay,
  tryRecording,
  saveRecording,
  studio,
};

export type Actions = typeof ACTIONS;

/** A hidden tab still asks once a minute. */
export const IDLE_MS = 5 * 60_000;

/** One project that a person has open in the page. Its model and its runner are let go when no page asks any more. */
export class Preview {
  #session?: Session;
  #underWay = 0;
  #idle?: NodeJS.Timeout;

  constructor(
    private readonly path: string,
    private readonly settings: Settings,
  ) {}

  async act(name: string, body: string, signal: AbortSignal): Promise<unknown> {
    if (!Object.hasOwn(ACTIONS, name)) throw new GandiError('E_USAGE', `The preview cannot ${name}. Reload the page.`);
    const { input, run } = ACTIONS[name as keyof Actions] as Action<z.ZodType, unknown>;
    const parsed = input.safeParse(JSON.parse(body));
    if (!parsed.success) throw new GandiError('E_USAGE', z.prettifyError(parsed.error));
    const { path } = this;
    const session = (this.#session ??= this.#newSession());
    clearTimeout(this.#idle);
    this.#underWay++;
    try {
      return await run(parsed.data, { session, signal, path, workspace: session.workspace(path) });
    } finally {
      if (--this.#underWay === 0) this.#idle = setTimeout(() => this.#letGo(session), IDLE_MS).unref();
    }
  }

  #newSession(): Session {
    const { path, settings } = this;
    const folder = isProjectFolder(path) ? path : dirname(path);
    return new Session({ folder, settings, host: new FastHost(), caller: 'person', client: 'preview' });
  }

  #letGo(session: Session): void {
    this.#session = undefined;
    Promise.all([session.close(), session.host('fast').close()]).catch(console.error);
  }
}
