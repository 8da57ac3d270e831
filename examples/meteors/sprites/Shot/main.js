import { strike } from "../../lib/meteors.js";

onFlag(() => {
  hide();
  while (shields > 0) {
    if (keyPressed("space")) {
      createClone("myself");
      wait(0.25);
    }
  }
});

onClone(() => {
  goTo("Cannon");
  show();
  while (yPosition() < 170) {
    changeY(12);
    const points = strike({ x: xPosition(), y: yPosition() });
    score += points;
    if (points) break;
  }
  deleteClone();
});
