// `run`, `assert`, `observe` and `view` on a Godot project.
import { GandiError } from '../../base/errors.ts';
import { DEFAULT_SEED, DEFAULT_TICKS, seedsUpTo, type Recipe } from '../../driver/recipe.ts';
import { parseCondition } from '../../playtest/conditions/index.ts';
import { planStep } from '../../playtest/conditions/step.ts';
import { errorsText } from '../../playtest/conditions/verdict.ts';
import { coverageText } from '../../playtest/coverage/text.ts';
import { scopeOf } from '../../playtest/godot/dialect.ts';
import { withGodot, type GodotPlayed } from '../../playtest/godot/host.ts';
import { unlessUnwritable } from '../core/memory.ts';
import { lines, plural } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { checkRun, type AssertInput } from '../playtest/assert.ts';
import { limitsOf } from '../playtest/test-work.ts';
import { pausedRun } from '../runs/current.ts';
import {
  continued,
  playedText,
  stagedText,
  untilFailure,
  untilText,
  withStep,
  type RunInput,
  type Trial,
} from '../runs/run.ts';
import { checkOptions, seedsReply } from '../runs/seeds.ts';
import { planPicture } from '../runs/show.ts';
import { parseWatched } from '../runs/watch.ts';
import type { GodotCall } from './call.ts';
import { showRun } from './picture.ts';
import { branchOf, frameTimesText, reportData, reportText } from './report.ts';

const TOPIC = 'godot-run';

export const freshRecipe = (
  { project }: GodotCall,
  { seed = DEFAULT_SEED, scene }: Pick<RunInput, 'seed' | 'scene'>,
): Recipe => ({
  seed,
  ticks: DEFAULT_TICKS,
  scene: project.sceneNamed(scene),
  steps: [],
});

export function lastRun({ session, store, project }: GodotCall) {
  const last = session.memory.recall<{ revision: string; recipe: Recipe }>(store.stateFolder, TOPIC);
  return { last: last && { ...last, runner: 'fast' as const }, revision: project.revision() };
}

const pausedRecipe = (call: GodotCall): Recipe => pausedRun(lastRun(call)).recipe;

const watchedIn = ({ project }: GodotCall, watch: string[] = []) =>
  watch.map((text) => parseWatched(text, scopeOf(project)));

async function playRun(input: RunInput, call: GodotCall, trial?: Trial) {
  const { session, project, tools } = call;
  const scope = scopeOf(project);
  // Drawing takes a second Godot and many times as long, so a picture has to be asked for.
  const savePath = typeof input.screenshot === 'string' ? input.screenshot : undefined;
  const picture = (input.screenshot ?? input.filmstrip) ? planPicture(session, input, savePath) : undefined;
  const scene = input.scene && project.sceneNamed(input.scene);
  const soFar = input.greenFlag
    ? freshRecipe(call, input)
    : continued({ ...input, scene }, pausedRun(lastRun(call))).recipe;
  const step = planStep(input, scope);
  if (trial) step.checks = [{ when: trial.when, condition: parseCondition(trial.condition, scope) }];
  const recipe = withStep(soFar, step);
  const options = { ...limitsOf(input, call), watch: watchedIn(call, input.watch) };
  const { played, shown, coverage } = await withGodot(project, { ...tools, coverage: input.coverage }, async (host) => {
    const played = await host.run(recipe, options);
    const coverage = input.coverage ? host.coverage() : undefined;
    return { played, coverage, shown: picture && (await showRun(call, host, picture, { recipe, played })) };
  });
  await session.memory
    .keep(call.store.stateFolder, TOPIC, { revision: project.revision(), recipe })
    .catch(unlessUnwritable);

  const { result } = played;
  return {
    result,
    report: (notes = result.notes) => reportText(played, notes),
    summary: lines(
      `${playedText(result)} of ${recipe.scene} with seed ${recipe.seed}.`,
      stagedText(result),
      shown?.lines,
      coverage && coverageText(coverage),
    ),
    reply: {
      data: { seed: recipe.seed, ...reportData(played), coverage, screenshot: shown?.savedAs },
      more: '"observe" with target gives one node.',
      picture: shown?.picture,
      aside: trial || result.totalFrames === 0 ? undefined : frameTimesText(played.frameMs),
    },
  };
}

async function playSeeds(count: number, input: RunInput, call: GodotCall): Promise<Reply> {
  checkOptions(input);
  const recipe = withStep(freshRecipe(call, input), planStep(input, scopeOf(call.project)));
  const options = { ...limitsOf(input, call), watch: watchedIn(call, input.watch) };
  const runs: GodotPlayed['result'][] = [];
  await withGodot(call.project, call.tools, async (host) => {
    for (const seed of seedsUpTo(count)) {
      runs.push((await host.run({ ...recipe, seed }, options)).result);
      call.progress?.(runs.length, count);
    }
  });
  const reply = seedsReply(input, recipe, runs);
  const at = runs.findIndex(({ errors }) => errors.length > 0);
  if (at < 0) return reply;
  const [seed, { errors }] = [seedsUpTo(count)[at], runs[at]!];
  return {
    data: { ...reply.data, seed, errors },
    text: lines(`With seed ${seed}: ${errorsText(errors)}`, reply.text),
    failure: `The game had an error with seed ${seed}.`,
  };
}

export async function run({ seeds, ...input }: RunInput & { seeds?: number }, call: GodotCall): Promise<Reply> {
  if (seeds !== undefined) return playSeeds(seeds, input, call);
  const { result, summary, report, reply } = await playRun(input, call);
  return {
    ...reply,
    text: lines(summary, untilText(input.until, result), report()),
    failure: result.errors.length
      ? `The game had ${plural(result.errors.length, 'error')}.`
      : untilFailure(input.until, result),
  };
}

export const assert = (input: AssertInput, call: GodotCall): Promise<Reply> =>
  checkRun(input, (wishes, trial) => playRun(wishes, call, trial));

export async function observe(
  { target, watch }: { target?: string; watch?: string[] },
  call: GodotCall,
): Promise<Reply> {
  const [recipe, options] = [pausedRecipe(call), { watch: watchedIn(call, watch), signal: call.signal }];
  const played = await withGodot(call.project, call.tools, (host) => host.run(recipe, options));
  return {
    data: { ...reportData(played), ...(target !== undefined && { nodes: branchOf(played.tree, target) }) },
    text: lines(`After ${plural(played.result.totalFrames, 'frame')}:`, reportText(played, undefined, target)),
    more: 'Choose one target.',
  };
}

interface ViewInput extends Pick<RunInput, 'monitors' | 'overlay' | 'filmstrip' | 'scene'> {
  savePath?: string;
  saved: boolean;
}

export async function view({ savePath, saved, scene, ...wishes }: ViewInput, call: GodotCall): Promise<Reply> {
  const { session, project, tools, signal } = call;
  const plan = planPicture(session, wishes, savePath);
  const isFresh = saved || scene !== undefined;
  if (isFresh && !plan.still)
    throw new GandiError('E_USAGE', 'A filmstrip or a .gif shows a run. Leave saved and scene out.');
  const { last, revision } = lastRun(call);
  const paused = !plan.still || (!isFresh && last?.revision === revision);
  const recipe = paused
    ? pausedRecipe(call)
    : withStep(freshRecipe(call, { scene }), { kind: 'play', greenFlag: true, frames: 1, input: [] });
  return withGodot(project, tools, async (host) => {
    const played = await host.run(recipe, { signal });
    const { totalFrames, errors } = played.result;
    const shown = await showRun(call, host, plan, { recipe, played, frames: totalFrames });
    const [width, height] = project.size;
    const moment = paused
      ? `${plan.still ? 'after' : 'through'} ${plural(totalFrames, 'frame')} of the last run`
      : `in the first frame of ${recipe.scene}`;
    const describes = `The ${width}×${height} viewport ${moment}.`;
    return {
      data: { describes, width, height, errors, screenshot: shown.savedAs },
      text: lines(describes, shown.lines, errors.length > 0 && errorsText(errors)),
      picture: shown.picture,
    };
  });
}
