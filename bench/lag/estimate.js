import { command, jsonFile } from '../doors.js';
import { inputFor, WARM_UP } from './scratch.js';

/** The profile of the frames that Scratch was timed on. Gives the `ms` and the `counts` of the mean frame. */
export function estimate(path, frames) {
  const run = ['--frames', frames, '--as', 'scratch', '--ticks', 1, '--input', jsonFile(inputFor(frames))];
  const { ms, counts } = JSON.parse(
    command('trace', path, ...run, '--profile', '--from', WARM_UP + 1, '--json').stdout,
  ).cost;
  const perFrame = Object.entries(counts).map(([kind, count]) => [kind, count / (frames - WARM_UP)]);
  return { ms, counts: Object.fromEntries(perFrame) };
}
