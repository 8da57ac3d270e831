import { rmSync } from 'node:fs';
import { command, withServer } from './doors.js';

const ROUNDS = 9;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const mark = (round) => `wait(${987_000 + round})`;

/** A copy in one of the two stores, whose largest sprite has one more script for the patches to change. */
function prepared(project, suffix) {
  const path = `${project}.edited${suffix}`;
  rmSync(path, { recursive: true, force: true });
  command('save', path, '--from', project);
  const { targets } = JSON.parse(command('inspect', path, '--json').stdout);
  const { folder } = targets.reduce((most, target) => (target.blocks > most.blocks ? target : most));
  const file = `${folder}/main.js`;
  const { content } = JSON.parse(command('read', path, file, '--json').stdout);
  const edits = (round) => [{ file, old: mark(round), new: mark(round + 1) }];
  return { path, file, edits, marked: `${content}\nonFlag(() => { ${mark(0)}; });\n` };
}

/** Each call follows an edit, as in an agent's loop, so none is answered from the one before. */
const warm = (label, suffix) => async (project) => {
  const { path, file, edits, marked } = prepared(project, suffix);
  const times = {};
  await withServer(async (call) => {
    await call('gandi_write', { path, file, content: marked });
    for (let round = 0; round < ROUNDS; round++) {
      const calls = {
        patch: { edits: edits(round) },
        read: { file },
        verify: {},
        inspect: {},
        search: { text: 'wait' },
      };
      for (const [name, input] of Object.entries(calls))
        (times[name] ??= []).push(await call(`gandi_${name}`, { path, ...input }));
    }
    for (let round = 0; round < 3; round++) (times.undo ??= []).push(await call('gandi_undo', { path }));
  });
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [`${label} ${name}`, median(all)]));
};

export const warmTools = {
  title: 'Tools in a warm MCP server, median ms',
  measures: [warm('.sb3', '.sb3'), warm('folder', '')],
};

function cold(project) {
  const { path, file } = prepared(project, '.sb3');
  const commands = (round) => ({
    '--help': [],
    read: [path, file],
    check: [path],
    inspect: [path],
    variable: ['--action', 'create', '--name', `made ${round}`, '--path', path],
    unpack: [path, `${path}.${round}`],
    pack: [`${path}.${round}`, `${path}.${round}.sb3`],
    game: ['status', '--path', `${path}.${round}`],
    write: [path, file.replace('main', `page${round}`), '--content', `onFlag(() => { ${mark(round)}; });`],
  });
  const rounds = [0, 1, 2].map((round) =>
    Object.entries(commands(round)).map(([name, words]) => [name, command(name, ...words).ms]),
  );
  return Object.fromEntries(rounds[0].map(([name], at) => [name, median(rounds.map((round) => round[at][1]))]));
}

export const coldTools = { title: 'Commands in a new process on an .sb3, median ms', measures: [cold] };
