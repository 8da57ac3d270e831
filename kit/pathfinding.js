// The shortest ways through the loaded map, in four directions.
//
// A search spreads from the goal only as far as it must, and goes on from there for the next one who asks. So many
// enemies that chase one player share the work.
import { cellAt, grid, isWall, middleX, middleY, tiles } from 'gandi/shared/grid';
import { moveTopDown } from 'gandi/tilemap';

/** For each cell, the next one on the way to the goal, or -1. */
const onward = [];
/** In the order in which they were reached. Those before `spread` are done. */
const reached = [];
let spread = 0;
let searchedEdits = -1;

function reach(cell, from) {
  if (onward[cell] < 0 && !isWall(cell)) {
    onward[cell] = from;
    reached.push(cell);
  }
}

function beginSearch(goal) {
  if (onward.length == tiles.length) for (const cell of reached) onward[cell] = -1;
  else {
    onward.length = 0;
    for (let cell = 0; cell < tiles.length; cell++) onward.push(-1);
  }
  [spread, searchedEdits] = [0, grid.edits];
  reached.length = 0;
  reach(goal, goal);
}

function hasWay(start, goal) {
  if (start < 0 || goal < 0 || isWall(start)) return false;
  if (searchedEdits != grid.edits || reached[0] !== goal) beginSearch(goal);
  for (; onward[start] < 0 && spread < reached.length; spread++) {
    const cell = Number(reached[spread]);
    if (cell % grid.columns > 0) reach(cell - 1, cell);
    if ((cell + 1) % grid.columns > 0) reach(cell + 1, cell);
    if (cell >= grid.columns) reach(cell - grid.columns, cell);
    if (cell + grid.columns < tiles.length) reach(cell + grid.columns, cell);
  }
  return onward[start] >= 0;
}

/** The middles of the tiles after the first, or null if there is no way. */
export const findPath = (from, to) => {
  const [start, goal] = [cellAt(from.x, from.y), cellAt(to.x, to.y)];
  if (!hasWay(start, goal)) return null;
  const path = [];
  for (let cell = start; cell != goal;) {
    cell = Number(onward[cell]);
    path.push({ x: middleX(cell), y: middleY(cell) });
  }
  return path;
};

let [stepX, stepY] = [0, 0];

function aim(x, y, toX, toY, speed) {
  if (speed < 0) fail(`chase needs a speed of 0 or more. It was given ${speed}.`);
  const [start, goal] = [cellAt(x, y), cellAt(toX, toY)];
  if (!hasWay(start, goal)) return false;
  if (start == goal) {
    const share = speed / Math.max(Math.hypot(toX - x, toY - y), speed);
    [stepX, stepY] = [(toX - x) * share, (toY - y) * share];
    return true;
  }
  // It first gets in line with the next tile, or a corner would hold it.
  const next = Number(onward[start]);
  const [dx, dy] = [middleX(next) - x, middleY(next) - y];
  const isSideways = middleY(next) == middleY(start);
  const across = Math.min(Math.max(isSideways ? dy : dx, -0.7 * speed), 0.7 * speed);
  const along = Math.min(Math.sqrt(speed * speed - across * across), grid.size) * (next > start ? 1 : -1);
  stepX = isSideways ? along : across;
  stepY = isSideways ? across : along;
  return true;
}

/** Gives whether there is a way. */
export const chase = (body, target, speed) => {
  if (body.width > grid.size || body.height > grid.size) fail('chase needs a body that is no larger than a tile.');
  if (!aim(body.x, body.y, target.x, target.y, speed)) return false;
  moveTopDown(body, stepX, stepY);
  return true;
};
