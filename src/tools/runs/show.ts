// The picture that `run` and `view` give: a still, a filmstrip or an animation.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import type { Played } from '../../runner/index.ts';
import type { Moment, PictureOptions } from '../../stage/index.ts';
import type { Session } from '../core/session.ts';
import { plural, rounded } from '../core/text.ts';
import { unlessUnwritable } from '../core/memory.ts';
import type { Call } from '../core/tool.ts';
import { play, type Playable, type Run } from './current.ts';
import { deliverPicture, isAnimation, pictureFormat, type Delivered } from './picture.ts';

const MOST_IN_STRIP = 36;
const MOST_IN_ANIMATION = 300;
/** Browsers slow down any GIF that is faster than this. */
const ANIMATION_RATE = 50;

export const pictureOptions = {
  monitors: z.boolean().default(true).describe('draw variable and list monitors'),
  overlay: z.boolean().default(false).describe("draw sprites' names and boxes"),
  filmstrip: z
    .int()
    .min(2)
    .max(MOST_IN_STRIP)
    .optional()
    .describe('show this many evenly spaced frames in one picture'),
};

type Wishes = z.output<z.ZodObject<typeof pictureOptions>>;

export interface PicturePlan extends Wishes {
  format: PictureOptions['format'];
  savePath?: string;
  /** What to ask of the run itself. A film is taken on a replay, once the run's length is known. */
  still?: PictureOptions;
}

/** Call this before the work, so that a bad wish fails at once. */
export function planPicture(session: Session, wishes: Wishes, savePath: string | undefined): PicturePlan {
  const { monitors, overlay, filmstrip } = wishes;
  if (savePath !== undefined) session.resolve(savePath);
  const format = isAnimation(savePath) ? 'gif' : pictureFormat(session, savePath, ', or .gif for an animation');
  if (format === 'gif' && filmstrip)
    throw new GandiError('E_USAGE', 'A .gif is an animation. Leave filmstrip out, or choose a .png or .jpg.');
  const still = format === 'gif' || filmstrip ? undefined : { format, monitors, overlay };
  return { monitors, overlay, filmstrip, format, savePath, still };
}

/** At most `most` moments, spread evenly over the last `frames` frames of a run and ending with it. */
function momentsIn(frames: number, most: number, { totalFrames, frameRate }: Played['result']): Moment[] {
  const count = Math.max(1, Math.min(frames, most));
  const frameOf = (shot: number) => Math.round((shot * frames) / count);
  // A GIF counts hundredths of a second. Rounding the times, and not the gaps, keeps it at the game's speed.
  const timeOf = (shot: number) => 10 * Math.round((100 * frameOf(shot)) / frameRate);
  return Array.from({ length: count }, (_, shot) => {
    const played = frameOf(shot + 1);
    return {
      after: totalFrames - frames + played,
      label: `after ${plural(played, 'frame')} (${rounded(played / frameRate)} s)`,
      milliseconds: timeOf(shot + 1) - timeOf(shot),
    };
  });
}

/** A run that has just been played. */
export interface Footage {
  playable: Playable;
  run: Run;
  played: Played;
  /** How many of its last frames a film covers: by default, those of its last step. */
  frames?: number;
  /** In seconds. */
  deadline?: number;
}

/** The moments of a filmstrip or an animation of a run's last `frames`, and what it shows in words. */
export function planFilm({ filmstrip }: PicturePlan, result: Played['result'], frames = result.frames) {
  const { frameRate, totalFrames } = result;
  const most = filmstrip ?? Math.min(MOST_IN_ANIMATION, Math.floor((frames * ANIMATION_RATE) / frameRate));
  const moments = momentsIn(frames, most, result);
  const describes = filmstrip
    ? `A filmstrip, row by row, of the stage after ${moments.map(({ after }) => after - totalFrames + frames).join(', ')} frames.`
    : `An animation of ${rounded(frames / frameRate)} s${moments.length < frames ? `, which shows ${moments.length} of the ${frames} frames` : ''}.`;
  return { moments, describes };
}

async function takeFilm(call: Call, plan: PicturePlan, { playable, run, played, deadline, frames }: Footage) {
  const { format, monitors, overlay } = plan;
  const { moments, describes } = planFilm(plan, played.result, frames);
  const { picture } = await play(call, playable, run, {
    deadlineMs: deadline && deadline * 1000,
    picture: { format, monitors, overlay, moments },
  });
  return { picture, describes };
}

export interface Shown extends Delivered {
  lines: string[];
  /** Kept apart from the result, which is the same for the same run. */
  aside?: string;
}

export async function showPicture(call: Call, plan: PicturePlan, footage: Footage): Promise<Shown> {
  const { session } = call;
  const { workspace } = footage.playable;
  const film = plan.still ? undefined : await takeFilm(call, plan, footage);
  const bytes = (film ?? footage.played).picture!;
  const delivered = await deliverPicture(session, workspace, bytes, plan.savePath);
  const digest = createHash('sha1').update(bytes).digest('hex');
  const sameAsLast = session.memory.recall(workspace.store.stateFolder, 'picture') === digest;
  if (!sameAsLast) await session.memory.keep(workspace.store.stateFolder, 'picture', digest).catch(unlessUnwritable);
  const lines = [film?.describes, delivered.savedAs && `Picture: ${delivered.savedAs}`].flatMap((line) => line ?? []);
  return { ...delivered, lines, aside: sameAsLast ? 'This picture is identical to the last that you got.' : undefined };
}
