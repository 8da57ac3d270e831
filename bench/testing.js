import { linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { command } from './doors.js';
import { playerInput } from './job.js';

const SCENARIOS = 200;
const TEN_SECONDS = 300;

/** Scenarios that fit any project, and look at it after every frame. JSON is YAML too. */
export function writeScenarios(file, count, frames) {
  const scenarios = Array.from({ length: count }, (_, at) => ({
    name: `scenario ${at}`,
    seeds: [at],
    frames,
    input: playerInput(frames),
    always: 'mouseX() <= 240',
    expect: `frame() == ${frames}`,
  }));
  writeFileSync(file, JSON.stringify({ version: 2, scenarios }));
  return file;
}

const playScenarios = (path) => ({
  [`${SCENARIOS} scenarios of 10 s`]: command(
    'test',
    path,
    '--tests',
    writeScenarios(`${path}.yaml`, SCENARIOS, TEN_SECONDS),
  ).ms,
});

export const scenarios = { title: 'Testing, in ms from the command line', measures: [playScenarios] };

const gradeCopies = (count) => (path) => {
  const folder = `${path}-${count}`;
  const first = join(folder, '0.sb3');
  mkdirSync(folder);
  command('export', path, '--output', first);
  for (let at = 1; at < count; at++) linkSync(first, join(folder, `${at}.sb3`));
  const tests = writeScenarios(`${folder}.yaml`, 2, 60);
  const { ms, peakMb } = command('test', folder, '--tests', tests, '--csv', `${basename(folder)}.csv`);
  return { [`${count} projects, ms`]: ms, [`${count} projects, MB`]: peakMb };
};

export const grading = { title: 'Grading: time and peak memory', measures: [100, 1000, 3000].map(gradeCopies) };
