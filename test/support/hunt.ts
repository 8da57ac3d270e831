// A small game that uses records, a class, a module, constants and locals. It reports to the list `out`.
const dot = (size: number) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" width="${size}" height="${size}"><rect width="${size}" height="${size}"/></svg>`;

export const [STAGE, HERO, EXTRA, BAT, MATHS] = [
  'stage/main.js',
  'sprites/Hero/main.js',
  'sprites/Hero/extra.js',
  'sprites/Bat/main.js',
  'lib/maths.js',
] as const;

export const HUNT: Record<string, string> = {
  [STAGE]: 'let out = [];\nlet score = 0; // of this round\n',
  [MATHS]: `export let calls = 0;

export function clamp(value, least, most) {
  calls += 1;
  if (value < least) return least;
  return value > most ? most : value;
}

export function dress() {
  switchCostume("walk");
  if (touching("Bat")) score += 1;
}
`,
  [HERO]: `import { clamp, dress } from "../../lib/maths.js";

// The hero.

const FIRST = "stand";
const DAMAGE = 2;
let enemies = [];
let lives = 3;
let speed = 5;

function weakest() {
  let best = null;
  for (const enemy of enemies) if (!best || enemy.hp < best.hp) best = enemy;
  return best;
}

onFlag(() => {
  switchCostume(FIRST);
  out.length = 0;
  enemies = [];
  // Three of them.
  for (let i = 1; i <= 3; i++) enemies.push({ x: i * 100, hp: 10 - i });
  broadcast("fight");
});

onMessage("fight", () => {
  dress();
  const target = weakest();
  target.hp -= DAMAGE;
  for (const enemy of enemies) out.push(\`\${clamp(enemy.x, 0, 250)}:\${enemy.hp}\`);
  lives -= 1;
});
`,
  [EXTRA]: `onKey("a", () => { const score = speed * 7; const pair = { score, speed }; say(pair.score + pair.speed); });

onKey("b", () => { score += speed; out.push("b"); });
`,
  [BAT]: 'onFlag(() => {\n  goToXY(100, 100);\n  out.add(score);\n});\n',
  'sprites/Hero/costumes/stand.svg': dot(20),
  'sprites/Hero/costumes/walk.svg': dot(22),
  'sprites/Bat/costumes/bat.svg': dot(10),
};

export const PAGES = [STAGE, HERO, EXTRA, BAT, MATHS];
