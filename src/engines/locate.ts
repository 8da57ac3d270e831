import { homedir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { statOf } from '../workspace/stores/disk.ts';
import { namesIn } from './files.ts';
import { unchecked } from './job.ts';

/** Where one computer keeps programs and their data. */
export interface System {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
}

export const thisSystem = (): System => ({ platform: process.platform, env: process.env, home: homedir() });

export function isFile(path: string): boolean {
  try {
    return statOf(path)?.isFile() ?? false;
  } catch {
    return false;
  }
}

export const programsFolder = ({ platform, env }: System): string =>
  platform === 'win32' ? (env.ProgramFiles ?? 'C:\\Program Files') : '/Applications';

export function settingsFolder({ platform, env, home }: System): string {
  if (platform === 'win32') return env.APPDATA ?? join(home, 'AppData', 'Roaming');
  return platform === 'darwin'
    ? join(home, 'Library', 'Application Support')
    : env.XDG_CONFIG_HOME || join(home, '.config');
}

/** A relative entry would let the project supply the program. */
export const pathFolders = ({ env }: System): string[] => (env.PATH ?? '').split(delimiter).filter(isAbsolute);

export const onPath = (system: System, name: string): string | undefined =>
  pathFolders(system)
    .flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)])
    .find(isFile);

export const lacksDisplay = ({ platform, env }: System): boolean =>
  platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY;

/** The program inside a macOS app. Any other path is itself. */
export function programOf(path: string): string {
  const folder = join(path, 'Contents', 'MacOS');
  const [name] = /\.app\/?$/.test(path) ? namesIn(folder) : [];
  return name ? join(folder, name) : path;
}

/** What the user named, in their settings or else in a variable. If it is not there, nothing takes its place. */
export function chosenPath(system: System, setting: string | undefined, variable: string): string | undefined {
  const given = (setting || system.env[variable])?.replace(/^"(.*)"$/, '$1');
  if (!given) return undefined;
  const path = isAbsolute(given) ? given : onPath(system, given);
  if (path && statOf(path)) return programOf(path);
  throw unchecked(
    `${setting ? 'The settings name' : `${variable} names`} ${given}, which is not there. Give its full path.`,
  );
}
