import { randomBytes } from 'node:crypto';
import { GandiError } from '../base/errors.ts';
import { beforeWriting } from '../workspace/write-limit.ts';
import { changedFiles } from './git/candidate.ts';
import { Repository } from './git/repository.ts';
import { route, type Request, type Route } from './routing/index.ts';
import { checkLetterCase } from './scope.ts';
import { termsSeal } from './state/seal.ts';
import { CONTRACT, isOver, TASK_VERSION, type Contract, type Task } from './state/task.ts';
import type { Studio } from './studio.ts';
import { commits } from './terms.ts';

/** Keeps git from clearing away the tree that a task started from. */
export const baselineRef = ({ id }: Task): string => `refs/game-studio/${id}`;

export async function repositoryOf({ project }: Studio): Promise<Repository> {
  const repository = await Repository.around(project.projectRoot);
  if (
    repository &&
    (await repository.head()) &&
    (await repository.attempt(['cat-file', '-e', `HEAD:${repository.prefix}${project.projectFile}`])) !== undefined
  ) {
    // Even a snapshot adds objects to it.
    beforeWriting(repository.top);
    return repository;
  }
  throw new GandiError(
    'E_GIT',
    `The studio tells a task's changes from yours with git, and ${project.projectRoot} is not committed to a repository. Run "git init" if need be, commit the project, and try again.`,
  );
}

export async function checkScope({ project }: Studio, repository: Repository, scope: string[]): Promise<void> {
  const words = ['ls-files', '--cached', '--others', '--exclude-standard'];
  checkLetterCase(scope, await repository.list(words, { cwd: project.projectRoot }));
}

export const planFor = (studio: Studio, request: Request): Route =>
  route(request, studio.project, studio.mode(), studio.knowledge());

export async function dropBaseline(studio: Studio, task: Task): Promise<void> {
  const repository = await Repository.around(studio.project.projectRoot).catch(() => undefined);
  await repository?.attempt(['update-ref', '-d', baselineRef(task)]);
}

/** Starts a task from the files as they are now. `dirty` are those with edits of the user's that are not committed. */
export function beginTask(
  studio: Studio,
  plan: Route,
  given: Partial<Contract>,
): Promise<{ task: Task; dirty: string[] }> {
  const { folder, project } = studio;
  const contract = CONTRACT.parse({
    ...plan.contract,
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
  });
  return repositoryOf(studio).then((repository) =>
    folder.locked(async () => {
      const earlier = folder.task();
      if (earlier && !isOver(earlier) && earlier.phase !== 'BLOCKED' && commits(earlier.workflow)) {
        throw new GandiError(
          'E_EXISTS',
          `The task ${JSON.stringify(earlier.contract.goal)} is under way. Finish it with "game resume", or drop it with "game cancel".`,
        );
      }
      if (given.scope) await checkScope(studio, repository, given.scope);
      const checkpoint = (await repository.head())!;
      const snapshot = await repository.snapshot();
      const terms: Omit<Task, 'seal'> = {
        version: TASK_VERSION,
        id: `${new Date().toISOString().slice(0, 10)}-${plan.workflow}-${randomBytes(3).toString('hex')}`,
        workflow: plan.workflow,
        phase: commits(plan.workflow) ? 'IMPLEMENT' : 'GATE',
        contract,
        engine: { id: project.engine, version: project.version },
        reviewMode: studio.mode(),
        // What is not yet committed is the very thing that a test or a review is about.
        git: {
          branch: await repository.branch(),
          checkpoint,
          baseline: commits(plan.workflow) ? snapshot : checkpoint,
        },
        agents: plan.team.map(({ duty, role }) => ({ role: duty, id: role, status: 'waiting' })),
        skills: plan.skills,
        completed: [],
        next: commits(plan.workflow) ? 'Make the change, and then run the gates.' : 'Run the gates.',
        excluded: [],
        amendments: [],
        repairRound: 0,
        updatedAt: '',
      };
      const task = { ...terms, seal: termsSeal(studio.around.keyFile, terms) };
      await repository.git(['update-ref', baselineRef(task), snapshot]);
      await folder.write('state/project.json', { formatVersion: TASK_VERSION, ...project });
      const saved = await folder.save(task);
      if (earlier) await dropBaseline(studio, earlier);
      const dirty = commits(plan.workflow) ? await changedFiles(repository, checkpoint, snapshot) : [];
      return { task: saved, dirty: dirty.map(({ file }) => file) };
    }),
  );
}
