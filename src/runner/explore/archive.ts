// Every state that was new in some one respect, with the shortest known way to it.
import type { InputEvent } from '../../driver/recipe.ts';
import type { Luck } from './luck.ts';
import type { Style } from './style.ts';

/** One attempt. Its input grows while it lasts, and many states lie along it. */
export interface Route {
  seed: number;
  input: InputEvent[];
  style?: Style;
}

export interface State {
  route: Route;
  frames: number;
  /** How many attempts came by it or set out from it. The least known states are at the frontier. */
  visits: number;
  lastVisitor: Route;
}

/** The share of all frames that is spent setting out from each kind of state. */
const SHARES = { start: 3, aim: 8, block: 3, wanted: 4, place: 4, way: 3, data: 1.5, look: 1, age: 1.2 };
export type Kind = keyof typeof SHARES;

const MOST_STATES: Partial<Record<Kind, number>> = { block: Infinity, place: 50_000 };
const USUAL_MOST_STATES = 400;

/** The states that differ in one respect, such as the value of one variable. */
export class Shelf {
  readonly states = new Map<number | string, State>();
  spent = 0;

  constructor(public kind: Kind) {}

  /** Whether this value is new. */
  note(value: number | string, route: Route, frames: number): boolean {
    const known = this.states.get(value);
    if (!known) {
      // The aim's newest states are its best.
      if (this.kind !== 'aim' && this.states.size >= (MOST_STATES[this.kind] ?? USUAL_MOST_STATES)) return false;
      this.states.set(value, { route, frames, visits: 0, lastVisitor: route });
      return true;
    }
    if (known.lastVisitor !== route) known.visits++;
    known.lastVisitor = route;
    if (frames < known.frames) Object.assign(known, { route, frames });
    return false;
  }

  choose(luck: Luck): State {
    // What was found last was the hardest to get to, and has the most beyond it.
    if (this.kind === 'block' && luck.chance(0.5))
      return [...this.states.values()].at(-luck.span(1, this.states.size))!;
    const isRanked = this.kind !== 'block' && this.kind !== 'place' && this.kind !== 'look';
    const numbers = isRanked ? [...this.states.keys()].filter((value) => typeof value === 'number') : [];
    if (numbers.length > 0 && luck.chance(0.7)) {
      const wantsLeast = this.kind === 'aim' || this.kind === 'way' || (this.kind !== 'age' && luck.chance(0.3));
      numbers.sort((a, b) => (wantsLeast ? a - b : b - a));
      // The very best may be past saving.
      return this.states.get(numbers[Math.min(luck.span(1, 4), numbers.length) - 1]!)!;
    }
    return luck.weighted([...this.states.values()], ({ visits, frames }) => (1 + visits) ** -2 / (300 + frames))!;
  }
}

export class Archive {
  private readonly shelves = new Map<string, Shelf>([['start', new Shelf('start')]]);
  private readonly spent = new Map<Kind, number>();

  shelf(kind: Kind, name: string): Shelf {
    if (!this.shelves.has(name)) this.shelves.set(name, new Shelf(kind));
    return this.shelves.get(name)!;
  }

  /** Where to set out from next. With no state, it is the green flag. */
  choose(luck: Luck): { shelf: Shelf; state?: State } {
    const usable = [...this.shelves.values()].filter(({ kind, states }) => kind === 'start' || states.size > 1);
    const load = ({ kind }: Shelf) => (this.spent.get(kind) ?? 0) / SHARES[kind];
    const { kind } = usable.reduce((least, shelf) => (load(shelf) < load(least) ? shelf : least));
    const shelf = luck.weighted(
      usable.filter((one) => one.kind === kind),
      ({ spent }) => 1 / (500 + spent),
    )!;
    if (kind === 'start') return { shelf };
    const state = shelf.choose(luck);
    state.visits++;
    return { shelf, state };
  }

  charge(shelf: Shelf, frames: number): void {
    shelf.spent += frames;
    this.spent.set(shelf.kind, (this.spent.get(shelf.kind) ?? 0) + frames);
  }
}
