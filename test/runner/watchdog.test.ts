import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import type { PlayOptions } from '../../src/runner/host.ts';
import { Progress } from '../../src/runner/progress.ts';
import { watch, type Overdue } from '../../src/runner/watchdog.ts';
import { asBusyWorker, workerTimeMs } from '../../src/runner/worker-time.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] }));
afterEach(() => void vi.useRealTimers().restoreAllMocks());

/** The first limit that is passed by a runner that gets `share` of a processor, and the second in which that is. */
function firstOverdue(share: number, frameSeconds: number, options: PlayOptions = {}) {
  const progress = new Progress();
  let overdue: Overdue | undefined;
  const stop = watch(
    progress,
    () => share * performance.now(),
    options,
    (it) => (overdue ??= it),
  );
  let second = 0;
  for (; !overdue && second < 1000; second++) {
    if (second % frameSeconds === 0) progress.enter('play');
    vi.advanceTimersByTime(1000);
  }
  stop();
  return overdue && { ...overdue, second };
}

it('lets a frame of 4 seconds of work take 40 on a busy computer', () => {
  expect(firstOverdue(0.1, 40)).toBeUndefined();
});

it.each([
  [4, 6],
  [1, 6],
  [0.1, 51],
])('ends an endless frame after 5 seconds of work, with %d of a processor', (share, second) => {
  expect(firstOverdue(share, Infinity)).toEqual({ limit: 'stall', ms: 5000, isStuck: true, second });
});

it('tells a runner that stands still, and a long run, from a loop', () => {
  expect(firstOverdue(0, Infinity)).toMatchObject({ limit: 'wait' });
  expect(firstOverdue(0.5, 1, { longestRunMs: 60_000 })).toMatchObject({ limit: 'run', isStuck: false, second: 120 });
  expect(firstOverdue(0.1, 1, { deadlineMs: 9000 })).toMatchObject({ limit: 'deadline', isStuck: false, second: 9 });
});

it("gives each busy worker its share of the process's time", async () => {
  let user = 0;
  vi.spyOn(process, 'cpuUsage').mockImplementation(() => ({ user, system: 0 }));
  const start = workerTimeMs();
  await asBusyWorker(async () => {
    await asBusyWorker(async () => (user += 4_000_000));
    user += 1_000_000;
  });
  expect(workerTimeMs() - start).toBeCloseTo(3000);
});
