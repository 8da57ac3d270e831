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
  while (!(onGround == 1)) fall();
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

function fall() {
  // Gravity, up to a top speed.
  if (speedY > -12) speedY += -1;
  changeY(speedY);
  onGround = 0;
  if (touchingColor("#3b2a30")) {
    changeY(0 - speedY);
    if (speedY < 0) land();
    speedY = 0;
  }
}

// Halving steps close the last gap exactly. A loop would take a frame for each step.
function land() {
  drop(8);
  drop(4);
  drop(2);
  drop(1);
  onGround = 1;
}

function drop(steps) {
  changeY(0 - steps);
  if (touchingColor("#3b2a30")) changeY(steps);
}
