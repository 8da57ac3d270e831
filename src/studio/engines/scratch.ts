import { writeFileSync } from 'node:fs';
import { isError, type Diagnostic } from '../../base/diagnostic.ts';
import { GandiError, type ErrorCode } from '../../base/errors.ts';
import { DEFAULT_SEED, DEFAULT_TICKS, type Recipe } from '../../driver/recipe.ts';
import { exploreProject } from '../../playtest/explore/index.ts';
import { placeOfFailure, playSource } from '../../playtest/play.ts';
import { failureBy, OF_EXTENSIONS, planScenario, playPlan, readScenarios } from '../../playtest/scenarios/index.ts';
import { frameRateOf, scheduleInput, type InputEvent } from '../../runner/index.ts';
import { confineTo } from '../../workspace/confine.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { findingsOf } from '../../workspace/findings.ts';
import { FolderStore } from '../../workspace/stores/folder.ts';
import { Workspace } from '../../workspace/workspace.ts';
import type { Engine, PlayInput, Problem } from '../../engines/engine.ts';
import { count, judgeTests, stepOf, unchecked, type Findings, type Job, type TestCase } from '../../engines/job.ts';
import { framesFor, momentsOf } from './play.ts';

/** What a project can bring upon itself, or what keeps it from being played here. Any other error is the caller's, or ours. */
const FAULTS: ErrorCode[] = [
  'E_SOURCE',
  'E_SCENARIO',
  'E_BAD_PROJECT',
  'E_NOT_FOUND',
  'E_LIMIT',
  'E_UNSUPPORTED',
  ...OF_EXTENSIONS,
  'E_RUNNER_TIMEOUT',
  'E_RUNNER_FAILED',
];

const EXPLORED_FRAMES = 3000;

const problemOf = ({ message, file, line }: Diagnostic): Problem => ({ message, file, line });

function problemsOf({ message, details = {} }: GandiError, snapshot?: Snapshot): Problem[] {
  const { diagnostics } = details as { diagnostics?: Diagnostic[] };
  const place = snapshot && placeOfFailure(snapshot, details);
  return diagnostics?.map(problemOf) ?? [{ message, file: place?.file, line: place?.line }];
}

const scratchStep = <Options>(
  name: string,
  failure: string,
  work: (job: Job, snapshot: Snapshot, options: Options) => Promise<Findings>,
) =>
  stepOf(name, async (job, options: Options) => {
    let snapshot: Snapshot | undefined;
    try {
      ({ snapshot } = await new Workspace(new FolderStore(job.root, confineTo(job.root))).load());
      return await work(job, snapshot, options);
    } catch (error) {
      if (!(error instanceof GandiError && FAULTS.includes(error.code))) throw error;
      if (failureBy(error).unchecked) throw unchecked(error.message);
      return { summary: failure, errors: problemsOf(error, snapshot) };
    }
  });

async function build(job: Job, snapshot: Snapshot, { release }: { release?: boolean }): Promise<Findings> {
  const found = await findingsOf(snapshot);
  const errors = found.filter(isError).map(problemOf);
  const warnings = found.filter((finding) => !isError(finding)).map(problemOf);
  const summary = `The check found ${count(errors.length, 'error')} and ${count(warnings.length, 'warning')}.`;
  if (errors.length || !release) return { summary, errors, warnings };

  const [{ fitFor }, { packageForWeb }] = [await import('../../export/fit.ts'), await import('../../export/web.ts')];
  const fit = fitFor(snapshot.project, 'web');
  warnings.push(...fit.notes.map((message) => ({ message })));
  if (fit.obstacles.length)
    return { summary: 'The game would not work on the web.', errors: fit.obstacles.map((message) => ({ message })) };
  writeFileSync(job.file('game.html'), await packageForWeb(fit, 'html', 'Game'));
  return { summary: `${summary} The game for players is ${job.file('game.html')}.`, warnings };
}

async function test(job: Job, snapshot: Snapshot, { scope = '' }: { scope?: string }): Promise<Findings> {
  const [cases, warnings]: [TestCase[], Problem[]] = [[], []];
  // A file that cannot be read fails by itself, or it would hide which of the others pass.
  const scenariosIn = (file: string, bytes: Uint8Array) => {
    try {
      return readScenarios(file, bytes);
    } catch (error) {
      if (!(error instanceof GandiError && FAULTS.includes(error.code))) throw error;
      cases.push({ id: file, outcome: 'failed', problems: problemsOf(error), isUnfit: true });
      return [];
    }
  };
  const scenarios = [...snapshot.files]
    .filter(([file]) => /^tests\/.*\.ya?ml$/i.test(file))
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .flatMap(([file, bytes]) => scenariosIn(file, bytes()));
  for (const scenario of scenarios) {
    const id = `${scenario.file}::${scenario.name}`;
    if (!id.toLowerCase().includes(scope.toLowerCase())) continue;
    const plan = planScenario(scenario, snapshot, {});
    const { failure, notes = [] } = await playPlan(job.step.hostFor(snapshot), snapshot, plan, { signal: job.signal });
    if (failure?.unchecked) throw unchecked(`${id}: ${failure.message}`);
    warnings.push(
      ...notes.map(({ message }) => ({ file: plan.file, line: plan.line, message: `${plan.name}: ${message}` })),
    );
    job.log(`${failure ? 'FAIL' : 'pass'} ${id}`);
    const seed = failure?.seed === undefined ? '' : `With seed ${failure.seed}: `;
    const problems = failure && [{ file: failure.file, line: failure.line, message: seed + failure.message }];
    cases.push({ id, outcome: failure ? 'failed' : 'passed', problems, isUnfit: !!plan.fault });
  }
  const advice = scenarios.length
    ? `No scenario has "${scope}" in its file or name.`
    : 'Add a scenario under tests/. "guide testing" shows how.';
  return { ...judgeTests(cases, [], advice), warnings };
}

const recipeOf = (snapshot: Snapshot, frames: number, input: InputEvent[], seed = DEFAULT_SEED): Recipe => ({
  as: snapshot.playedIn,
  seed,
  ticks: DEFAULT_TICKS,
  steps: [{ kind: 'play', greenFlag: true, frames, input }],
});

async function explore(job: Job, snapshot: Snapshot): Promise<Findings> {
  const { signal, step } = job;
  const options = { budget: { frames: EXPLORED_FRAMES }, seed: DEFAULT_SEED, ticks: DEFAULT_TICKS, signal };
  const { stalls, coverage, frames, notes } = await exploreProject(snapshot, step.hostFor(snapshot), options).catch(
    (error: unknown) => {
      // Outside every script, the fault is not the game's.
      const isOurs =
        error instanceof GandiError && error.details?.phase === 'play' && error.details.target === undefined;
      throw isOurs ? unchecked(`The game played, but could not be explored. ${error.message}`) : error;
    },
  );
  // A search gives up on a slow frame early. A replay, with the usual patience, throws if it is a real hang.
  for (const { trail } of stalls) {
    job.log(`Replaying a stall: ${JSON.stringify(trail)}`);
    await step
      .hostFor(snapshot)
      .play(snapshot.project, recipeOf(snapshot, trail.frames, trail.input, trail.seed), { signal });
  }
  const { covered, total } = coverage.statements;
  const summary = `Exploring ${count(frames, 'more frame')} ran ${covered} of ${count(total, 'statement')}.`;
  return { summary, warnings: notes.map(({ message }) => ({ message })) };
}

async function run(job: Job, snapshot: Snapshot, options: { frames?: number; input?: PlayInput[] }): Promise<Findings> {
  const { project } = snapshot;
  const frames = framesFor(options);
  const input = scheduleInput(options.input, frames, frameRateOf(project));
  const [pictures, warnings]: [string[], Problem[]] = [[], []];
  for (const moment of momentsOf(frames)) {
    const recipe = recipeOf(
      snapshot,
      moment,
      input.filter(({ frame }) => frame < moment),
    );
    const picture = { format: 'png', monitors: true } as const;
    const { result, ...played } = await playSource(job.step.hostFor(snapshot), snapshot, recipe, {
      picture,
      signal: job.signal,
    });
    pictures.push(job.file(`frame-${moment}.png`));
    writeFileSync(pictures.at(-1)!, played.picture!);
    if (moment < frames) continue;
    job.log(JSON.stringify(result, undefined, 1));
    warnings.push(...result.notes.map(({ message }) => ({ message })));
  }
  const played = `Played ${count(frames, 'frame')} with ${count(input.length, 'input event')}.`;
  if (options.input) return { summary: played, warnings, pictures };
  const explored = await explore(job, snapshot);
  return { summary: `${played} ${explored.summary}`, warnings: [...warnings, ...explored.warnings!], pictures };
}

export const scratch: Engine = {
  id: 'scratch',
  build: scratchStep('build', 'The project cannot be read.', build),
  test: scratchStep('test', 'The scenarios cannot be played.', test),
  run: scratchStep('run', 'The game cannot be played to the end of the run.', run),
};
