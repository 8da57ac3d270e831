import { groupBy } from '../../base/group.ts';
import { sameContent } from '../files/paths.ts';
import type { Snapshot } from '../files/snapshot.ts';
import { addedErrors } from '../findings.ts';
import { revisionOf } from '../stores/disk.ts';
import type { Workspace } from '../workspace.ts';
import type { FileChange, Turn } from './history.ts';

export interface Skipped {
  file: string;
  reason: string;
}

const ownerOf = (file: string) => /^(stage|sprites\/[^/]+)\//.exec(file)?.[0] ?? file;

const byOwner = (changes: FileChange[]) => groupBy(changes, ({ file }) => ownerOf(file));

/** The project without a turn's changes, as far as that leaves everyone else's work whole. Absent if none can go. */
export async function withoutTurn(
  { store, history }: Workspace,
  turn: Turn,
  now: Snapshot,
): Promise<{ undone?: Snapshot; skipped: Skipped[] }> {
  const earlier = await history.restorePoint(turn, now);
  if (turn.result === revisionOf(store.freeze(now))) return { undone: earlier, skipped: [] };
  if (turn.project !== store.identity)
    return { skipped: turn.changes.map(({ file }) => ({ file, reason: 'the turn was made in another project' })) };

  const [before, after] = [history.filesOf(turn, 'before', earlier), history.filesOf(turn, 'after', earlier)];
  const reasons = new Map<string, string>();
  const standing = turn.changes.filter(({ file }) => !sameContent(now.files.get(file), before.get(file)));
  const open = () => standing.filter(({ file }) => !reasons.has(file));
  const skip = (changes: FileChange[], reason: string) => {
    for (const { file } of changes) if (!reasons.has(file)) reasons.set(file, reason);
  };
  skip(
    standing.filter(({ shared }) => shared),
    'someone else changed it during the turn',
  );
  skip(
    standing.filter(({ file }) => !sameContent(now.files.get(file), after.get(file))),
    'it has been changed since',
  );

  // Half a sprite is no use to whoever has worked on it, and a renamed sprite would come back twice.
  const filesOf = ({ files }: Snapshot, owner: string) => [...files.keys()].filter((file) => file.startsWith(owner));
  const sprites = [...byOwner(standing)].filter(([owner]) => owner.startsWith('sprites/'));
  const removedOne = sprites.some(([owner]) => filesOf(now, owner).length === 0);
  const revertible = new Set(open().map(({ file }) => file));
  for (const [owner, changes] of sprites) {
    if (filesOf(earlier, owner).length || filesOf(now, owner).every((file) => revertible.has(file))) continue;
    skip(removedOne ? standing : changes, `${owner} came with this turn and has been changed since`);
  }

  const revert = (changes: FileChange[]) =>
    now.withFiles(new Map(changes.map(({ file }) => [file, before.get(file)?.() ?? null])));
  const errorsOf = (changes: FileChange[]) => addedErrors(now, revert(changes));
  for (let errors = await errorsOf(open()); errors.length; errors = await errorsOf(open())) {
    const choices = await Promise.all(
      [...byOwner(open()).values()].map(async (group) => ({
        group,
        left: (await errorsOf(open().filter((change) => !group.includes(change)))).length,
      })),
    );
    const { group } = choices.reduce((best, choice) => (choice.left < best.left ? choice : best));
    skip(group, `later work needs it (${errors[0]!.file}: ${errors[0]!.message})`);
  }
  return {
    undone: open().length ? revert(open()) : undefined,
    skipped: [...reasons].map(([file, reason]) => ({ file, reason })),
  };
}
