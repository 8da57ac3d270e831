import { isDeepStrictEqual } from 'node:util';
import { GandiError } from '../base/errors.ts';
import { baselineRef, checkScope, repositoryOf } from './begin.ts';
import { capped } from './gates/files.ts';
import { changedFiles } from './git/candidate.ts';
import { matcherOf } from './scope.ts';
import { checkTerms, termsSeal } from './state/seal.ts';
import { CONTRACT, withStaleVerdicts, type Contract, type Task } from './state/task.ts';
import type { Studio } from './studio.ts';

export interface Amendment extends Partial<Contract> {
  /** Files that someone else changed during the task. */
  exclude?: string[];
  /** Files that were edited before the task began, or were excluded, and are the task's after all. */
  include?: string[];
  completed?: string;
  next?: string;
}

function withContract(task: Task, given: Partial<Contract>): Task {
  const was = (part: string) => task.contract[part as keyof Contract];
  const changed = Object.entries(given).filter(
    ([part, value]) => value !== undefined && !isDeepStrictEqual(value, was(part)),
  );
  const told = changed.map(([part, value]) =>
    part === 'untestable'
      ? `The contract was changed to ask for no test of the bug: ${JSON.stringify(value)}.`
      : `The contract's ${part} was changed from ${JSON.stringify(was(part))} to ${JSON.stringify(value)}.`,
  );
  return {
    ...task,
    contract: CONTRACT.parse({ ...task.contract, ...Object.fromEntries(changed) }),
    amendments: [...task.amendments, ...told],
  };
}

/** The changed files that the paths name. A path that names none is kept, for a change that is still to come. */
async function filesToExclude(studio: Studio, { git }: Task, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const repository = await repositoryOf(studio);
  const changed = (await changedFiles(repository, git.baseline, await repository.snapshot())).map(({ file }) => file);
  return paths.flatMap((path) => {
    const named = changed.includes(path) ? [] : changed.filter(matcherOf([path]));
    return named.length ? named : [path];
  });
}

/** An edit becomes the task's when the baseline no longer has it. */
async function including(studio: Studio, task: Task, paths: string[]): Promise<Task> {
  if (paths.length === 0) return task;
  const repository = await repositoryOf(studio);
  const dirty = await changedFiles(repository, task.git.baseline, task.git.checkpoint);
  const leftOut = [...dirty.map(({ file }) => file), ...task.excluded];
  const unknown = paths.find((path) => !leftOut.some(matcherOf([path])));
  if (unknown !== undefined)
    throw new GandiError(
      'E_USAGE',
      `${JSON.stringify(unknown)} names nothing that the task leaves out, so nothing was written. It leaves out: ${capped(leftOut).join(', ') || 'nothing'}.`,
    );
  const isNamed = matcherOf(paths);
  const taken = dirty.filter(({ file }) => isNamed(file));
  const told = `Edits from before the task were taken into it: ${capped(taken.map(({ file }) => file)).join(', ')}.`;
  return {
    ...task,
    git: { ...task.git, baseline: await repository.treeWith(task.git.baseline, taken) },
    excluded: task.excluded.filter((file) => !isNamed(file)),
    amendments: [...task.amendments, ...(taken.length ? [told] : [])],
  };
}

/** All that a client may change about a task. The verifier is shown each change to its contract. */
export async function amendTask(
  studio: Studio,
  task: Task,
  { exclude = [], include = [], completed, next, ...given }: Amendment,
): Promise<Task> {
  const { folder, around } = studio;
  if (given.scope) await checkScope(studio, await repositoryOf(studio), given.scope);
  return folder.update(task, async (now) => {
    checkTerms(around.keyFile, now);
    const terms = await including(studio, withContract(now, given), include);
    const excluded = [...new Set([...terms.excluded, ...(await filesToExclude(studio, terms, exclude))])];
    const seal = termsSeal(around.keyFile, { ...terms, excluded });
    if (include.length) await (await repositoryOf(studio)).git(['update-ref', baselineRef(now), terms.git.baseline]);
    return {
      ...(seal === now.seal ? terms : withStaleVerdicts(terms)),
      excluded,
      seal,
      completed: [...now.completed, ...(completed === undefined ? [] : [completed])],
      ...(next === undefined ? {} : { next }),
    };
  });
}
