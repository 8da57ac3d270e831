import { accessSync, constants, statSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import { GandiError } from '../../base/errors.ts';

/** The computer to look on. */
export interface Computer {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  isProgram(path: string): boolean;
}

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'];
const WINDOWS_COMMANDS = ['chromium.exe', 'chrome.exe', 'msedge.exe'];

const MAC_APPS = ['Chromium', 'Google Chrome', 'Microsoft Edge'];
const WINDOWS_APPS = [
  'Chromium/Application/chrome.exe',
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];
const LINUX_PLACES = [
  ...COMMANDS.map((command) => `/usr/bin/${command}`),
  '/snap/bin/chromium',
  '/opt/google/chrome/chrome',
  '/opt/microsoft/msedge/msedge',
];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export const thisComputer: Computer = { platform: process.platform, env: process.env, isProgram };

function candidates({ platform, env }: Computer): string[] {
  const { join, delimiter, isAbsolute } = platform === 'win32' ? win32 : posix;
  // A relative folder on PATH would let a project's folder supply the program.
  const inFolders = (folders: (string | undefined)[], files: string[]) =>
    files.flatMap((file) => folders.flatMap((folder) => (folder && isAbsolute(folder) ? join(folder, file) : [])));
  const onPath = (commands: string[]) => inFolders((env.PATH ?? '').split(delimiter), commands);
  if (platform === 'win32') {
    const roots = [env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']];
    return [...onPath(WINDOWS_COMMANDS), ...inFolders(roots, WINDOWS_APPS)];
  }
  if (platform !== 'darwin') return [...onPath(COMMANDS), ...LINUX_PLACES];
  const apps = MAC_APPS.map((app) => `Applications/${app}.app/Contents/MacOS/${app}`);
  return [...onPath(COMMANDS), ...inFolders(['/', env.HOME], apps)];
}

/** The program of Chromium, Chrome or Edge. A `browserPath` that is wrong is an error, not a reason to look elsewhere. */
export function findBrowser(browserPath: string | undefined, computer = thisComputer): string {
  const found = (browserPath === undefined ? candidates(computer) : [browserPath]).find(computer.isProgram);
  if (found !== undefined) return found;
  throw new GandiError(
    'E_NO_BROWSER',
    browserPath === undefined
      ? 'The browser runner needs Chromium, Chrome or Edge, and none was found. Install one, or give its program in the setting browserPath (GANDI_BROWSER_PATH).'
      : `The setting browserPath (GANDI_BROWSER_PATH) is ${browserPath}, which is not a program. Give the full path of Chromium, Chrome or Edge.`,
  );
}
