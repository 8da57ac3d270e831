import { z } from 'zod';
import { planStep } from '../../playtest/conditions/step.ts';
import { differences, type Difference } from '../../runner/difference.ts';
import type { Played, PlayOptions, Runner } from '../../runner/index.ts';
import { lines, plural, rounded, showValue } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { loadPlayable, newRun, play } from './current.ts';
import { deliverPicture, pictureFormat } from './picture.ts';
import { runInput, withStep } from './run.ts';

/** Text and fine lines alone stay under this share of the pixels. */
const MOST_UNLIKE = 0.02;
const LISTED = 5;

type Pair = [fast: Played, browser: Played];
type PlayBoth = (frames: number, options: PlayOptions) => Promise<Pair>;

/** After how many frames the runs first differ, and how. Digests find the frame, and a replay to it gives the values. */
async function parting([fast, browser]: Pair, playBoth: PlayBoth) {
  const frame = fast.digests!.findIndex((digest, at) => digest !== browser.digests![at]);
  const [one, other] = frame < 0 ? [fast, browser] : await playBoth(frame, {});
  const found = differences(one.result, other.result);
  return frame < 0 && found.length === 0 ? undefined : { frames: one.result.frames, found };
}

function differenceText({ target, clone, what, values: [fast, browser] }: Difference): string {
  const whose = target === undefined ? '' : `${target}${clone ? ` (clone ${clone})` : ''}: `;
  return `  ${whose}${what} is ${showValue(fast)} on fast and ${showValue(browser)} on browser`;
}

export const compare = defineTool({
  name: 'compare',
  description:
    "Play one run on both runners, fast and TurboWarp's real player, and name the first frame and value that differ. It leaves the paused run alone.",
  input: runInput
    .pick({ path: true, frames: true, seconds: true, input: true, seed: true, ticks: true, deadline: true })
    .extend({ savePath: z.string().optional().describe('.png or .jpg file for both last frames, fast on the left') }),
  effect: 'run',
  command: {
    positionals: ['path'],
    flags: { output: { option: 'savePath', description: 'the same as --save-path' } },
    example: 'gandi compare game.sb3 --seconds 10 --output both.png',
  },
  async handle(input, call) {
    const { session } = call;
    const { savePath, deadline } = input;
    const format = pictureFormat(session, savePath);
    const playable = await loadPlayable(session, input.path);
    const whole = planStep({ ...input, greenFlag: true }, playable.snapshot);
    const { frames, input: events } = whole;
    const playBoth: PlayBoth = (count, options) => {
      const step = {
        ...whole,
        frames: count,
        input: events.filter(({ frame }) => count === frames || frame < count),
      };
      const recipe = withStep(newRun(input).recipe, step);
      const all = { ...options, includeClones: true, deadlineMs: deadline && deadline * 1000 };
      const on = (runner: Runner) => play(call, playable, { runner, recipe }, all);
      return Promise.all([on('fast'), on('browser')]);
    };

    // Both runners draw monitors with the same code, so they would only hide the stage.
    const pair = await playBoth(frames, { digests: true, picture: { format: 'png', monitors: false } });
    const parted = await parting(pair, playBoth);
    const { decodePicture, encodePicture, sideBySide, unlikeShare } = await import('../../stage/index.ts');
    const [left, right] = [await decodePicture(pair[0].picture!), await decodePicture(pair[1].picture!)];
    const unlike = unlikeShare(left, right);
    const delivered =
      savePath === undefined
        ? undefined
        : await deliverPicture(session, playable.workspace, encodePicture(sideBySide(left, right), format), savePath);

    const stateFault = parted && `The runners first differ after ${plural(parted.frames, 'frame')}`;
    const pictures = `The last pictures differ in ${rounded(100 * unlike)}% of their pixels`;
    const failure = stateFault ?? (unlike > MOST_UNLIKE ? `${pictures}, more than ${100 * MOST_UNLIKE}%` : undefined);
    const { notes } = pair[0].result;
    return {
      data: {
        same: !failure,
        frames,
        differsAfterFrames: parted?.frames,
        differences: (parted?.found ?? []).map(({ values: [fast, browser], ...place }) => ({
          ...place,
          fast,
          browser,
        })),
        unlikePixels: unlike,
        notes,
        screenshot: delivered?.savedAs,
      },
      text: lines(
        stateFault ? `${stateFault}:` : `Both runners have the same state through ${plural(frames, 'frame')}.`,
        parted?.found.slice(0, LISTED).map(differenceText),
        parted && parted.found.length > LISTED && `  … ${parted.found.length - LISTED} more`,
        parted?.found.length === 0 && '  A replay to that frame showed no value that differs.',
        `${pictures}.`,
        notes.map(({ message }) => `Note: ${message}`),
        delivered?.savedAs && `Picture: ${delivered.savedAs} (fast on the left)`,
      ),
      picture: delivered?.picture,
      failure: failure && `${failure}.`,
    };
  },
});
