// Fills the open part of a grid from one corner, with a stack of cells.
const SIZE = 30;
let grid = [];

function fill(startX, startY) {
  const stack = [{ x: startX, y: startY }];
  let filled = 0;
  while (stack.length > 0) {
    const { x, y } = stack.pop();
    if (x < 0 || x >= SIZE || y < 0 || y >= SIZE || grid[y][x] !== 0) continue;
    grid[y][x] = 2;
    filled++;
    stack.push({ x: x + 1, y }, { x: x - 1, y }, { x, y: y + 1 }, { x, y: y - 1 });
  }
  return filled;
}

onFlag(() => {
  grid = [];
  for (let y = 0; y < SIZE; y++) {
    const row = [];
    for (let x = 0; x < SIZE; x++) row.push((x * x + 3 * y) % 7 === 5 ? 1 : 0);
    grid.push(row);
  }
  out.push(fill(0, 0));
  out.push(grid[SIZE - 1][SIZE - 1]);
});
