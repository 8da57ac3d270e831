// Numbers a minefield and opens it from a click.
const AROUND = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];

function createField(rows) {
  const field = rows.map((line, r) => [...line].map((ch, c) => ({ r, c, mine: ch === "*", open: false, near: 0 })));
  for (const cell of field.flat()) cell.near = around(field, cell).filter((other) => other.mine).length;
  return field;
}

function around(field, { r, c }) {
  return AROUND.map(([dr, dc]) => field[r + dr]?.[c + dc]).filter((cell) => cell !== undefined);
}

function reveal(field, cell) {
  if (cell.open) return 0;
  cell.open = true;
  if (cell.mine || cell.near) return 1;
  return around(field, cell).reduce((opened, next) => opened + reveal(field, next), 1);
}

onFlag(() => {
  const field = createField(["....*", ".....", "*....", "..*.."]);
  out.push(reveal(field, field[0][1]));
  out.push(reveal(field, field[3][4]));
  for (const row of field) {
    let line = "|";
    for (const cell of row) line += !cell.open ? "?" : cell.near === 0 ? " " : `${cell.near}`;
    out.push(line + "|");
  }
  out.push(field.every((row) => row.every(({ mine, open }) => mine !== open)));
});
