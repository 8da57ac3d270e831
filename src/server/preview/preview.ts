import { dirname } from 'node:path';
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { FastHost } from '../../runner/index.ts';
import { Session } from '../../tools/core/session.ts';
import type { Settings } from '../../tools/core/settings.ts';
import { isProjectFolder } from '../../workspace/stores/folder.ts';
import type { Action } from './action.ts';
import { saveRecording, tryRecording } from './recording.ts';
import { replay, tests } from './testing.ts';
import { game, overview, scripts, stamp, studio, turnChanges, undoTurn } from './watching.ts';

/** All that a page may ask for. None takes a path. */
const ACTIONS = {
  stamp,
  overview,
  game,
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

/** One project that a person has open in the page. */
export class Preview {
  readonly #session: Session;

  constructor(
    private readonly path: string,
    settings: Settings,
  ) {
    const folder = isProjectFolder(path) ? path : dirname(path);
    this.#session = new Session({ folder, settings, host: new FastHost(), caller: 'person', client: 'preview' });
  }

  async act(name: string, body: string, signal: AbortSignal): Promise<unknown> {
    if (!Object.hasOwn(ACTIONS, name)) throw new GandiError('E_USAGE', `The preview cannot ${name}. Reload the page.`);
    const { input, run } = ACTIONS[name as keyof Actions] as Action<z.ZodType, unknown>;
    const parsed = input.safeParse(JSON.parse(body));
    if (!parsed.success) throw new GandiError('E_USAGE', z.prettifyError(parsed.error));
    const { path } = this;
    return run(parsed.data, { session: this.#session, signal, path, workspace: this.#session.workspace(path) });
  }
}
