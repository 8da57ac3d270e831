import { camera, stampAt, stampOnScreen } from "gandi/camera";
import { drawParticles } from "gandi/particles";
import { drawText } from "gandi/text";
import { drawMap } from "gandi/tilemap";
import { gameTime } from "gandi/timers";
import { fox } from "../../lib/fox.js";
import { LEVELS } from "../../lib/levels.js";
import { word } from "../../lib/words.js";
import { enemies } from "../../lib/world.js";

const frameOf = (frames, perSecond) => (Math.floor(gameTime() * perSecond) % frames) + 1;

/** What is far away moves by a smaller share of the camera's way. */
function drawLayer(name, share, y) {
  const x = -(Math.round(camera.x * share) % 480);
  stampOnScreen(name, x, y);
  stampOnScreen(name, x + 480, y);
}

function drawFacing(name, x, y, direction) {
  pointInDirection(direction);
  stampAt(name, x, y);
  pointInDirection(90);
}

function drawWorld() {
  eraseAll();
  drawLayer(`${LEVELS[level].sky} hills`, 0.15, -60);
  drawLayer(`${LEVELS[level].sky} trees`, 0.4, -96);
  drawMap({
    "#": "grass",
    d: "dirt",
    "=": "plank",
    "^": "spikes",
    m: "mushroom",
    c: `coin${Math.abs(frameOf(4, 8) - 3) + 1}`,
    k: "lamp1",
    l: "lamp2",
    F: "flag",
    "*": "flowers",
    "%": "bush",
  });
  for (const { kind, x, y, way } of enemies)
    if (Math.abs(x - camera.x) < 260) drawFacing(`${kind}${frameOf(2, 6)}`, x, y, way * 90);
  const isRunning = screen == "play" && Math.abs(fox.vx) > 1;
  const pose = fox.vy != 0 ? "jump" : isRunning ? `run${frameOf(3, 12)}` : "stand";
  if (lives > 0 && fox.safe % 6 < 3) drawFacing(pose, fox.x, fox.y, fox.facing);
  drawParticles();
}

function drawPanel(x, y, width, height) {
  setPenColor("#2b1d2e");
  setPenSize(height);
  goToXY(x - (width - height) / 2, y);
  penDown();
  changeX(width - height);
  penUp();
}

function drawHud() {
  drawPanel(-162, 158, 140, 28);
  for (let heart = 0; heart < lives; heart++) stampOnScreen("heart", -214 + heart * 20, 158);
  stampOnScreen("coin1", -144, 158);
  drawText(coins, -128, 158);
  drawPanel(177, 158, 110, 28);
  drawText(`${level + 1}  ${word(LEVELS[level].sky)}`, 177, 158, { align: "center" });
}
