// Runs and jumps over a tile map, with a moment of grace after leaving a ledge.
const TILE = 16;
const LEVEL = [
  "            ",
  "        c   ",
  "     c      ",
  "####  ###  #",
  "####  ######",
];
const PHYSICS = Object.freeze({ gravity: 0.75, jump: -6.5, run: 2.5, maxFall: 8, coyote: 3 });

const player = { x: 8, y: 40, vx: 0, vy: 0, grounded: false, coyote: 0, coins: new Set() };

function tileAt(px, py) {
  const row = LEVEL[Math.floor(py / TILE)];
  return row === undefined ? " " : row[Math.floor(px / TILE)] || "#";
}

function update(input) {
  player.vx = input.right ? PHYSICS.run : player.vx * 0.5;
  player.coyote = player.grounded ? PHYSICS.coyote : Math.max(0, player.coyote - 1);
  if (input.jump && player.coyote > 0) {
    player.vy = PHYSICS.jump;
    player.coyote = 0;
  }
  player.vy = Math.min(player.vy + PHYSICS.gravity, PHYSICS.maxFall);
  if (tileAt(player.x + player.vx, player.y - 1) !== "#") player.x += player.vx;
  player.y += player.vy;
  player.grounded = player.vy >= 0 && tileAt(player.x, player.y) === "#";
  if (player.grounded) {
    player.y = ~~(player.y / TILE) * TILE;
    player.vy = 0;
  }
  if (tileAt(player.x, player.y - 8) === "c") player.coins.add((player.x / TILE) | 0);
}

onFlag(() => {
  for (let frame = 0; frame < 70; frame++) {
    update({ right: frame < 60, jump: frame === 22 || frame === 46 });
    if (frame % 10 === 9) out.push(`${player.x.toFixed(1)} ${player.y.toFixed(1)} ${player.grounded}`);
    wait(0);
  }
  out.push(player.coins.size);
});
