// What only a person at a terminal needs.
import { setTimeout as sleep } from 'node:timers/promises';

const BAR_WIDTH = 30;
const WATCH_MS = 250;
const CLEAR_LINE = '\r\x1b[K';

/** Draws over the last one, and clears itself when the work is done. */
export function progressBar(done: number, total: number): string {
  const filled = Math.floor((BAR_WIDTH * done) / total);
  const bar = `[${'#'.repeat(filled).padEnd(BAR_WIDTH)}] ${done}/${total}`;
  return CLEAR_LINE + (done < total ? bar : '');
}

/** Does the work now, and again whenever the stamp changes. Looking is slower than being told, but misses nothing. */
export async function repeatOnChange(stamp: () => Promise<string>, work: () => Promise<unknown>): Promise<never> {
  let last = await stamp();
  for (;;) {
    await work();
    console.error('Watching for changes. Press Ctrl+C to stop.');
    const seen = last;
    while (last === seen) {
      await sleep(WATCH_MS);
      // An editor may remove a file for a moment as it saves.
      last = await stamp().catch(() => seen);
    }
  }
}
