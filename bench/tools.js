import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { command } from './doors.js';
import { DOORS } from './front-doors.js';
import { playerInput } from './job.js';
import { writeScenarios } from './testing.js';

const ROUNDS = 3;
const FRAMES = 60;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const mark = (round) => `wait(${987_000 + round})`;
const square = (size) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}"><rect width="${size}" height="${size}"/></svg>`;

/** A copy in one of the two stores, whose largest sprite has one more script for the patches to change. */
function prepared(original, suffix) {
  const work = `${original}.work`;
  rmSync(work, { recursive: true, force: true });
  const path = `${work}/game${suffix}`;
  command('save', path, '--from', original);
  command('save', `${work}/original${suffix}`, '--from', original);
  const [, ...sprites] = JSON.parse(command('inspect', path, '--json').stdout).targets;
  const { name: target, folder } = sprites.reduce((most, sprite) => (sprite.blocks > most.blocks ? sprite : most));
  command('apply', path, '--target', target, '--mode', 'append', '--page', `onFlag(() => { ${mark(0)}; });`);
  const tests = writeScenarios(`${work}/tests.yaml`, 2, FRAMES);
  return { work, path, original: `${work}/original${suffix}`, target, file: `${folder}/main.js`, tests, suffix };
}

/** An agent's work. Every round changes the project, so no call is answered from the round before. */
function calls({ work, path, original, target, file, tests, suffix }, round) {
  const playing = { path, frames: FRAMES, seed: round, input: playerInput(FRAMES) };
  const name = `made ${round}`;
  const copy = `${work}/copy${round}${suffix ? '' : '.sb3'}`;
  const page = `onFlag(() => { say("${name}"); });`;
  return [
    ['open', { path }],
    ['patch', { path, edits: [{ file, old: mark(round), new: mark(round + 1) }] }],
    ['read', { path, file }],
    ['files', { path }],
    ['check', { path }],
    ['inspect', { path }],
    ['search', { path, text: 'wait' }],
    ['write', { path, file: file.replace('main', `page${round}`), content: page }],
    ['turn', { path, action: 'end' }],
    ['apply', { path, target, mode: 'append', page }],
    ['undo', { path }],
    ['sprite', { path, action: 'create', name, svg: square(20) }],
    ['costume', { path, target, name, svg: square(30 + round) }],
    ['sound', { path, target, name, frequency: 440 + round }],
    ['variable', { path, action: 'create', name }],
    ['place', { path, target, x: round + 1 }],
    ['merge', { path, from: original, targets: [target] }],
    ['diff', { before: original, after: path }],
    ['run', { ...playing, screenshot: false }],
    ['input', { path, key: 'space' }],
    ['observe', { path }],
    ['view', { path }],
    ['halt', { path }],
    ['assert', { ...playing, condition: 'mouseX() <= 240' }],
    ['trace', { ...playing, watch: ['mouseX()'] }],
    ['explore', { path, frames: FRAMES }],
    ['test', { path, tests }],
    ['save', { from: path, path: copy }],
    ['restore', { path, from: copy }],
    ['export', { path, output: `${work}/game${round}.html` }],
    ['lease', { path, action: 'status' }],
    ['status', { path }],
    ['new', { path: `${work}/new${round}${suffix}` }],
    ['blocks', { words: 'wait' }],
    ['guide', { topic: 'start' }],
    ['tools', { words: 'costume' }],
    ['extension', { words: 'pen' }],
    ['editors', {}],
    ['bind', { path }],
    ['bind', { release: true }],
    ['game', { action: 'status', path: suffix ? copy : path }],
  ];
}

/** The median time of each tool that a door has. */
async function timesThrough(door, project) {
  const times = {};
  await door(async (call) => {
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, input] of calls(project, round)) {
        const began = performance.now();
        if ((await call(name, input)) !== false) (times[name] ??= []).push(performance.now() - began);
      }
    }
  });
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}

export const tools = {
  title: 'Each tool through each front door, median ms',
  async *tables(path, { door: doors = Object.keys(DOORS) }) {
    for (const [store, suffix] of Object.entries({ '.sb3': '.sb3', folder: '' })) {
      const rows = {};
      for (const door of doors) {
        const times = await timesThrough(DOORS[door], prepared(path, suffix));
        for (const [name, ms] of Object.entries(times)) (rows[name] ??= {})[door] = ms;
      }
      const blank = Object.fromEntries(doors.map((door) => [door, '']));
      yield [
        `${basename(path, '.sb3')}, ${store}`,
        Object.entries(rows).map(([name, times]) => [name, { ...blank, ...times }]),
      ];
    }
  },
};
