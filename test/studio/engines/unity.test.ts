// Unity itself cannot run here: these use a stand-in for its editor.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findUnity } from '../../../src/studio/engines/unity.ts';
import { contentsOf, tempFolder, writeFiles } from '../../support/folders.ts';
import { quoted, standIns } from './stand-in.ts';
import { gameOf } from './steps.ts';

const FILES = { 'ProjectSettings/ProjectVersion.txt': 'm_EditorVersion: 6000.0.1f1\n', 'Assets/Hop.cs': 'one' };
const logs = (text: string) => `write(after('-logFile'), ${quoted(text)});`;
const FINISHES = logs('Exiting batchmode successfully now!');
const reports = (cases: string) =>
  `write(after('-testResults'), \`<test-run><test-suite>${cases}</test-suite></test-run>\`);`;
const PASSES = '<test-case fullname="Hop.Walks" result="Passed"/>';

async function unityThat(body: string, given = {}) {
  const { folder, calls } = standIns({ Unity: body });
  return { calls, ...(await gameOf(FILES, { executable: join(folder, 'Unity'), ...given })) };
}

test("finds the project's version where the Hub keeps it, or was told to", () => {
  const home = tempFolder({ 'Unity/Hub/Editor/6/Editor/Unity': '', 'Unity/Hub/Editor/6/Editor/Unity.exe': '' });
  writeFiles(home, {
    'Library/Application Support/UnityHub/secondaryInstallPath.json': quoted(join(home, 'moved')),
    'moved/6/Unity.app/Contents/MacOS/Unity': '',
  });
  const on = (platform: NodeJS.Platform, version = '6') =>
    findUnity({ platform, home, env: { ProgramFiles: home } }, version);
  expect(on('linux')).toBe(join(home, 'Unity/Hub/Editor/6/Editor/Unity'));
  expect(on('win32')).toBe(join(home, 'Unity/Hub/Editor/6/Editor/Unity.exe'));
  expect(on('darwin')).toBe(join(home, 'moved/6/Unity.app/Contents/MacOS/Unity'));
  expect(() => on('linux', '7')).toThrow('UNITY_PATH');
  expect(() => on('linux', '../Editor/6')).toThrow('UNITY_PATH');
});

test('an editor that is not there, or has no licence, leaves the step unchecked', async () => {
  const missing = await gameOf(FILES, { executable: join(tempFolder(), 'Unity') });
  const unlicensed = await unityThat(`${logs('No valid Unity Editor license found.')} process.exit(1);`);
  expect([(await missing.build()).outcome, (await unlicensed.test()).outcome]).toEqual(['unchecked', 'unchecked']);
});

test('the editor gets a fresh copy with its own cache, and the project stays as it was', async () => {
  const game = await unityThat(`
    const seen = ['Assets/Hop.cs', 'Assets/Old.cs', 'Assets/Hop.cs.meta', 'ProjectSettings/a', 'Library/cache']
      .map((file) => path.join(after('-projectPath'), file));
    console.log('saw', seen.map((file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '-')).join(' '));
    for (const file of seen.slice(2)) write(file, 'new');
    ${FINISHES}`);
  const saw = async () => /^saw (.*)/m.exec(readFileSync((await game.build()).logPath, 'utf8'))![1];
  writeFiles(game.root, { 'Assets/Old.cs': 'old', 'ProjectSettings/a': 'ours' });
  const before = contentsOf(game.root);
  expect(await saw()).toBe('one old - ours -');
  expect(contentsOf(game.root)).toEqual(before);
  rmSync(join(writeFiles(game.root, { 'Assets/Hop.cs': 'two' }), 'Assets/Old.cs'));
  expect(await saw()).toBe('two - - ours new');
});

test('a compile error is given once, with its place, even at exit 0', async () => {
  const game = await unityThat(logs("Assets\\Hop.cs(4,17): error CS0103: No name 'x'\r\n".repeat(3)));
  expect(await game.build()).toMatchObject({
    outcome: 'failed',
    digest: { errors: [{ file: 'Assets/Hop.cs', line: 4, message: "CS0103: No name 'x'" }] },
  });
});

test('a build passes only if the log says so, and a release only with a player', async () => {
  expect((await (await unityThat('')).build()).outcome).toBe('failed');
  const idle = await unityThat(FINISHES);
  expect([(await idle.build()).outcome, (await idle.build({ release: true })).outcome]).toEqual(['passed', 'failed']);
  const game = await unityThat(`${FINISHES} write(words.at(-1), '');`);
  expect((await game.build({ release: true })).outcome).toBe('passed');
  expect(game.calls()[0]).toEqual(
    expect.arrayContaining(['-batchmode', '-quit', expect.stringMatching(/^-build\w+Player$/)]),
  );
});

test('tests run in both modes, never with -quit, and a failure has its place', async () => {
  const game = await unityThat(
    reports(`${PASSES}<test-case fullname="Hop.Jumps" result="\${words.includes('PlayMode') ? 'Failed' : 'Skipped'}"><failure>
      <message><![CDATA[Expected: <1>]]></message>
      <stack-trace>at Hop.Jumps () [0x0] in \${after('-projectPath')}/Assets/Hop.cs:21</stack-trace></failure></test-case>`),
  );
  expect(await game.test({ scope: 'Hop' })).toMatchObject({
    outcome: 'failed',
    tests: { passed: ['EditMode::Hop.Walks', 'PlayMode::Hop.Walks'], skipped: ['EditMode::Hop.Jumps'] },
    digest: { errors: [{ file: 'Assets/Hop.cs', line: 21, message: 'PlayMode::Hop.Jumps: Expected: <1>' }] },
  });
  expect(game.calls().flat()).not.toContain('-quit');
  expect(game.calls()[0]!.join(' ')).toMatch(/-runTests .* -testFilter Hop$/);
});

test.each([
  ['passed', 'a sound report', reports(PASSES)],
  ['failed', 'no report', ''],
  ['failed', 'no tests', reports('')],
  ['failed', 'a report cut short', `write(after('-testResults'), '<test-run>${PASSES}');`],
  ['failed', 'a sound report and exit code 3', `${reports(PASSES)} process.exit(3);`],
])('tests have %s with %s', async (outcome, _, body) => {
  expect((await (await unityThat(body)).test()).outcome).toBe(outcome);
});

test('a hang is ended and reported', async () => {
  const { outcome, digest } = await (await unityThat('setInterval(() => {}, 1000);', { timeoutMs: 1000 })).build();
  expect([outcome, digest.errors[0]!.message]).toEqual(['failed', expect.stringContaining('had not ended')]);
});

test('the digest of a thousand errors is short', async () => {
  const errors = Array.from({ length: 1000 }, (_, at) => `Assets/A.cs(${at + 1},1): error CS1: ${'x'.repeat(900)}`);
  const { digest } = await (await unityThat(logs(errors.join('\n')))).build();
  expect(JSON.stringify(digest).length).toBeLessThan(12_000);
  expect(digest.errors.at(-1)!.message).toContain('980 more');
});
