// node bench/godot.js PROJECT: a run and a suite on a copy of a Godot 4 project, beside Godot by itself.
// Godot is GODOT_BIN, or else godot4. Times are medians. Processor time takes in child processes, and needs bash.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const ROUNDS = 5;
const folder = mkdtempSync(join(tmpdir(), 'gandi-bench-'));
const [ours, bare] = ['ours', 'bare'].map((name) => join(folder, name));
for (const copy of [ours, bare])
  cpSync(process.argv[2], copy, { recursive: true, filter: (path) => !path.endsWith('.gandi') });

const godot = [process.env.GODOT_BIN ?? 'godot4', '--headless', '--path', bare];
const gandi = [process.execPath, resolve('dist/gandi.js')];

function timed(command) {
  const env = { ...process.env, XDG_DATA_HOME: folder, GANDI_CONFIG_DIR: folder, TIMEFORMAT: '%R %U %S' };
  const { status, stderr } = spawnSync('bash', ['-c', 'time "$@"', '-', ...command], { env, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const [real, user, system] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { real, processor: user + system };
}

function suiteOf(count) {
  const scenarios = Array.from({ length: count }, (_, at) => ({
    name: `${at}`,
    seeds: [at + 1],
    hold: 'ui_accept',
    frames: 120,
    never: 'node(".") == null',
  }));
  mkdirSync(join(ours, 'tests'), { recursive: true });
  writeFileSync(join(ours, `tests/${count}.yaml`), JSON.stringify({ version: 2, scenarios }));
  return [...gandi, 'test', ours, '--tests', join(ours, `tests/${count}.yaml`)];
}

/** As a server plays them, in a process that is already running. */
const runsInOneProcess = (count) => [
  process.execPath,
  '--input-type=module',
  '-e',
  `const game = (await import('gandi-studio')).openProject(${JSON.stringify(ours)});
  for (let run = 0; run < ${count}; run++) await game.run({ frames: 600, seed: run });`,
];

const jobs = {
  'Godot alone, 600 frames': [...godot, '--fixed-fps', '60', '--quit-after', '600'],
  'gandi run, 600 frames': [...gandi, 'run', ours, '--frames', '600'],
  '1 run in one process': runsInOneProcess(1),
  '6 runs in one process, of which 5 are warm': runsInOneProcess(6),
  'gandi test, 1 scenario': suiteOf(1),
  'gandi test, 20 scenarios': suiteOf(20),
};
timed([...godot, '--import']);
const rounds = Array.from({ length: ROUNDS + 1 }, () => Object.values(jobs).map(timed)).slice(1);
Object.keys(jobs).forEach((name, at) => {
  const sorted = (key) => rounds.map((round) => round[at][key]).sort((a, b) => a - b);
  const median = (key) => sorted(key)[ROUNDS >> 1].toFixed(2);
  console.log(`${name}: ${median('real')} s, ${median('processor')} s of processor time`);
});
console.log(`Load: ${loadavg()[0].toFixed(1)}`);
rmSync(folder, { recursive: true });
