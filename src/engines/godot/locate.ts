import { basename, join } from 'node:path';
import { namesIn } from '../files.ts';
import { unchecked, type Job } from '../job.ts';
import {
  chosenPath,
  isFile,
  lacksDisplay,
  onPath,
  pathFolders,
  programOf,
  programsFolder,
  type System,
} from '../locate.ts';

export interface Godot {
  major: number;
  minor: number;
  /** How a command starts, with no window. */
  headless: string[];
  /** The same, for a run that draws. Absent where none can. */
  drawing?: string[];
}

const NAME = /^godot[34]?([-_ ](server|headless|mono|v?\d[\w.-]*))?(\.exe|\.app)?$/i;

/** Godot 3 has builds of its own for working with no display. */
const isServer = (program: string) => /server|headless/i.test(basename(program));

/** Whether a command that starts like this draws where no person sees it, and with no graphics card. */
export const hasOwnDisplay = ([program]: string[]): boolean => basename(program!) === 'xvfb-run';

/** Godot has no installer, so its usual places are those of package managers and Steam. */
export function godotsOn(system: System): string[] {
  const { platform, home } = system;
  const programs = programsFolder(system);
  const steam = join('Steam', 'steamapps', 'common', 'Godot Engine');
  const usual =
    platform === 'win32'
      ? [join(programs, 'Godot'), join(home, 'scoop', 'apps', 'godot', 'current'), join(`${programs} (x86)`, steam)]
      : platform === 'darwin'
        ? [programs, join(home, 'Applications'), join(home, 'Library', 'Application Support', steam)]
        : [join(home, '.local', 'bin'), join(home, '.local', 'share', steam)];
  const isGodot = (name: string) => NAME.test(name) || /^godot\.\w+\.opt\.tools\.\w*64(\.exe)?$/.test(name);
  return [...pathFolders(system), ...usual]
    .flatMap((folder) => namesIn(folder).flatMap((name) => (isGodot(name) ? programOf(join(folder, name)) : [])))
    .filter(isFile);
}

export async function findGodot(job: Job, system: System, { needsCsharp = false } = {}): Promise<Godot> {
  const chosen = chosenPath(system, job.step.executable, 'GODOT_BIN');
  const wanted = job.step.project.version?.[0];
  const fitting: { program: string; major: number; minor: number }[] = [];
  for (const program of chosen ? [chosen] : godotsOn(system)) {
    if (fitting.some((found) => isServer(found.program) === isServer(program))) continue;
    // Godot 3 prints its version and exits with 255.
    const { output } = await job.run([program, '--version']);
    const [version, major, minor] = /^([34])\.(\d+)\.\S*/m.exec(output) ?? [];
    if (
      version &&
      major === (wanted ?? fitting[0]?.major.toString() ?? major) &&
      (!needsCsharp || version.includes('mono'))
    )
      fitting.push({ program, major: Number(major), minor: Number(minor) });
  }
  const [server, windowed] = [true, false].map((kind) => fitting.find(({ program }) => isServer(program) === kind));
  const best = server ?? windowed;
  if (!best) {
    const what = `Godot ${wanted ?? '3 or 4'}${needsCsharp ? ' with C#' : ''}`;
    throw unchecked(
      `${chosen ? `${chosen} is not ${what}` : `${what} was not found`}. Install it, and put it on PATH or in GODOT_BIN.`,
    );
  }

  const xvfb = system.platform === 'linux' ? onPath(system, 'xvfb-run') : undefined;
  const screen = xvfb ? [xvfb, '-a', '-s', '-screen 0 1920x1080x24'] : lacksDisplay(system) ? undefined : [];
  const drawing = screen && windowed && [...screen, windowed.program, '--audio-driver', 'Dummy'];
  const headless =
    best.major === 4
      ? [best.program, '--headless']
      : server
        ? [server.program]
        : drawing && [...drawing, '--no-window'];
  if (!headless) throw unchecked(`${best.program} needs a display. Install xvfb, or Godot 3's headless build.`);
  return { major: best.major, minor: best.minor, headless, drawing };
}
