import { distance } from "./maths.js";

const KINDS = {
  big: { radius: 24, speed: 1, points: 10, breaksInto: "small" },
  small: { radius: 12, speed: 1.5, points: 25, breaksInto: null },
};
const GROUND = -150;

class Meteor {
  isGone = false;
  hasClone = false;

  constructor(kind, x, y, drift) {
    this.kind = kind;
    this.x = x;
    this.y = y;
    this.drift = drift;
  }

  get radius() {
    return KINDS[this.kind].radius;
  }

  fall() {
    if (Math.abs(this.x + this.drift) > 220) this.drift = -this.drift;
    this.x += this.drift;
    this.y -= KINDS[this.kind].speed;
  }
}

// A module's variables exist once, so every sprite sees the same sky.
export let meteors = [];

export function clearSky() {
  meteors = [];
}

export function addMeteor(kind, x, y, drift = 0) {
  meteors.push(new Meteor(kind, x, y, drift));
}

// Gives how many have landed.
export function moveMeteors() {
  for (const meteor of meteors) meteor.fall();
  const landed = meteors.filter(({ y }) => y < GROUND);
  landed.forEach(remove);
  return landed.length;
}

// Gives the points for the meteor at that place, or 0 for a miss.
export function strike(place) {
  const hit = meteors.find((meteor) => distance(meteor, place) < meteor.radius);
  if (!hit) return 0;
  remove(hit);
  const { points, breaksInto } = KINDS[hit.kind];
  if (breaksInto) for (const drift of [-1, 1]) addMeteor(breaksInto, hit.x, hit.y, drift);
  return points;
}

function remove(meteor) {
  meteor.isGone = true;
  meteors = meteors.filter((other) => other !== meteor);
}
