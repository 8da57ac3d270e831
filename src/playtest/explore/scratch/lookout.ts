import type { VmVariable } from '../../../driver/machine.ts';
import { rough, roughValue, type Archive, type Route, type Shelf } from '../archive.ts';
import type { Clues } from './job.ts';
import type { Scene } from './scene.ts';
import type { Style } from './style.ts';

/** The side of the squares into which the stage is divided. */
const SQUARE = 20;
/** A variable with more values than this does not tell one level or mode from another. */
const MOST_MODES = 8;

const readingOf = (variable: VmVariable) =>
  variable.type === 'list' ? variable.value.length : variable.type === '' ? variable.value : 0;

interface Gauge {
  shelf: Shelf<Style>;
  read(): unknown;
  last?: unknown;
}

/** Watches one attempt, and files its states in the archive. */
export class Lookout {
  private readonly gauges: Gauge[] = [];
  private readonly modes: Gauge[] = [];
  private readonly places: Shelf<Style>;
  private readonly age: Shelf<Style>;
  private readonly lastSquares: number[] = [];
  private mode = '';

  /** `wanted` has the ids of the variables and lists on which a way not yet taken depends. */
  constructor(
    private readonly scene: Scene,
    private readonly clues: Clues,
    archive: Archive<Style>,
    wanted: ReadonlySet<string>,
  ) {
    this.places = archive.shelf('place', 'place');
    this.age = archive.shelf('age', 'age');
    scene.originals.forEach((target, at) => {
      const look = {
        shelf: archive.shelf('look', `look ${at}`),
        read: () => target.visible && target.currentCostume + 1,
      };
      const clones = { shelf: archive.shelf('look', `clones ${at}`), read: () => target.sprite.clones.length };
      this.gauges.push(look, clones);
      if (at === 0) this.modes.push(look);
      for (const [id, variable] of Object.entries(target.variables)) {
        if (variable.type === 'broadcast_msg' || clues.hidden.includes(id)) continue;
        const gauge = { shelf: archive.shelf('data', `data ${at} ${id}`), read: () => readingOf(variable) };
        gauge.shelf.kind = wanted.has(id) ? 'wanted' : 'data';
        this.gauges.push(gauge);
        if (at === 0 && clues.modes.includes(id)) this.modes.push(gauge);
      }
    });
  }

  /** Whether anything is new. */
  look(route: Route<Style>, frames: number): boolean {
    const { scene, modes, lastSquares } = this;
    let isNew = false;
    let hasChanged = false;
    for (const gauge of this.gauges) {
      const value = gauge.read();
      if (value === gauge.last) continue;
      gauge.last = value;
      hasChanged ||= modes.includes(gauge);
      if (gauge.shelf.note(roughValue(value), route, frames)) isNew = true;
    }
    if (hasChanged) {
      this.mode = modes
        .map(({ shelf, last }, at) => (at && shelf.states.size > MOST_MODES ? '' : roughValue(last)))
        .join();
      lastSquares.length = 0;
    }
    this.clues.steered.forEach((sprite, at) => {
      const { x, y } = scene.originals[sprite]!;
      const square = Math.round(x / SQUARE) * 1000 + Math.round(y / SQUARE);
      if (square === lastSquares[at]) return;
      lastSquares[at] = square;
      if (this.places.note(`${sprite} ${square} ${this.mode}`, route, frames)) isNew = true;
    });
    // Lasting longer is worth going back to, but is no reason to go on.
    if (scene.runtime.threads.length > 0) this.age.note(rough(frames / 60), route, frames);
    return isNew;
  }
}
