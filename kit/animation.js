// Costumes that are numbered from 1, such as "walk1" to "walk4". It keeps no state, so each clone can have its own.
import { wear } from 'gandi/shared/costume';
import { gameTime } from 'gandi/timers';

function wearFrame(name, frame) {
  const wanted = `${name}${frame}`;
  wear(wanted);
}

function check(frames, perSecond) {
  if (frames < 1 || perSecond <= 0) fail('An animation needs at least one frame, and a speed above 0.');
}

export function animate(name, frames, perSecond = 8) {
  check(frames, perSecond);
  wearFrame(name, (Math.floor(gameTime() * perSecond) % frames) + 1);
}

export function playAnimation(name, frames, perSecond = 8) {
  check(frames, perSecond);
  const start = gameTime();
  while ((gameTime() - start) * perSecond < frames) {
    wearFrame(name, Math.min(Math.floor((gameTime() - start) * perSecond) + 1, frames));
    wait(0);
  }
  wearFrame(name, frames);
}
