// The desktop editors: where they are installed, whether they run, and starting them.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { posix, win32 } from 'node:path';
import { promisify } from 'node:util';
import { GandiError } from '../../base/errors.ts';
import { thisComputer, type Computer } from '../../runner/browser/find.ts';

function installed({ platform, env }: Computer): string[] {
  const under = (roots: (string | undefined)[], files: string[], { join } = posix) =>
    files.flatMap((file) => roots.flatMap((root) => (root ? join(root, file) : [])));
  if (platform === 'win32') {
    const roots = [
      env.LOCALAPPDATA && win32.join(env.LOCALAPPDATA, 'Programs'),
      env.PROGRAMFILES,
      env['PROGRAMFILES(X86)'],
    ];
    return under(roots, ['Gandi/Gandi.exe', 'TurboWarp/TurboWarp.exe'], win32);
  }
  if (platform !== 'darwin') return ['/opt/TurboWarp/turbowarp-desktop', '/usr/bin/turbowarp-desktop'];
  const apps = ['Gandi', 'TurboWarp'].map((app) => `Applications/${app}.app/Contents/MacOS/${app}`);
  return under(['/', env.HOME], apps);
}

/** The program of Gandi desktop, or else of TurboWarp desktop. An `appPath` that is wrong is an error. */
export function findApp(appPath: string | undefined, computer = thisComputer): string {
  const found = (appPath === undefined ? installed(computer) : [appPath]).find(computer.isProgram);
  if (found !== undefined) return found;
  throw new GandiError(
    'E_NO_EDITOR',
    appPath === undefined
      ? 'Neither Gandi desktop nor TurboWarp desktop was found. Have the user give its program in the setting appPath (GANDI_APP_PATH).'
      : `The setting appPath (GANDI_APP_PATH) is ${appPath}, which is not a program. Give the full path of Gandi desktop or TurboWarp desktop.`,
  );
}

export async function isRunning(program: string): Promise<boolean> {
  const run = (command: string, ...words: string[]) =>
    promisify(execFile)(command, words, { windowsHide: true, maxBuffer: 2 ** 26 }).then(
      ({ stdout }) => stdout,
      () => '',
    );
  if (process.platform === 'win32') {
    const list = await run(
      win32.join(process.env.SYSTEMROOT ?? 'C:\\Windows', 'System32/tasklist.exe'),
      '/fo',
      'csv',
      '/nh',
    );
    return list.toLowerCase().includes(`"${win32.basename(program).toLowerCase()}"`);
  }
  // A script's own path follows that of its interpreter.
  const commands = (await run('/bin/ps', '-A', '-ww', '-o', 'args=')).split('\n').map((line) => `${line.trim()} `);
  return commands.some((line) => line.startsWith(`${program} `) || line.replace(/^\S+ /, '').startsWith(`${program} `));
}

/** The app is the person's, so it outlives this process. */
export async function startApp(program: string, port: number): Promise<void> {
  // A host that is itself made with Electron sets this, and it would start the app as plain Node.
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const app = spawn(program, [`--remote-debugging-port=${port}`], { detached: true, stdio: 'ignore', env });
  await once(app, 'spawn').catch((cause: Error) => {
    throw new GandiError('E_NO_EDITOR', `${program} did not start (${cause.message}). Check the setting appPath.`);
  });
  app.unref();
}
