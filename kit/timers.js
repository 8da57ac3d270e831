// A clock that can be paused, and timers that go by name. It is not Scratch's timer, which a project may reset.

let startedAt = 0;
/** Below 0 while the clock runs. */
let pausedAt = -1;
const names = [];
const ends = [];

const seconds = () => daysSince2000() * 86400;

function restart() {
  [startedAt, pausedAt] = [seconds(), -1];
  names.length = ends.length = 0;
}

/** Seconds since the green flag, without the pauses. */
export function gameTime() {
  return pausedAt < 0 ? Math.round((seconds() - startedAt) * 1000) / 1000 : pausedAt;
}

export function pauseTimers() {
  pausedAt = gameTime();
}

export function resumeTimers() {
  startedAt = seconds() - gameTime();
  pausedAt = -1;
}

function placeOf(name, length) {
  if (!(Number(length) > 0)) fail(`The timer "${name}" needs a number of seconds above 0. It was given "${length}".`);
  if (!names.includes(name)) {
    names.push(name);
    ends.push(-1);
  }
  return names.indexOf(name);
}

export function startTimer(name, length) {
  ends[placeOf(`${name}`, length)] = gameTime() + Number(length);
}

export function timeLeft(name) {
  return names.includes(`${name}`) ? Math.max(0, ends[names.indexOf(`${name}`)] - gameTime()) : 0;
}

export function cooldown(name, length) {
  if (timeLeft(name) > 0) return false;
  startTimer(name, length);
  return true;
}

export function every(name, length) {
  const [place, now] = [placeOf(`${name}`, length), gameTime()];
  const end = Number(ends[place]);
  if (now < end) return false;
  // Counting from the last end keeps the rate exact. After a long gap, it starts again.
  ends[place] = (end < 0 || now - end > length ? now : end) + Number(length);
  return end >= 0;
}
