// What the stage declares, every sprite can use.
let score = 0;
let landed = 0;

onFlag(() => {
  score = 0;
  landed = 0;
  showVariable(score);
  waitUntil(landed == 5);
  broadcast("game over");
});
