// What an edit of files did that its author may not have meant.
import { nearest } from '../../base/nearest.ts';
import { isBlank } from '../../project/media/blank.ts';
import type { Target } from '../../project/model.ts';
import { hasSource } from '../../project/source-comments.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import type { Changed } from '../../workspace/workspace.ts';
import { lines, plural, quote } from '../core/text.ts';
import { scriptIds } from '../project/outline.ts';

const targetsOf = ({ state }: Snapshot) => new Map(state.units.map(({ folder, target }) => [folder, target]));

/** A slip in a folder's name starts a sprite that nothing shows, and the edit seems to have had no effect. */
function newSprite(sprite: Target, known: Iterable<Target>): string {
  if (!isBlank(sprite)) return `${quote(sprite.name)} is a new sprite.`;
  const meant = nearest(
    sprite.name,
    [...known].map(({ name }) => name),
  );
  const advice = meant === undefined ? '' : ` If you meant ${quote(meant)}, "undo" this.`;
  return `${quote(sprite.name)} is a new sprite, with no picture yet.${advice}`;
}

const scriptCount = (snapshot: Snapshot, target: Target) =>
  (hasSource(target) ? snapshot.scriptsOf(target) : scriptIds(target)).length;

/** Part of a page may have been written back as the whole. */
function lostScripts(change: Changed, was: Target, is: Target): string | false {
  const [before, after] = [scriptCount(change.before, was), scriptCount(change.after, is)];
  return after < before && `${quote(is.name)} had ${plural(before, 'script')}, and now has ${after}.`;
}

export function editSummary(change: Changed): string {
  const { before, after } = change;
  const olds = targetsOf(before);
  return lines(
    ...[...targetsOf(after)].map(([folder, target]) =>
      olds.has(folder) ? lostScripts(change, olds.get(folder)!, target) : newSprite(target, olds.values()),
    ),
  );
}
