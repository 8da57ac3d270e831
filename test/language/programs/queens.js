// Places queens by backtracking, once with sets and once with bit masks.
function solveNQueens(n) {
  const solutions = [];
  const cols = new Set(), rising = new Set(), falling = new Set();
  const placed = [];

  function backtrack(row) {
    if (row === n) {
      solutions.push(placed.map((c) => ".".repeat(c) + "Q" + ".".repeat(n - c - 1)));
      return;
    }
    for (let col = 0; col < n; col++) {
      if (cols.has(col) || rising.has(row + col) || falling.has(row - col)) continue;
      cols.add(col); rising.add(row + col); falling.add(row - col);
      placed.push(col);
      backtrack(row + 1);
      placed.pop();
      cols.delete(col); rising.delete(row + col); falling.delete(row - col);
    }
  }

  backtrack(0);
  return solutions;
}

function count(all, cols = 0, left = 0, right = 0) {
  if (cols === all) return 1;
  let total = 0;
  for (let free = all & ~(cols | left | right); free; free &= free - 1) {
    const bit = free & -free;
    total += count(all, cols | bit, (left | bit) << 1, (right | bit) >> 1);
  }
  return total;
}

onFlag(() => {
  for (const board of solveNQueens(4)) out.push(board.join("/"));
  out.push(solveNQueens(5).length);
  out.push(count((1 << 5) - 1));
});
