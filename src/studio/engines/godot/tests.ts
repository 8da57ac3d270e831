import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { Problem } from '../../../engines/engine.ts';
import { filesUnder, jsonOf, textOf } from '../../../engines/files.ts';
import { errorsOfRun, judgeTests, type Findings, type TestCase } from '../../../engines/job.ts';
import { readJunit } from '../reports.ts';
import { errorsIn, problemsIn, warningsIn, type Told } from '../../../engines/godot/log.ts';
import { errorsOfDrive, OWN_FOLDER, type Session } from '../../../engines/godot/session.ts';

interface Tested {
  cases: TestCase[];
  errors: Problem[];
  warnings: Problem[];
}

type Runner = (session: Session, files: string[], scope: string) => Promise<Tested>;

const TEST_FILE = /(^|\/)tests?\/(.*\/)?(test_[^/]*|[^/]*test)\.gd$/i;
const ADVICE = 'Add a script such as test/test_jump.gd. "guide engines" shows how.';
/** gdUnit4's exit code when all passed, but nodes were left over. */
const ORPHANS = 101;

const holds = (text: string, scope: string) => text.toLowerCase().includes(scope.toLowerCase());

/** The tests are listed from the source, so one that never reports is known to be missing. */
const plain: Runner = async (session, files, scope) => {
  const listed = files.flatMap((file) =>
    textOf(session.path(file))
      .split('\n')
      .flatMap((text, at) => {
        const name = /^func\s+(test_[^\s(]*)/.exec(text)?.[1];
        return name && holds(`${file}::${name}`, scope) ? { id: `${file}::${name}`, name, file, line: at + 1 } : [];
      }),
  );
  if (listed.length === 0) return { cases: [], errors: [], warnings: [] };
  const heard = await session.drive({
    kind: 'test',
    tests: listed.map((test) => ({ ...test, file: `res://${test.file}` })),
  });

  const [byTest, outside] = [new Map<string, Told[]>(), [] as Told[]];
  let current = outside;
  for (const part of heard.parts) {
    if (part.kind === 'test') byTest.set(part.text, (current = []));
    else if (part.kind === 'done') current = outside;
    current.push(part);
  }
  const cases = listed.map(({ id, file, line }): TestCase => {
    const parts = byTest.get(id);
    if (!parts) return { id, outcome: 'skipped' };
    const verdict = parts.find(({ kind }) => kind === 'passed' || kind === 'failed');
    const logged = errorsIn(parts).map((problem) => (problem.file ? problem : { ...problem, file, line }));
    if (verdict?.kind === 'passed' && logged.length === 0) return { id, outcome: 'passed' };
    const own = { file, line, message: verdict?.text ?? 'It never returned.' };
    return { id, outcome: 'failed', problems: logged.length ? logged : [own] };
  });
  return { cases, errors: errorsOfDrive(heard, errorsIn(outside)), warnings: warningsIn(heard.parts) };
};

/** Runs a framework that writes JUnit into the folder that `wordsFor` is given. */
async function framework(session: Session, name: string, wordsFor: (reports: string) => string[]): Promise<Tested> {
  const reports = `${OWN_FOLDER}/${name}`;
  mkdirSync(session.path(reports));
  const heard = await session.start(wordsFor(`res://${reports}`));
  const report = [...filesUnder(session.path(reports))].find((file) => file.endsWith('.xml'));
  const xml = report ? textOf(session.path(reports, report)) : '';
  if (xml) writeFileSync(session.job.file(`${name}.xml`), xml);
  const read = readJunit(xml);
  if (!read) {
    const missing = { message: `${name} wrote no report. Check that addons/ holds a whole ${name} for this Godot.` };
    return { cases: [], errors: [...errorsOfRun(heard, errorsIn(heard.parts)), missing], warnings: [] };
  }
  // A test that crashes is reported as passed, or as having no assertions.
  const crashes = heard.parts.flatMap(({ logged }) => logged).filter(({ kind }) => kind === 'script');
  const crashOf = ({ id }: TestCase) =>
    crashes.find(({ problem, inside }) => id.startsWith(problem.file!) && id.endsWith(`::${inside}`))?.problem;
  const cases = read.map((one): TestCase =>
    crashOf(one) ? { ...one, outcome: 'failed', problems: [crashOf(one)!] } : one,
  );
  const claimed = new Set(read.map(crashOf));
  const errors = crashes.map(({ problem }) => problem).filter((problem) => !claimed.has(problem));
  const isExplained =
    cases.some(({ outcome }) => outcome === 'failed') || (name === 'gdUnit4' && heard.exitCode === ORPHANS);
  // Both have assertions that expect a push_error, so there it is for the test to judge.
  const warnings = problemsIn(heard.parts, 'game');
  return { cases, errors: isExplained ? [...errors, ...heard.hang] : errorsOfRun(heard, errors), warnings };
}

const testFolders = (files: string[]) => [
  ...new Set(files.map((file) => `res://${/^(.*?\/)??tests?(?=\/)/i.exec(file)![0]}`)),
];

const gut: Runner = async (session, files, scope) => {
  const { dirs, tests } = jsonOf<Record<'dirs' | 'tests', string[]>>(session.path('.gutconfig.json')) ?? {};
  const tested = await framework(session, 'GUT', (reports) => [
    ...['-s', 'res://addons/gut/gut_cmdln.gd', '-gexit', '-gignore_pause', '-gdisable_colors'],
    `-gjunit_xml_file=${reports}/results.xml`,
    ...(dirs?.length || tests?.length ? [] : [`-gdir=${testFolders(files).join(',')}`, '-ginclude_subdirs']),
    ...(scope ? [`-gselect=${posix.basename(scope)}`] : []),
  ]);
  // GUT says nothing of a script that its prefix or its folders leave out.
  const unrun = files.filter(
    (file) =>
      /^\s*func\s+test_/m.test(textOf(session.path(file))) && !tested.cases.some(({ id }) => id.startsWith(file)),
  );
  return {
    ...tested,
    cases: [...tested.cases, ...unrun.map((id): TestCase => ({ id, outcome: 'skipped' }))],
    warnings: [
      ...tested.warnings,
      ...unrun.map((file) => ({ file, message: 'GUT did not run it. Check its name and .gutconfig.json.' })),
    ],
  };
};

const gdUnit4: Runner = (session, files, scope) => {
  const chosen = scope ? files.map((file) => `res://${file}`) : testFolders(files);
  return framework(session, 'gdUnit4', (reports) => [
    ...['-s', 'res://addons/gdUnit4/bin/GdUnitCmdTool.gd', ...chosen.flatMap((path) => ['-a', path])],
    ...['-c', '-rd', reports, '--ignoreHeadlessMode'],
  ]);
};

/** What a script extends tells whose it is. One that extends a class of the project's goes to the installed framework. */
function runnerOf(session: Session, file: string): Runner {
  const base = /^(?:class_name\s+\w+\s+)?extends\s+(\S+)/m.exec(textOf(session.path(file)))?.[1] ?? 'Reference';
  if (/^GutTest|addons\/gut\//.test(base)) return gut;
  if (/^GdUnit/.test(base)) return gdUnit4;
  if (/^(Node|Node2D|Node3D|Spatial|Control|Reference|RefCounted|SceneTree)$/.test(base)) return plain;
  return existsSync(session.path('addons/gut')) ? gut : existsSync(session.path('addons/gdUnit4')) ? gdUnit4 : plain;
}

export async function test(session: Session, { scope = '' }: { scope?: string }): Promise<Findings> {
  const files = session
    .files()
    .filter((file) => TEST_FILE.test(file))
    .sort();
  if (files.length === 0) return judgeTests([], [], ADVICE);
  // GUT passes over a script that does not parse, or hangs on it.
  const { errors } = await session.load(files);
  if (errors.length) return { summary: 'The tests cannot be loaded.', errors };

  const runners = new Map(files.map((file) => [file, runnerOf(session, file)]));
  const all: Tested[] = [];
  for (const runner of [plain, gut, gdUnit4]) {
    const own = files.filter((file) => runners.get(file) === runner && (runner === plain || holds(file, scope)));
    if (own.length) all.push(await runner(session, own, scope));
  }
  const advice = scope ? `No test has "${scope}" in its name.` : ADVICE;
  const judged = judgeTests(
    all.flatMap(({ cases }) => cases),
    all.flatMap((tested) => tested.errors),
    advice,
  );
  return { ...judged, warnings: all.flatMap(({ warnings }) => warnings) };
}
