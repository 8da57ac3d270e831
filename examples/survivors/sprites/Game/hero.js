// safe, dash and reload count down in frames.
const HERO = { x: 0, y: 0, way: 90, hp: 5, xp: 0, level: 1, kills: 0, safe: 0, dash: -30, reload: 0 };
const ranks = { FLAME: 0, HASTE: 0, VOLLEY: 0, WISP: 0, BOOTS: 0, LIFE: 0 };
let hero = { ...HERO }, shots = [], drops = [], wisps = [];

const maxHp = () => 5 + ranks.LIFE;
const xpNeed = () => 3 + hero.level * 3;
const heal = n => hero.hp = Math.min(hero.hp + n, maxHp());
const shoot = (x, y, way, kind, life) => shots.push({ x, y, way, kind, life });

function moveHero() {
  if (--hero.dash < -38 && keyPressed("space")) {
    hero.dash = 6;
    playSound("dash");
  }
  if (hero.dash > 0) burst(hero.x, hero.y, { count: 2 });
  walk(hero, hero.dash > 0 ? 11 : 3 + ranks.BOOTS * 0.4);
  hero.way = inputX() * 90 || hero.way;
  hero.safe--;
  follow(hero.x, hero.y);
  wisps = [];
  for (let i = 0; i < ranks.WISP; i++) {
    wisps.push({ x: hero.x, y: hero.y });
    advance(wisps[i], tick * 7 + i * 360 / ranks.WISP, 48);
  }
}

function fire() {
  const target = nearest(enemies, hero, 190);
  if (!target) return;
  for (let i = -ranks.VOLLEY; i <= ranks.VOLLEY; i += 2) shoot(hero.x, hero.y, directionTo(hero, target) + i * 5, "bolt", 32);
  hero.reload = Math.max(4, 14 - ranks.HASTE * 2.5);
  playSound("shoot");
}

function hurt() {
  if (hero.safe > 0 || hero.dash > 0) return;
  if (--hero.hp <= 0) screen = "lost";
  hero.safe = 40;
  shake();
  burst(hero.x, hero.y, { color: "#ff4d6a" });
  playSound("hurt");
}

function moveShot(it) {
  advance(it, it.way, it.kind == "hex" ? 3 : 9);
  it.life--;
  if (it.kind == "hex") {
    if (distance(it, hero) < 10) hurt();
    return;
  }
  const hit = enemies.find(enemy => distance(enemy, it) < enemy.radius + 5);
  if (!hit) return;
  damage(hit, 2 + ranks.FLAME, it.way);
  it.life = 0;
}

function moveDrops() {
  for (const it of drops) {
    it.far = distance(it, hero);
    if (it.far > 70) continue;
    moveTowards(it, hero, 7);
    if (it.far > 14) continue;
    if (it.kind == "gem") hero.xp++;
    else heal(1);
    playSound("gem");
  }
  drops = drops.filter(it => it.far > 14 && it.far < 600);
}
