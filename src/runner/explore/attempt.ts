import { GandiError } from '../../base/errors.ts';
import { distanceFrom } from '../../driver/conditions/distance.ts';
import type { Expression } from '../../driver/conditions/expression.ts';
import { Reader } from '../../driver/conditions/reader.ts';
import { Sight } from '../../driver/conditions/sight.ts';
import type { InputEvent, Recipe } from '../../driver/recipe.ts';
import type { Loaded } from '../../vm/load.ts';
import { addMarker } from '../../vm/markers.ts';
import { parseProject } from '../../vm/support.ts';
import type { HeldProject } from '../held-project.ts';
import type { Progress } from '../progress.ts';
import type { Session } from '../session.ts';
import { LONGEST_FRAME_MS } from '../watchdog.ts';
import { wallClock, type Stall } from './job.ts';

/** What the worker lends to a search. */
export interface Rig {
  project: HeldProject;
  progress: Progress;
}

/** A frame is given up after this many turns of loops and calls of custom blocks, which is the same on any computer… */
const MOST_TURNS = 2 ** 26;
/** …or after this much processor time, ahead of the watchdog, which would end the thread and the search with it. */
const MOST_MS = 0.8 * LONGEST_FRAME_MS;
const TURN = 'if ((++runtime.turns & 255) === 0) runtime.checkTurns();\n';

const OVER = new Error('The attempt is over.');

/** One run from the green flag, whose input is decided as it goes. */
export class Attempt {
  /** How many have been played. */
  frames = 0;

  private constructor(
    private readonly rig: Rig,
    private readonly session: Session<Loaded>,
  ) {}

  static async open(rig: Rig, start: Omit<Recipe, 'steps'>): Promise<Attempt> {
    return new Attempt(rig, await rig.project.open({ ...start, steps: [] }, rig.progress));
  }

  get loaded(): Loaded {
    return this.session.loaded;
  }

  /** Gives a way to ask how far a condition is from being true. It is 0 when it is true. */
  gauge(condition: Expression): () => number {
    return distanceFrom(condition, new Reader(this.session.driver.scene));
  }

  sightOf(condition: Expression): Sight {
    return new Sight(condition, new Reader(this.session.driver.scene));
  }

  /** `decide` gives each frame's input, or nothing to end the attempt. So does the time `until`. */
  async play(
    decide: (frame: number) => InputEvent[] | undefined,
    until: number,
  ): Promise<Omit<Stall, 'trail'> | undefined> {
    const { driver, loaded } = this.session;
    const { project, progress } = this.rig;
    const runtime = Object.assign(loaded.vm.runtime, {
      turns: 0,
      checkTurns() {
        if (wallClock() > until) throw OVER;
        if (runtime.turns > MOST_TURNS || progress.stalledMs > MOST_MS) throw new Error('it did not end');
      },
    });
    addMarker(loaded.vm, { turn: () => TURN, before: ({ node }) => ('variant' in node.inputs ? TURN : '') });
    try {
      await driver.take({ kind: 'play', greenFlag: true, frames: Infinity, input: [] }, (frame) => {
        progress.enter('play', (this.frames = frame));
        const events = decide(frame);
        runtime.turns = 0;
        if (!events || wallClock() > until) throw OVER;
        for (const event of events) driver.apply(event);
      });
    } catch (error) {
      if (error === OVER) return undefined;
      const { halt, ...where } = (error instanceof GandiError && error.details) || {};
      if (halt)
        return {
          cause: halt as string,
          isHalt: true,
          target: where.target as string,
          topBlockId: where.topBlockId as string,
        };
      const { target, topBlockId } = progress.where(parseProject(project.text));
      // Outside every script, the fault is not the game's.
      if (target === undefined) throw error;
      return { cause: (error as Error).message, target, topBlockId };
    }
  }
}

/** Gives the events of each frame in turn. */
export function replayer(input: readonly InputEvent[]): (frame: number) => InputEvent[] {
  let next = 0;
  return (frame) => {
    const first = next;
    while (next < input.length && input[next]!.frame <= frame) next++;
    return input.slice(first, next);
  };
}
