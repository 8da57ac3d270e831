import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { EDITORS } from '../../blocks/index.ts';
import { planStep } from '../../playtest/conditions/step.ts';
import { placeOf, type Place } from '../../playtest/place.ts';
import { differences, type Difference } from '../../runner/difference.ts';
import type { Played, PlayOptions } from '../../runner/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { lines, plural, rounded, showValue } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { loadPlayable, newRun, play, type Run } from './current.ts';
import { deliverPicture, pictureFormat } from './picture.ts';
import { runInput, unlistedUsername, withStep } from './run.ts';

/** Text and fine lines alone stay under this share of the pixels. */
const MOST_UNLIKE = 0.02;
const LISTED = 5;

type Pair<Item> = [Item, Item];
type PlayBoth = (frames: number, options: PlayOptions) => Promise<Pair<Played>>;

/** On each side, the line of the first change that the other side does not make at that point. */
function firstLines(snapshot: Snapshot, [one, other]: Pair<Played>) {
  const [ours, theirs] = [one.writes!, other.writes!];
  let at = 0;
  while (at < ours.length && String(ours[at]) === String(theirs[at])) at++;
  // The compiler's helpers have no line, so the next change that has one stands for them.
  const lineFrom = (writes: typeof ours): Place | undefined => {
    for (const [target, blockId] of writes.slice(at)) {
      const place = placeOf(snapshot, target, blockId);
      if (place) return place;
    }
  };
  return [lineFrom(ours), lineFrom(theirs)];
}

/** After how many frames the runs first differ, and how. Digests find the frame, and a replay to it gives the rest. */
async function parting(snapshot: Snapshot, whole: Pair<Played>, playBoth: PlayBoth) {
  const frame = whole[0].digests!.findIndex((digest, at) => digest !== whole[1].digests![at]);
  const found = ([one, other]: Pair<Played>) => differences(one.result, other.result);
  if (frame < 0 && found(whole).length === 0) return undefined;
  const frames = frame < 0 ? whole[0].result.frames : frame;
  const pair = await playBoth(frames, { writesIn: frames });
  return { frames, found: found(pair), places: frames > 0 ? firstLines(snapshot, pair) : [] };
}

function differenceText({ target, clone, what, values }: Difference, sides: string[]): string {
  const whose = target === undefined ? '' : `${target}${clone ? ` (clone ${clone})` : ''}: `;
  return `  ${whose}${what} is ${values.map((value, at) => `${showValue(value)} ${sides[at]}`).join(' and ')}`;
}

function placesText(places: (Place | undefined)[], sides: string[]): string[] {
  const texts = places.map((place) => place && `${place.file}:${place.line}: ${place.source}`);
  if (texts[0] === texts[1]) return texts[0] ? [`The first line that differs is ${texts[0]}`] : [];
  return texts.flatMap((text, at) => (text ? `The first change that comes only ${sides[at]} is at ${text}` : []));
}

export const compare = defineTool({
  name: 'compare',
  description:
    "Play one run as two editors, or on both runners (fast and TurboWarp's real player), and name the first frame, value and line that differ. It leaves the paused run alone.",
  input: runInput.pick({ path: true, frames: true, seconds: true, seed: true, ticks: true }).extend({
    input: runInput.shape.input.describe('as in run'),
    deadline: runInput.shape.deadline.describe('as in run'),
    username: unlistedUsername,
    as: z
      .preprocess((given) => [given].flat().flatMap((it) => String(it).split(',')), z.array(z.enum(EDITORS)).max(2))
      .optional()
      .describe('two editors to compare, or one for both runners'),
    savePath: z.string().optional().describe('.png or .jpg file for both last frames'),
  }),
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
    const { snapshot } = playable;
    const [as = snapshot.playedIn, other] = input.as ?? [];
    if (as === other) throw new GandiError('E_USAGE', `"as" names ${as} twice. Give two editors that differ.`);
    const names = other ? [as, other] : ['fast', 'browser'];
    const [kind, sides] = [other ? 'editors' : 'runners', names.map((name) => `${other ? 'as' : 'on'} ${name}`)];
    const runs = [newRun({ ...input, as }), newRun({ ...input, as: other ?? as, runner: other ? 'fast' : 'browser' })];
    const whole = planStep({ ...input, as, greenFlag: true }, snapshot);
    const { frames, input: events } = whole;
    const playBoth: PlayBoth = (count, options) => {
      const step = {
        ...whole,
        frames: count,
        input: events.filter(({ frame }) => count === frames || frame < count),
      };
      const all = { ...options, includeClones: true, deadlineMs: deadline && deadline * 1000 };
      const on = ({ runner, recipe }: Run) => play(call, playable, { runner, recipe: withStep(recipe, step) }, all);
      return Promise.all([on(runs[0]!), on(runs[1]!)]);
    };

    // Both runners draw monitors with the same code, so they would only hide the stage.
    const pair = await playBoth(frames, { digests: true, picture: { format: 'png', monitors: false } });
    const parted = await parting(snapshot, pair, playBoth);
    const { decodePicture, encodePicture, sideBySide, unlikeShare } = await import('../../stage/index.ts');
    const [left, right] = [await decodePicture(pair[0].picture!), await decodePicture(pair[1].picture!)];
    const unlike = unlikeShare(left, right);
    const delivered =
      savePath === undefined
        ? undefined
        : await deliverPicture(session, playable.workspace, encodePicture(sideBySide(left, right), format), savePath);

    const stateFault = parted && `The ${kind} first differ after ${plural(parted.frames, 'frame')}`;
    const pictures = `The last pictures differ in ${rounded(100 * unlike)}% of their pixels`;
    const failure = stateFault ?? (unlike > MOST_UNLIKE ? `${pictures}, more than ${100 * MOST_UNLIKE}%` : undefined);
    const { notes } = pair[0].result;
    const bySide = (values: unknown[]) => Object.fromEntries(values.map((value, at) => [names[at], value]));
    return {
      data: {
        same: !failure,
        frames,
        differsAfterFrames: parted?.frames,
        differences: (parted?.found ?? []).map(({ values, ...place }) => ({ ...place, ...bySide(values) })),
        firstLines: parted && bySide(parted.places),
        unlikePixels: unlike,
        notes,
        screenshot: delivered?.savedAs,
      },
      text: lines(
        stateFault ? `${stateFault}:` : `Both ${kind} have the same state through ${plural(frames, 'frame')}.`,
        parted?.found.slice(0, LISTED).map((difference) => differenceText(difference, sides)),
        parted && parted.found.length > LISTED && `  … ${parted.found.length - LISTED} more`,
        parted?.found.length === 0 && '  A replay to that frame showed no value that differs.',
        parted && placesText(parted.places, sides),
        `${pictures}.`,
        notes.map(({ message }) => `Note: ${message}`),
        delivered?.savedAs && `Picture: ${delivered.savedAs} (${names[0]} on the left)`,
      ),
      picture: delivered?.picture,
      failure: failure && `${failure}.`,
    };
  },
});
