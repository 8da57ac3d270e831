import type { Task } from '../state/task.ts';
import { candidateOf } from './candidate.ts';
import { Repository } from './repository.ts';

/** The preview asks every second or two. */
let last: { key: string; basis: string } | undefined;

/** Whether a commit would now hold something else than the gates last judged. It writes nothing. */
export async function hasMovedOn(projectRoot: string, task: Task): Promise<boolean> {
  const repository = await Repository.around(projectRoot);
  if (!repository) return true;
  const key = JSON.stringify([projectRoot, task.seal, await repository.stamp()]);
  const basis = last?.key === key ? last.basis : (await repository.withoutWriting((it) => candidateOf(it, task))).basis;
  last = { key, basis };
  return basis !== task.evidence?.basis;
}
