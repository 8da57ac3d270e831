import { svg } from '../support/pages.ts';

/** A game that is stored in every way that the compiler has. Tests name its lines by their numbers. */
export const DUNGEON = {
  'lib/rules.js': `export const MOST_HP = 9;
export let hits = 0;
export function hurt(enemy, amount) {
  if (enemy.hp <= 0) return;
  enemy.hp -= amount;
  hits++;
}
export function unused(x) {
  return x + 1;
}
`,
  'stage/main.js': `const KINDS = { bat: { hp: 2 }, boar: { hp: 9 } };
let enemies = [];
let target = null;
let grid = [[1, 2], [3]];
const player = { x: 0, name: "Ada", speed: 2 };
const inventory = new Map();
const seen = new Set();
let out = [];
let score = 0;
let isOver = false;
let title = "Cave";
`,
  'sprites/Hero/main.js': `import { hurt, MOST_HP } from "../../lib/rules.js";

class Torch {
  static lit = 0;
  constructor(fuel) {
    this.fuel = fuel;
    this.self = this;
  }
  burn() {
    this.fuel -= 1;
    Torch.lit += 1;
  }
}
let torch = new Torch(50);

onFlag(() => {
  score = 0;
  enemies = ["bat", "boar"].map((kind, at) => ({ kind, x: 3 * (at + 1), hp: KINDS[kind].hp }));
  inventory.set("wood", 2);
  seen.add("door");
  out.push("go", MOST_HP);
  grid[1].push(4);
  while (true) {
    player.x += player.speed;
    torch.burn();
    if (keyPressed("space")) {
      target = enemies.find((enemy) => enemy.hp > 0) ?? null;
      if (target) hurt(target, 1);
    }
    for (const enemy of enemies) if (enemy.hp <= 0) score += 1;
    enemies = enemies.filter((enemy) => enemy.hp > 0);
    if (keyPressed("n")) enemies.push({ kind: "bat", x: 0, hp: 1 });
    if (enemies.length === 0) {
      isOver = true;
      title = "Won";
    }
    changeX(0);
  }
});
`,
  'sprites/Hero/costumes/hero.svg': svg(),
  'sprites/Spark/main.js': `let trail = [];
let prey = null;
onFlag(() => {
  repeat(2, () => {
    trail.push({ step: trail.length });
    createClone("myself");
  });
});
onClone(() => {
  prey = enemies[0] ?? null;
});
`,
  'sprites/Spark/costumes/spark.svg': svg(),
};
