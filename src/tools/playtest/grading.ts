// The work of `test` on a folder of projects.
import { relative } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import {
  failureBy,
  faultOfForm,
  passesIn,
  planScenario,
  playPlan,
  shareOut,
  uncheckedIn,
  type Scenario,
  type Sheet,
} from '../../playtest/scenarios/index.ts';
import type { Host } from '../../runner/index.ts';
import { asGandiError } from '../core/call.ts';
import { lines, plural, quote, some } from '../core/text.ts';
import type { Call } from '../core/tool.ts';
import { hostFor } from '../extensions/needs.ts';
import type { HandedIn } from './test-files.ts';
import type { TestInput } from './test.ts';
import { limitsOf, nothingRan, RUNS_FOR_A_WORKER, shareOf, withWorkers, type Tested } from './test-work.ts';

/** Processor time for one run of a project that is being graded, unless the call gives a deadline. */
const GRADING_MS = 60_000;

const SHOWN_FILES = 10;
const UNCHECKED = 'could not be checked: ';

const load = async (path: string, scenarios: Scenario[], input: TestInput, call: Call) => {
  const { snapshot } = await call.session.workspace(path).load();
  return {
    snapshot,
    project: snapshot.project,
    plans: scenarios.map((scenario) => planScenario(scenario, snapshot, input)),
  };
};

/** A mistake in the rubric is no pupil's failure. */
async function refuseFaults(scenarios: Scenario[], paths: string[], input: TestInput, call: Call): Promise<void> {
  let faulty = scenarios.filter(faultOfForm);
  // A project can make sense of what looks wrong, with another frame rate or a variable named "timer".
  for (const path of paths) {
    if (faulty.length === 0 || call.signal?.aborted) break;
    const loaded = await load(path, faulty, input, call).catch(asGandiError);
    if (!(loaded instanceof GandiError)) faulty = faulty.filter((_, at) => loaded.plans[at]!.fault);
  }
  if (faulty.length === 0) return;
  const faults = faulty.map((scenario) => {
    const { line, message } = faultOfForm(scenario)!;
    return `${scenario.file}:${line}: ${message}`;
  });
  throw new GandiError('E_SCENARIO', lines(faults, 'Nothing was graded.'));
}

/** Whatever is wrong with a project counts against its own scenarios, and nothing else. */
async function mark(
  path: string,
  scenarios: Scenario[],
  host: Host,
  input: TestInput,
  call: Call,
): Promise<Sheet['scenarios']> {
  const loaded = await load(path, scenarios, input, call).catch(asGandiError);
  const limits = { ...limitsOf(input, call), longestRunMs: GRADING_MS };
  const outcomeOf = async (at: number, place: { scenario: string; file: string; line: number }) => {
    if (loaded instanceof GandiError) return { failure: { ...place, ...failureBy(loaded) } };
    const plan = loaded.plans[at]!;
    if (!plan.fault) return playPlan(hostFor(call, loaded.snapshot, input, host), loaded, plan, limits);
    const { line, lack, message } = plan.fault;
    return { failure: { ...place, line, unchecked: true as const, message: UNCHECKED + (lack ?? message) } };
  };
  const marks: Sheet['scenarios'] = [];
  for (const [at, { name, file, lineOf }] of scenarios.entries()) {
    const place = { file, line: lineOf([]) };
    marks.push({ name, ...place, ...(await outcomeOf(at, { scenario: name, ...place })) });
  }
  return marks;
}

function gradeRow({ project, scenarios: marks }: Sheet): string {
  const score = `${passesIn({ scenarios: marks })}/${marks.length}`.padStart(2 * String(marks.length).length + 1);
  const signs = marks.map(({ failure }) => (failure?.unchecked ? '?' : failure ? 'x' : '.')).join('');
  const code = marks.find(({ failure }) => failure?.code)?.failure!.code;
  const reasons = new Set(
    marks.flatMap(({ failure }) => (failure?.unchecked ? `    ${failure.message.split('\n')[0]}` : [])),
  );
  const notes = marks.flatMap(({ notes: its = [] }, at) =>
    its.map(({ message }) => `    Note on ${at + 1}: ${message}`),
  );
  return lines(`${score}  ${signs}  ${project}${code ? `  (${code})` : ''}`, [...reasons], notes);
}

function gradeTable(sheets: Sheet[], scenarios: Scenario[]): string[] {
  const tally = (at: number) => {
    const column = { scenarios: sheets.map((sheet) => sheet.scenarios[at]!) };
    const unchecked = uncheckedIn(column);
    const playable = column.scenarios.filter(({ failure }) => !failure?.code);
    const doubt = playable.length > 0 && playable.every(({ failure }) => failure?.unchecked);
    return `${passesIn(column)} passed${unchecked ? `, ${unchecked} not checked` : ''}${doubt ? '. Are its names spelt right?' : ''}`;
  };
  return [
    'Each mark is a scenario, in this order (. passed, x failed, ? could not be checked):',
    ...scenarios.map(({ name }, at) => `  ${at + 1}. ${name}: ${tally(at)}`),
    ...sheets.map(gradeRow),
  ];
}

export async function grade(
  folder: string,
  { projects: all, others }: HandedIn,
  scenarios: Scenario[],
  input: TestInput,
  call: Call,
): Promise<Tested> {
  if (input.coverage)
    throw new GandiError('E_USAGE', 'Coverage is of one project. Give the path of one, or leave coverage out.');
  const paths = shareOf(all, input.shard);
  const nameOf = (path: string) => relative(folder, path).replaceAll('\\', '/');
  const notGraded = others.map(nameOf);
  const leftOut =
    notGraded.length > 0 &&
    `Not graded: ${some(notGraded, SHOWN_FILES, quote)}. A project's file name must end in .sb3 or .sb2, and not start with a dot.`;
  if (paths.length === 0)
    return nothingRan(
      lines(
        `${call.session.show(folder)} is no project, and holds none${all.length ? ` for shard ${input.shard}` : ''}.`,
        leftOut,
      ),
    );
  await refuseFaults(scenarios, all, input, call);
  const sheets: Sheet[] = paths.map((path) => ({ project: nameOf(path), scenarios: [] }));
  let done = 0;
  await withWorkers(input, call, Math.min(paths.length * scenarios.length, paths.length * RUNS_FOR_A_WORKER), (hosts) =>
    shareOut(hosts, paths.entries(), async ([at, path], host) => {
      sheets[at]!.scenarios = await mark(path, scenarios, host, input, call);
      call.progress?.(++done, paths.length);
    }),
  );
  const failed = sheets.filter((sheet) => passesIn(sheet) < scenarios.length).length;
  const unchecked = sheets.filter(uncheckedIn).length;
  const count = `${sheets.length - failed} of ${plural(sheets.length, 'project')} passed every scenario`;
  return {
    data: { passed: failed === 0, total: sheets.length, failed, unchecked, projects: sheets, notGraded },
    text: lines(
      `${count}.`,
      unchecked > 0 &&
        `${plural(unchecked, 'project')} could not be checked in full. Look at each by hand. Where a name is missing, list others to accept under "names:" in the scenario file.`,
      leftOut,
      gradeTable(sheets, scenarios),
    ),
    more: 'Give csv a file name for every row, with its first failure.',
    failure: failed ? `Only ${count}.` : undefined,
    sheets,
  };
}
