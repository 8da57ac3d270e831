// Agents can write in the project, so terms and verdicts found there count only if they bear a seal made with the user's key.
import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import type { Evidence, Task } from './task.ts';

function keyAt(file: string): Buffer {
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, randomBytes(32), { mode: 0o600 });
  }
  return readFileSync(file);
}

const sealed = (keyFile: string, facts: unknown[]) =>
  createHmac('sha256', keyAt(keyFile)).update(JSON.stringify(facts)).digest('hex');

export function termsSeal(keyFile: string, task: Omit<Task, 'seal'>): string {
  const { id, workflow, reviewMode, git, contract, excluded, amendments } = task;
  const { goal, scope, input, output, done, untestable } = contract;
  return sealed(keyFile, [
    id,
    workflow,
    reviewMode,
    git.branch,
    git.checkpoint,
    git.baseline,
    goal,
    scope,
    input,
    output,
    done,
    excluded,
    amendments,
    // Absent from the seals of tasks that are already stored.
    ...(untestable ? [untestable] : []),
  ]);
}

export function checkTerms(keyFile: string, task: Task): void {
  if (task.seal === termsSeal(keyFile, task)) return;
  throw new GandiError(
    'E_STUDIO_STATE',
    "The task's terms were changed outside the studio, or it was begun by another user, so it cannot be judged. Put its record back, or cancel it. Your files are not affected.",
  );
}

export const evidenceSeal = (keyFile: string, task: Task, { basis, results, flags }: Omit<Evidence, 'seal'>): string =>
  sealed(keyFile, [task.id, basis, results.map(({ gate, verdict, reason }) => [gate, verdict, reason]), flags]);

export const trustedEvidence = (keyFile: string, task: Task): Evidence | undefined =>
  task.evidence && task.evidence.seal === evidenceSeal(keyFile, task, task.evidence) ? task.evidence : undefined;
