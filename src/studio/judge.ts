// From the gates to the commit.
import { GandiError } from '../base/errors.ts';
import { dropBaseline, repositoryOf } from './begin.ts';
import { runGates } from './gates/evaluate.ts';
import { capped } from './gates/files.ts';
import { candidateOf, type Candidate } from './git/candidate.ts';
import { advanceBranch, catchUpIndex, checkReadyToCommit, isOnBranch, writeCommit } from './git/commit.ts';
import { runUserHooks } from './git/user-hooks.ts';
import { candidateWithSidecars } from './sidecars.ts';
import { checkTerms, evidenceSeal, trustedEvidence } from './state/seal.ts';
import { gateLine, verdictOf, withStaleVerdicts, type Evidence, type Task } from './state/task.ts';
import type { Studio } from './studio.ts';
import { commits, gatesFor, type Gate } from './terms.ts';

/** The task under way. One that is blocked waits for a person. */
export function workableTask({ folder }: Studio): Task {
  const task = folder.activeTask();
  if (task.phase !== 'BLOCKED') return task;
  throw new GandiError('E_BLOCKED', `The task is blocked. ${task.next}`);
}

export const blocked = (cause: string): Partial<Task> => ({
  phase: 'BLOCKED',
  next: `${cause} A person can give it more rounds with "game resume", or drop it with "game cancel".`,
});

/** Repairs fall to the first specialist. */
export function withRepairDue({ agents }: Task): Task['agents'] {
  const first = agents.find(({ role }) => role === 'specialist');
  return agents.map((agent) => (agent === first ? { ...agent, status: 'waiting' } : agent));
}

function outcomeOf(task: Task, { results }: Evidence, isNewAttempt: boolean, mostRounds: number): Partial<Task> {
  const verdict = verdictOf(results);
  const naming = (wanted: string) =>
    results
      .filter((result) => result.verdict === wanted)
      .map(({ gate }) => gate)
      .join(', ');
  if (!commits(task.workflow)) return { phase: 'DONE', next: '' };
  if (verdict === 'PASS')
    return {
      phase: 'COMMIT',
      next: 'Every gate has passed. Have the studio commit, with its gate tool or "game resume".',
    };
  if (verdict === 'UNCHECKED')
    return { phase: 'GATE', next: `Make it possible to check ${naming('UNCHECKED')}, and then run the gates again.` };
  if (isNewAttempt && task.repairRound >= mostRounds)
    return blocked(`It still fails ${naming('FAIL')} after ${task.repairRound} repair rounds.`);
  return {
    phase: 'IMPLEMENT',
    next: `Fix what fails ${naming('FAIL')}, and then run the gates again.`,
    repairRound: task.repairRound + Number(isNewAttempt),
    agents: withRepairDue(task),
  };
}

/** Runs all the task's gates and moves it on. `isAttempt` spends a repair round even if no file has changed. */
export async function evaluate(studio: Studio, task: Task, isAttempt = false): Promise<Task> {
  const { folder, around } = studio;
  checkTerms(around.keyFile, task);
  const candidate = await candidateWithSidecars(studio, task);
  const known = trustedEvidence(around.keyFile, task);
  // The same files keep their verdict, so asking again cannot wear a verifier down.
  const stands = known?.basis === candidate.basis && verdictOf(known.results) !== 'UNCHECKED';
  const found = stands ? known : await runGates(studio, task, candidate, gatesFor(task.workflow, task.reviewMode));
  const evidence = { ...found, isStale: undefined, seal: evidenceSeal(around.keyFile, task, found) };
  await folder.write(`verification/${task.id}/gates.json`, evidence);
  await folder.write(
    `verification/${task.id}/failures.json`,
    evidence.results.filter(({ verdict }) => verdict === 'FAIL'),
  );
  const isNewAttempt = isAttempt || (!stands && candidate.changes.length > 0);
  const judged = await folder.update(task, (now) => ({
    evidence,
    ...outcomeOf(now, evidence, isNewAttempt, around.settings.verify.maxRepairRounds),
  }));
  await folder.append('decisions', { kind: 'gates', data: { task: task.id, results: evidence.results.map(gateLine) } });
  if (judged.phase === 'DONE') await dropBaseline(studio, judged);
  return judged;
}

/** Runs some of the gates as a trial, which is not kept and spends no repair round. */
export async function tryGates(studio: Studio, task: Task, gates: Gate[]): Promise<Omit<Evidence, 'seal'>> {
  if (gates.some((gate) => gate === 'verifier-pass' || gate === 'director-pass')) {
    throw new GandiError(
      'E_USAGE',
      'A verifier or director gives one verdict on each attempt, and no trial. Leave gates out to run them all.',
    );
  }
  const found = await runGates(studio, task, await candidateOf(await repositoryOf(studio), task), gates);
  await studio.folder.update(task, { phase: task.phase });
  return found;
}

const SUBJECT_WIDTH = 72;

function messageOf(
  { contract: { goal }, workflow, reviewMode, id, repairRound }: Task,
  { results, flags }: Evidence,
): string {
  const line = goal.replace(/\s+/g, ' ');
  const subject = [...line].length > SUBJECT_WIDTH ? `${[...line].slice(0, SUBJECT_WIDTH - 1).join('')}…` : line;
  const gates = [
    `Gates (${workflow}, ${reviewMode} mode, repair rounds: ${repairRound})`,
    ...results.map((result) => `- ${gateLine(result)}`),
  ];
  const flagged = flags.length ? ['Flagged', ...flags.map((flag) => `- ${flag}`)] : [];
  return `${[subject, subject === goal ? '' : goal, gates.join('\n'), flagged.join('\n'), `Studio-Task: ${id}`].filter(Boolean).join('\n\n')}\n`;
}

/** Why the task may not be committed, if it may not. */
export class NotVerified extends GandiError {
  constructor(cause: string) {
    super('E_VERIFICATION_FAILED', `${cause} Nothing was committed. Run the gates first.`);
  }
}

/** Gives the message as the hooks left it. What a hook changes in the files was not verified, so it voids the gates. */
async function passUserHooks(studio: Studio, task: Task, candidate: Candidate, message: string): Promise<string> {
  const repository = await repositoryOf(studio);
  const { settings, signal } = studio.around;
  const limits = { timeoutMs: settings.engineTimeoutMs, signal };
  const hooked = await runUserHooks(repository, { tree: candidate.tree, message }, limits);
  if (!hooked) return message;
  if ((await candidateOf(repository, task)).basis !== candidate.basis) {
    await studio.folder.update(task, withStaleVerdicts);
    throw new NotVerified('Your git hook changed files after the gates ran.');
  }
  if (hooked.tree === candidate.tree) return hooked.message;
  const staged = capped((await repository.changes(candidate.tree, hooked.tree)).map(({ path }) => path));
  throw new GandiError(
    'E_GIT',
    `Your git hook staged changes that the gates have not judged, so nothing was committed. Commit them yourself, or take them into the task with write-task's "include". Then resume.\n${staged.join('\n')}`,
  );
}

async function writeVerified(studio: Studio, task: Task): Promise<Task['commit']> {
  const repository = await repositoryOf(studio);
  const evidence = trustedEvidence(studio.around.keyFile, task);
  if (!commits(task.workflow))
    throw new GandiError('E_USAGE', `A ${task.workflow} task only reports, and commits nothing.`);
  if (!evidence) throw new NotVerified('The studio has no evidence of its own for this task.');
  if (verdictOf(evidence.results) !== 'PASS') throw new NotVerified('Not every gate has passed.');
  const candidate = await candidateOf(repository, task);
  if (evidence.isStale || candidate.basis !== evidence.basis)
    throw new NotVerified('The files, the contract or the branch have changed since the gates ran.');
  const branch = await repository.branch();
  if (branch !== task.git.branch)
    throw new GandiError(
      'E_GIT',
      `The task began on ${task.git.branch}, and you are on ${branch}. Switch back, and then resume.`,
    );
  if ((await repository.changes(candidate.parent, candidate.tree)).length === 0) return undefined;
  await checkReadyToCommit(repository);
  const message = await passUserHooks(studio, task, candidate, messageOf(task, evidence));
  const commit = { id: await writeCommit(repository, candidate, message), parent: candidate.parent };
  await studio.folder.update(task, { commit });
  await advanceBranch(repository, commit);
  return commit;
}

/** Commits exactly what was verified, and never pushes. */
export async function commitTask(studio: Studio, task: Task): Promise<Task> {
  const repository = await repositoryOf(studio);
  const evidence = trustedEvidence(studio.around.keyFile, task);
  const hasPassed = evidence && verdictOf(evidence.results) === 'PASS';
  const hasLanded = hasPassed && task.commit && (await isOnBranch(repository, task.commit.id));
  const commit = hasLanded ? task.commit : await writeVerified(studio, task);
  const left = commit ? await catchUpIndex(repository, commit) : [];
  const next = left.length
    ? `What you had staged in ${left.join(', ')} overlaps the commit and was left as it was. Check it before you commit.`
    : '';
  await studio.folder.append('decisions', { kind: 'commit', data: { task: task.id, commit: commit?.id } });
  await dropBaseline(studio, task);
  return studio.folder.update(task, { phase: 'DONE', commit, next });
}
