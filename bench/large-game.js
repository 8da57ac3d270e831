// Ordinary JavaScript, as long as is asked for: a game with many kinds of enemy. Each shape gives its pages by path.

/** A line in a function that the whole game uses. Each round has another number in it. */
export const tuning = (round) => `const dealt = Math.max(1, amount - player.armour) * ${1000 + round} / 1000;`;

const STATE = `const player = { x: 0, y: 0, hp: 100, armour: 1, score: 0 };
const kills = new Map();
let shots = [];

class Timer {
  constructor(period) {
    this.period = period;
    this.left = period;
  }

  tick() {
    if (--this.left > 0) return false;
    this.left = this.period;
    return true;
  }
}
`;

const HELPERS = `
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function hurtPlayer(amount) {
  ${tuning(0)}
  player.hp -= dealt;
  return player.hp <= 0;
}
`;

const SHOOTING = `
onKey("space", () => {
  shots.push({ x: player.x, y: player.y, life: 40 });
});
`;

const enemy = (n) => `
const KIND${n} = { name: "enemy ${n}", hp: ${3 + (n % 7)}, speed: ${1 + (n % 4) / 2}, drops: ["coin", "gem", "heart"] };
const timer${n} = new Timer(${30 + n});
let group${n} = [];

function spawn${n}(count = ${1 + (n % 3)}) {
  for (let i = 0; i < count; i++) {
    const angle = (i / count) * 2 * Math.PI + ${n};
    group${n}.push({ x: 200 * Math.cos(angle), y: 150 * Math.sin(angle), hp: KIND${n}.hp, state: "chase", rest${n}: 0 });
  }
}

function think${n}(enemy) {
  const gap = distance(enemy, player);
  switch (enemy.state) {
    case "chase":
      enemy.x = clamp(enemy.x + Math.sign(player.x - enemy.x) * KIND${n}.speed, -240, 240);
      enemy.y = clamp(enemy.y + Math.sign(player.y - enemy.y) * KIND${n}.speed, -180, 180);
      if (gap < ${10 + n}) enemy.state = "strike";
      break;
    case "strike":
      if (hurtPlayer(${2 + (n % 5)})) say(\`Beaten by \${KIND${n}.name}\`);
      enemy.state = "rest";
      enemy.rest${n} = 20;
      break;
    default:
      enemy.state = enemy.rest${n}-- > 0 ? "rest" : "chase";
  }
}

function update${n}() {
  if (timer${n}.tick() && group${n}.length < 8) spawn${n}();
  for (const enemy of group${n}) {
    think${n}(enemy);
    const shot = shots.find((one) => one.life > 0 && distance(one, enemy) < 12);
    if (!shot) continue;
    shot.life = 0;
    enemy.hp -= 1;
  }
  const dead = group${n}.filter(({ hp }) => hp <= 0).length;
  if (dead > 0) {
    kills.set(KIND${n}.name, (kills.get(KIND${n}.name) ?? 0) + dead);
    think(\`\${KIND${n}.drops[player.score % 3]} x\${String(dead).padStart(2, "0")}\`);
    group${n} = group${n}.filter((enemy) => enemy.hp > 0);
  }
  return dead * ${10 + n};
}
`;

const loop = (kinds) => `
onFlag(() => {
  while (true) {
    player.x = mouseX();
    player.y = mouseY();
    for (const shot of shots) shot.y += 6;
    shots = shots.filter((shot) => --shot.life > 0);
${kinds.map((n) => `    player.score += update${n}();`).join('\n')}
    goToXY(player.x, player.y);
  }
});
`;

const IMPORTS = 'import { clamp, distance, hurtPlayer } from "../../lib/helpers.js";\n';

const sprite = (n) => `${IMPORTS}${enemy(n)}
onFlag(() => {
  while (true) player.score += update${n}();
});
`;

export const SHAPES = {
  'one page': (kinds) => ({
    'sprites/Game/main.js': STATE + HELPERS + SHOOTING + kinds.map(enemy).join('') + loop(kinds),
  }),
  'many sprites': (kinds) => ({
    'stage/main.js': STATE,
    'lib/helpers.js': HELPERS.replace(/^(const|function) /gm, 'export $&'),
    'sprites/Player/main.js': SHOOTING + loop([]),
    ...Object.fromEntries(kinds.map((n) => [`sprites/Enemy${n}/main.js`, sprite(n)])),
  }),
};

/** Gives its `pages`, and the `file` that holds the tuning. */
export function largeGame(shape, lines) {
  for (const kinds = [0]; ; kinds.push(kinds.length)) {
    const pages = Object.entries(SHAPES[shape](kinds));
    const [file] = pages.find(([, text]) => text.includes(tuning(0)));
    if (pages.reduce((sum, [, text]) => sum + text.split('\n').length, 0) >= lines) return { pages, file };
  }
}
