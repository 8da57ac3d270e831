import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { filesUnder, jsonOf, textOf } from '../../../engines/files.ts';
import { errorsOfRun, judgeTests, type Findings, type Job, type TestCase } from '../../../engines/job.ts';
import { readJunit } from '../reports.ts';
import { errorsIn, problemsIn } from '../../../engines/godot/log.ts';
import { OWN_FOLDER, Session } from '../../../engines/godot/session.ts';
import { load } from './load.ts';
import { holds, plain, type Runner, type Tested } from './plain-tests.ts';
import { withHost } from './playtest.ts';
import { playScenarios, scenarioFilesIn } from './scenarios.ts';

const TEST_FILE = /(^|\/)tests?\/(.*\/)?(test_[^/]*|[^/]*test)\.gd$/i;
const ADVICE = 'Add a script such as test/test_jump.gd, or in Godot 4 a scenario. "guide engines" shows how.';
/** gdUnit4's exit code when all passed, but nodes were left over. */
const ORPHANS = 101;

/** What Godot says where a script uses a member or a file that is not there. */
const NOT_THERE =
  /Nonexistent function|Invalid call to function|Invalid (get|set) index|Invalid (access to|assignment of) property|Cannot open file|Resource file not found|Failed loading resource/;
/** On these, the same words tell of a wrong value. */
const OF_A_VALUE = /\b(null instance|Nil|previously freed|Array|Dictionary)\b/;

/** Whether a test's first error is that it names what the game does not have. */
function isUnfit({ id, problems: [first] = [] }: TestCase): boolean {
  const isInTest = !!first?.file && id.startsWith(first.file);
  return isInTest && NOT_THERE.test(first.message) && !OF_A_VALUE.test(first.message);
}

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

async function scriptTests(session: Session, scope: string): Promise<Tested[]> {
  const found = session
    .files()
    .filter((file) => TEST_FILE.test(file))
    .sort();
  if (found.length === 0) return [];
  const { errors, broken } = await load(session, found);
  const [files, theirs] = [found.filter((file) => !broken.has(file)), [...broken.values()].flat()];
  const others = errors.filter((error) => !theirs.includes(error));
  const runners = new Map(files.map((file) => [file, runnerOf(session, file)]));
  // GUT passes over a script that does not parse, or hangs on it. In the copy, it can go.
  for (const file of broken.keys()) rmSync(session.path(file));
  const unloaded = [...broken].map(([id, problems]): TestCase => ({ id, outcome: 'failed', problems, isUnfit: true }));

  const all: Tested[] = [{ cases: unloaded, errors: others, warnings: [] }];
  for (const runner of [plain, gut, gdUnit4]) {
    const own = files.filter((file) => runners.get(file) === runner && (runner === plain || holds(file, scope)));
    if (own.length) all.push(await runner(session, own, scope));
  }
  return all;
}

/** A Godot that is too old to play scenarios passes over them. */
async function scenarioTests(job: Job, scope: string): Promise<Tested[]> {
  const { projectRoot, version } = job.step.project;
  if (version === '3' || scenarioFilesIn(projectRoot).length === 0) return [];
  const cases: TestCase[] = [];
  const found = await withHost(job, false, async (host) => {
    cases.push(...(await playScenarios(job, host, scope)));
    return { summary: '' };
  });
  return [{ cases, errors: found?.errors ?? [], warnings: [] }];
}

export async function test(job: Job, { scope = '' }: { scope?: string }): Promise<Findings> {
  const hasScripts = [...filesUnder(job.root)].some((file) => TEST_FILE.test(file));
  const all = [
    ...(hasScripts ? await Session.open(job, (session) => scriptTests(session, scope)) : []),
    ...(await scenarioTests(job, scope)),
  ];
  const advice = scope ? `No test has "${scope}" in its name.` : ADVICE;
  const judged = judgeTests(
    all.flatMap(({ cases }) => cases).map((one) => ({ isUnfit: isUnfit(one), ...one })),
    all.flatMap((tested) => tested.errors),
    advice,
  );
  return { ...judged, warnings: all.flatMap(({ warnings }) => warnings) };
}
