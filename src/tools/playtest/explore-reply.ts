import { GandiError } from '../../base/errors.ts';
import { DEFAULT_TICKS } from '../../driver/recipe.ts';
import { coverageText, type CoverageReport } from '../../playtest/coverage/index.ts';
import type { Find, Finds } from '../../playtest/explore/finds.ts';
import { exploreProject } from '../../playtest/explore/index.ts';
import { placeOf } from '../../playtest/place.ts';
import { writeScenario, type Expectations } from '../../playtest/scenarios/index.ts';
import { withinLimit } from '../../project/limits.ts';
import type { Budget, Stall } from '../../playtest/explore/job.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { asGandiError } from '../core/call.ts';
import { lines, plural, showValue, some } from '../core/text.ts';
import type { Call } from '../core/tool.ts';
import { checkStubs, hostFor } from '../extensions/needs.ts';
import { DEFAULT_BUDGET, type ExploreInput } from './explore.ts';
import { addScenario } from './new-scenario.ts';

const SHOWN_VALUES = 6;

type Kept = Find & { scenario?: string; notSaved?: string };

const trailText = (what: string, { frames, seed, input, values }: Find) =>
  lines(
    `${what} after ${plural(frames, 'frame')} and ${plural(input.length, 'input event')}, with seed ${seed}.`,
    values.length > 0 &&
      `  Then: ${some(values, SHOWN_VALUES, ({ text, value, isCode }) => `${text} = ${isCode ? value : showValue(value)}`)}`,
  );

export const findText = (what: string, { scenario, notSaved, ...find }: Kept): string =>
  lines(
    trailText(what, find),
    scenario ? `  Scenario: ${scenario}` : `  It could not be saved, and the JSON result has its input. ${notSaved}`,
  );

function stallText(snapshot: Snapshot, { cause, target, topBlockId, trail }: Stall): string {
  const place = target !== undefined && placeOf(snapshot, target, topBlockId!);
  const script = place ? `the script at ${place.file}:${place.line}` : `a script of ${target}`;
  return `Note: An attempt was given up in frame ${trail.frames - 1}, in ${script}: ${cause}. The JSON result has its input.`;
}

export function budgetOf({ budget: seconds, frames }: ExploreInput): Budget {
  if (seconds !== undefined && frames !== undefined)
    throw new GandiError('E_USAGE', 'Both budget and frames were given. Keep one.');
  withinLimit('frames', frames ?? 0, 'The number of frames');
  return frames === undefined ? { seconds: seconds ?? DEFAULT_BUDGET } : { frames };
}

/** Saves a find as a scenario, and gives its path. */
type Save = (find: Find, kind: string, name: string, expectations: Expectations) => Promise<string>;

/** A find outlives a failure to save it. */
export const keeping =
  (save: Save) =>
  (...given: Parameters<Save>): Promise<Kept> =>
    save(...given).then(
      (scenario) => ({ ...given[0], scenario }),
      (error: unknown) => ({ ...given[0], notSaved: asGandiError(error).message }),
    );

/** `remarks` are the engine's own lines. */
export async function findsReply<
  Explored extends Finds & { frames: number; attempts: number; coverage: CoverageReport },
>({ goal, invariant, seed }: ExploreInput, explored: Explored, keep: ReturnType<typeof keeping>, remarks: string[]) {
  const won = explored.goal && (await keep(explored.goal, 'goal', `reaches ${goal}`, { eventually: [goal!] }));
  const breach =
    explored.breach && (await keep(explored.breach, 'invariant', `keeps ${invariant}`, { always: [invariant!] }));

  const isMissed = goal !== undefined && !won;
  const { coverage, notes, sawNothing } = explored;
  return {
    data: {
      reached: goal === undefined ? null : !isMissed,
      broken: invariant === undefined ? null : breach !== undefined,
      ...explored,
      goal: won,
      breach,
    },
    text: lines(
      won && findText(`Reached ${goal}`, won),
      won &&
        won.seed !== seed &&
        `It was reached only with seed ${won.seed}, not with seed ${seed}. That seed's random numbers may make it far easier, so this does not show that every game can get there.`,
      isMissed &&
        `Did not reach ${goal} within the budget. A larger budget, another seed or a nearer goal may get there.`,
      explored.nearest && trailText('It came nearest', explored.nearest),
      breach && findText(`Broke ${invariant}`, breach),
      invariant !== undefined &&
        !breach &&
        (sawNothing
          ? `${invariant} checked nothing: in every frame, the clone or object that it looks at was not there.`
          : `${invariant} held in every frame that was played. Other input may break it.`),
      `Explored ${plural(explored.frames, 'frame')} in ${plural(explored.attempts, 'attempt')}.`,
      remarks,
      notes.map(({ message }) => `Note: ${message}`),
      coverageText(coverage),
      coverage.unreached.length > 0 && 'Other input may reach those lines.',
    ),
    more: 'The JSON result lists every line.',
    failure: breach
      ? 'The invariant was broken.'
      : isMissed
        ? 'The goal was not reached.'
        : sawNothing && 'The invariant checked nothing.',
  };
}

export async function exploreReply(input: ExploreInput, call: Call) {
  const { session, signal } = call;
  const { path, goal, invariant, seed, as, username } = input;
  const budget = budgetOf(input);
  const workspace = session.workspace(path);
  const { snapshot } = await workspace.load();
  checkStubs(snapshot, input);
  const stubs = input.stub?.length ? input.stub : undefined;
  const options = { goal, invariant, budget, as, seed, ticks: DEFAULT_TICKS, username, stubs, signal };
  const explored = await exploreProject(snapshot, hostFor(call, snapshot, input), options);
  const keep = keeping(async (find, kind, name, expectations) => {
    const steps = [{ kind: 'play', greenFlag: true, frames: find.frames, input: find.input } as const];
    const text = writeScenario(name, { as, seed: find.seed, ticks: DEFAULT_TICKS, username, steps }, expectations);
    return addScenario(session, workspace, kind, text);
  });
  return findsReply(
    input,
    explored,
    keep,
    explored.stalls.map((stall) => stallText(snapshot, stall)),
  );
}
