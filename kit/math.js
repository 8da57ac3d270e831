// A point is any record with x and y. Directions are Scratch's: 0 is up and 90 is right.

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const lerp = (from, to, share) => from + (to - from) * share;

// Written out, since calling a custom block costs Scratch more than the sums do.
export const distance = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));

/** Gives null if none is nearer than `within`. */
export const nearest = (points, to, within = Infinity) => {
  let [best, least] = [null, within];
  for (const point of points) {
    const far = distance(point, to);
    if (far < least) [best, least] = [point, far];
  }
  return best;
};

function directionOf(dx, dy) {
  if (dy == 0) return dx < 0 ? -90 : 90;
  return atan(dx / dy) + (dy < 0) * (180 - 360 * (dx < 0));
}

export const directionTo = (from, to) => directionOf(to.x - from.x, to.y - from.y);

export const advance = (point, direction, steps) => {
  point.x += sin(direction) * steps;
  point.y += cos(direction) * steps;
};

/** It stops at the goal. Steps below 0 go away from it. */
export const moveTowards = (point, goal, steps) =>
  advance(point, directionTo(point, goal), Math.min(steps, distance(point, goal)));

/** Each has x, y, width and height. */
export const overlaps = (a, b) => abs(a.x - b.x) * 2 < a.width + b.width && abs(a.y - b.y) * 2 < a.height + b.height;
