import { mkdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Engine } from '../../../engines/engine.ts';
import { namesIn, textOf } from '../../../engines/files.ts';
import { count, errorsOfRun, stepOf, stopAt, unchecked, type Findings, type Job } from '../../../engines/job.ts';
import { errorsIn } from '../../../engines/godot/log.ts';
import { load } from './load.ts';
import { mainSceneOf, play } from './play.ts';
import { playtest } from './playtest.ts';
import { Session } from '../../../engines/godot/session.ts';
import { sidecars } from './sidecars.ts';
import { test } from './tests.ts';

const LOADED = /\.(gd|tscn|scn|tres|res|gdshader|shader)$/;
const EXTENSIONS = [
  [/windows/i, '.exe'],
  [/linux/i, '.x86_64'],
  [/html5|web/i, '.html'],
  [/android/i, '.apk'],
] as const;

/** Exports the project's first preset, and gives the file. */
async function exportGame(session: Session): Promise<string> {
  const presets = textOf(session.path('export_presets.cfg'));
  const field = (name: string) => new RegExp(`^${name}="(.*)"`, 'm').exec(presets)?.[1];
  const preset = field('name');
  if (!preset) throw unchecked('The project has no export preset. Add one in Godot, and commit export_presets.cfg.');
  const extension = EXTENSIONS.find(([platform]) => platform.test(field('platform') ?? ''))?.[1] ?? '.zip';
  const folder = session.job.file('export');
  const file = join(folder, `${posix.parse(field('export_path') || 'game').name}${extension}`);
  mkdirSync(folder);
  const flag = session.godot.major === 4 ? '--export-release' : '--export';
  // The templates are in the user's own folder for Godot.
  const heard = await session.start([flag, preset, file], { atHome: true });
  if (/No export template found/i.test(heard.output))
    throw unchecked(`Godot has no export templates for "${preset}". Install them from its Editor menu.`);
  stopAt(errorsOfRun(heard, heard.exitCode === 0 ? [] : errorsIn(heard.parts)), 'The export failed.');
  stopAt(namesIn(folder).length ? [] : [{ message: 'Godot wrote no file.' }], 'The export failed.');
  return file;
}

async function build(session: Session, { release }: { release?: boolean }): Promise<Findings> {
  const main = mainSceneOf(session.job.root);
  const files = session.files().filter((file) => LOADED.test(file));
  const { errors, warnings } = await load(session, [...files, ...(main ? [main] : [])]);
  if (errors.length) return { summary: 'Some scripts, scenes or shaders have errors.', errors, warnings };
  const made = release ? ` The game for players is ${await exportGame(session)}.` : '';
  return { summary: `Godot loaded ${count(files.length, 'file')} of scripts, scenes and resources.${made}`, warnings };
}

/** An older Godot is given each action in turn, and so is a run of a set length. */
async function run(job: Job, options: Parameters<Engine['run']>[1]): Promise<Findings> {
  const isFree = !options.input && !options.frames && job.step.project.version !== '3';
  const explored = isFree && (await playtest(job, options.changed));
  if (explored) return explored;
  return mainSceneOf(job.root)
    ? Session.open(job, (session) => play(session, options))
    : { outcome: 'inapplicable', summary: 'The project has no main scene to play.' };
}

export const godot: Engine = {
  id: 'godot',
  sidecars,
  build: stepOf('build', (job, options) => Session.open(job, (session) => build(session, options))),
  test: stepOf('test', test),
  run: stepOf('run', run),
};
