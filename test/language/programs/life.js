// Lets a glider fly over a board whose edges meet.
const W = 6, H = 5;
let cells = [];

function neighbours(x, y) {
  let n = 0;
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      if ((dx || dy) && cells[(y + dy + H) % H][(x + dx + W) % W]) n++;
    }
  }
  return n;
}

const draw = () => cells.map((row) => row.map((alive) => (alive ? "#" : "_")).join("")).join(" ");

onFlag(() => {
  cells = ["_#____", "__#___", "###___", "______", "______"].map((row) => Array.from(row, (c) => c === "#"));
  let generation = 0;
  while (generation++ < 5) {
    cells = cells.map((row, y) =>
      row.map((alive, x) => {
        const n = neighbours(x, y);
        return n === 3 || (alive && n === 2);
      }),
    );
    out.push(draw());
  }
  out.push(cells.flat().filter(Boolean).length);
});
