// Fills a square in a spiral, and builds Pascal's triangle.
function spiral(size) {
  const grid = [...Array(size)].map(() => Array(size).fill(null));
  let [row, col, dr, dc] = [0, 0, 0, 1];
  for (let n = 1; n <= size * size; n++) {
    grid[row][col] = n;
    if (grid[row + dr]?.[col + dc] !== null) [dr, dc] = [dc, -dr];
    row += dr;
    col += dc;
  }
  return grid;
}

function pascal(count) {
  if (count === 1) return [[1]];
  const rows = pascal(count - 1);
  const last = rows[rows.length - 1];
  return rows.concat([[0, ...last].map((value, i) => value + (last[i] || 0))]);
}

onFlag(() => {
  for (const row of spiral(4)) out.push(row.map((n) => `${n}`.padStart(3)).join('') + ';');
  for (const row of pascal(6)) out.push(row.join('-'));
  out.push([...Array(5).keys()].map((i) => spiral(5)[i][i]).join('+'));
});
