import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { EDITOR_NAMES, EDITORS } from '../../blocks/index.ts';
import type { When } from '../../driver/conditions/checks.ts';
import { DEFAULT_SEED, DEFAULT_TICKS } from '../../driver/recipe.ts';
import { parseCondition } from '../../playtest/conditions/index.ts';
import { planStep } from '../../playtest/conditions/step.ts';
import { setupSchema } from '../../playtest/conditions/setup.ts';
import { partsText } from '../../playtest/conditions/verdict.ts';
import { coverageText, measureCoverage } from '../../playtest/coverage/index.ts';
import { LIMITS } from '../../project/limits.ts';
import { RUNNERS, type PlayOptions, type Recipe, type RunResult, type Step } from '../../runner/index.ts';
import { projectPath } from '../core/options.ts';
import { lines, plural, rounded } from '../core/text.ts';
import { defineTool, type Call } from '../core/tool.ts';
import { loadPlayable, newRun, pausedRun, play, remember, type Run } from './current.ts';
import { resultText } from './report.ts';
import { unlessUnwritable } from '../core/memory.ts';
import { pictureOptions, planPicture, showPicture } from './show.ts';
import { planWatch, watchOption } from './watch.ts';

export const runInput = z.strictObject({
  path: projectPath,
  frames: z.int().min(0).optional().describe('30 a second; default: one second'),
  seconds: z.number().min(0).optional().describe('instead of frames'),
  hold: z
    .preprocess((keys: string | string[]) => [keys].flat(), z.array(z.string()))
    .optional()
    .describe('keys held throughout'),
  input: z
    .array(z.looseObject({}))
    .optional()
    .describe(
      'events: {frame, key} holds a key until {frame, key, isDown: false}; {frame, x, y} moves the mouse; click: true taps either; {frame, answer}; {frame, wheel: up|down}; {frame, slider, value}. Frames count from 0 in each call; atSeconds may replace frame',
    ),
  setup: setupSchema.optional().describe('values to stage, such as {"score": 4, "Cat.x": 0}'),
  until: z.string().min(1).optional().describe('end once this condition holds; default length 60 s'),
  seed: z.int().optional().describe(`of random numbers; default ${DEFAULT_SEED}`),
  ticks: z.int().min(1).optional().describe(`most passes over the scripts in a frame; default ${DEFAULT_TICKS}`),
  as: z.enum(EDITORS).optional().describe("whose rules to play by; default: the project's editor"),
  username: z.string().optional(),
  scene: z.string().min(1).optional().meta({ description: 'in Godot, the scene to play', cliOnly: true }),
  runner: z
    .enum(RUNNERS)
    .optional()
    .describe("default: the fastest that can; browser is TurboWarp's player; host-stage the live editor"),
  stub: z
    .array(z.string())
    .optional()
    .meta({ description: 'extensions whose blocks are to do nothing', cliOnly: true }),
  greenFlag: z.boolean().default(true).describe('start afresh; false continues the paused run'),
  stopAfter: z.boolean().default(false).describe('press stop at the end'),
  watch: watchOption,
  includeClones: z.boolean().default(false),
  coverage: z.boolean().optional().describe('list lines never reached'),
  screenshot: z
    .union([z.boolean(), z.string()])
    .optional()
    .describe('the last frame, or a .png, .jpg or animated .gif to save it in'),
  ...pictureOptions,
  deadline: z.number().positive().optional().describe('seconds of real time; default: 5 of work a frame'),
});

/** A model knows it from `run`. */
export const unlistedUsername = runInput.shape.username.meta({ description: 'what username() gives', cliOnly: true });

export type RunInput = z.output<typeof runInput>;

/** The paused run, if the options agree with it. */
export function continued(input: RunInput, paused: Run): Run {
  const settled = { runner: paused.runner, ...paused.recipe };
  for (const option of ['runner', 'as', 'seed', 'ticks', 'username', 'scene'] as const) {
    if ((input[option] ?? settled[option]) === settled[option]) continue;
    throw new GandiError(
      'E_USAGE',
      `The paused run has ${settled[option] === undefined ? `no ${option}` : `${option} ${settled[option]}`}, and continuing cannot change that. Leave ${option} out, or start afresh.`,
    );
  }
  if (input.stub && String(input.stub) !== String(settled.stubs ?? ''))
    throw new GandiError('E_USAGE', 'Continuing cannot change what is stubbed. Leave stub out, or start afresh.');
  return paused;
}

export const withStep = (recipe: Recipe, step: Step): Recipe => ({ ...recipe, steps: [...recipe.steps, step] });

/** Scratch's rules go without saying. */
export const rulesText = ({ as, stubs }: Recipe): string =>
  `${as && as !== 'scratch' ? ` as ${EDITOR_NAMES[as]}` : ''}${stubs ? ` (${stubs.join(', ')} stubbed)` : ''}`;

export function playedText({ frames, totalFrames, frameRate }: RunResult): string {
  const total = totalFrames > frames ? `, ${totalFrames} in all` : '';
  return `Played ${plural(frames, 'frame')} (${rounded(frames / frameRate)} s${total})`;
}

export const stagedText = ({ staged }: RunResult): string | undefined =>
  staged && `Staged by hand, not reached by play: ${partsText(staged)}.`;

export interface Trial {
  when: When;
  condition: string;
  /** A result that passes gets a picture only if one is asked for. */
  passes(result: RunResult): boolean;
}

/** Does all that `run` does, with a check if there is a `trial`, and gives the pieces of a reply. */
export async function playRun(input: RunInput, call: Call, trial?: Trial) {
  const { session } = call;
  const { includeClones, deadline } = input;
  const isAsked = input.screenshot ?? (input.overlay || input.filmstrip ? true : undefined);
  const screenshot = isAsked ?? (trial !== undefined || session.settings.screenshotOnRun);
  const savePath = typeof screenshot === 'string' ? screenshot : undefined;
  const picture = screenshot === false ? undefined : planPicture(session, input, savePath);
  const playable = await loadPlayable(session, input.path);
  const { queued, revision, snapshot } = playable;
  const { runner, recipe: soFar } = input.greenFlag ? newRun(input, snapshot) : continued(input, pausedRun(playable));
  const step = planStep({ ...input, as: soFar.as, input: [...(input.input ?? []), ...queued] }, snapshot);
  if (trial) step.checks = [{ when: trial.when, condition: parseCondition(trial.condition, snapshot) }];
  if (soFar.steps.some((earlier) => 'rawInput' in earlier)) step.rawInput = true;
  const recipe = withStep(soFar, step);

  const watch = planWatch(input.watch, snapshot);
  const playWith = (options: PlayOptions) =>
    play(call, playable, { runner, recipe }, { includeClones, deadlineMs: deadline && deadline * 1000, ...options });
  const waits = trial && !isAsked;
  const played = await playWith({
    coverage: input.coverage,
    watch: watch?.values,
    picture: waits ? undefined : picture?.still,
  });
  const shows = picture && !(waits && trial.passes(played.result));
  if (shows && waits) played.picture = (await playWith({ picture: picture.still })).picture;
  const shown = shows
    ? await showPicture(call, picture, { playable, run: { runner, recipe }, played, deadline })
    : undefined;
  await remember(session, playable, {
    last: { revision, runner, recipe: input.stopAfter ? withStep(recipe, { kind: 'stop' }) : recipe },
    queued: [],
  }).catch(unlessUnwritable);

  const { checks, ...result } = played.result;
  const coverage = played.coverage && measureCoverage(snapshot, played.coverage);
  return {
    result: played.result,
    report: (notes = result.notes) => resultText(snapshot, { ...result, notes }, watch?.targets),
    summary: lines(
      `${playedText(result)} with seed ${recipe.seed}${rulesText(recipe)}${runner === 'fast' ? '' : ` on the ${runner} runner`}, then ${input.stopAfter ? 'stopped' : 'paused'}.`,
      stagedText(result),
      queued.length > 0 && `That includes ${plural(queued.length, 'event')} queued by "input".`,
      shown?.lines,
      coverage && coverageText(coverage),
    ),
    reply: {
      data: { runner, as: recipe.as, seed: recipe.seed, ...result, coverage, screenshot: shown?.savedAs },
      more: '"observe" with target gives one sprite.',
      picture: shown?.picture,
      aside: shown?.aside,
    },
  };
}

export const untilText = (until: string | undefined, { until: outcome }: RunResult): string | undefined =>
  outcome && `\`${until}\` ${outcome.reached ? 'came true' : 'did not come true'}: ${partsText(outcome.parts)}.`;

export const untilFailure = (until: string | undefined, result: RunResult): string | undefined =>
  result.until?.reached === false ? `The run ended before \`${until}\` came true.` : undefined;

const tableInput = runInput.extend({
  seeds: z.int().min(1).max(LIMITS.seeds).optional().describe('play this many, for a table of watch'),
});

export const run = defineTool({
  name: 'run',
  description:
    'Play a project from the green flag with simulated input, and report its state. Time is virtual, so the same call gives the same result. It ends paused and never changes the project. Input can react: {key, while: "Apple.x > Cat.x"}; see guide assertions.',
  input: tableInput,
  effect: 'run',
  command: {
    positionals: ['path'],
    flags: { continue: { option: 'greenFlag', value: false, description: 'continue the paused run' } },
    example: `gandi run game.sb3 --frames 10 --input '[{"frame":0,"key":"right arrow","isDown":true}]' --screenshot stage.png`,
  },
  async handle({ seeds, ...input }, call) {
    // The library's types are those of one run.
    if (seeds !== undefined) return (await import('./seeds.ts')).playSeeds(seeds, input, call) as Promise<never>;
    const { result, summary, report, reply } = await playRun(input, call);
    return {
      ...reply,
      text: lines(summary, untilText(input.until, result), await report()),
      failure: untilFailure(input.until, result),
    };
  },
});
