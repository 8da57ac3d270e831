import { isDeepStrictEqual } from 'node:util';
import { checkTerms, termsSeal } from './state/seal.ts';
import { CONTRACT, type Contract, type Task } from './state/task.ts';
import type { Studio } from './studio.ts';

export interface Amendment extends Partial<Contract> {
  /** Files that someone else changed during the task. */
  exclude?: string[];
  completed?: string;
  next?: string;
}

/** All that a client may change about a task. The verifier is shown each change to its contract. */
export function amendTask(
  studio: Studio,
  task: Task,
  { exclude = [], completed, next, ...given }: Amendment,
): Promise<Task> {
  const { keyFile } = studio.around;
  return studio.folder.update(task, (now) => {
    checkTerms(keyFile, now);
    const changed = Object.entries(given).filter(
      ([part, value]) => value !== undefined && !isDeepStrictEqual(value, now.contract[part as keyof Contract]),
    );
    const amended = {
      ...now,
      contract: CONTRACT.parse({ ...now.contract, ...Object.fromEntries(changed) }),
      amendments: [
        ...now.amendments,
        ...changed.map(
          ([part, value]) =>
            `The contract's ${part} was changed from ${JSON.stringify(now.contract[part as keyof Contract])} to ${JSON.stringify(value)}.`,
        ),
      ],
      excluded: [...new Set([...now.excluded, ...exclude])],
      completed: [...now.completed, ...(completed === undefined ? [] : [completed])],
      next: next ?? now.next,
    };
    return { ...amended, seal: termsSeal(keyFile, amended) };
  });
}
