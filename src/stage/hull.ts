import { type Effects, SHAPE_EFFECTS } from './effects.ts';
import type { Shape } from './placement.ts';
import type { Raster } from './raster.ts';
import { showsAt } from './silhouette.ts';

type Point = [x: number, y: number];

/** A costume longer than this is outlined in coarser steps. */
const MAX_SAMPLES = 8192;
const HULLS_PER_RASTER = 64;

/** The convex outline of what a costume shows, as pairs that `Placement.boxAround` takes. */
export function hullOf(raster: Raster, { width, height }: Shape, effects: Effects): Float32Array {
  const key = [width, height, ...SHAPE_EFFECTS.map((name) => effects.values[name])].join();
  let hull = raster.hulls.get(key);
  if (!hull) {
    const corners = convexCorners(rowEnds(raster, width, height, effects));
    hull = Float32Array.from(
      corners.flatMap(([x, y]) => [0.5 - x / width - 1 / width / 2, y / height - 0.5 + 1 / height / 2]),
    );
    if (raster.hulls.size >= HULLS_PER_RASTER) raster.hulls.clear();
    raster.hulls.set(key, hull);
  }
  return hull;
}

/** The first and last point that shows in each row of the costume at full size. */
function rowEnds(raster: Raster, width: number, height: number, effects: Effects): Point[] {
  const point = new Float32Array(2);
  const shows = (x: number, y: number) => {
    point[0] = x / width;
    point[1] = y / height;
    if (effects.warps) effects.warp(point, width, height);
    return showsAt(raster, point[0], point[1], true);
  };
  const stepX = Math.ceil(width / MAX_SAMPLES);
  const stepY = Math.ceil(height / MAX_SAMPLES);
  const ends: Point[] = [];
  for (let y = 0; y < height; y += stepY) {
    let first = 0;
    while (first < width && !shows(first, y)) first += stepX;
    if (first >= width) continue;
    let last = width - 1;
    while (last >= 0 && !shows(last, y)) last -= stepX;
    if (last < 0) last = first;
    ends.push([Math.min(first, last), y], [Math.max(first, last), y]);
  }
  return ends;
}

/** Andrew's monotone chain, over points that are already in order. */
function convexCorners(points: Point[]): Point[] {
  const side = (ordered: Point[]) => {
    const chain: Point[] = [];
    for (const next of ordered) {
      while (chain.length > 1 && turn(chain.at(-2)!, chain.at(-1)!, next) <= 0) chain.pop();
      chain.push(next);
    }
    return chain.slice(0, -1);
  };
  return [...side(points), ...side(points.toReversed())];
}

const turn = (a: Point, b: Point, c: Point) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
