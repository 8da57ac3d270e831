// Real engines' output, which is other people's and so is not kept in this repository.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compilerProblems } from '../../src/engines/compiler.ts';
import { textOf } from '../../src/engines/files.ts';
import { errorsIn, readLog } from '../../src/engines/godot/log.ts';
import { judgeTests, type TestCase } from '../../src/engines/job.ts';
import { readJunit, readNunit } from '../../src/studio/engines/reports.ts';
import { readAutomationReport, unrealProblems } from '../../src/studio/engines/unreal/report.ts';

const SAMPLES = '../shared/engine-samples';
const UNITY_ROOT = '/github/workspace/unity-project';

const sample = (name: string) => textOf(SAMPLES, name);
const tally = (cases: TestCase[] | undefined) =>
  Object.values(judgeTests(cases!, [], '').tests!).map((ids) => ids.length);

test('a report that is not there is no report', () => {
  expect([readJunit(sample('none')), readNunit(sample('none'), ''), readAutomationReport('none', '')]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

if (existsSync(SAMPLES)) {
  test('passed, failed and skipped are counted as each report marks its cases', () => {
    expect(tally(readJunit(sample('gut-junit.xml')))).toEqual([6, 6, 5]);
    expect(tally(readJunit(sample('gdunit4-results.xml')))).toEqual([88, 0, 0]);
    expect(tally(readNunit(sample('unity-editmode-results.xml'), UNITY_ROOT))).toEqual([2, 2, 2]);
    expect(tally(readNunit(sample('unity-playmode-results.xml'), UNITY_ROOT))).toEqual([2, 4, 2]);
    expect(tally(readAutomationReport(join(SAMPLES, 'unreal-index-pass.json'), ''))).toEqual([34, 0, 0]);
    expect(tally(readAutomationReport(join(SAMPLES, 'unreal-index-entries.json'), ''))).toEqual([3, 0, 0]);
  });

  test('failures have their file and line', () => {
    expect(readJunit(sample('gut-junit.xml'))![1]!.problems).toMatchObject([
      { file: 'test/resources/exporter_test_files/test_simple_2.gd', line: 7 },
    ]);
    expect(readNunit(sample('unity-editmode-results.xml'), UNITY_ROOT)![1]!.problems).toMatchObject([
      { file: 'Assets/Editor/EditorModeTest.cs', line: 40 },
    ]);
    const { errors } = compilerProblems(sample('unity-compile-errors.log'), '/game');
    expect(errors).toHaveLength(13);
    expect(errors[0]).toMatchObject({ file: 'Assets/Scripts/Online/NetworkRaceManager.cs', line: 48 });
    expect(errorsIn(readLog(sample('godot4-errors.log')))).toMatchObject([
      { message: "Cannot get class 'InteractionManager'." },
      { message: "Cannot get class 'DialogueUI'." },
      { file: 'samples/mystery/office_scene.gd', line: 7 },
    ]);
  });

  test('a sound Unreal build has no errors', () => {
    expect(sample('unreal-build-success.log')).toContain('Result: Succeeded');
    expect(unrealProblems(sample('unreal-build-success.log'), '/game').errors).toEqual([]);
  });
}
