// Prints how many milliseconds the VM takes over a warm run when the stage does nothing. No stage can beat that.
import { readFileSync } from 'node:fs';
import { readSb3 } from '../src/project/sb3.ts';
import { Progress } from '../src/runner/progress.ts';
import { Session } from '../src/runner/session.ts';
import { loadProject } from '../src/vm/load.ts';
import { FRAMES, playerInput } from './job.js';

const box = () => ({ left: 0, right: 0, bottom: 0, top: 0, width: 0, height: 0 });
const ANSWERS = {
  getBounds: box,
  getBoundsForBubble: box,
  getSkinSize: () => [1, 1],
  getCurrentSkinSize: () => [100, 100],
  getFencedPositionOfDrawable: (_id, position) => position,
  pick: () => -1,
};
const IGNORED = /^(update|pen[A-Z]|isTouching|drawableTouching)/;

const { json, assets } = readSb3(readFileSync(process.argv[2]), process.argv[2]);
const text = JSON.stringify(json);
const steps = [{ kind: 'play', greenFlag: true, frames: FRAMES, input: playerInput(FRAMES) }];

async function loadBare(json, world) {
  const loaded = await loadProject(json, assets, world);
  const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(loaded.stage));
  for (const name of methods.filter((name) => IGNORED.test(name))) loaded.stage[name] = () => false;
  Object.assign(loaded.stage, ANSWERS);
  return loaded;
}

async function timeRun(seed) {
  const recipe = { seed, ticks: 1000, steps };
  const began = performance.now();
  const session = await Session.open(text, loadBare, recipe, new Progress());
  await session.playOn(recipe, {});
  return performance.now() - began;
}

await timeRun(2);
console.log(await timeRun(3));
