import { z } from 'zod';
import { scopeMatcher } from '../scope.ts';
import { checkOut } from '../git/checkout.ts';
import { repositoryOf } from '../begin.ts';
import { gateReport, type Task } from '../state/task.ts';
import type { Studio } from '../studio.ts';
import { commits } from '../terms.ts';
import { ask, contractSections, engineSection, section } from './ask.ts';

const WORK_REPORT = z.object({
  status: z.enum(['done', 'blocked', 'needs-review']),
  summary: z.string(),
  filesChanged: z.array(z.string()).default([]),
  testsRun: z.array(z.string()).default([]),
  followups: z.array(z.string()).default([]),
});

export type WorkReport = z.output<typeof WORK_REPORT>;

const WHAT_GATES_WANT =
  'Leave no debugging output, TODO or FIXME in added code. Run the tests yourself before the gates: each attempt that fails them costs a repair round.';

const CHARGE = {
  lead: 'Change no file. Read what you need, and give the specialists a short plan as your summary.',
  specialist: `Make the change in this folder, with a test that would fail without it. If the work is done already, change nothing. ${WHAT_GATES_WANT} Do not commit: the studio runs the build and the tests itself, and commits what passes.`,
  caller: `${WHAT_GATES_WANT} Do not commit with git. Run "gandi studio-gate evaluate" and then "gandi studio-gate commit" (the tool game_studio_gate), or "gandi game resume" for both.`,
};

/** All that someone who takes up the task needs, whether a subagent or the host's own model. */
async function briefing(studio: Studio, task: Task, skills = task.skills): Promise<string[]> {
  const knowledge = studio.knowledge();
  const { scope } = task.contract;
  const repository = await repositoryOf(studio);
  const tracked = await repository.list(['ls-files'], { cwd: studio.project.projectRoot });
  const files = [...scope, ...tracked.filter(scopeMatcher(scope))];
  const failures = task.evidence?.results.filter(({ verdict }) => verdict === 'FAIL') ?? [];
  return [
    ...engineSection(task),
    ...contractSections(task.contract),
    ...section('So far', task.completed),
    ...section('The last attempt failed these gates. Fix the cause', gateReport(failures)),
    ...skills.flatMap((name) => section(`Skill: ${name}`, knowledge.skill(name).text())),
    ...knowledge.rulesFor(files).flatMap((rule) => section(`Rule: ${rule.name}`, rule.text())),
  ];
}

/** For a model that makes the change itself. A subagent has its role's text as its persona. */
export async function briefingOfCaller(studio: Studio, task: Task): Promise<string> {
  const roles = task.agents
    .filter(({ role }) => role === 'specialist')
    .flatMap(({ id }) => section(`Role: ${id}`, studio.knowledge().role(id).text()));
  const part = section('Your part', commits(task.workflow) ? CHARGE.caller : undefined);
  return [...part, ...roles, ...(await briefing(studio, task))].join('\n\n');
}

/** Has one lead or specialist do their part. What they report is noted, and never counts as evidence. */
export async function dispatch(
  studio: Studio,
  task: Task,
  duty: 'lead' | 'specialist',
  role: string,
  skills?: string[],
): Promise<WorkReport> {
  const { folder, project } = studio;
  const sections = [...(await briefing(studio, task, skills)), ...section('Your part', CHARGE[duty])];
  const mark = (status: 'waiting' | 'working' | 'done', note: string[] = []) =>
    folder.update(task, ({ agents, completed }) => {
      const others = agents.some(({ id }) => id === role) ? agents : [...agents, { role: duty, id: role, status }];
      return {
        agents: others.map((agent) => (agent.id === role ? { ...agent, status } : agent)),
        completed: [...completed, ...note],
      };
    });
  studio.knowledge().role(role);
  await mark('working');
  const repository = duty === 'lead' ? await repositoryOf(studio) : undefined;
  const workplace = repository ? await checkOut(repository, folder, await repository.snapshot()) : project.projectRoot;
  const report = await ask(studio, { duty, role, sections, folder: workplace }, WORK_REPORT);
  await mark(report.status === 'blocked' ? 'waiting' : 'done', [`${role} (${report.status}): ${report.summary}`]);
  await folder.append('decisions', { kind: 'dispatch', data: { task: task.id, duty, role, ...report } });
  return report;
}

/** Has a tester, who changes nothing, say why tests fail. */
export async function explainFailure(studio: Studio, report: string): Promise<string> {
  const repository = await repositoryOf(studio);
  const folder = await checkOut(repository, studio.folder, await repository.snapshot());
  const sections = [
    ...section('Your part', 'Change no file. Say in your summary why these tests fail, and what would fix them.'),
    ...section('The test run', report),
  ];
  return (await ask(studio, { duty: 'lead', role: 'qa-tester', sections, folder, tier: 'utility' }, WORK_REPORT))
    .summary;
}
