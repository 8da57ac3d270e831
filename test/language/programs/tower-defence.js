// Towers shoot at the creep that is furthest along the road.
const WAYPOINTS = [{ x: 0, y: 0 }, { x: 60, y: 0 }, { x: 60, y: 80 }];

class Creep {
  static made = 0;

  constructor({ hp, speed = 4 }) {
    this.id = ++Creep.made;
    this.hp = hp;
    this.speed = speed;
    this.travelled = 0;
  }

  get position() {
    let left = this.travelled;
    for (let i = 1; i < WAYPOINTS.length; i++) {
      const from = WAYPOINTS[i - 1];
      const to = WAYPOINTS[i];
      const length = Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
      if (left <= length) return { x: from.x + Math.sign(to.x - from.x) * left, y: from.y + Math.sign(to.y - from.y) * left };
      left -= length;
    }
    return undefined;
  }
}

const towers = [
  { x: 30, y: 20, range: 31, damage: 3, reload: 2, cooldown: 0 },
  { x: 80, y: 50, range: 41, damage: 7, reload: 5, cooldown: 0 },
];

onFlag(() => {
  const queue = [{ hp: 9 }, { hp: 14, speed: 8 }, { hp: 60, speed: 6 }, { hp: 12 }];
  const creeps = [];
  for (let tick = 0; queue.length || creeps.length; tick++) {
    if (tick % 4 === 0 && queue.length) creeps.push(new Creep(queue.shift()));
    for (let i = creeps.length - 1; i >= 0; i--) {
      const creep = creeps[i];
      creep.travelled += creep.speed;
      if (creep.hp > 0 && creep.position) continue;
      out.push(`#${creep.id} ${creep.hp > 0 ? "escaped" : "died"} at ${tick}`);
      creeps.splice(i, 1);
    }
    for (const tower of towers) {
      if (tower.cooldown-- > 0) continue;
      const [target] = creeps
        .filter(({ position: p }) => Math.hypot(p.x - tower.x, p.y - tower.y) <= tower.range)
        .sort((a, b) => b.travelled - a.travelled);
      if (!target) continue;
      target.hp -= tower.damage;
      tower.cooldown = tower.reload;
    }
  }
});
