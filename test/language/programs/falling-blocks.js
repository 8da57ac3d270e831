// Turns and drops pieces into a well, and clears full rows.
const COLS = 4;
const ROWS = 6;
const SHAPES = {
  I: [[1, 1, 1, 1]],
  O: [[1, 1], [1, 1]],
  L: [[1, 0], [1, 0], [1, 1]],
};
const emptyRow = () => Array(COLS).fill(0);
const game = { board: [], lines: 0, score: 0 };

const rotate = (m) => m[0].map((_, c) => m.map((row) => row[c]).reverse());

function collides(shape, left, top) {
  return shape.some((row, r) => row.some((cell, c) => cell && game.board[top + r]?.[left + c] !== 0));
}

function drop(name, left, turns = 0) {
  let shape = SHAPES[name];
  while (turns-- > 0) shape = rotate(shape);
  let top = 0;
  while (!collides(shape, left, top + 1)) top++;
  shape.forEach((row, r) => row.forEach((cell, c) => { if (cell) game.board[top + r][left + c] = 1; }));
  const kept = game.board.filter((row) => !row.every((cell) => cell));
  const cleared = ROWS - kept.length;
  game.board = [...Array.from({ length: cleared }, () => emptyRow()), ...kept];
  game.lines += cleared;
  game.score += [0, 40, 100, 300, 1200][cleared];
  out.push(game.board.map((row) => parseInt(row.join(""), 2).toString(16)).join("-"));
}

onFlag(() => {
  game.board = Array.from({ length: ROWS }, () => emptyRow());
  drop("O", 0);
  drop("O", 2);
  drop("L", 0);
  drop("L", 2, 2);
  drop("I", 0);
  out.push(`${game.lines} lines, ${game.score} points`);
});
