import type { PlayOptions } from './host.ts';
import type { Progress } from './progress.ts';

const CHECK_MS = 50;
/** About ten times the heaviest frame seen in a real game. */
export const LONGEST_FRAME_MS = 5000;
/** For loading, drawing and the other phases, which always end but grow with the project. */
const LONGEST_PHASE_MS = 60_000;

/** Calls `onOverdue` with the limit that a job has passed. Returns the way to call the watch off. */
export function watch(
  progress: Progress,
  { deadlineMs, longestFrameMs = LONGEST_FRAME_MS }: PlayOptions,
  onOverdue: (limitMs: number) => void,
): () => void {
  const began = performance.now();
  let { beats } = progress;
  // Counted in checks, so that time for which this thread was busy or the computer asleep is not held against a run.
  let stalledMs = 0;
  const timer = setInterval(() => {
    stalledMs = progress.beats === beats ? stalledMs + CHECK_MS : 0;
    beats = progress.beats;
    const limitMs = deadlineMs ?? (progress.phase === 'play' ? longestFrameMs : LONGEST_PHASE_MS);
    if ((deadlineMs === undefined ? stalledMs : performance.now() - began) >= limitMs) onOverdue(limitMs);
  }, CHECK_MS);
  return () => clearInterval(timer);
}
