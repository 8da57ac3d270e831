// Prints how many statements random input covers in a number of frames. It knows nothing of the project, and
// starts afresh with a new seed every half minute, so that an early game over does not waste its frames.
import { availableParallelism } from 'node:os';
import { measureCoverage, mergeCoverage } from '../src/playtest/coverage/index.ts';
import { domKey, SCRATCH_KEYS } from '../src/blocks/keys.ts';
import { Luck } from '../src/playtest/explore/luck.ts';
import { FastHost } from '../src/runner/index.ts';
import { storeAt, Workspace } from '../src/workspace/workspace.ts';
import { FRAMES } from './job.js';

const COMMON_KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', ' ', 'w', 'a', 's', 'd'];

function randomInput(luck, frames) {
  const input = [];
  for (let frame = 0; frame < frames; frame += luck.between(1, 10)) {
    const key = luck.chance(0.8) ? luck.oneOf(COMMON_KEYS) : domKey(luck.oneOf(SCRATCH_KEYS));
    const spot = { x: luck.between(-239, 239), y: luck.between(-179, 179) };
    const pressed = luck.chance(0.6) ? { key } : spot;
    input.push({ frame, ...pressed, isDown: true }, { frame: frame + luck.span(1, 30), ...pressed, isDown: false });
    if (luck.chance(0.2)) input.push({ frame, answer: luck.oneOf(['yes', 'no', `${luck.between(0, 20)}`]) });
  }
  return input;
}

const [path, total] = process.argv.slice(2);
const hosts = Array.from({ length: availableParallelism() }, () => new FastHost());
const convert = (bytes) => hosts[0].convertSb2(bytes);
const { snapshot } = await new Workspace(storeAt(path, () => {}, convert)).load();
let [left, seeds, coverage] = [Number(total), 0, []];

async function playOn(host) {
  while (left > 0) {
    const [frames, seed] = [Math.min(FRAMES, left), ++seeds];
    left -= frames;
    const steps = [{ kind: 'play', greenFlag: true, frames, input: randomInput(new Luck(-seed), frames) }];
    const played = await host.play(snapshot.project, { seed, ticks: 1000, steps }, { coverage: true });
    coverage = mergeCoverage([coverage, played.coverage]);
  }
}

await Promise.all(hosts.map(playOn));
console.log(JSON.stringify(measureCoverage(snapshot, coverage).statements));
