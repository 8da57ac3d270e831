import { World } from '../../driver/world.ts';

/** The search's own random choices, apart from those of any game. */
export class Luck {
  private readonly world = new World();

  constructor(seed: number) {
    this.world.seed(seed);
  }

  fraction(): number {
    return this.world.random();
  }

  chance(share: number): boolean {
    return this.fraction() < share;
  }

  /** A whole number, with both ends included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  /** A whole number from `low` to `high`, as likely to be under 10 as from 10 to 100. */
  span(low: number, high: number): number {
    return Math.round(low * (high / low) ** this.fraction());
  }

  oneOf<Item>(items: readonly Item[]): Item | undefined {
    return items[Math.floor(this.fraction() * items.length)];
  }

  weighted<Item>(items: readonly Item[], weightOf: (item: Item) => number): Item | undefined {
    let left = this.fraction() * items.reduce((sum, item) => sum + weightOf(item), 0);
    return items.find((item) => (left -= weightOf(item)) < 0) ?? items.at(-1);
  }
}
