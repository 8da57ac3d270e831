import { clamp } from "../../lib/maths.js";

onFlag(() => {
  goToXY(0, -140);
  while (true) {
    const way = keyPressed("right arrow") - keyPressed("left arrow");
    setX(clamp(xPosition() + way * 8, -220, 220));
  }
});

onMessage("game over", () => {
  say(shields > 0 ? `Saved, with ${score} points!` : `Lost in wave ${wave}`);
});
