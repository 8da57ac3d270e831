// A point is any record with x and y. Directions are Scratch's: 0 is up and 90 is right.

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const lerp = (from, to, share) => from + (to - from) * share;

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function directionOf(dx, dy) {
  if (dy == 0) return dx < 0 ? -90 : 90;
  if (dy > 0) return atan(dx / dy);
  return atan(dx / dy) + (dx < 0 ? -180 : 180);
}

export const directionTo = (from, to) => directionOf(to.x - from.x, to.y - from.y);

export const advance = (point, direction, steps) => {
  point.x += sin(direction) * steps;
  point.y += cos(direction) * steps;
};

/** Each has x, y, width and height. */
export const overlaps = (a, b) => abs(a.x - b.x) * 2 < a.width + b.width && abs(a.y - b.y) * 2 < a.height + b.height;
