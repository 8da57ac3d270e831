import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { coverageText, measureCoverage } from '../../playtest/coverage/index.ts';
import { withinLimit } from '../../project/limits.ts';
import { frameRateOf, RUNNERS, scheduleInput, type Recipe, type Step } from '../../runner/index.ts';
import { projectPath } from '../core/options.ts';
import { lines, plural, rounded } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import {
  DEFAULT_SEED,
  DEFAULT_TICKS,
  loadPlayable,
  newRun,
  pausedRun,
  play,
  remember,
  type Playable,
  type Run,
} from './current.ts';
import { resultText } from './report.ts';
import { pictureOptions, planPicture, showPicture } from './show.ts';

export const runInput = z.strictObject({
  path: projectPath,
  frames: z.int().min(0).optional().describe('30 a second; default: one second'),
  seconds: z.number().min(0).optional().describe('instead of frames'),
  input: z
    .array(z.looseObject({}))
    .optional()
    .describe(
      'events: {frame, key, isDown}, {frame, x, y, isDown or click: true}, {frame, answer}. Frames count from 0 in each call; atSeconds may replace frame',
    ),
  seed: z.int().optional().describe(`of random numbers; default ${DEFAULT_SEED}`),
  ticks: z.int().min(1).optional().describe(`most passes over the scripts in a frame; default ${DEFAULT_TICKS}`),
  runner: z.enum(RUNNERS).optional().describe("default fast; browser is TurboWarp's real player, and slower"),
  greenFlag: z.boolean().default(true).describe('start afresh; false continues the paused run'),
  stopAfter: z.boolean().default(false).describe('press stop at the end'),
  includeClones: z.boolean().default(false),
  coverage: z.boolean().optional().describe('list lines never reached'),
  screenshot: z
    .union([z.boolean(), z.string()])
    .optional()
    .describe('a picture of the last frame, or a .png, .jpg or animated .gif file to save it in'),
  ...pictureOptions,
  deadline: z.number().positive().optional().describe('seconds of real time; default: 5 for any one frame'),
});

type RunInput = z.output<typeof runInput>;

export function framesOf({ frames, seconds }: Pick<RunInput, 'frames' | 'seconds'>, frameRate: number): number {
  if (frames !== undefined && seconds !== undefined)
    throw new GandiError('E_USAGE', 'Both frames and seconds were given. Keep one.');
  const count = frames ?? Math.round((seconds ?? 1) * frameRate);
  withinLimit('frames', count, 'The number of frames');
  return count;
}

function runSoFar(input: RunInput, playable: Playable): Run {
  if (input.greenFlag) return newRun(input);
  const paused = pausedRun(playable);
  const settled = { runner: paused.runner, ...paused.recipe };
  for (const option of ['runner', 'seed', 'ticks'] as const) {
    if ((input[option] ?? settled[option]) === settled[option]) continue;
    throw new GandiError(
      'E_USAGE',
      `The paused run has ${option} ${settled[option]}, and continuing cannot change that. Leave ${option} out, or start afresh.`,
    );
  }
  return paused;
}

export const withStep = (recipe: Recipe, step: Step): Recipe => ({ ...recipe, steps: [...recipe.steps, step] });

export const run = defineTool({
  name: 'run',
  description:
    'Play a project from the green flag with simulated input, and report its state. Time is virtual, so the same call gives the same result. It ends paused and never changes the project.',
  input: runInput,
  effect: 'run',
  command: {
    positionals: ['path'],
    flags: { continue: { option: 'greenFlag', value: false, description: 'continue the paused run' } },
    example: `gandi run game.sb3 --frames 10 --input '[{"frame":0,"key":"right arrow","isDown":true}]' --screenshot stage.png`,
  },
  async handle(input, call) {
    const { session } = call;
    const { greenFlag, includeClones, deadline } = input;
    const { screenshot = Boolean(session.settings.screenshotOnRun || input.overlay || input.filmstrip) } = input;
    const savePath = typeof screenshot === 'string' ? screenshot : undefined;
    const picture = screenshot === false ? undefined : planPicture(session, input, savePath);
    const playable = await loadPlayable(session, input.path);
    const frameRate = frameRateOf(playable.snapshot.project);
    const frames = framesOf(input, frameRate);
    const { queued, revision } = playable;
    const events = scheduleInput([...(input.input ?? []), ...queued], frames, frameRate);
    const { runner, recipe: soFar } = runSoFar(input, playable);
    const recipe = withStep(soFar, { kind: 'play', greenFlag, frames, input: events });

    const played = await play(
      call,
      playable,
      { runner, recipe },
      {
        includeClones,
        coverage: input.coverage,
        picture: picture?.still,
        deadlineMs: deadline && deadline * 1000,
      },
    );
    const delivered =
      picture && (await showPicture(call, picture, { playable, run: { runner, recipe }, played, deadline }));
    await remember(session, playable, {
      last: { revision, runner, recipe: input.stopAfter ? withStep(recipe, { kind: 'stop' }) : recipe },
      queued: [],
    });

    const { result } = played;
    const coverage = played.coverage && measureCoverage(playable.snapshot, played.coverage);
    const total = result.totalFrames > result.frames ? `, ${result.totalFrames} in all` : '';
    return {
      data: { runner, seed: recipe.seed, ...result, coverage, screenshot: delivered?.savedAs },
      text: lines(
        `Played ${plural(result.frames, 'frame')} (${rounded(result.frames / frameRate)} s${total}) with seed ${recipe.seed}${runner === 'fast' ? '' : ` on the ${runner} runner`}, then ${input.stopAfter ? 'stopped' : 'paused'}.`,
        queued.length > 0 && `That includes ${plural(queued.length, 'event')} queued by "input".`,
        delivered?.lines,
        coverage && coverageText(coverage),
        resultText(result),
      ),
      more: '"observe" with target gives one sprite.',
      picture: delivered?.picture,
      aside: delivered?.aside,
    };
  },
});
