import { randomUUID } from 'node:crypto';
import { GandiError } from '../../base/errors.ts';
import type { Recipe } from '../../driver/recipe.ts';
import type { Project } from '../../project/model.ts';
import { playedFrom } from '../../runner/browser/outcome.ts';
import type { PageOutcome } from '../../runner/browser/protocol.ts';
import { frameRateOf } from '../../runner/frame-rate.ts';
import { wantedIn, type Host, type Played, type PlayOptions } from '../../runner/host.ts';
import { LONGEST_FRAME_MS } from '../../runner/watchdog.ts';
import { extensionNotes } from '../../vm/support.ts';
import { extensionsOf } from '../foreign-code.ts';
import type { EditorStore } from '../store.ts';

/** Anything else needs our own changes to TurboWarp's compiler. */
const HONOURED = ['includeClones', 'picture', 'digests', 'watch'];
const END_MS = 3000;

/** The `host-stage` runner: the VM and the renderer of a live editor. Every call plays its recipe from the start. */
export class StageHost implements Host {
  /** An editor has one stage, so calls take turns. */
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(private readonly stores: () => EditorStore[]) {}

  play(project: Project, recipe: Recipe, options: PlayOptions = {}): Promise<Played> {
    const played = this.#lastTurn.then(() => this.#play(project, recipe, options));
    this.#lastTurn = played.catch(() => {});
    return played;
  }

  async close(): Promise<void> {}

  async #play(project: Project, recipe: Recipe, options: PlayOptions): Promise<Played> {
    const { deadlineMs, longestFrameMs = LONGEST_FRAME_MS, signal } = options;
    const wanted = wantedIn(options);
    const [unable] = Object.entries(wanted).find(([option, value]) => value && !HONOURED.includes(option)) ?? [];
    if (unable)
      throw new GandiError(
        'E_UNSUPPORTED',
        `Runner "host-stage" cannot give ${unable}. Use "fast" or "browser" for that.`,
      );
    const store = this.stores().find((it) => it.holds(project));
    if (!store) {
      throw new GandiError(
        'E_USAGE',
        'Runner "host-stage" plays only the project in a live editor. Give the path "editor", after "open" with editor has loaded this project there.',
      );
    }
    const { link, generation, revision, timeoutMs } = store.basis();
    const { builtIn, foreign } = extensionsOf(project);
    const limitMs = deadlineMs ?? longestFrameMs;
    const job = {
      recipe,
      wanted,
      notes: extensionNotes(builtIn, foreign),
      limitMs,
      isDeadline: deadlineMs !== undefined,
    };
    const id = randomUUID();
    const terms = { id, generation, revision, cloud: link.rights.cloud, startBy: Date.now() + timeoutMs };
    const patience = { signal, timeoutMs: Math.min(limitMs + timeoutMs, 2 ** 31 - 1) };
    let text = '';
    try {
      await link.call('beginRun', { ...terms, frameRate: frameRateOf(project), job }, patience);
      for (let isOver = false; !isOver;) {
        const { piece = '', isLast = false } = await link.call('continueRun', { id }, patience);
        text += piece;
        isOver = isLast;
      }
    } catch (error) {
      // Where this does not arrive, the page ends the run by itself.
      await link.call('endRun', { id }, { timeoutMs: END_MS }).catch(() => {});
      throw error;
    }
    return playedFrom(JSON.parse(text) as PageOutcome, wanted.picture);
  }
}
