let grid = [];
let stackX = [];
let stackY = [];
let x = 0;
let y = 0;
let filled = 0;

function build() {
  "without screen refresh";
  grid.clear();
  y = 0;
  repeat(30, () => {
    x = 0;
    repeat(30, () => {
      if ((x * x + 3 * y) % 7 == 5) grid.add(1);
      else grid.add(0);
      x += 1;
    });
    y += 1;
  });
}

function fill(startX, startY) {
  "without screen refresh";
  stackX.add(startX);
  stackY.add(startY);
  filled = 0;
  while (!(stackX.length == 0)) {
    x = stackX.item(stackX.length);
    y = stackY.item(stackY.length);
    stackX.delete(stackX.length);
    stackY.delete(stackY.length);
    if (x > -1 && x < 30 && y > -1 && y < 30 && grid.item(y * 30 + x + 1) == 0) {
      grid.replace(y * 30 + x + 1, 2);
      filled += 1;
      stackX.add(x + 1);
      stackY.add(y);
      stackX.add(x - 1);
      stackY.add(y);
      stackX.add(x);
      stackY.add(y + 1);
      stackX.add(x);
      stackY.add(y - 1);
    }
  }
}

onFlag(() => {
  build();
  fill(0, 0);
  out.add(filled);
  out.add(grid.item(900));
});
