// What the language of pages costs: in blocks that run, and in time to compile.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { command, folder, runOnSource, withServer } from './doors.js';
import { largeGame, SHAPES, tuning } from './large-game.js';

const PAIRS = join(import.meta.dirname, 'pairs');
const LINES = 2000;
const WARM_UP = 5;
const ROUNDS = 15;
const DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"/>';

function countPair(name) {
  const { natural, plain } = JSON.parse(runOnSource('count-blocks.js', [join(PAIRS, name)]));
  return { JavaScript: natural, 'plain core': plain, ratio: (natural / plain).toFixed(2) };
}

export const blockCounts = {
  title: 'Blocks executed in a project for Scratch, by ordinary JavaScript and by a careful page in the plain core',
  own: () => readdirSync(PAIRS).map((name) => [name, countPair]),
};

const median = (times) => times.slice(WARM_UP).sort((a, b) => a - b)[ROUNDS >> 1];

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

async function timePatches(shape) {
  const { pages, file } = largeGame(shape, LINES);
  const source = join(folder, `${shape} source`);
  command('new', source, '--empty');
  for (const [page, text] of pages) {
    write(join(source, page), text);
    if (page.startsWith('sprites/')) write(join(source, dirname(page), 'costumes/dot.svg'), DOT);
  }
  const figures = { compiling: median(JSON.parse(runOnSource('time-compiling.js', [shape, LINES, WARM_UP + ROUNDS]))) };
  for (const [store, path] of Object.entries({ folder: shape, '.sb3': `${shape}.sb3` })) {
    command('save', path, '--from', source);
    const times = [];
    await withServer(async (call) => {
      for (let round = 0; round < WARM_UP + ROUNDS; round++)
        times.push(await call('gandi_patch', { path, edits: [{ file, old: tuning(round), new: tuning(round + 1) }] }));
    });
    Object.assign(figures, { [`call, ${store}`]: median(times), [`first call, ${store}`]: times[0] });
  }
  return figures;
}

export const patching = {
  title: `A patch to one line of a game of ${LINES} lines, in ms: compiling alone, and the whole call to an MCP server`,
  own: () => Object.keys(SHAPES).map((shape) => [shape, timePatches]),
};
