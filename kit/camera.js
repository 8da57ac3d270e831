// A view of a world that is larger than the stage.
import { wear } from 'gandi/shared/costume';
import { goPastEdge } from 'gandi/shared/fence';

/** The place in the world that is in the middle of the stage. */
export const camera = { x: 0, y: 0 };

let [lowX, lowY, highX, highY] = [-Infinity, -Infinity, Infinity, Infinity];
let shaking = 0;
let isFollowing = false;

function restart() {
  [camera.x, camera.y, shaking, isFollowing] = [0, 0, 0, false];
  [lowX, lowY, highX, highY] = [-Infinity, -Infinity, Infinity, Infinity];
}

function keepInBounds() {
  if (camera.x < lowX) camera.x = lowX;
  if (camera.x > highX) camera.x = highX;
  if (camera.y < lowY) camera.y = lowY;
  if (camera.y > highY) camera.y = highY;
}

/** A world that is smaller than the stage stands in its middle. */
export function setBounds(left, bottom, right, top) {
  if (left >= right || bottom >= top) fail('setBounds takes left, bottom, right and top, in that order.');
  [lowX, lowY, highX, highY] = [left + 240, bottom + 180, right - 240, top - 180];
  if (lowX > highX) lowX = highX = (left + right) / 2;
  if (lowY > highY) lowY = highY = (bottom + top) / 2;
  keepInBounds();
}

export function follow(x, y, share = 0.2) {
  if (share <= 0 || share > 1) fail(`follow goes a share of the way, above 0 and at most 1. It was given ${share}.`);
  isFollowing = true;
  camera.x += (x - camera.x) * share;
  camera.y += (y - camera.y) * share;
  keepInBounds();
  if (shaking > 0.5) {
    camera.x += random(-1.0, 1) * shaking;
    camera.y += random(-1.0, 1) * shaking;
    shaking *= 0.8;
  }
}

export function shake(steps = 8) {
  if (!isFollowing) fail('shake needs follow(x, y) in each frame. For a camera that stands still, call follow(0, 0).');
  shaking = Number(steps);
}

export const toScreenX = (x) => x - camera.x;
export const toScreenY = (y) => y - camera.y;
export const toWorldX = (x) => Number(x) + camera.x;
export const toWorldY = (y) => Number(y) + camera.y;

export function goToWorld(x, y) {
  hide();
  goPastEdge(x - camera.x, y - camera.y, () => show());
}

export function stampOnScreen(name, x, y) {
  wear(name);
  goPastEdge(x, y, () => stamp());
}

export const stampAt = (name, x, y) => stampOnScreen(name, x - camera.x, y - camera.y);
