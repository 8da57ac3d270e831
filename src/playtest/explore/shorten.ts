import { controlOf, type InputEvent } from '../../driver/recipe.ts';
import { wallClock } from '../game.ts';
import type { Explorable } from './explorable.ts';
import { replayer, type Shortening, type Trail } from './job.ts';

/** Loading a project takes about as long as playing this many frames. */
const FRAMES_PER_LOAD = 50;

/** Keeps the last word on each control in a frame, and drops the release of a key that is not down. */
function tidy(input: InputEvent[], keepsRepeats = true): InputEvent[] {
  const latest = new Map<string, InputEvent>();
  for (const event of input) {
    const slot = `${event.frame} ${controlOf(event)}`;
    latest.set(slot, { ...latest.get(slot), ...event });
  }
  const held = new Set<string>();
  return [...latest.values()].filter((event) => {
    if (!('key' in event)) return true;
    if (!event.isDown) return held.delete(event.key);
    const isRepeat = held.has(event.key);
    held.add(event.key);
    return keepsRepeats || !isRepeat;
  });
}

/** Takes out `length` frames from `from` on. What was held after them is still held. */
const withoutFrames = (input: InputEvent[], from: number, length: number) =>
  input.map((event) => (event.frame <= from ? event : { ...event, frame: Math.max(from, event.frame - length) }));

/** A trail that meets the same aim with fewer events or fewer frames. Large cuts are tried before small ones. */
export async function shorten(
  explorable: Pick<Explorable<unknown>, 'open'>,
  { trail, seed: wanted, aim, allowance }: Shortening,
): Promise<Trail> {
  let best = trail;
  let spent = 0;
  const canGoOn = () => spent < allowance.frames && wallClock() < allowance.until;

  async function improves(events: InputEvent[], mostFrames = best.frames, seed = best.seed): Promise<boolean> {
    if (!canGoOn()) return false;
    const input = tidy(events);
    const game = await explorable.open(seed);
    const [holds, replay] = [game.read().condition(aim), replayer(input)];
    let isMet = false;
    await game.step((frame) => {
      isMet = frame > 0 && holds();
      if (isMet || frame >= mostFrames) return false;
      for (const event of replay(frame)) game.input(event);
      return true;
    }, allowance.until);
    const { frames } = game;
    spent += frames + FRAMES_PER_LOAD;
    if (isMet) best = { seed, frames, input: input.filter(({ frame }) => frame < frames) };
    return isMet;
  }

  if (best.seed !== wanted) await improves(best.input, best.frames, wanted);
  if (await improves([])) return best;
  await improves(tidy(best.input, false));
  for (const control of new Set(best.input.map(controlOf)))
    await improves(best.input.filter((event) => controlOf(event) !== control));
  for (let parts = 2, size = Infinity; size > 1 && canGoOn(); parts *= 2) {
    size = Math.ceil(best.input.length / parts);
    const length = Math.ceil(best.frames / parts);
    for (let from = 0; from < (best.input.at(-1)?.frame ?? 0) && canGoOn();) {
      if (!(await improves(withoutFrames(best.input, from, length), best.frames - 1))) from += length;
    }
    for (let from = 0; from < best.input.length && canGoOn();) {
      if (!(await improves(best.input.toSpliced(from, size)))) from += size;
    }
    if (parts < 16) size = Infinity;
  }
  return best;
}
