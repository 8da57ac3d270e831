// The work of `test`: one project, or a folder of them.
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { relative } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import { coverageText, measureCoverage, type CoverageReport } from '../../playtest/coverage/index.ts';
import type { MutationReport } from '../../playtest/mutate/index.ts';
import {
  csvReport,
  failureText,
  firstFailure,
  impatient,
  junitReport,
  passesIn,
  planScenario,
  playSuite,
  recipeOf,
  runsIn,
  shareOut,
  type Scenario,
  type ScenarioResult,
  type Sheet,
} from '../../playtest/scenarios/index.ts';
import { FastHost, type Host } from '../../runner/index.ts';
import { asGandiError } from '../core/call.ts';
import { lines, plural, quote, some } from '../core/text.ts';
import type { Call, Reply } from '../core/tool.ts';
import { deliverPicture, pictureFormat } from '../runs/picture.ts';
import { loadScenarios, projectsIn, subjectOf, testsPlace } from './test-files.ts';
import type { TestInput } from './test.ts';
import { makeRoomFor } from '../../workspace/write-limit.ts';

const MOST_WORKERS = 8;
/** Starting a worker costs about as much as this many short runs. */
const RUNS_FOR_A_WORKER = 16;
/** For one run of a project that is being graded, unless the call gives a deadline. */
const GRADING_SECONDS = 60;
const SHOWN_SEEDS = 8;

/** Lends the session's host, and more workers where there are enough runs to pay for them. */
export async function withHosts<T>(
  { runner = 'fast', jobs }: TestInput,
  { session }: Call,
  runs: number,
  work: (hosts: Host[]) => Promise<T>,
): Promise<T> {
  const wanted = jobs ?? Math.min(availableParallelism(), MOST_WORKERS, Math.ceil(runs / RUNS_FOR_A_WORKER));
  const more = Array.from({ length: runner === 'fast' ? wanted - 1 : 0 }, () => new FastHost());
  try {
    return await work([session.host(runner), ...more]);
  } finally {
    await Promise.all(more.map((host) => host.close()));
  }
}

function shareOf<Item>(items: Item[], shard = '1/1'): Item[] {
  const [share, shares] = shard.split('/').map(Number) as [number, number];
  if (share > shares)
    throw new GandiError(
      'E_USAGE',
      `There is no shard ${share} of ${shares}. Count from 1/${shares} to ${shares}/${shares}.`,
    );
  return items.filter((_, at) => at % shares === share - 1);
}

export const limitsOf = ({ deadline }: TestInput, { signal }: Call) => ({
  signal,
  deadlineMs: deadline && deadline * 1000,
});

export interface TestResult {
  passed: boolean;
  mutation?: MutationReport;
  /** These two count scenarios, or projects when grading. */
  total: number;
  failed: number;
  runs?: number;
  scenarios?: ScenarioResult[];
  coverage?: CoverageReport;
  screenshot?: string;
  projects?: Sheet[];
}

export type Tested = Reply & { data: TestResult; sheets: Sheet[] };

const nothingRan = (text: string): Tested => ({
  data: { passed: false, total: 0, failed: 0 },
  text,
  failure: 'No test was run.',
  sheets: [],
});

function resultLines({ name, runs, staged, failedSeeds, failure }: ScenarioResult): string {
  const seeds = failure ? `${failedSeeds.length} of ${runs} seeds: ${some(failedSeeds, SHOWN_SEEDS)}` : `${runs} seeds`;
  const remarks = [runs > 1 && seeds, staged && 'staged'].filter(Boolean).join('; ');
  return lines(
    `${failure ? 'FAIL' : 'pass'} ${name}${remarks && ` (${remarks})`}`,
    failure && failureText(failure).replace(/^/gm, '  '),
  );
}

async function testOne(scenarios: Scenario[], input: TestInput, call: Call): Promise<Tested> {
  const { session, progress } = call;
  const savePath = typeof input.screenshot === 'string' ? input.screenshot : undefined;
  const format = pictureFormat(session, savePath);
  const workspace = session.workspace(input.path);
  const { snapshot } = await workspace.load();
  const { project } = snapshot;
  const plans = shareOf(scenarios, input.shard).map((scenario) => planScenario(scenario, snapshot, input));
  if (plans.length === 0)
    return nothingRan(`Shard ${input.shard} is empty: there are only ${plural(scenarios.length, 'scenario')}.`);
  const total = runsIn(plans);
  let done = 0;
  const options = { ...limitsOf(input, call), coverage: input.coverage };
  const played = await withHosts(input, call, total, (hosts) =>
    playSuite(hosts, project, plans, options, () => progress?.(++done, total)),
  );
  const { results } = played;

  const failed = results.filter(({ failure }) => failure);
  const seen = input.screenshot === false ? -1 : results.findIndex(({ failure }) => failure?.frame !== undefined);
  const replayed =
    plans[seen] &&
    (await session.host(input.runner ?? 'fast').play(project, recipeOf(plans[seen], results[seen]!.failure!.seed!), {
      ...limitsOf(input, call),
      picture: { format, monitors: true },
    }));
  const shown = replayed && deliverPicture(session, workspace, replayed.picture!, savePath);
  const coverage = input.coverage ? measureCoverage(snapshot, played.coverage) : undefined;
  const runs = results.reduce((sum, result) => sum + result.runs, 0);
  const count = `${results.length - failed.length} of ${plural(results.length, 'scenario')} passed`;
  return {
    data: {
      passed: failed.length === 0,
      total: results.length,
      failed: failed.length,
      runs,
      scenarios: results,
      coverage,
      screenshot: shown?.savedAs,
    },
    text: lines(
      `${count}, in ${plural(runs, 'run')}.`,
      failed.map(resultLines),
      shown && `Picture of ${quote(results[seen]!.name)} as it failed${shown.savedAs ? `: ${shown.savedAs}` : '.'}`,
      coverage && coverageText(coverage),
      results.filter(({ failure }) => !failure).map(resultLines),
    ),
    more: 'Give a filter.',
    picture: shown?.picture,
    failure: failed.length ? `Only ${count}.` : undefined,
    sheets: [{ project: session.show(workspace.store.path), scenarios: results }],
  };
}

/** Whatever is wrong with a project fails its scenarios, and nothing else. */
async function mark(
  path: string,
  scenarios: Scenario[],
  host: Host,
  input: TestInput,
  call: Call,
): Promise<Sheet['scenarios']> {
  const loaded = await (async () => {
    const { snapshot } = await call.session.workspace(path).load();
    return { project: snapshot.project, plans: scenarios.map((scenario) => planScenario(scenario, snapshot, input)) };
  })().catch(asGandiError);
  const marks: Sheet['scenarios'] = [];
  for (const [at, { name, file, lineOf }] of scenarios.entries()) {
    const place = { file, line: lineOf([]) };
    const failure =
      loaded instanceof GandiError
        ? { scenario: name, ...place, code: loaded.code, message: `${loaded.code}: ${loaded.message}` }
        : await firstFailure(host, loaded.project, [loaded.plans[at]!], limitsOf(input, call));
    marks.push({ name, ...place, failure });
  }
  return marks;
}

function gradeTable(sheets: Sheet[], scenarios: Scenario[]): string[] {
  const scoreWidth = 2 * String(scenarios.length).length + 1;
  const rows = sheets.map(({ project, scenarios: marks }) => {
    const score = `${passesIn({ scenarios: marks })}/${marks.length}`.padStart(scoreWidth);
    const code = marks.find(({ failure }) => failure?.code)?.failure!.code;
    return `${score}  ${marks.map(({ failure }) => (failure ? 'x' : '.')).join('')}  ${project}${code ? `  (${code})` : ''}`;
  });
  const passes = (at: number) => sheets.filter((sheet) => !sheet.scenarios[at]!.failure).length;
  return [
    'Each mark is a scenario, in this order (. passed, x failed):',
    ...scenarios.map(({ name }, at) => `  ${at + 1}. ${name}: ${passes(at)} passed`),
    ...rows,
  ];
}

async function grade(
  folder: string,
  all: string[],
  scenarios: Scenario[],
  input: TestInput,
  call: Call,
): Promise<Tested> {
  if (input.coverage)
    throw new GandiError('E_USAGE', 'Coverage is of one project. Give the path of one, or leave coverage out.');
  const paths = shareOf(all, input.shard);
  if (paths.length === 0)
    return nothingRan(
      `${call.session.show(folder)} is no project, and holds none${all.length ? ` for shard ${input.shard}` : ''}.`,
    );
  const sheets: Sheet[] = paths.map((path) => ({
    project: relative(folder, path).replaceAll('\\', '/'),
    scenarios: [],
  }));
  let done = 0;
  await withHosts(input, call, Math.min(paths.length * scenarios.length, paths.length * RUNS_FOR_A_WORKER), (hosts) =>
    shareOut(
      input.deadline ? hosts : hosts.map((host) => impatient(host, GRADING_SECONDS)),
      paths.entries(),
      async ([at, path], host) => {
        sheets[at]!.scenarios = await mark(path, scenarios, host, input, call);
        call.progress?.(++done, paths.length);
      },
    ),
  );
  const failed = sheets.filter((sheet) => passesIn(sheet) < scenarios.length).length;
  const count = `${sheets.length - failed} of ${plural(sheets.length, 'project')} passed every scenario`;
  return {
    data: { passed: failed === 0, total: sheets.length, failed, projects: sheets },
    text: lines(`${count}.`, gradeTable(sheets, scenarios)),
    more: 'Give csv a file name for every row, with its first failure.',
    failure: failed ? `Only ${count}.` : undefined,
    sheets,
  };
}

async function testAll(input: TestInput, call: Call): Promise<Tested> {
  const { session } = call;
  const subject = subjectOf(input, session);
  const all = loadScenarios(input, session);
  if (all.length === 0)
    return nothingRan(
      `There are no scenarios in ${session.show(testsPlace(input, session))}. "guide testing" shows how to write one.`,
    );
  const words = input.filter?.toLowerCase() ?? '';
  const scenarios = all.filter(({ name, file }) =>
    [name, file.replace(/.*\//, '')].some((text) => text.toLowerCase().includes(words)),
  );
  if (scenarios.length === 0)
    return nothingRan(
      `No scenario has ${quote(words)} in its name. They are ${some(all, 20, ({ name }) => quote(name))}.`,
    );
  const projects = projectsIn(subject);
  if (input.mutate || input.mutants || input.minScore !== undefined) {
    if (projects) throw new GandiError('E_USAGE', 'Mutation is of one project. Give the path of one.');
    return (await import('./mutating.ts')).testMutants(scenarios, input, call);
  }
  return projects ? grade(subject, projects, scenarios, input, call) : testOne(scenarios, input, call);
}

export async function runTests(input: TestInput, call: Call): Promise<Omit<Tested, 'sheets'>> {
  const { session } = call;
  // Resolved first, so that a path that is refused wastes no work.
  const reports = (
    [
      [input.junit, junitReport],
      [input.csv, csvReport],
    ] as const
  ).flatMap(([path, write]) => (path === undefined ? [] : { path: session.resolve(path), write }));
  const { sheets, ...reply } = await testAll(input, call);
  for (const { path, write } of reports) {
    makeRoomFor(path);
    writeFileSync(path, write(sheets));
  }
  const wrote = reports.map(({ path }) => session.show(path)).join(' and ');
  return { ...reply, aside: wrote ? `Wrote ${wrote}.` : undefined };
}
