// The project's copy, made ready to play. Importing takes seconds, so it is done only after a change that needs it.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GandiError } from '../../../base/errors.ts';
import { packageFile } from '../../../base/package.ts';
import { stampOf, statOf } from '../../../workspace/stores/disk.ts';
import { stampsUnder, withCopyLocked } from '../../copy.ts';
import type { Step } from '../../engine.ts';
import { jsonOf, namesIn, textOf } from '../../files.ts';
import { Job, lineOf } from '../../job.ts';
import type { Godot } from '../locate.ts';
import { isOfGame, type GodotProject } from '../project.ts';
import { DRIVER_FOLDER, Session } from '../session.ts';
import { marked, repeatable, withRepeatableScripts } from './rewrite.ts';

export interface Statement {
  file: string;
  line: number;
}

export interface PlayedCopy {
  project: GodotProject;
  folder: string;
  godot: Godot;
  /** By their numbers. Empty unless coverage was asked for. */
  statements: Statement[];
}

export type Tools = Omit<Step, 'project' | 'folder'>;

/** What the copy was made from. Each file has its stamp, and what of it the import has read. */
interface Made {
  setting: string;
  godot: Godot;
  files: [path: string, stamp: string, imported: string][];
  /** The stamps of the copy's own files. */
  held: string;
}

const OLDEST_MINOR = 3;
const SOURCES = packageFile('src/engines/godot/play');
const TEXT_RESOURCE = /\.(tscn|tres)$/;

/** Godot does some work on other threads, and it would end in a different frame each time. */
const SETTINGS = `
[application]
run/disable_stdout=false
run/low_processor_mode=false
[debug]
file_logging/enable_file_logging.pc=false
[display]
window/size/mode=0
[navigation]
world/map_use_async_iterations=false
world/region_use_async_iterations=false
avoidance/thread_model/avoidance_use_multiple_threads=false
[physics]
2d/run_on_separate_thread=false
3d/run_on_separate_thread=false
`;

/** All that decides which Godot is found. */
const settingOf = ({ executable }: Tools, godot?: Godot) =>
  JSON.stringify([
    executable,
    ['GODOT_BIN', 'PATH', 'DISPLAY', 'WAYLAND_DISPLAY'].map((name) => process.env[name]),
    [godot?.headless[0] ?? SOURCES, packageFile('package.json')]
      .map((file) => statOf(file))
      .map((it) => it && stampOf(it)),
  ]);

/** Of a script, the import reads its class. Of a scene, it reads the uid. */
function importedOf(project: GodotProject, path: string, stamp: string): string {
  if (path.endsWith('.gd'))
    return (
      project
        .scripts()
        .get(path)!
        .match(/^.*\b(class_name|extends)\b.*/gm)
        ?.join() ?? ''
    );
  return TEXT_RESOURCE.test(path) ? (/^.*?(uid=.*)/.exec(project.text(path))?.[1] ?? '') : stamp;
}

async function imported(project: GodotProject, tools: Tools, folder: string): Promise<Godot> {
  let godot: Godot | undefined;
  const job = new Job({ ...tools, project: project.detected, folder }, 'import');
  const { outcome, digest } = await job.perform(() =>
    Session.open(job, async (session) => {
      godot = session.godot;
      appendFileSync(session.path('override.cfg'), SETTINGS);
      return { summary: 'Imported.' };
    }),
  );
  if (outcome !== 'passed') {
    const message = [digest.summary, ...digest.errors.map(lineOf)].join('\n');
    throw new GandiError(outcome === 'unchecked' ? 'E_NO_ENGINE' : 'E_BAD_PROJECT', message);
  }
  if (godot!.major === 4 && godot!.minor >= OLDEST_MINOR) return godot!;
  throw new GandiError(
    'E_NO_ENGINE',
    `Playing needs Godot 4.${OLDEST_MINOR} or later, and ${godot!.major}.${godot!.minor} was found. Put a newer one in GODOT_BIN.`,
    { isTooOld: true },
  );
}

function writeIfOther(path: string, text: string): void {
  if (textOf(path) !== text) writeFileSync(path, text);
}

/** Nobody else uses the copy until `work` is done. With `coverage`, the game's statements tell when they are reached. */
export function withPlayedCopy<Result>(
  project: GodotProject,
  { coverage, ...tools }: Tools & { coverage?: boolean },
  work: (copy: PlayedCopy) => Promise<Result>,
): Promise<Result> {
  return withCopyLocked(project.root, async (folder) => {
    const recordFile = `${folder}-played.json`;
    const made = jsonOf<Made>(recordFile) ?? {};
    const earlier = new Map(made.files?.map((file) => [file[0], file]));
    const files = [...project.files()].map(([path, stamp]): Made['files'][number] =>
      earlier.get(path)?.[1] === stamp ? earlier.get(path)! : [path, stamp, importedOf(project, path, stamp)],
    );
    const held = () => JSON.stringify([...stampsUnder(folder)]);
    const isImported =
      made.setting === settingOf(tools, made.godot) &&
      files.length === earlier.size &&
      files.every(([path, , read]) => earlier.get(path)?.[2] === read) &&
      statOf(join(folder, '.godot')) &&
      made.held === held();
    const godot = isImported ? made.godot! : await imported(project, tools, `${folder}-logs`);

    const own = project.inScripts(/\bfunc\s+(randomize|seed|instantiate|is_on_screen)\b/g);
    const statements: Statement[] = [];
    for (const [file, source] of project.scripts()) {
      const text = coverage && isOfGame(file) ? marked(source, (line) => statements.push({ file, line }) - 1) : source;
      writeIfOther(join(folder, file), repeatable(text, own));
    }
    for (const [path, stamp] of files) {
      if (!TEXT_RESOURCE.test(path) || (isImported && earlier.get(path)![1] === stamp)) continue;
      writeIfOther(join(folder, path), withRepeatableScripts(project.text(path), own));
    }
    for (const name of namesIn(SOURCES).filter((it) => it.endsWith('.gd')))
      writeIfOther(join(folder, DRIVER_FOLDER, name), textOf(SOURCES, name));
    writeIfOther(
      recordFile,
      JSON.stringify({ setting: settingOf(tools, godot), godot, files, held: held() } satisfies Made),
    );
    return work({ project, folder, godot, statements });
  });
}
