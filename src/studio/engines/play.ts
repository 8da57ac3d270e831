import { withinLimit } from '../../project/limits.ts';
import type { PlayInput } from '../../engines/engine.ts';

const USUAL_FRAMES = 300;
/** Long enough for the last event to show. */
const FRAMES_AFTER_INPUT = 60;
const OPENING_FRAMES = 10;

export function framesFor({ frames, input = [] }: { frames?: number; input?: PlayInput[] }): number {
  const chosen = frames ?? input.reduce((most, { frame }) => Math.max(most, frame + FRAMES_AFTER_INPUT), USUAL_FRAMES);
  withinLimit('frames', chosen, 'The number of frames');
  return chosen;
}

/** After how many frames a run's pictures are taken: the opening, the middle and the end. */
export const momentsOf = (frames: number): number[] =>
  frames > 2 * OPENING_FRAMES + 1 ? [OPENING_FRAMES, Math.floor(frames / 2), frames] : [frames];
