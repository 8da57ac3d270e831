// A map of square tiles, one letter each, and boxes that move through it.
import { camera, setBounds, stampOnScreen } from 'gandi/camera';
import {
  bottomOf,
  cellAt,
  columnAt,
  grid,
  isWall,
  leftOf,
  middleX,
  middleY,
  needMap,
  rowAt,
  tiles,
} from 'gandi/shared/grid';

/** A box that only touches a tile is not in it. */
const HAIR = 0.001;

const drawnLetters = [];
const drawnCostumes = [];
let wasBlocked = false;

function beginMap(size, solid, platforms) {
  if (!(size > 0)) fail(`tileSize must be above 0. It was given "${size}".`);
  [grid.size, grid.solid, grid.platforms] = [size, solid, platforms];
  grid.columns = grid.rows = tiles.length = 0;
  grid.edits++;
}

function addRowAbove(row) {
  if (grid.rows == 0) grid.columns = row.length;
  if (row.length != grid.columns)
    fail(`The row "${row}" has ${row.length} tiles, but the last row has ${grid.columns}. Fill rows with ".".`);
  for (let at = 1; at <= row.length; at++) tiles.push(letterOf(at, row));
  grid.rows++;
}

function endMap() {
  if (tiles.length == 0) fail('loadMap was given no tiles.');
  setBounds(leftOf(0), bottomOf(0), leftOf(grid.columns), bottomOf(grid.rows));
}

function addText(text) {
  for (const line of text.split('\n').reverse()) if (line.trim().length > 0) addRowAbove(line.trim());
}

const lettersOf = (given) => (Array.isArray(given) ? given.join('') : `${given}`);

export const loadMap = (rows, { tileSize = 32, solid = '#', platforms = '' } = {}) => {
  beginMap(Number(tileSize), lettersOf(solid), lettersOf(platforms));
  if (Array.isArray(rows)) for (let at = rows.length - 1; at >= 0; at--) addRowAbove(`${rows[at]}`);
  else addText(`${rows}`);
  endMap();
};

/** "" outside the map. */
export function tileAt(x, y) {
  const cell = cellAt(x, y);
  return cell < 0 ? '' : `${tiles[cell]}`;
}

export function isSolid(x, y) {
  const cell = cellAt(x, y);
  return cell >= 0 && isWall(cell);
}

export function setTile(x, y, letter) {
  const cell = cellAt(x, y);
  if (cell < 0) fail(`setTile was given ${x}, ${y}, which is outside the map.`);
  if (lengthOf(letter) != 1) fail(`A tile is one letter, such as "." for an empty one. It was given "${letter}".`);
  tiles[cell] = `${letter}`;
  grid.edits++;
}

export const findTiles = (letter) => {
  needMap();
  const places = [];
  for (let cell = 0; cell < tiles.length; cell++)
    if (tiles[cell] == letter) places.push({ x: middleX(cell), y: middleY(cell) });
  return places;
};

export const findTile = (letter) => {
  needMap();
  const cell = tiles.indexOf(letter);
  if (cell < 0) fail(`The map has no tile "${letter}". Where there may be none, use findTiles.`);
  return { x: middleX(cell), y: middleY(cell) };
};

function stampTiles() {
  needMap();
  const first = Math.max(columnAt(camera.x - 240), 0);
  const count = Math.min(columnAt(camera.x + 240), grid.columns - 1) - first + 1;
  const top = Math.min(rowAt(camera.y + 180), grid.rows - 1);
  for (let row = Math.max(rowAt(camera.y - 180), 0); row <= top; row++) {
    // Whole steps leave no seams.
    const [left, y] = [Math.round(leftOf(first + 0.5) - camera.x), Math.round(bottomOf(row + 0.5) - camera.y)];
    const start = row * grid.columns + first + 1;
    for (let at = 0; at < count; at++) {
      const look = drawnLetters.itemNumber(tiles.item(start + at));
      if (look > 0) stampOnScreen(drawnCostumes.item(look), left + at * grid.size, y);
    }
  }
}

function addLook(letter, name) {
  if (letter.length != 1)
    fail(`drawMap takes a costume for each letter, as in { "#": "wall" }. "${letter}" is no letter.`);
  if (drawnLetters.includes(letter)) fail(`drawMap has "${letter}" twice, since Scratch ignores letter case.`);
  drawnLetters.push(letter);
  drawnCostumes.push(name);
}

export const drawMap = (costumes) => {
  drawnLetters.length = drawnCostumes.length = 0;
  for (const letter in costumes) addLook(`${letter}`, `${costumes[letter]}`);
  stampTiles();
};

/** Whether a block of tiles holds one of these letters. Above and below the map is open if things can fall. */
function blocks(left, right, bottom, top, letters, canFall) {
  if (left < 0 || right >= grid.columns || (!canFall && (bottom < 0 || top >= grid.rows))) return true;
  for (let row = Math.max(bottom, 0); row <= top && row < grid.rows; row++)
    for (let column = left; column <= right; column++)
      if (contains(letters, tiles.item(row * grid.columns + column + 1))) return true;
  return false;
}

/** Each column on the way is tested, so no speed passes through a wall. */
function slideX(x, y, halfWidth, halfHeight, steps, canFall) {
  needMap();
  if (!(halfWidth > 0 && halfHeight > 0)) fail('A body needs a width and a height above 0.');
  const way = steps < 0 ? -1 : 1;
  const front = x + way * (halfWidth - HAIR);
  const last = columnAt(front + steps + way * HAIR);
  wasBlocked = steps != 0;
  for (let column = columnAt(front) + way; wasBlocked && (last - column) * way >= 0; column += way)
    if (blocks(column, column, rowAt(y - halfHeight + HAIR), rowAt(y + halfHeight - HAIR), grid.solid, canFall))
      return leftOf(column + (steps < 0)) - way * halfWidth;
  wasBlocked = false;
  return x + steps;
}

function slideY(x, y, halfWidth, halfHeight, steps, canFall) {
  const way = steps < 0 ? -1 : 1;
  const front = y + way * (halfHeight - HAIR);
  const last = rowAt(front + steps + way * HAIR);
  const letters = canFall && steps < 0 ? `${grid.solid}${grid.platforms}` : grid.solid;
  wasBlocked = steps != 0;
  for (let row = rowAt(front) + way; wasBlocked && (last - row) * way >= 0; row += way)
    if (blocks(columnAt(x - halfWidth + HAIR), columnAt(x + halfWidth - HAIR), row, row, letters, canFall))
      return bottomOf(row + (steps < 0)) - way * halfHeight;
  wasBlocked = false;
  return y + steps;
}

/** Gives whether a wall stopped it. */
export const moveTopDown = (body, dx, dy) => {
  body.x = slideX(Number(body.x), Number(body.y), body.width / 2, body.height / 2, Number(dx), false);
  const hitSide = wasBlocked;
  body.y = slideY(body.x, Number(body.y), body.width / 2, body.height / 2, Number(dy), false);
  return hitSide || wasBlocked;
};

export const movePlatformer = (body, { gravity = 1, maxFall = 14 } = {}) => {
  body.x = slideX(Number(body.x), Number(body.y), body.width / 2, body.height / 2, Number(body.vx), true);
  if (wasBlocked) body.vx = 0;
  body.vy = Math.max(body.vy - gravity, -maxFall);
  body.y = slideY(body.x, Number(body.y), body.width / 2, body.height / 2, body.vy, true);
  body.onGround = wasBlocked && body.vy < 0;
  if (wasBlocked) body.vy = 0;
};
