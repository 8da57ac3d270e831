import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { compilerProblems } from '../../engines/compiler.ts';
import { inCopy } from '../../engines/copy.ts';
import type { Engine, Problem } from '../../engines/engine.ts';
import { jsonOf, textOf } from '../../engines/files.ts';
import {
  errorsOfRun,
  judgeTests,
  stepOf,
  stopAt,
  unchecked,
  type Findings,
  type Job,
  type TestCase,
} from '../../engines/job.ts';
import {
  chosenPath,
  isFile,
  lacksDisplay,
  onPath,
  programsFolder,
  settingsFolder,
  thisSystem,
  type System,
} from '../../engines/locate.ts';
import { readNunit } from './reports.ts';

const CACHES = /^(Library|Temp|Logs|obj|UserSettings|Builds?)$/;
const UNLICENSED = /No valid Unity Editor license|not been activated with a valid License/i;
const PLAIN_FAILURE =
  /^(Scripts have compiler errors|Aborting batchmode due to|Error building Player|Shader error in).*/gm;

const partsOf = ({ platform }: System) =>
  platform === 'win32'
    ? { editor: 'Editor/Unity.exe', build: '-buildWindows64Player', player: 'Game.exe' }
    : platform === 'darwin'
      ? { editor: 'Unity.app/Contents/MacOS/Unity', build: '-buildOSXUniversalPlayer', player: 'Game.app' }
      : { editor: 'Editor/Unity', build: '-buildLinux64Player', player: 'Game.x86_64' };

export function findUnity(system: System, version: string, setting?: string): string {
  const chosen = chosenPath(system, setting, 'UNITY_PATH');
  if (chosen) return chosen;
  const moved: unknown = jsonOf(settingsFolder(system), 'UnityHub', 'secondaryInstallPath.json');
  const usual = join(system.platform === 'linux' ? system.home : programsFolder(system), 'Unity', 'Hub', 'Editor');
  const installed = [...(typeof moved === 'string' && moved ? [moved] : []), usual]
    .map((hub) => join(hub, version, partsOf(system).editor))
    .find(isFile);
  // The version comes from the project, and must not lead out of the Hub's folder.
  const editor = (/^\w[\w.-]*$/.test(version) && installed) || onPath(system, 'Unity');
  if (editor) return editor;
  throw unchecked(`Unity ${version} was not found. Install it with Unity Hub, or set UNITY_PATH to its editor.`);
}

type Open = (name: string, words: string[]) => ReturnType<typeof openEditor>;

async function openEditor(job: Job, editor: string, name: string, words: string[]) {
  const logFile = job.file(`${name}.txt`);
  const graphics = lacksDisplay(thisSystem()) ? ['-nographics'] : [];
  const command = [editor, '-batchmode', ...graphics, '-projectPath', job.root, '-logFile', logFile, ...words];
  const ran = await job.run(command, { logFile });
  if (ran.exitCode !== 0 && UNLICENSED.test(ran.output))
    throw unchecked('Unity has no licence on this computer. Sign in to Unity Hub, and try again.');
  if (/another Unity instance is running/i.test(ran.output))
    throw unchecked(`Another Unity has ${job.root} open. Close it, and try again.`);
  const { errors, warnings } = compilerProblems(ran.output, job.root);
  const stated = [...ran.output.matchAll(PLAIN_FAILURE)].map(([message]) => ({ message }));
  return { ran, errors: errors.length ? errors : stated, warnings };
}

const unityStep = <Options>(name: string, work: (job: Job, open: Open, options: Options) => Promise<Findings>) =>
  stepOf(name, async (job, options: Options) => {
    const editor = findUnity(thisSystem(), job.step.project.version!, job.step.executable);
    return inCopy(job, () => work(job, (name, words) => openEditor(job, editor, name, words), options), CACHES);
  });

async function build(job: Job, open: Open, { release }: { release?: boolean }): Promise<Findings> {
  const parts = partsOf(thisSystem());
  const player = job.file(join('player', parts.player));
  const { ran, warnings, ...found } = await open('editor', ['-quit', ...(release ? [parts.build, player] : [])]);
  const errors = errorsOfRun(ran, found.errors);
  if (!errors.length && !/batchmode.*successfully/i.test(ran.output))
    errors.push({ message: 'Unity exited, but its log does not say that it finished.' });
  if (!errors.length && release && !existsSync(player)) errors.push({ message: 'Unity wrote no player.' });
  const made = release ? `The game for players is ${player}.` : 'Unity imported and compiled the project.';
  return { summary: errors.length ? 'The build failed.' : made, errors, warnings };
}

async function test(job: Job, open: Open, { scope }: { scope?: string }): Promise<Findings> {
  const [cases, others]: [TestCase[], Problem[]] = [[], []];
  for (const mode of ['EditMode', 'PlayMode']) {
    const report = job.file(`${mode}.xml`);
    const filter = scope ? ['-testFilter', scope.replace(/^-/, '\\-')] : [];
    // With -quit, Unity would exit before the tests had run.
    const { ran, errors } = await open(mode, ['-runTests', '-testPlatform', mode, '-testResults', report, ...filter]);
    const read = readNunit(textOf(report), job.root);
    if (!read)
      stopAt(
        [...errorsOfRun(ran, errors), { message: `Unity wrote no ${mode} report.` }],
        'The tests did not run to their end.',
      );
    cases.push(...read!.map((one) => ({ ...one, id: `${mode}::${one.id}` })));
    others.push(...(read!.some(({ outcome }) => outcome === 'failed') ? ran.hang : errorsOfRun(ran, errors)));
  }
  return judgeTests(cases, others, 'Add a test with the Unity Test Framework, or check the scope.');
}

export const unity: Engine = {
  id: 'unity',
  build: unityStep('build', build),
  test: unityStep('test', test),
  run: stepOf('run', async () => ({
    outcome: 'inapplicable',
    summary: 'Unity games are not played from outside. A PlayMode test can play one.',
  })),
};
