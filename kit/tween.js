// Smooth changes over time.
import { gameTime } from 'gandi/timers';

function bounce(t) {
  if (t < 1 / 2.75) return 7.5625 * t * t;
  const middle = t < 2 / 2.75 ? 1.5 : t < 2.5 / 2.75 ? 2.25 : 2.625;
  const top = t < 2 / 2.75 ? 0.75 : t < 2.5 / 2.75 ? 0.9375 : 0.984375;
  return 7.5625 * (t - middle / 2.75) * (t - middle / 2.75) + top;
}

export function ease(share, easing = 'inOut') {
  const t = Math.min(Math.max(share, 0), 1);
  if (easing == 'linear') return t;
  if (easing == 'in') return t * t;
  if (easing == 'out') return t * (2 - t);
  if (easing == 'inOut') return t * t * (3 - 2 * t);
  if (easing == 'back') return 1 + (t - 1) * (t - 1) * (2.70158 * (t - 1) + 1.70158);
  if (easing != 'bounce') fail(`There is no easing "${easing}". Choose linear, in, out, inOut, back or bounce.`);
  return bounce(t);
}

/** The last value is exactly `to`. */
export const tween = (from, to, seconds, use, easing = 'inOut') => {
  const start = gameTime();
  while (gameTime() - start < seconds) {
    use(Number(from) + (to - from) * ease((gameTime() - start) / seconds, easing));
    wait(0);
  }
  use(to);
};
