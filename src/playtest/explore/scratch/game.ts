import type { GandiError } from '../../../base/errors.ts';
import { Reader } from '../../../driver/conditions/reader.ts';
import type { InputEvent } from '../../../driver/recipe.ts';
import type { Progress } from '../../../runner/progress.ts';
import type { Searchable } from '../../../runner/session.ts';
import { LONGEST_FRAME_MS } from '../../../runner/watchdog.ts';
import type { Picture } from '../../../stage/encode.ts';
import { addMarker } from '../../../vm/markers.ts';
import { parseProject } from '../../../vm/support.ts';
import { wallClock, type Fault, type Game } from '../../game.ts';

/** A frame is given up after this many turns of loops and calls of custom blocks, which is the same on any computer… */
const MOST_TURNS = 2 ** 26;
/** …or after this much processor time, ahead of the watchdog, which would end the thread and the search with it. */
const MOST_MS = 0.8 * LONGEST_FRAME_MS;
const TURN = 'if ((++runtime.turns & 255) === 0) runtime.checkTurns();\n';

const OVER = new Error('The attempt is over.');

/** A Scratch project on a VM in this thread. It can be stepped once, from the green flag. */
export class ScratchGame implements Game {
  frames = 0;

  /** `text` is the project's JSON. */
  constructor(
    private readonly session: Searchable,
    private readonly progress: Progress,
    private readonly text: string,
  ) {}

  get loaded(): Searchable['loaded'] {
    return this.session.loaded;
  }

  async step(goesOn: (frame: number) => boolean, until = Infinity): Promise<Fault | undefined> {
    const { progress, session } = this;
    const { driver, loaded } = session;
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
        runtime.turns = 0;
        if (!goesOn(frame) || wallClock() > until) throw OVER;
      });
    } catch (error) {
      if (error === OVER) return undefined;
      // In a browser, the error is of another frame's class.
      const { halt, ...where } = (error as Partial<GandiError>).details ?? {};
      if (halt)
        return {
          cause: halt as string,
          isHalt: true,
          target: where.target as string,
          topBlockId: where.topBlockId as string,
        };
      const { target, topBlockId } = progress.where(parseProject(this.text));
      // Outside every script, the fault is not the game's.
      if (target === undefined) throw error;
      return { cause: (error as Error).message, target, topBlockId };
    }
  }

  input(event: InputEvent): void {
    this.session.driver.apply(event);
  }

  read(): Reader {
    return new Reader(this.session.driver.scene);
  }

  picture(): Picture {
    return this.loaded.stage.picture();
  }
}
