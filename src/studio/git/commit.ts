import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { GandiError } from '../../base/errors.ts';
import type { Candidate } from './candidate.ts';
import { replay } from './merge.ts';
import type { Change, Repository } from './repository.ts';

const UNFINISHED = {
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
};

const LOCK_WAIT = { tries: 20, ms: 100 };

/** Editors lock the index for a moment whenever they look at it. `state` says how far the commit has come. */
async function waitForIndex(repository: Repository, state: string): Promise<void> {
  const lock = `${await repository.gitPath('index')}.lock`;
  for (let tries = 0; existsSync(lock); tries++) {
    if (tries === LOCK_WAIT.tries)
      throw new GandiError('E_GIT', `${state}, because of ${lock}. If no git is running, delete it. Then resume.`);
    await sleep(LOCK_WAIT.ms);
  }
}

export async function checkReadyToCommit(repository: Repository): Promise<void> {
  for (const [marker, operation] of Object.entries(UNFINISHED)) {
    if (existsSync(await repository.gitPath(marker)))
      throw new GandiError('E_GIT', `A ${operation} is under way. Finish it, and then resume.`);
  }
  await waitForIndex(repository, 'Nothing was committed');
}

/** Writes the commit, and moves no branch to it. */
export async function writeCommit(
  repository: Repository,
  { tree, parent }: Candidate,
  message: string,
): Promise<string> {
  const signs = (await repository.attempt(['config', '--bool', 'commit.gpgSign'])) === 'true';
  return repository.git(['commit-tree', ...(signs ? ['-S'] : []), '-p', parent, tree], { input: message });
}

export const isOnBranch = async (repository: Repository, commit: string): Promise<boolean> =>
  (await repository.attempt(['merge-base', '--is-ancestor', commit, 'HEAD'])) !== undefined;

/** Moves the branch, unless someone else has moved it first. */
export const advanceBranch = (
  repository: Repository,
  { id, parent }: { id: string; parent: string },
): Promise<string> => repository.git(['update-ref', '-m', 'commit: game studio', 'HEAD', id, parent]);

/**
 * Brings the commit's changes into the user's index, so that what shows as staged is what they had staged.
 * Gives the paths where their staged edit is in the way, which are left as they were. Doing it twice does no harm.
 */
export async function catchUpIndex(
  repository: Repository,
  { id, parent }: { id: string; parent: string },
): Promise<string[]> {
  const staged = new Map((await repository.staged(parent)).map(({ path, to }) => [path, to]));
  const [left, updates] = [[] as string[], [] as Change[]];
  for (const change of await repository.changes(parent, id)) {
    const to = await replay(repository, change, staged.has(change.path) ? staged.get(change.path) : change.from);
    if (to === 'clash') left.push(change.path);
    else updates.push({ ...change, to });
  }
  await waitForIndex(repository, 'The commit is made, but your index is behind it');
  await repository.stage(updates);
  return left;
}
