// A stand-in takes Godot's place. test/hosts/ has the real Godot 3 and 4.
import { basename, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { godotsOn } from '../../../src/engines/godot/locate.ts';
import { errorsIn, readLog } from '../../../src/engines/godot/log.ts';
import { tempFolder } from '../../support/folders.ts';
import { quoted, standIns } from './stand-in.ts';
import { gameOf } from './steps.ts';

const PROJECT = { 'project.godot': 'config_version=5\n' };

async function godotThat(body: string, files = {}, version = '4.4.1.stable.official') {
  const { folder, calls } = standIns({
    'my godot': `if (words[0] === '--version') console.log(${quoted(version)});
      else if (words.includes('res://addons/.gandi/godot4.gd')) console.error('@gandi done');
      else { ${body} }`,
  });
  vi.stubEnv('GODOT_BIN', join(folder, 'my godot'));
  onTestFinished(() => void vi.unstubAllEnvs());
  return { calls: () => calls().map((words) => words.join(' ')), ...(await gameOf({ ...PROJECT, ...files })) };
}

test('finds Godot by its usual names, and no other tool', () => {
  const names = ['Godot_v4.3-stable_win64.exe', 'godot', 'godot3-server'];
  const home = tempFolder(Object.fromEntries([...names, 'godot-lint', 'godotenv'].map((name) => [name, ''])));
  expect(godotsOn({ platform: 'linux', home, env: { PATH: home } }).map((path) => basename(path))).toEqual(names);
});

test('a Godot of the wrong version leaves the step unchecked', async () => {
  const { outcome, digest } = await (await godotThat('', {}, '3.5.stable')).build();
  expect([outcome, digest.summary]).toEqual(['unchecked', expect.stringContaining('is not Godot 4')]);
});

test('a project with no main scene has nothing to run', async () => {
  expect((await (await godotThat('')).run()).outcome).toBe('inapplicable');
});

test('an import is tried again after a crash, and passes over compute shaders', async () => {
  const game = await godotThat(
    `if (!fs.existsSync('.godot')) write('.godot/half', ''), process.kill(process.pid, 'SIGKILL');
    console.error("ERROR: Error importing 'res://addons/grass/relax.glsl'.");`,
  );
  expect((await game.build()).outcome).toBe('passed');
});

test('a script that GUT passes over is reported as not run', async () => {
  const script = 'extends GutTest\nfunc test_it():\n\tpass\n';
  const passed = '<testcase name="test_it" classname="res://test/test_a.gd" status="pass"/>';
  const game = await godotThat(
    `const report = valueOf('-gjunit_xml_file=res://');
    if (report) write(report, ${quoted(`<testsuites><testsuite>${passed}</testsuite></testsuites>`)});`,
    { 'test/test_a.gd': script, 'test/b_test.gd': script },
  );
  expect((await game.test()).tests).toMatchObject({ passed: ['test/test_a.gd::test_it'], skipped: ['test/b_test.gd'] });
});

test("a release imports, loads and exports, headless and without the test frameworks' plugins", async () => {
  const game = await godotThat(
    `if (/gut/.test(fs.readFileSync('project.godot', 'utf8').split('enabled')[1])) process.exit(1);
    if (words.includes('--export-release')) write(words.at(-1), '');`,
    {
      'project.godot': 'config_version=5\n[editor_plugins]\nenabled=PackedStringArray("res://addons/gut/plugin.cfg")\n',
      'export_presets.cfg': '[preset.0]\nname="My Web"\nplatform="Web"\nexport_path="out/index.html"\n',
    },
  );
  expect((await game.build({ release: true })).outcome).toBe('passed');
  expect(game.calls().slice(1)).toEqual([
    expect.stringMatching(/^--headless --path .* --import$/),
    expect.stringMatching(/^--headless .* --fixed-fps 60 -s /),
    expect.stringMatching(/^--headless .* --export-release My Web .*index\.html$/),
  ]);
});

const gdUnit = (cases: string, code: number) =>
  godotThat(
    `if (words.includes('-rd')) {
      write(after('-rd').replace('res://', '') + '/report_1/results.xml',
        ${quoted(`<testsuites><testsuite package="test">${cases}</testsuite></testsuites>`)});
      process.exit(${code});
    }`,
    { 'test/hop_test.gd': 'extends GdUnitTestSuite\n' },
  );
const WALKS = '<testcase name="test_walks" classname="hop_test"/>';

test('gdUnit4 runs every test, and an error counts as a failure', async () => {
  const error = '<error message="ERROR: res://test/hop_test.gd:12"><![CDATA[Timed out]]></error>';
  const game = await gdUnit(`${WALKS}<testcase name="test_jumps" classname="hop_test">${error}</testcase>`, 100);
  expect(await game.test()).toMatchObject({
    outcome: 'failed',
    tests: { passed: ['test/hop_test.gd::test_walks'], failed: ['test/hop_test.gd::test_jumps'] },
    digest: { errors: [{ file: 'test/hop_test.gd', line: 12 }] },
  });
  expect(game.calls().at(-1)).toMatch(/GdUnitCmdTool\.gd -a res:\/\/test -c -rd \S+ --ignoreHeadlessMode$/);
});

test.each([
  ['passed', 'orphan nodes', WALKS, 101],
  ['failed', 'no tests', '', 0],
  ['failed', 'an exit code that the report does not explain', WALKS, 100],
])('gdUnit4 has %s with %s', async (outcome, _, cases, code) => {
  expect((await (await gdUnit(cases, code)).test()).outcome).toBe(outcome);
});

test("reads Godot 4's errors, and passes over its noise", () => {
  const log = `ERROR: 1 resources still in use at exit.
   at: clear (core/io/resource.cpp:5)
SCRIPT ERROR: Parse Error: Expected a name.
          at: GDScript::reload (res://my game/a.gd:3)
ERROR: No lives left
   at: push_error (core/variant/variant_utility.cpp:10)
   GDScript backtrace (most recent call first):
       [0] die (res://b.gd:8)
USER WARNING: Hm
`;
  expect(errorsIn(readLog(log))).toEqual([
    { message: 'Parse Error: Expected a name.', file: 'my game/a.gd', line: 3 },
    { message: 'No lives left', file: 'b.gd', line: 8 },
  ]);
});
