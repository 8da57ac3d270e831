let speedY = 0;
let onGround = 0;

// One pass of the loop is one frame of the game.
onMessage("start level", () => {
  setRotationStyle("left-right");
  goToStart();
  while (!touching("Flag")) {
    walk();
    if (onGround == 1 && (keyPressed("space") || keyPressed("up arrow"))) speedY = 13;
    fall();
    // Lava.
    if (touchingColor("#ff5a1f")) goToStart();
  }
  broadcast("flag reached");
});

onMessage("win", () => {
  say("I made it!");
});

function goToStart() {
  goToXY(-200, -100);
  pointInDirection(90);
  speedY = 0;
  onGround = 0;
}

function walk() {
  if (keyPressed("right arrow")) {
    pointInDirection(90);
    step();
  } else if (keyPressed("left arrow")) {
    pointInDirection(-90);
    step();
  }
}

// Everything solid has an outline of this colour. A step into it is taken back.
function step() {
  move(5);
  if (touchingColor("#3b2a30")) move(-5);
}

// It runs without screen refresh, so no frame shows the player sunk into the ground.
function fall() {
  "warp";
  if (speedY > -12) speedY += -1;
  changeY(speedY);
  onGround = 0;
  if (touchingColor("#3b2a30")) {
    if (speedY < 0) {
      while (touchingColor("#3b2a30")) changeY(1);
      onGround = 1;
    } else {
      changeY(0 - speedY);
    }
    speedY = 0;
  }
}
