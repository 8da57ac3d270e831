import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runProgram } from '../../../engines/program.ts';
import { jsonOf, textOf } from '../../../engines/files.ts';
import { unchecked } from '../../../engines/job.ts';
import { chosenPath, isFile, onPath, programsFolder, settingsFolder, type System } from '../../../engines/locate.ts';

export interface Unreal {
  /** As Unreal's tools spell this system. */
  platform: string;
  editor: string;
  build: string;
  automation: string;
}

/** The installation that holds a path. */
function rootOf(path: string): string | undefined {
  if (existsSync(join(path, 'Engine', 'Build', 'BatchFiles'))) return path;
  return dirname(path) === path ? undefined : rootOf(dirname(path));
}

/** Engines built from source, as pairs of an id and a folder. */
async function sourceBuilds(system: System): Promise<string[][]> {
  if (system.platform !== 'win32') {
    const list = textOf(settingsFolder(system), 'Epic', 'UnrealEngine', 'Install.ini');
    return [...list.matchAll(/^([^=\n]+)=(.+)/gm)].map((match) => match.slice(1));
  }
  const query = ['reg', 'query', 'HKCU\\Software\\Epic Games\\Unreal Engine\\Builds'];
  const { stdout } = await runProgram(query, { cwd: system.home, timeoutMs: 10_000 });
  return [...stdout.matchAll(/^\s+(\S+)\s+REG_SZ\s+(.+)/gm)].map((match) => match.slice(1));
}

async function installed(system: System, association: string): Promise<string[]> {
  const bare = (id = '') => id.replace(/^UE_|[{}]/g, '').toLowerCase();
  const data = system.platform === 'win32' ? (system.env.ProgramData ?? 'C:\\ProgramData') : settingsFolder(system);
  const launcher = jsonOf<{ InstallationList: { AppName: string; InstallLocation: string }[] }>(
    join(data, 'Epic', 'UnrealEngineLauncher', 'LauncherInstalled.dat'),
  );
  const listed = [
    ...(launcher?.InstallationList ?? []).map(({ AppName, InstallLocation }) => [AppName, InstallLocation]),
    ...(await sourceBuilds(system)),
  ];
  const usual = join(system.platform === 'darwin' ? '/Users/Shared' : programsFolder(system), 'Epic Games');
  return [
    ...listed.filter(([id]) => bare(id) === bare(association)).map(([, folder]) => folder!.trim()),
    // An association may also be a path, but a project does not get to choose a program.
    ...(/^\d+\.\d+$/.test(association) ? [join(usual, `UE_${association}`)] : []),
  ];
}

export async function findUnreal(system: System, association = '', setting?: string): Promise<Unreal> {
  const chosen = chosenPath(system, setting, 'UE_ROOT');
  const places = chosen ? [chosen] : [...(await installed(system, association)), onPath(system, 'UnrealEditor')];
  const root = places.map((place) => place && rootOf(place)).find(Boolean);
  const platform = system.platform === 'win32' ? 'Win64' : system.platform === 'darwin' ? 'Mac' : 'Linux';
  const editor = ['UnrealEditor-Cmd.exe', 'UnrealEditor-Cmd', 'UnrealEditor']
    .map((name) => root && join(root, 'Engine', 'Binaries', platform, name))
    .find((path) => path && isFile(path));
  if (!root || !editor) {
    const what = chosen ? `${chosen} is no Unreal Engine 5.` : `Unreal Engine ${association || 5} was not found.`;
    throw unchecked(`${what} Install it, or set UE_ROOT to the folder that holds Engine/.`);
  }
  const scripts = join(root, 'Engine', 'Build', 'BatchFiles');
  return platform === 'Win64'
    ? { platform, editor, build: join(scripts, 'Build.bat'), automation: join(scripts, 'RunUAT.bat') }
    : { platform, editor, build: join(scripts, platform, 'Build.sh'), automation: join(scripts, 'RunUAT.sh') };
}
