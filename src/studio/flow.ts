// Takes a task as far as it can go. Each step starts from the stored record, so any of them can be the first of a new process.
import { GandiError } from '../base/errors.ts';
import { dropBaseline, repositoryOf } from './begin.ts';
import { candidateOf } from './git/candidate.ts';
import { blocked, commitTask, evaluate, NotVerified, withRepairDue } from './judge.ts';
import { atRest, isOver, type Task } from './state/task.ts';
import { Studio } from './studio.ts';
import { dispatch } from './team/dispatch.ts';

const CANCEL_CHECK_MS = 300;
const MOST_COMMIT_TRIES = 3;

/** Runs `work` as the only worker on the task. It is aborted if another process cancels the task. */
export function atWork<Result>(studio: Studio, work: (studio: Studio) => Promise<Result>): Promise<Result> {
  const { folder, around } = studio;
  folder.activeTask();
  return folder.working(async () => {
    const { id } = await folder.update(folder.activeTask(), atRest);
    const cancelled = new AbortController();
    const watch = setInterval(() => {
      try {
        const task = folder.task();
        if (task?.id !== id || task.phase === 'CANCELLED') cancelled.abort();
      } catch {
        // The next update of the task reports a damaged record.
      }
    }, CANCEL_CHECK_MS);
    const signal = AbortSignal.any([cancelled.signal, ...(around.signal ? [around.signal] : [])]);
    return work(new Studio(studio.project, { ...around, signal })).finally(() => clearInterval(watch));
  });
}

async function implement(studio: Studio, task: Task): Promise<Task | 'waits'> {
  if (!studio.around.subagents?.canWrite) {
    // Whoever called us makes the change, and each resume judges what they have made.
    const { changes, basis } = await candidateOf(await repositoryOf(studio), task);
    const isJudged = basis === task.evidence?.basis && !task.evidence.isStale;
    const isNew = (changes.length > 0 || task.workflow === 'ship') && !isJudged;
    return isNew ? evaluate(studio, task) : 'waits';
  }
  const member = task.agents.find(
    ({ role, status }) => (role === 'lead' || role === 'specialist') && status !== 'done',
  );
  if (!member) return evaluate(studio, task, true);
  const { status, summary } = await dispatch(studio, task, member.role as 'lead' | 'specialist', member.id);
  return status === 'blocked'
    ? studio.folder.update(task, blocked(`${member.id} could not go on: ${summary}`))
    : studio.folder.activeTask();
}

async function step(studio: Studio, task: Task): Promise<Task | 'waits'> {
  if (task.phase === 'IMPLEMENT') return implement(studio, task);
  if (task.phase !== 'COMMIT') return evaluate(studio, task, true);
  return commitTask(studio, task).catch((error: unknown) => {
    if (error instanceof NotVerified) return evaluate(studio, task);
    throw error;
  });
}

/** Works until the task is done, is blocked, or waits for something that only the caller can do. */
export function advance(outer: Studio): Promise<Task> {
  return atWork(outer, async (studio) => {
    let task = studio.folder.activeTask();
    if (task.phase === 'BLOCKED')
      task = await studio.folder.update(task, { phase: 'IMPLEMENT', repairRound: 0, agents: withRepairDue(task) });
    for (let commitTries = 0; ;) {
      if (task.phase === 'COMMIT' && ++commitTries > MOST_COMMIT_TRIES) {
        throw new GandiError(
          'E_CONFLICT',
          'Files keep changing while the gates run, so nothing was committed. Stop what writes them, or have git ignore them, and then resume.',
        );
      }
      const moved = await step(studio, task);
      if (moved === 'waits') return task;
      task = moved;
      if (isOver(task) || task.phase === 'BLOCKED' || task.phase === 'GATE') return task;
    }
  });
}

/** Ends the task and leaves its changes in the working files. Gives what was cancelled. */
export function cancelTask(studio: Studio): Promise<string> {
  const { folder } = studio;
  return folder.locked(async () => {
    let task;
    try {
      task = folder.activeTask();
    } catch (error) {
      if (error instanceof GandiError && error.code === 'E_STUDIO_STATE')
        return `a task whose record could not be read, now at ${folder.setTaskAside()}`;
      throw error;
    }
    await folder.update(task, { phase: 'CANCELLED', next: '' });
    await dropBaseline(studio, task);
    return JSON.stringify(task.contract.goal);
  });
}
