// The work of `test`: it chooses the scenarios, plays them on one project and writes the reports.
import { GandiError } from '../../base/errors.ts';
import { EDITOR_NAMES, type Editor } from '../../blocks/index.ts';
import { coverageText, measureCoverage } from '../../playtest/coverage/index.ts';
import {
  csvReport,
  failureText,
  junitReport,
  planScenario,
  playSuite,
  recipeOf,
  runsIn,
  type Scenario,
  type ScenarioResult,
} from '../../playtest/scenarios/index.ts';
import { stubbedNote } from '../../vm/stubs.ts';
import { writeOutput } from '../../workspace/outputs.ts';
import { lines, plural, quote, some } from '../core/text.ts';
import type { Call } from '../core/tool.ts';
import { hostFor } from '../extensions/needs.ts';
import { deliverPicture, pictureFormat, type Delivered } from '../runs/picture.ts';
import { grade } from './grading.ts';
import { handedIn, loadScenarios, otherProjectOf, passedOver, subjectOf, testsPlace } from './test-files.ts';
import type { TestInput } from './test.ts';
import { limitsOf, nothingRan, shareOf, withHosts, type Tested, type TestResult } from './test-work.ts';

const SHOWN_SEEDS = 8;
const SHOWN_NAMES = 10;

function resultLines({ name, runs, staged, failedSeeds, failure, notes }: ScenarioResult): string {
  const seeds = failure ? `${failedSeeds.length} of ${runs} seeds: ${some(failedSeeds, SHOWN_SEEDS)}` : `${runs} seeds`;
  const remarks = [runs > 1 && seeds, staged && 'staged', notes && plural(notes.length, 'note')]
    .filter(Boolean)
    .join('; ');
  return lines(
    `${failure ? 'FAIL' : 'pass'} ${name}${remarks && ` (${remarks})`}`,
    failure && failureText(failure).replace(/^/gm, '  '),
  );
}

/** A note that several scenarios share is given once. */
function noteLines(results: ScenarioResult[]): string[] {
  const names = new Map<string, string[]>();
  for (const { name, notes = [] } of results)
    for (const { message } of notes) names.set(message, [...(names.get(message) ?? []), name]);
  return [...names].map(([message, its]) => `Note on ${some(its, SHOWN_NAMES, quote)}: ${message}`);
}

function strangersNote(failed: ScenarioResult[], subject: string): string | false {
  const others = [...new Set(failed.flatMap(({ file }) => otherProjectOf(file, subject) ?? []))];
  return (
    others.length > 0 &&
    `Some that failed are in files named for ${others.join(' and ')}. Games in one folder share its tests/: give a filter, or a folder to each game.`
  );
}

/** An old file, or a new one copied from it, would else pass by rules that are not its project's. */
function versionNote(scenarios: Scenario[], editor: Editor): string | false {
  const files = [
    ...new Set(scenarios.filter(({ version, as }) => version === 1 && as !== editor).map(({ file }) => file)),
  ];
  return (
    files.length > 0 &&
    `Version 1 plays as TurboWarp. To play as ${EDITOR_NAMES[editor]}, write "version: 2" in ${some(files, SHOWN_NAMES)}.`
  );
}

/** `shown` is the picture of a scenario as it failed. */
export function suiteReply(
  project: string,
  results: ScenarioResult[],
  {
    remarks,
    coverage,
    shown,
  }: { remarks: string; coverage?: TestResult['coverage']; shown?: Delivered & { name: string } },
): Tested {
  const failed = results.filter(({ failure }) => failure);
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
      remarks,
      failed.map(resultLines),
      shown && `Picture of ${quote(shown.name)} as it failed${shown.savedAs ? `: ${shown.savedAs}` : '.'}`,
      noteLines(results),
      coverage && coverageText(coverage),
      results.filter(({ failure }) => !failure).map(resultLines),
    ),
    more: 'Give a filter.',
    picture: shown?.picture,
    failure: failed.length ? `Only ${count}.` : undefined,
    sheets: [{ project, scenarios: results }],
  };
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
  const played = await withHosts(input, call, snapshot, total, (hosts) =>
    playSuite(hosts, snapshot, plans, options, () => progress?.(++done, total)),
  );
  const { results } = played;

  const failed = results.filter(({ failure }) => failure);
  const seen = input.screenshot === false ? -1 : results.findIndex(({ failure }) => failure?.frame !== undefined);
  const replayed =
    plans[seen] &&
    (await hostFor(call, snapshot, input).play(project, recipeOf(plans[seen], results[seen]!.failure!.seed!), {
      ...limitsOf(input, call),
      picture: { format, monitors: true },
    }));
  const shown = replayed && (await deliverPicture(session, workspace, replayed.picture!, savePath));
  const coverage = input.coverage ? measureCoverage(snapshot, played.coverage) : undefined;
  const remarks = lines(
    strangersNote(failed, workspace.store.path),
    !input.as && versionNote(scenarios, snapshot.playedIn),
  );
  return suiteReply(session.show(workspace.store.path), results, {
    remarks,
    coverage,
    shown: shown && { ...shown, name: results[seen]!.name },
  });
}

/** Plays the chosen scenarios on a project of another engine. */
type Tester = (scenarios: Scenario[]) => Promise<Tested>;

async function testAll(input: TestInput, call: Call, tester?: Tester): Promise<Tested> {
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
  if (tester) return tester(scenarios);
  const work = handedIn(subject);
  if (input.mutate || input.mutants || input.minScore !== undefined) {
    if (work) throw new GandiError('E_USAGE', 'Mutation is of one project. Give the path of one.');
    return (await import('./mutating.ts')).testMutants(scenarios, input, call);
  }
  return work ? grade(subject, work, scenarios, input, call) : testOne(scenarios, input, call);
}

export async function runTests(input: TestInput, call: Call, tester?: Tester): Promise<Omit<Tested, 'sheets'>> {
  const { session } = call;
  if (input.seed !== undefined && input.seeds !== undefined)
    throw new GandiError('E_USAGE', 'Both seed and seeds were given. Keep one.');
  // Resolved first, so that a path that is refused wastes no work.
  const reports = (
    [
      [input.junit, junitReport],
      [input.csv, csvReport],
    ] as const
  ).flatMap(([path, write]) => (path === undefined ? [] : { path: session.resolve(path), write }));
  const { sheets, ...reply } = await testAll(input, call, tester);
  for (const { path, write } of reports) await writeOutput(path, write(sheets), { folder: session.folder });
  const wrote = reports.map(({ path }) => session.show(path)).join(' and ');
  if (input.stub?.length) {
    const { message } = stubbedNote(input.stub);
    reply.data.stubbed = input.stub;
    reply.text = lines(message, reply.text);
    reply.failure &&= `${reply.failure} ${message}`;
  }
  const unread = passedOver(input, session);
  if (unread.length) {
    reply.data.passedOver = unread;
    reply.text = lines(
      `Not read: ${some(unread, SHOWN_NAMES, quote)}. A scenario file's name must end in .yaml or .yml, and not start with a dot. Links to folders are not followed.`,
      reply.text,
    );
  }
  return { ...reply, aside: wrote ? `Wrote ${wrote}.` : undefined };
}
