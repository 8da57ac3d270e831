// The loaded map. Its bottom left corner is the stage's, and its rows count up from there.

/** `edits` counts the changes, for whoever remembers something about the map. */
export const grid = { columns: 0, rows: 0, size: 32, solid: '', platforms: '', edits: 0 };
export const tiles = [];

function restart() {
  grid.columns = grid.rows = tiles.length = 0;
}

export const needMap = () => {
  if (grid.rows == 0) fail('There is no map yet. Call loadMap first, and start other scripts with a message after it.');
};

export const columnAt = (x) => Math.floor((Number(x) + 240) / grid.size);
export const rowAt = (y) => Math.floor((Number(y) + 180) / grid.size);
export const leftOf = (column) => column * grid.size - 240;
export const bottomOf = (row) => row * grid.size - 180;
export const middleX = (cell) => leftOf((cell % grid.columns) + 0.5);
export const middleY = (cell) => bottomOf(Math.floor(cell / grid.columns) + 0.5);

/** Its place in `tiles`, or -1 outside the map. */
export function cellAt(x, y) {
  needMap();
  const [column, row] = [columnAt(x), rowAt(y)];
  return column < 0 || column >= grid.columns || row < 0 || row >= grid.rows ? -1 : row * grid.columns + column;
}

export const isWall = (cell) => contains(grid.solid, tiles[cell]);
