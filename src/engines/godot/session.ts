import { appendFileSync, copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../base/package.ts';
import { compilerProblems } from '../compiler.ts';
import { inCopy } from '../copy.ts';
import type { Problem } from '../engine.ts';
import { filesUnder, namesIn, textOf } from '../files.ts';
import { errorsOfRun, stopAt, unchecked, type Job, type Ran } from '../job.ts';
import { onPath, thisSystem } from '../locate.ts';
import { findGodot, type Godot } from './locate.ts';
import { errorsIn, readLog, type Told } from './log.ts';
import { emptyFolder } from './saves.ts';

/** In the copy. Godot scans no hidden folder, but loads from one. */
export const OWN_FOLDER = '.gandi';
/** A project may make errors of warnings, such as for untyped code, but Godot lets addons off. */
export const DRIVER_FOLDER = `addons/${OWN_FOLDER}`;
const IMPORT_PRESET = 'gandi-import';
const FRAME_RATE = '60';

const LANGUAGE = { LANG: 'en_US.UTF-8' };

/** The variables that give Godot a home of its own, so a game neither reads nor overwrites the user's saves. */
export function homeIn(home: string): Record<string, string> {
  const homes = { win32: ['APPDATA'], darwin: ['HOME'] }[process.platform as string] ?? [];
  const variables = [...homes, 'XDG_DATA_HOME', 'XDG_CONFIG_HOME', 'XDG_CACHE_HOME'];
  return { ...LANGUAGE, ...Object.fromEntries(variables.map((name) => [name, home])) };
}

export type Heard = Ran & { parts: Told[] };

export const told = ({ parts }: Heard, wanted: string): Told | undefined => parts.find(({ kind }) => kind === wanted);

const csharpProjectIn = (root: string) => namesIn(root).find((name) => name.endsWith('.csproj'));

/** One Godot, at work on the copy of one project. */
export class Session {
  private constructor(
    readonly job: Job,
    readonly godot: Godot,
  ) {}

  /** Gives `work` a project whose assets are imported and whose class names are known. */
  static async open<Result>(job: Job, work: (session: Session) => Promise<Result>): Promise<Result> {
    const godot = await findGodot(job, thisSystem(), { needsCsharp: Boolean(csharpProjectIn(job.root)) });
    return inCopy(job, async () => {
      const session = new Session(job, godot);
      session.#furnish();
      await session.#compileCsharp();
      await session.#import();
      return work(session);
    });
  }

  path = (...parts: string[]): string => join(this.job.root, ...parts);

  /** The game's own files, as Godot sees them. */
  files(): string[] {
    const enters = (folder: string) =>
      !/^(addons|script_templates)$/.test(folder) && !existsSync(this.path(folder, '.gdignore'));
    return [...filesUnder(this.job.root, enters)];
  }

  forgetSaves = (): void => emptyFolder(this.path(OWN_FOLDER, 'home'));

  #edit(file: string, change: (text: string) => string): void {
    const text = textOf(this.path(file));
    if (change(text) !== text) writeFileSync(this.path(file), change(text));
  }

  #furnish(): void {
    rmSync(this.path(DRIVER_FOLDER), { recursive: true, force: true });
    emptyFolder(this.path(OWN_FOLDER));
    mkdirSync(this.path(DRIVER_FOLDER), { recursive: true });
    mkdirSync(this.path(OWN_FOLDER, 'home'), { recursive: true });
    for (const name of ['driver.gd', `godot${this.godot.major}.gd`])
      copyFileSync(packageFile('src/engines/godot', name), this.path(DRIVER_FOLDER, name));
    appendFileSync(this.path('override.cfg'), '\n[application]\nrun/disable_stderr=false\n');
    // With the note of an asset that is gone, Godot would load it from the cache.
    for (const file of filesUnder(this.job.root))
      if (file.endsWith('.import') && !existsSync(this.path(file.slice(0, -'.import'.length)))) rmSync(this.path(file));

    // GUT and gdUnit4 ask GitHub for their newest version, GUT when it runs and both as plugins of the editor.
    this.#edit('project.godot', (text) =>
      text.replace(/^(enabled=\w+\()(.*)\)/m, (_, start: string, list: string) => {
        const plugins = list.match(/"[^"]*"/g) ?? [];
        return `${start}${plugins.filter((plugin) => !/["/](gut|gdUnit4)["/]/i.test(plugin)).join(', ')})`;
      }),
    );
    for (const name of ['utils.gd', 'update_detector.gd']) {
      this.#edit(`addons/gut/${name}`, (text) =>
        text
          .replace(/^([ \t]+)_http_request_latest_version\(\)/m, '$1pass')
          .replace(/https:\/\/api\.github\.com[^"']*/g, ''),
      );
    }
  }

  async #compileCsharp(): Promise<void> {
    const project = csharpProjectIn(this.job.root);
    if (!project) return;
    const dotnet = onPath(thisSystem(), 'dotnet');
    if (!dotnet) throw unchecked('This project has C#, and dotnet was not found. Install the .NET SDK.');
    const command = [dotnet, 'build', this.path(project), '--nologo', '-nodeReuse:false'];
    const ran = await this.job.run(command, { env: { DOTNET_CLI_TELEMETRY_OPTOUT: '1' } });
    stopAt(errorsOfRun(ran, compilerProblems(ran.output, this.job.root).errors), 'The C# did not compile.');
  }

  /** Before `--import`, exporting a pack is the one way to import that ends reliably. An empty one would crash it. */
  async #import(): Promise<void> {
    const { major, minor } = this.godot;
    const hasImport = major === 4 && minor >= 3;
    const presets = textOf(this.path('export_presets.cfg'));
    if (!hasImport) {
      const fields = `name="${IMPORT_PRESET}"\nplatform="Linux/X11"\nrunnable=false\nexport_filter="resources"\nexport_files=[]`;
      const rest = 'include_filter="override.cfg"\nexclude_filter=""\nexport_path=""\npatch_list=[]';
      writeFileSync(this.path('export_presets.cfg'), `[preset.0]\n${fields}\n${rest}\n[preset.0.options]\nunused=0\n`);
    }
    const words = hasImport ? ['--import'] : ['--export-pack', IMPORT_PRESET, this.path(OWN_FOLDER, 'import.pck')];
    let ran = await this.start(words);
    // Godot 4 now and then crashes as it ends a first import.
    if (ran.exitCode !== 0 && ran.hang.length === 0) ran = await this.start(words);
    writeFileSync(this.path('export_presets.cfg'), presets);
    // A first import logs errors that the import itself then mends. Those that stay are met again on loading.
    // With no display, Godot 4 imports no compute shader.
    const errors = errorsIn(ran.parts).filter(
      ({ message }) => ran.exitCode !== 0 || /^Error importing(?!.*\.glsl')/.test(message),
    );
    stopAt(errorsOfRun(ran, errors), 'Godot could not import the project.');
  }

  async start(words: string[], { launcher = this.godot.headless, atHome = false } = {}): Promise<Heard> {
    const env = atHome ? LANGUAGE : homeIn(this.path(OWN_FOLDER, 'home'));
    const ran = await this.job.run([...launcher, '--path', this.job.root, ...words], { env });
    return { ...ran, parts: readLog(ran.stderr) };
  }

  /** Runs driver.gd. Godot's format for settings takes JSON as a value. */
  drive(task: { kind: 'load' | 'test' | 'play' } & Record<string, unknown>, launcher?: string[]): Promise<Heard> {
    writeFileSync(this.path(OWN_FOLDER, 'job.cfg'), `[job]\njob=${JSON.stringify(task)}\n`);
    const script = `res://${DRIVER_FOLDER}/godot${this.godot.major}.gd`;
    return this.start(['--fixed-fps', FRAME_RATE, '-s', script], { launcher });
  }
}

/** A driver that did not say that it was done was cut short, whatever the exit code. */
export function errorsOfDrive(heard: Heard, errors: Problem[]): Problem[] {
  const all = errorsOfRun(heard, errors);
  return all.length || told(heard, 'done') ? all : [{ message: 'Godot exited before the work was done.' }];
}
