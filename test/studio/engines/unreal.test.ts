// Unreal itself cannot run here: these use stand-ins for its tools.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findUnreal } from '../../../src/studio/engines/unreal/locate.ts';
import { tempFolder, writeFiles } from '../../support/folders.ts';
import { quoted, standIns } from './stand-in.ts';
import { gameOf } from './steps.ts';

const FILES = { 'Hop.uproject': '{}', 'Source/Hop.Target.cs': '', 'Source/HopEditor.Target.cs': '' };
const says = (text: string, code = 0) => `console.log(\`${text}\`); process.exitCode = ${code};`;
const reports = (...tests: object[]) =>
  `write(valueOf('-ReportExportPath=') + '/index.json', ${quoted(`\ufeff${quoted({ tests })}`)});`;
const WALKS = { fullTestPath: 'Hop.Walks', state: 'Success' };

/** The same tools under the names that each system gives them. */
const installation = (editor = '', build = '', automation = '') => ({
  'Engine/Binaries/Win64/UnrealEditor-Cmd.exe': editor,
  'Engine/Binaries/Linux/UnrealEditor-Cmd': editor,
  'Engine/Binaries/Mac/UnrealEditor-Cmd': editor,
  'Engine/Build/BatchFiles/Build.bat': build,
  'Engine/Build/BatchFiles/Linux/Build.sh': build,
  'Engine/Build/BatchFiles/Mac/Build.sh': build,
  'Engine/Build/BatchFiles/RunUAT.bat': automation,
  'Engine/Build/BatchFiles/RunUAT.sh': automation,
});

async function unrealWith({
  editor = says('Success - 0 error(s)'),
  build = says('Result: Succeeded'),
  automation = '',
}) {
  const { folder, calls } = standIns(installation(editor, build, automation));
  return { calls, ...(await gameOf(FILES, { executable: folder })) };
}

test("finds the engine in the launcher's list, or among source builds", async () => {
  const root = tempFolder(installation());
  const list = quoted({ InstallationList: [{ AppName: 'UE_5.4', InstallLocation: root }] });
  const home = writeFiles(tempFolder(), {
    'Epic/UnrealEngineLauncher/LauncherInstalled.dat': list,
    'Library/Application Support/Epic/UnrealEngineLauncher/LauncherInstalled.dat': list,
    '.config/Epic/UnrealEngine/Install.ini': `[Installations]\r\nAB-12=${root}\r\n`,
  });
  const on = (platform: NodeJS.Platform, id: string) => findUnreal({ platform, home, env: { ProgramData: home } }, id);
  expect((await on('win32', '5.4')).build).toBe(join(root, 'Engine/Build/BatchFiles/Build.bat'));
  expect((await on('darwin', '5.4')).build).toBe(join(root, 'Engine/Build/BatchFiles/Mac/Build.sh'));
  expect((await on('linux', '{ab-12}')).editor).toBe(join(root, 'Engine/Binaries/Linux/UnrealEditor-Cmd'));
  await expect(on('linux', root)).rejects.toThrow('UE_ROOT');
});

test('a release compiles C++ and Blueprints, and then packages', async () => {
  const game = await unrealWith({
    automation: `write(valueOf('-archivedirectory=') + '/Hop', ''); ${says('BUILD SUCCESSFUL')}`,
  });
  expect((await game.build({ release: true })).outcome).toBe('passed');
  expect(game.calls().map((words) => words.join(' '))).toEqual([
    expect.stringMatching(/^HopEditor \w+ Development -Project=.*Hop\.uproject -WaitMutex$/),
    expect.stringMatching(/Hop\.uproject -run=CompileAllBlueprints -IgnoreFolder=\/Engine /),
    expect.stringMatching(/^BuildCookRun .* -build -cook -stage -pak -archive /),
  ]);
});

test.each([
  [
    'MSVC',
    { build: says("${process.cwd()}/Source/A.cpp(7,2): error C2065: 'x'", 6) },
    { file: 'Source/A.cpp', line: 7 },
  ],
  ['Clang', { build: says('${process.cwd()}/Source/A.cpp:8:2: error: no x', 6) }, { file: 'Source/A.cpp', line: 8 }],
  ['no compiler', { build: says('Result: Failed (RulesError)') }, { message: 'Result: Failed (RulesError)' }],
  [
    'a Blueprint',
    { editor: says('[1][ 0]LogBlueprint: Error: no pin', 1) },
    { message: 'LogBlueprint: Error: no pin' },
  ],
  ['a silent tool', { build: '' }, { message: expect.stringContaining('does not say') }],
  ['cooking', { automation: says('BUILD FAILED', 25) }, { message: 'BUILD FAILED' }],
])('a build fails on the word of %s', async (_, tools, problem) => {
  expect(await (await unrealWith(tools)).build({ release: true })).toMatchObject({
    outcome: 'failed',
    digest: { errors: [problem] },
  });
});

test('the report decides, and gives the place of a failure', async () => {
  const entries = [{ event: { type: 'Error', message: 'Too high' }, filename: 'Source/T.cpp', lineNumber: 9 }];
  const game = await unrealWith({ editor: reports(WALKS, { fullTestPath: 'Hop.Jumps', state: 'Fail', entries }) });
  expect(await game.test({ scope: 'Hop' })).toMatchObject({
    outcome: 'failed',
    tests: { passed: ['Hop.Walks'], failed: ['Hop.Jumps'] },
    digest: { errors: [{ file: 'Source/T.cpp', line: 9, message: 'Hop.Jumps: Too high' }] },
  });
  expect(game.calls()[1]).toContain('-ExecCmds=Automation RunTests Hop;Quit');
  await expect(game.test({ scope: 'Hop;Quit' })).rejects.toMatchObject({ code: 'E_USAGE' });
});

test.each([
  ['passed', 'harmless errors in the log', reports(WALKS) + says('LogAudio: Error: no device')],
  ['failed', 'no report', ''],
  ['failed', 'no tests', says('No automation tests matched')],
  ['failed', 'a test left in process', reports(WALKS, { fullTestPath: 'Hop.Jumps', state: 'InProcess' })],
  ['failed', 'a failure in the log alone', reports(WALKS) + says('TEST COMPLETE. EXIT CODE: -1')],
])('tests have %s with %s', async (outcome, _, editor) => {
  expect((await (await unrealWith({ editor })).test()).outcome).toBe(outcome);
});
