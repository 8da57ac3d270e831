import { GandiError } from '../../base/errors.ts';
import type { Target } from '../../project/model.ts';
import { walk } from '../../project/scripts/index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { plural, quote } from '../core/text.ts';

/** The index of the script with this number, or else of the one that holds the block with this id. */
export function scriptIndex(snapshot: Snapshot, target: Target, script: string | number): number {
  const scripts = snapshot.scriptsOf(target);
  const wanted = String(script);
  if (/^[1-9]\d*$/.test(wanted) && Number(wanted) <= scripts.length) return Number(wanted) - 1;
  // An id that looks like a number must not catch a number that is too high.
  const index = /^\d+$/.test(wanted)
    ? -1
    : scripts.findIndex(({ blocks }) => {
        let holds = false;
        walk(blocks, ({ id }) => (holds ||= id === wanted));
        return holds;
      });
  if (index >= 0) return index;
  throw new GandiError(
    'E_NOT_FOUND',
    `${target.name} has ${plural(scripts.length, 'script')}, and none is ${quote(wanted)}. Give a number that "inspect" shows, or a block id.`,
  );
}

/** Which of a target's scripts give way to the new ones: those from index `from` up to `to`. */
export interface Span {
  from: number;
  to: number;
}

export const pageFiles = (snapshot: Snapshot, target: Target): string[] =>
  snapshot.pagesOf(target).pages.map(({ file }) => file);

/** The source of each of a target's scripts. */
export const scriptTexts = (snapshot: Snapshot, target: Target): string[] =>
  snapshot
    .pagesOf(target)
    .pages.flatMap(({ text, items }) =>
      items.flatMap(({ kind, start, end }) => (kind === 'script' ? text.slice(start, end) : [])),
    );
