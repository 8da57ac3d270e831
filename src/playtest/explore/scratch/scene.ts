// Where things are on the stage. Looking changes nothing, so a replay with no one looking goes the same way.
import { LRUCache } from 'lru-cache';
import type { Searchable } from '../../../runner/session.ts';
import type { LoadedTarget } from '../../../vm/turbowarp.ts';
import { Chart, type Way } from './chart.ts';
import type { Spot } from '../hands.ts';
import type { Luck } from '../luck.ts';

type Loaded = Searchable['loaded'];

const MOST_RADIUS = 30;

/** Drawing and finding ways are slow, so what they gave is kept for the whole search. */
export class Atlas {
  /** By backdrop. */
  readonly charts = new LRUCache<number, Chart>({ max: 30 });
  readonly ways = new LRUCache<string, Way>({ max: 100 });
}

export interface Walls {
  colors: string[];
  sprites: number[];
}

export class Scene {
  /** The stage and the sprites, in the project's order. */
  readonly originals: LoadedTarget[];

  constructor(
    private readonly loaded: Loaded,
    private readonly steered: readonly number[],
    private readonly luck: Luck,
    private readonly atlas: Atlas,
  ) {
    this.originals = [...loaded.vm.runtime.targets];
  }

  get runtime(): Loaded['vm']['runtime'] {
    return this.loaded.vm.runtime;
  }

  /** Those of these sprites and their clones that show. */
  showing(sprites: readonly number[]): LoadedTarget[] {
    const wanted = sprites.filter((at) => at > 0).map((at) => this.originals[at]!.sprite);
    return this.runtime.targets.filter(({ sprite, visible }) => visible && wanted.includes(sprite));
  }

  shows(target: LoadedTarget): boolean {
    return target.visible && this.runtime.targets.includes(target);
  }

  /** `spread` is the share of the sprite's box, about its middle, in which the spot may lie. */
  spotOn({ drawableID }: LoadedTarget, spread = 0): Spot {
    const box = this.loaded.stage.costumeBox(drawableID);
    const low = this.onStage({ x: box.left, y: box.bottom });
    const high = this.onStage({ x: box.right, y: box.top });
    const within = (from: number, to: number) => from + (to - from) * (0.5 + spread * (this.luck.fraction() - 0.5));
    return { x: within(low.x, high.x), y: within(low.y, high.y) };
  }

  /** Now and then at an edge, where games keep their exits. */
  anywhere(): Spot {
    const [x, y] = this.loaded.stage.getNativeSize().map((size) => (this.luck.fraction() - 0.5) * 1.1 * size);
    return this.onStage({ x: x!, y: y! });
  }

  /** A click on the very edge does not count. */
  onStage({ x, y }: Spot): Spot {
    const [width, height] = this.loaded.stage.getNativeSize();
    const clamp = (value: number, size: number) => Math.max(1 - size / 2, Math.min(size / 2 - 1, value || 0));
    return { x: clamp(x, width), y: clamp(y, height) };
  }

  /** Somewhere that has this colour. */
  spotOf(color: string): Spot | undefined {
    const chart = this.chart();
    const square = this.luck.oneOf(chart.squaresOf(color));
    return square === undefined ? undefined : chart.spotAt(square);
  }

  /** How `hero` gets to a colour or a spot, round these colours and those of these sprites that are scenery. */
  wayFor(hero: LoadedTarget, goal: string | Spot, { colors, sprites }: Walls): Way {
    const { stage } = this.loaded;
    const chart = this.chart();
    const [width, height] = stage.getNativeSize();
    const box = stage.costumeBox(hero.drawableID);
    const radius = Math.round(Math.min(MOST_RADIUS, Math.max(box.right - box.left, box.top - box.bottom) / 2));
    const scenery = this.showing(sprites).filter((sprite) => this.isScenery(sprite));
    const goals = typeof goal === 'string' ? chart.squaresOf(goal) : [chart.squareAt(goal)];
    const looks = scenery.map((wall) => [wall.getName(), wall.currentCostume]);
    const key = JSON.stringify([this.originals[0]!.currentCostume, goals[0], goals.length, colors, looks, radius >> 2]);
    if (!this.atlas.ways.has(key)) {
      const isSolid = ({ x, y }: Spot) =>
        scenery.some(({ drawableID }) => stage.drawableTouching(drawableID, width / 2 + x, height / 2 - y));
      const solid = scenery.length > 0 ? stage.aside(() => chart.squaresWhere(isSolid)) : [];
      const walls = [...solid, ...colors.flatMap((color) => chart.squaresOf(color))];
      this.atlas.ways.set(key, chart.wayTo(goals, walls, radius));
    }
    return this.atlas.ways.get(key)!;
  }

  private isScenery({ drawableID }: LoadedTarget): boolean {
    const { left, right } = this.loaded.stage.costumeBox(drawableID);
    return right - left > this.loaded.stage.getNativeSize()[0] / 2;
  }

  private chart(): Chart {
    const { charts } = this.atlas;
    const backdrop = this.originals[0]!.currentCostume;
    // What was not there may have appeared since.
    if (!charts.has(backdrop) || this.luck.chance(0.002)) {
      const { stage } = this.loaded;
      const heroes = this.showing(this.steered).filter((hero) => !this.isScenery(hero));
      charts.set(
        backdrop,
        new Chart(
          stage.picture(),
          heroes.map(({ drawableID }) => stage.costumeBox(drawableID)),
        ),
      );
    }
    return charts.get(backdrop)!;
  }
}
