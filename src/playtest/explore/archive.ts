// Every state that was new in some one respect, with the shortest known way to it.
import type { InputEvent } from '../../driver/recipe.ts';
import type { Luck } from './luck.ts';

/** One attempt. Its input grows while it lasts, and many states lie along it. */
export interface Route<Style> {
  seed: number;
  input: InputEvent[];
  style?: Style;
}

export interface State<Style> {
  route: Route<Style>;
  frames: number;
  /** How many attempts came by it or set out from it. The least known states are at the frontier. */
  visits: number;
  lastVisitor: Route<Style>;
}

/** The share of all frames that is spent setting out from each kind of state. */
const SHARES = { start: 3, aim: 8, block: 3, wanted: 4, place: 4, way: 3, data: 1.5, look: 1, age: 1.2 };
export type Kind = keyof typeof SHARES;

const MOST_STATES: Partial<Record<Kind, number>> = { block: Infinity, place: 50_000 };
const USUAL_MOST_STATES = 400;
const EXACT_UP_TO = 30;
const LONGEST_TEXT = 40;

/** Keeps the order of numbers. Small whole numbers stay apart, and large ones fall together within a few percent. */
export function rough(number: number): number {
  const size = Math.abs(number);
  return Math.sign(number) * Math.round(size <= EXACT_UP_TO ? size : EXACT_UP_TO * (1 + Math.log(size / EXACT_UP_TO)));
}

export function roughValue(value: unknown): number | string {
  const number = value === '' ? NaN : Number(value);
  return Number.isFinite(number) ? rough(number) : String(value).slice(0, LONGEST_TEXT);
}

/** The states that differ in one respect, such as the value of one variable. */
export class Shelf<Style> {
  readonly states = new Map<number | string, State<Style>>();
  spent = 0;

  constructor(public kind: Kind) {}

  /** Whether this value is new. */
  note(value: number | string, route: Route<Style>, frames: number): boolean {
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

  choose(luck: Luck): State<Style> {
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

export class Archive<Style> {
  private readonly shelves = new Map<string, Shelf<Style>>([['start', new Shelf('start')]]);
  private readonly spent = new Map<Kind, number>();

  shelf(kind: Kind, name: string): Shelf<Style> {
    if (!this.shelves.has(name)) this.shelves.set(name, new Shelf(kind));
    return this.shelves.get(name)!;
  }

  /** Where to set out from next. With no state, it is the game's start. */
  choose(luck: Luck): { shelf: Shelf<Style>; state?: State<Style> } {
    const usable = [...this.shelves.values()].filter(({ kind, states }) => kind === 'start' || states.size > 1);
    const load = ({ kind }: Shelf<Style>) => (this.spent.get(kind) ?? 0) / SHARES[kind];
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

  charge(shelf: Shelf<Style>, frames: number): void {
    shelf.spent += frames;
    this.spent.set(shelf.kind, (this.spent.get(shelf.kind) ?? 0) + frames);
  }
}
