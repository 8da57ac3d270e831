// A table of enemies that walk, take damage in a zone, and are removed.
let enemies = [];
let score = 0;

function update() {
  for (const enemy of enemies) {
    enemy.x -= enemy.speed;
    if (enemy.x < 100) enemy.hp -= 1;
    if (enemy.hp <= 0) score += enemy.speed;
  }
  enemies = enemies.filter((enemy) => enemy.hp > 0);
}

onFlag(() => {
  enemies = [];
  score = 0;
  for (let frame = 0; frame < 200; frame++) {
    enemies.push({ x: 240, speed: 3 + (frame % 4), hp: 5 + (frame % 7) });
    update();
  }
  out.push(score);
  out.push(enemies.length);
  out.push(enemies[0].x);
});
