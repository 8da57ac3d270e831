import type { PlayOptions } from './host.ts';
import type { Phase, Progress } from './progress.ts';

const CHECK_MS = 50;
/** Of processor time. About ten times the heaviest frame seen in a real game. */
export const LONGEST_FRAME_MS = 5000;
/** For loading, drawing and the other phases, which always end but grow with the project. */
const LONGEST_PHASE_MS = 60_000;
/** Of real time, for a runner that is not getting on and uses little or no processor time. */
const LONGEST_WAIT_MS = 180_000;

/** Which limit a job has passed. `stall` is that of one frame or phase, and `wait` that of a runner left standing. */
export interface Overdue {
  limit: 'deadline' | 'stall' | 'run' | 'wait';
  ms: number;
  /** Most of the time went on the frame or phase that is under way. */
  isStuck: boolean;
}

/**
 * Calls `onOverdue` once a job has passed a limit. Returns the way to call the watch off.
 * `workedMs` is the runner's processor time, so that a busy computer fails no game that a quiet one plays.
 */
export function watch(
  progress: Progress,
  workedMs: () => number,
  { deadlineMs, longestFrameMs = LONGEST_FRAME_MS, longestRunMs = Infinity }: PlayOptions,
  onOverdue: (overdue: Overdue) => void,
): () => void {
  // Counted in checks, so that time for which this thread was busy or the computer asleep is not held against a run.
  let checkedMs = 0;
  const mark = () => ({ beats: progress.beats, checkedMs, workedMs: workedMs() });
  const [began, start] = [performance.now(), mark()];
  let lastBeat = start;
  const longest: Partial<Record<Phase, number>> = { play: longestFrameMs, extension: LONGEST_FRAME_MS };
  const timer = setInterval(() => {
    checkedMs += CHECK_MS;
    const now = mark();
    if (now.beats !== lastBeat.beats) lastBeat = now;
    // Helper threads can make processor time pass faster than real time.
    const workSince = (then: typeof now) => Math.min(now.workedMs - then.workedMs, checkedMs - then.checkedMs);
    const waitedMs = checkedMs - lastBeat.checkedMs;
    const stalledMs = (progress.stalledMs = workSince(lastBeat));
    const limits: [limit: Overdue['limit'], ms: number, usedMs: number][] =
      deadlineMs === undefined
        ? [
            ['stall', longest[progress.phase] ?? LONGEST_PHASE_MS, stalledMs],
            ['run', longestRunMs, workSince(start)],
            ['wait', LONGEST_WAIT_MS, waitedMs],
          ]
        : [['deadline', deadlineMs, performance.now() - began]];
    const [limit, ms] = limits.find(([, most, usedMs]) => usedMs >= most) ?? [];
    if (limit) onOverdue({ limit, ms: ms!, isStuck: limit === 'stall' || waitedMs > checkedMs / 2 });
  }, CHECK_MS);
  return () => clearInterval(timer);
}
