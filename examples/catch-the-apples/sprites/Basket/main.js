onFlag(() => {
  goToXY(0, -150);
  while (true) {
    if (keyPressed("right arrow")) changeX(8);
    if (keyPressed("left arrow")) changeX(-8);
  }
});

onMessage("caught", () => {
  playSound("pop");
});

onMessage("game over", () => {
  say(`You caught ${score} of 5!`);
});
