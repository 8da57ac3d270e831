// The stage as a grid of small squares, on which to find a way round walls.
import type { Box } from '../../../stage/box.ts';
import { sameColor } from '../../../stage/color.ts';
import type { Picture } from '../../../stage/encode.ts';
import { packPixel } from '../../../stage/raster.ts';
import type { Spot } from '../hands.ts';

/** The side of a square, in pixels. */
const SIDE = 3;
/** A wall may be a door, or not be a wall at all, so a way can lead through one as a last resort. */
const COST = { step: 1, nearWall: 6, brushingWall: 40, wall: 3000 };

/** Gives the spot that is some squares further on, and the cost of all that is left. */
export type Way = (from: Spot, steps: number) => Spot & { cost: number };

export class Chart {
  private readonly columns: number;
  private readonly size: number;
  private readonly colored = new Map<string, number[]>();

  /** What lies in `ignored` counts as having no colour. */
  constructor(
    private readonly picture: Picture,
    private readonly ignored: Box[],
  ) {
    this.columns = Math.ceil(picture.width / SIDE);
    this.size = this.columns * Math.ceil(picture.height / SIDE);
  }

  squareAt({ x, y }: Spot): number {
    const { width, height } = this.picture;
    const along = (pixel: number, length: number) => Math.floor(Math.max(0, Math.min(length - 1, pixel || 0)) / SIDE);
    return along(height / 2 - y, height) * this.columns + along(x + width / 2, width);
  }

  spotAt(square: number): Spot {
    const { width, height } = this.picture;
    const [column, row] = [square % this.columns, Math.floor(square / this.columns)];
    return { x: (column + 0.5) * SIDE - width / 2, y: height / 2 - (row + 0.5) * SIDE };
  }

  squaresWhere(holds: (spot: Spot) => boolean): number[] {
    return Array.from({ length: this.size }, (_, square) => square).filter((square) => holds(this.spotAt(square)));
  }

  /** `color` is as `#ff5a1f`. */
  squaresOf(color: string): number[] {
    if (this.colored.has(color)) return this.colored.get(color)!;
    const rgb = parseInt(color.slice(1), 16);
    const wanted = packPixel(rgb >> 16, (rgb >> 8) & 255, rgb & 255, 0);
    const { width, data } = this.picture;
    const squares = new Set<number>();
    new Int32Array(data.buffer).forEach((pixel, at) => {
      if (sameColor(pixel, wanted))
        squares.add(Math.floor(at / width / SIDE) * this.columns + Math.floor((at % width) / SIDE));
    });
    const isIgnored = ({ x, y }: Spot) =>
      this.ignored.some(
        (box) => x > box.left - SIDE && x < box.right + SIDE && y > box.bottom - SIDE && y < box.top + SIDE,
      );
    const kept = [...squares].filter((square) => !isIgnored(this.spotAt(square)));
    this.colored.set(color, kept);
    return kept;
  }

  /** The way from anywhere to the nearest goal, for a sprite that reaches `radius` pixels. */
  wayTo(goals: number[], walls: number[], radius: number): Way {
    const room = this.spread(walls, () => SIDE);
    const toGo = this.spread(goals, (square) => {
      const clear = room[square]!;
      if (clear === 0) return COST.wall;
      return (
        COST.step + (COST.nearWall * radius) / clear + (clear <= radius ? (COST.brushingWall * radius) / clear : 0)
      );
    });
    return (from, steps) => {
      let square = this.squareAt(from);
      const cost = toGo[square]!;
      while (steps-- > 0)
        square = this.beside(square).reduce((best, next) => (toGo[next]! < toGo[best]! ? next : best), square);
      return { ...this.spotAt(square), cost };
    };
  }

  private beside(square: number): number[] {
    const { columns, size } = this;
    const column = square % columns;
    return [
      column > 0 ? square - 1 : square,
      column < columns - 1 ? square + 1 : square,
      square >= columns ? square - columns : square,
      square + columns < size ? square + columns : square,
    ];
  }

  /** The least cost from any of `starts` to each square. Costs are whole numbers, so a list for each does for a heap. */
  private spread(starts: number[], costOf: (square: number) => number): Float64Array {
    const costs = new Float64Array(this.size).fill(Infinity);
    const waiting = new Map([[0, starts]]);
    for (const square of starts) costs[square] = 0;
    for (let cost = 0; waiting.size > 0; cost++) {
      for (const square of waiting.get(cost) ?? []) {
        for (const next of this.beside(square)) {
          if (costs[next] !== Infinity) continue;
          const total = (costs[next] = cost + Math.ceil(costOf(next)));
          if (waiting.has(total)) waiting.get(total)!.push(next);
          else waiting.set(total, [next]);
        }
      }
      waiting.delete(cost);
    }
    return costs;
  }
}
