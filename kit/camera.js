// A view of a world that is larger than the stage.
import { wear } from 'gandi/shared/costume';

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
    // A world that fits on the stage has no room, and could not shake at all.
    if (lowX < highX || lowY < highY) keepInBounds();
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

// Scratch keeps 15 steps of each sprite on the stage. A sprite that is huge while it moves can go further.
function goFar(x, y) {
  const own = size();
  setSize(100000);
  goToXY(x, y);
  setSize(own);
}

const isWithin = (steps, x, y) => abs(xPosition() - x) < steps && abs(yPosition() - y) < steps;

/** Calls `arrived`, unless the sprite would be out of view there. */
const goPastEdge = (x, y, arrived) => {
  goToXY(x, y);
  if (xPosition() == x && yPosition() == y) arrived();
  else if (isWithin(17, x, y)) {
    goFar(x, y);
    if (isWithin(0.01, x, y)) arrived();
  }
};

export function goToWorld(x, y) {
  hide();
  goPastEdge(x - camera.x, y - camera.y, () => show());
}

function stampCostume(name, x, y) {
  wear(name);
  goPastEdge(x, y, () => stamp());
}

/** As text, the name takes fewer blocks to check. */
export const stampOnScreen = (name, x, y) => stampCostume(`${name}`, x, y);

export const stampAt = (name, x, y) => stampOnScreen(name, x - camera.x, y - camera.y);

function stampGrid(name, width, height) {
  if (width < 32 || height < 32 || width > 480 || height > 360)
    fail(`drawGround takes a size from 32 by 32 to 480 by 360. It was given ${width} by ${height}.`);
  // Whole steps leave no seams.
  const left = width / 2 - 240 - ((Math.round(camera.x) - 240 + width / 2) % width);
  const bottom = height / 2 - 180 - ((Math.round(camera.y) - 180 + height / 2) % height);
  for (let x = left; x - width / 2 < 240; x += width)
    for (let y = bottom; y - height / 2 < 180; y += height) stampOnScreen(name, x, y);
}

/** Repeats a costume over the whole world. One copy has its middle at 0, 0. */
export const drawGround = (name, width = 480, height = 360) => stampGrid(name, Number(width), Number(height));
