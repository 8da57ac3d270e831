// Drops discs into columns and looks for four in a line.
const WIDTH = 7;
const HEIGHT = 6;
const EMPTY = 0, RED = 1, YELLOW = 2;
const NAMES = ["nobody", "red", "yellow"];
let board;

function winner() {
  let found = EMPTY;
  search: for (let x = 0; x < WIDTH; x++) {
    for (let y = 0; y < board[x].length; y++) {
      directions: for (const d of [{ x: 1, y: 0 }, { x: 0, y: 1 }, { x: 1, y: 1 }, { x: 1, y: -1 }]) {
        for (let k = 1; k < 4; k++) {
          const column = board[x + d.x * k];
          if (!column || column[y + d.y * k] !== board[x][y]) continue directions;
        }
        found = board[x][y];
        break search;
      }
    }
  }
  return found;
}

function play(moves) {
  board = [];
  for (let x = 0; x < WIDTH; x++) board[x] = [];
  let turn = RED;
  for (let i = 0; i < moves.length; i++) {
    const column = board[moves.charCodeAt(i) - 48];
    if (column.length >= HEIGHT) return "full column";
    column.push(turn);
    if (i >= 6 && winner() != EMPTY) break;
    turn = turn == RED ? YELLOW : RED;
  }
  return NAMES[winner()];
}

onFlag(() => {
  out.push(play("0101010"));
  out.push(play("01122323363"));
  out.push(play("60516263"));
  out.push(play("3333333"));
  out.push(play("01021364"));
});
