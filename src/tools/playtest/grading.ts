// The work of `test` on a folder of projects.
import { relative } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import {
  firstFailure,
  impatient,
  passesIn,
  planScenario,
  shareOut,
  type Scenario,
  type Sheet,
} from '../../playtest/scenarios/index.ts';
import type { Host } from '../../runner/index.ts';
import { asGandiError } from '../core/call.ts';
import { lines, plural } from '../core/text.ts';
import type { Call } from '../core/tool.ts';
import type { TestInput } from './test.ts';
import { limitsOf, nothingRan, RUNS_FOR_A_WORKER, shareOf, withHosts, type Tested } from './test-work.ts';

/** For one run of a project that is being graded, unless the call gives a deadline. */
const GRADING_SECONDS = 60;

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

export async function grade(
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
