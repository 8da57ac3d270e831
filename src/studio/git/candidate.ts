import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { statOf } from '../../workspace/stores/disk.ts';
import { litterMatcher } from '../scope.ts';
import { secretMatcher } from '../secrets.ts';
import { LOCAL_PARTS, STUDIO_FOLDER } from '../state/folder.ts';
import type { Task } from '../state/task.ts';
import { replay } from './merge.ts';
import { isIgnoreFile, sameBlob, type Change, type Repository } from './repository.ts';

/** What a commit of the task would hold now: the branch's files with the task's changes and no one else's. */
export interface Candidate {
  parent: string;
  tree: string;
  /** The task's changes, each with its path from the project's root. */
  changes: (Change & { file: string })[];
  /** Files in which the user has edits too, which stay out of the commit. */
  overlaps: string[];
  /** Files in which the user's edits and the task's cannot be told apart. */
  clashes: string[];
  /** Files whose uncommitted edits the task has taken back. */
  undone: string[];
  /** Files that git ignored until the task changed a .gitignore. They may be secrets, so they stay out. */
  uncovered: string[];
  /** New logs, backups and swap files, which stay out. */
  litter: string[];
  /** Files whose names say that they hold secrets or keys, which stay out. */
  secrets: string[];
  /** Files with edits from before the task that are still not committed. */
  earlier: string[];
  /** `parent` without what has been committed meanwhile to the task's files, as by an agent. */
  before: string;
  /** A hash of all that the gates judge. */
  basis: string;
}

const isLocal = (file: string) => LOCAL_PARTS.some((part) => `${file}/`.startsWith(`${STUDIO_FOLDER}/${part}/`));

export async function changedFiles(repository: Repository, from: string, to: string): Promise<Candidate['changes']> {
  const changes = await repository.changes(from, to);
  return changes
    .map((change) => ({ ...change, file: change.path.slice(repository.prefix.length) }))
    .filter(({ file }) => !isLocal(file));
}

export async function candidateOf(repository: Repository, task: Task): Promise<Candidate> {
  const { baseline, checkpoint } = task.git;
  const parent = (await repository.head())!;
  const snapshot = await repository.snapshot();
  const all = (await changedFiles(repository, baseline, snapshot)).filter(({ file }) => !task.excluded.includes(file));
  const ignored = new Set(
    all.some(({ path }) => isIgnoreFile(path)) ? await repository.ignoredBy(baseline, snapshot) : [],
  );
  const isUncovered = ({ path, from }: Change) => !from && ignored.has(path);
  const dirty = await changedFiles(repository, baseline, checkpoint);
  const original = new Map(dirty.map(({ path, to }) => [path, to]));
  const committed = new Map((await repository.changes(baseline, parent)).map(({ path, to }) => [path, to]));
  const looksLikeLitter = litterMatcher(task.contract.scope);
  const isInParent = ({ path, from }: Change) => !!(committed.has(path) ? committed.get(path) : from);
  const litter = new Set(all.filter((change) => change.to && !isInParent(change) && looksLikeLitter(change.file)));
  // An untracked file leaves the snapshot when it comes to be ignored.
  const isCovered = ({ path, to }: Change) =>
    !to && original.has(path) && !original.get(path) && statOf(join(repository.top, path))?.isFile();
  const isSecret = secretMatcher(task.contract.scope);
  const secrets = new Set(all.filter((change) => change.to && !isUncovered(change) && isSecret(change.file)));
  const changes = all.filter(
    (change) => !isUncovered(change) && !isCovered(change) && !litter.has(change) && !secrets.has(change),
  );
  const undone = changes.filter(({ path, to }) => original.has(path) && sameBlob(original.get(path), to));
  const paths = new Set(changes.map(({ path }) => path));
  const early = (await repository.changes(parent, checkpoint)).filter(({ path }) => paths.has(path));
  const [overlaps, clashes, replayed] = [[] as string[], [] as string[], [] as Change[]];
  for (const change of changes) {
    const onto = committed.has(change.path) ? committed.get(change.path) : change.from;
    const result = await replay(repository, change, onto);
    if (result === 'clash') clashes.push(change.file);
    else if (result?.id !== change.to?.id) overlaps.push(change.file);
    if (result !== 'clash' && (result ?? onto)) replayed.push({ path: change.path, from: onto, to: result });
  }
  const tree = await repository.treeWith(parent, replayed);
  const judged = [parent, tree, changes, task.contract, task.workflow, task.reviewMode, task.git, task.excluded];
  return {
    parent,
    tree,
    changes,
    overlaps,
    clashes,
    undone: undone.map(({ file }) => file),
    uncovered: all.filter(isUncovered).map(({ file }) => file),
    litter: [...litter].map(({ file }) => file),
    secrets: [...secrets].map(({ file }) => file),
    earlier: dirty.filter(({ path }) => committed.has(path)).map(({ file }) => file),
    before: early.length ? await repository.treeWith(parent, early) : parent,
    basis: createHash('sha256').update(JSON.stringify(judged)).digest('hex'),
  };
}
