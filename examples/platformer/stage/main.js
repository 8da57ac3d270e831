let level = 1;
// 1 once the last flag is reached.
let won = 0;

onFlag(() => {
  level = 1;
  won = 0;
  broadcast("start level");
});

// Each level is a backdrop: level1, level2.
onMessage("start level", () => {
  switchBackdrop(`level${level}`);
});

onMessage("flag reached", () => {
  if (level < 2) {
    level += 1;
    broadcast("start level");
  } else {
    won = 1;
    broadcast("win");
  }
});
