const KINDS = {
  bat: { hp: 2, radius: 10, gems: 1, color: "#a57cf0" },
  slime: { hp: 4, radius: 12, gems: 2, color: "#5fdc72" },
  boar: { hp: 9, radius: 15, gems: 3, color: "#e0a08a" },
  king: { hp: 260, radius: 30, gems: 4, color: "#d6dcff" },
};
const CHASE = 0, WINDUP = 1, RUSH = 2;
let enemies = [];

const drop = ({ x, y }, kind) => drops.push({ x: x + random(-6, 6), y: y + random(-6, 6), kind, far: 99 });

function spawn(kind, way) {
  const x = hero.x + sin(way) * 300, y = hero.y + cos(way) * 240;
  enemies.push({ ...KINDS[kind], x, y, kind, way, state: CHASE, wait: random(10, 40), flash: 0 });
}

function moveEnemy(it, index) {
  const { kind, state } = it, far = distance(it, hero), way = directionTo(it, hero);
  if (state == CHASE) it.way = way;
  it.flash--;
  it.wait--;
  if (kind == "bat") advance(it, way + sin(it.wait * 9) * 50, 2.1);
  else if (kind == "king") {
    advance(it, way, far > 200 ? 3.5 : 1);
    if (it.wait <= 0) {
      for (let i = 0; i < 12; i++) shoot(it.x, it.y, way + i * 30, "hex", 112);
      it.wait = 40 + it.hp / 6.5;
    }
  } else {
    if (state == RUSH) advance(it, it.way, kind == "boar" ? 8 : 4);
    else if (state == CHASE && kind == "boar") advance(it, way, 1.3);
    if (it.wait <= 0 && (kind == "slime" || state != CHASE || far < 140))
      [it.state, it.wait] = [(state + 1) % 3, kind == "boar" ? [20, 24, 45][state] : 12];
  }
  // One left behind comes back in front.
  if (far > 420) advance(it, way, 700);
  // Keep apart from a third of the others.
  for (let i = tick % 3; i < index; i += 3)
    if (abs(it.x - enemies[i].x) < 18 && abs(it.y - enemies[i].y) < 18) advance(it, directionTo(enemies[i], it), 4);
  if (far < 75 && it.flash <= 0 && nearest(wisps, it, it.radius + 9)) damage(it, 2, way + 180);
  if (it.hp <= 0) kill(it);
  else if (far < it.radius + 6) hurt();
}

function damage(it, amount, way) {
  it.hp -= amount;
  it.flash = 6;
  if (it.kind != "king") advance(it, way, 7);
  popUp(amount, it.x, it.y + 12);
}

function kill(it) {
  hero.kills++;
  burst(it.x, it.y, { count: it.radius, color: it.color });
  for (let i = 0; i < it.gems; i++) drop(it, "gem");
  if (random(1, 30) == 1) drop(it, "heart");
  if (it.kind == "king") screen = "won";
  playSound("kill");
}
