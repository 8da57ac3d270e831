// Moves particles that fall and bounce, with small helper functions.
const GRAVITY = 0.5;
const FLOOR = -150;
const particles = [];

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const lerp = (from, to, share) => from + (to - from) * share;

function step(particle) {
  particle.vx = lerp(particle.vx, 2, 0.125);
  particle.vy = clamp(particle.vy - GRAVITY, -12, 12);
  particle.x += particle.vx;
  particle.y += particle.vy;
  if (particle.y < FLOOR) {
    particle.y = FLOOR;
    particle.vy *= -0.75;
  }
}

onFlag(() => {
  particles.length = 0;
  for (let i = 0; i < 40; i++) particles.push({ x: 0, y: 0, vx: i - 20, vy: i % 9 });
  for (let frame = 0; frame < 60; frame++) {
    for (const particle of particles) step(particle);
  }
  for (const { x, y } of particles) out.push(Math.round(x + y));
});
