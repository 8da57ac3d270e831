// Dots of the pen that fly, fall and shrink. Their places are in the camera's world.
import { camera } from 'gandi/camera';

/** More would slow Scratch down. The oldest make room. */
const MOST = 150;

export const particles = [];

export function clearParticles() {
  particles.length = 0;
}

function restart() {
  clearParticles();
}

function addParticles(x, y, count, color, speed, frames, size, gravity) {
  if (letterOf(1, color) != '#') fail(`A particle's color is written like "#ffcc00". It was given "${color}".`);
  if (frames < 1) fail(`A particle lives for at least 1 frame. It was given ${frames}.`);
  for (let made = 0; made < count; made++) {
    const [way, pace] = [random(0, 359), speed * random(0.3, 1)];
    const shrink = size / (frames * random(0.5, 1));
    if (particles.length >= MOST) particles.delete(1);
    particles.push({ x, y, vx: sin(way) * pace, vy: cos(way) * pace, gravity, size, shrink, color });
  }
}

export const burst = (x, y, { count = 12, color = '#ffcc00', speed = 5, frames = 15, size = 5, gravity = 0.3 } = {}) =>
  addParticles(Number(x), Number(y), count, `${color}`, speed, frames, Number(size), Number(gravity));

export function updateParticles() {
  for (let at = particles.length - 1; at >= 0; at--) {
    const it = particles[at];
    it.x += it.vx;
    it.y += it.vy;
    it.vy -= it.gravity;
    it.size -= it.shrink;
    if (it.size <= 0) particles.delete(at + 1);
  }
}

export function drawParticles() {
  for (const it of particles) {
    const [x, y] = [it.x - camera.x, it.y - camera.y];
    if (abs(x) < 240 && abs(y) < 180) {
      goToXY(x, y);
      setPenColor(it.color);
      setPenSize(it.size);
      penDown();
      penUp();
    }
  }
}
