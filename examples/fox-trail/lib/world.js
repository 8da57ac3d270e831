// The rules of a level.
import { follow, shake } from "gandi/camera";
import { overlaps } from "gandi/math";
import { burst, clearParticles, updateParticles } from "gandi/particles";
import { findTile, findTiles, isSolid, loadMap, setTile, tileAt } from "gandi/tilemap";
import { bounce, fox, moveFox, placeFox } from "./fox.js";
import { LEVELS } from "./levels.js";

const TILE = 32;
const home = { x: 0, y: 0 };
let goalX = 0;

export let enemies = [];

function addEnemies(letter, kind, drop) {
  for (const { x, y } of findTiles(letter)) enemies.push({ kind, x, y: y - drop, width: 24, height: 20, way: -1, startX: x });
}

export function loadLevel(number) {
  level = number;
  switchBackdrop(LEVELS[level].sky);
  loadMap(LEVELS[level].map, { tileSize: TILE, solid: "#d", platforms: "=" });
  // Grass grows only on top.
  for (const { x, y } of findTiles("#")) if (isSolid(x, y + TILE)) setTile(x, y, "d");
  enemies.length = 0;
  addEnemies("e", "slime", 6);
  addEnemies("b", "bee", 0);
  clearParticles();
  goalX = findTile("F").x;
  const start = findTile("P");
  [home.x, home.y, fox.safe] = [start.x, start.y - 2, 0];
  placeFox(home.x, home.y);
  follow(fox.x, fox.y, 1);
}

function hurt() {
  burst(fox.x, fox.y, { count: 20, color: "#f58a33" });
  shake(10);
  lives--;
  if (lives > 0) {
    playSound("hit");
    placeFox(home.x, home.y);
    fox.safe = 45;
  } else {
    playSound("lose");
    screen = "lost";
  }
}

function moveEnemy(enemy) {
  const ahead = enemy.x + enemy.way * 14;
  const mustTurn =
    enemy.kind == "bee"
      ? (ahead - enemy.startX) * enemy.way > 64
      : isSolid(ahead, enemy.y) || !isSolid(ahead, enemy.y - TILE) || tileAt(ahead, enemy.y) == "^";
  if (mustTurn) enemy.way = -enemy.way;
  enemy.x += enemy.way * (enemy.kind == "bee" ? 2 : 1);
}

function meetEnemies() {
  for (let at = enemies.length - 1; at >= 0; at--) {
    const enemy = enemies[at];
    if (Math.abs(enemy.x - fox.x) > 480) continue;
    moveEnemy(enemy);
    if (!overlaps(fox, enemy)) continue;
    if (fox.vy < 0 && fox.y > enemy.y + 6) {
      burst(enemy.x, enemy.y, { color: "#b07cf0" });
      playSound("stomp");
      bounce(11);
      enemies.splice(at, 1);
    } else if (fox.safe == 0) hurt();
  }
}

function touchTiles() {
  const tile = tileAt(fox.x, fox.y);
  const isLow = isSolid(fox.x, fox.y - 22);
  if (fox.y < -220 || (tile == "^" && isLow)) hurt();
  else if (tile == "c") {
    setTile(fox.x, fox.y, ".");
    burst(fox.x, fox.y, { count: 8, color: "#ffd43b", speed: 4 });
    playSound("coin");
    coins++;
  } else if (tile == "m" && fox.vy <= 0) {
    playSound("powerup");
    bounce(23);
  } else if (tile == "k") {
    setTile(fox.x, fox.y, "l");
    burst(fox.x, fox.y, { color: "#fff3b0" });
    playSound("powerup");
    [home.x, home.y] = [fox.x, fox.y];
  } else if (fox.x > goalX) {
    burst(fox.x, fox.y, { count: 40, color: "#ffd43b", speed: 9, frames: 30 });
    playSound("win");
    screen = level == LEVELS.length - 1 ? "won" : "cleared";
  }
}

export function playFrame() {
  moveFox();
  meetEnemies();
  touchTiles();
}

export function moveView() {
  updateParticles();
  follow(fox.x + fox.vx * 12, fox.y, 0.15);
}
