// Private to the sprite and to each clone.
let speed = 6;

// The sprite itself stays hidden and drops a clone each second.
onFlag(() => {
  hide();
  repeat(5, () => {
    createClone("myself");
    wait(1);
  });
});

onClone(() => {
  goToXY(random(-200, 200), 170);
  show();
  while (!(touching("Basket") || yPosition() < -170)) fall(speed);
  if (touching("Basket")) {
    score += 1;
    broadcast("caught");
  }
  landed += 1;
  deleteClone();
});

function fall(steps) {
  changeY(0 - steps);
}
