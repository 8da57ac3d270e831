// What the language of pages costs: in blocks that run, and in time to compile.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { command, folder, runOnSource, withServer } from './doors.js';
import { largeGame, tuning } from './large-game.js';

const PAIRS = join(import.meta.dirname, 'pairs');
const LINES = 2000;
const WARM_UP = 5;
const ROUNDS = 15;

function countPair(name) {
  const { natural, plain } = JSON.parse(runOnSource('count-blocks.js', [join(PAIRS, name)]));
  return { JavaScript: natural, 'plain core': plain, ratio: (natural / plain).toFixed(2) };
}

export const blockCounts = {
  title: 'Blocks executed in a project for Scratch, by ordinary JavaScript and by a careful page in the plain core',
  own: () => readdirSync(PAIRS).map((name) => [name, countPair]),
};

async function timePatches(suffix) {
  const file = 'sprites/Game/main.js';
  const source = join(folder, `large-source${suffix.slice(1)}`);
  const path = join(folder, `large${suffix}`);
  command('new', source, '--empty');
  mkdirSync(join(source, 'sprites/Game/costumes'), { recursive: true });
  writeFileSync(
    join(source, 'sprites/Game/costumes/dot.svg'),
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"/>',
  );
  writeFileSync(join(source, file), largeGame(LINES));
  command('save', path, '--from', source);
  const times = [];
  await withServer(async (call) => {
    for (let round = 0; round < WARM_UP + ROUNDS; round++)
      times.push(await call('gandi_patch', { path, edits: [{ file, old: tuning(round), new: tuning(round + 1) }] }));
  });
  const warm = times.slice(WARM_UP).sort((a, b) => a - b);
  return { 'first ms': times[0], 'warm median ms': warm[ROUNDS >> 1], 'warm slowest ms': warm.at(-1) };
}

export const patching = {
  title: `A patch to one line of a page of ${LINES} lines, through the MCP server`,
  own: () => [
    ['folder', () => timePatches('')],
    ['.sb3', () => timePatches('.sb3')],
  ],
};
