// Steers a small flock with a vector class.
class Vec {
  constructor(x = 0, y = 0) { this.x = x; this.y = y; }
  add(v) { return new Vec(this.x + v.x, this.y + v.y); }
  sub(v) { return this.add(v.scale(-1)); }
  scale(k) { return new Vec(this.x * k, this.y * k); }
  length() { return Math.sqrt(this.x ** 2 + this.y ** 2); }
  limit(max) { const len = this.length(); return len > max ? this.scale(max / len) : this; }
  toString() { return `(${Math.round(this.x)}, ${Math.round(this.y)})`; }
}

const boids = [];

function steer(boid) {
  const others = boids.filter((b) => b !== boid);
  const centre = others.reduce((sum, b) => sum.add(b.pos), new Vec()).scale(1 / others.length);
  let push = new Vec();
  for (const { pos } of others) {
    const away = boid.pos.sub(pos);
    if (away.length() < 25) push = push.add(away.scale(0.1));
  }
  return centre.sub(boid.pos).scale(0.02).add(push);
}

onFlag(() => {
  for (let i = 0; i < 4; i++) boids.push({ pos: new Vec(i * 37 - 50, (i * i * 23) % 70), vel: new Vec(1, i - 2) });
  for (let frame = 1; frame <= 12; frame++) {
    const forces = boids.map((boid) => steer(boid));
    boids.forEach((boid, i) => {
      boid.vel = boid.vel.add(forces[i]).limit(5);
      boid.pos = boid.pos.add(boid.vel);
    });
    if (frame % 4 === 0) out.push(boids.map((b) => b.pos.toString()).join(" "));
  }
  out.push(`leader at ${boids[0].pos}`);
});
