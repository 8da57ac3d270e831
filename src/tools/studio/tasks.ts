import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { CONTRACT, gateReport, HOW_TO_INCLUDE, verdictOf } from '../../studio/state/task.ts';
import { CATEGORIES, DUTIES, GATES, gatesFor, SUBSYSTEMS, WORKFLOWS } from '../../studio/terms.ts';
import { lines, some } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { gameFolder, specialists, studioFor } from './context.ts';
import { judgedReply, taskText, taskView } from './replies.ts';

/** These bring git and child processes with them, which `status` has no time for. */
export const runtime = () => import('../../studio/runtime.ts');

export const dirtyNote = (dirty: string[]): string | false =>
  dirty.length > 0 &&
  `Edits from before the task stay out of its gates and its commit: ${some(dirty, 8)}. ${HOW_TO_INCLUDE}`;

export const route = defineTool({
  name: 'route',
  ofStudio: true,
  description:
    'Plan a game task: its team, skills, gates and Focus Contract. With a goal it also starts the task, so call it before changing any file. Then make the change, yourself or by dispatch, and call gate.',
  input: z.strictObject({
    category: z.enum(CATEGORIES),
    subsystem: z.enum(SUBSYSTEMS).optional(),
    workflow: z.enum(WORKFLOWS).optional().describe('default: by category'),
    specialists,
    ...CONTRACT.pick({ goal: true, scope: true, done: true }).partial().shape,
    path: gameFolder,
  }),
  effect: 'write',
  command: { example: 'gandi studio-route --category bug --subsystem movement --goal "The player can jump twice"' },
  async handle({ path, goal, scope, done, ...kind }, call) {
    const [studio, { planFor, beginTask, briefingOfCaller }] = [await studioFor(call, path), await runtime()];
    const plan = planFor(studio, { ...kind, goal, files: scope });
    const { workflow, team, choices, skills, contract } = plan;
    const gates = gatesFor(workflow, studio.mode());
    const data = {
      category: plan.category,
      subsystem: plan.subsystem,
      workflow,
      team,
      skills,
      gates,
      focusContract: contract,
    };
    if (goal === undefined) {
      const text = lines(
        `Workflow: ${workflow}. Team: ${team.map(({ role, duty }) => `${role} (${duty})`).join(', ')}.`,
        `Skills: ${skills.join(', ')}. Gates: ${gates.join(', ')}.`,
        `Focus Contract: ${JSON.stringify(contract)}`,
        'Other specialists to choose from:',
        choices.map(({ name, description }) => `  ${name}: ${description}`),
        'No task was started. Give a goal to start one.',
      );
      return { data: { ...data, choices }, text };
    }
    const { task, dirty } = await beginTask(studio, plan, { goal, scope, done });
    return {
      data: { ...data, focusContract: task.contract, task: taskView(studio, task), dirty },
      text: lines(taskText(studio, task), dirtyNote(dirty), await briefingOfCaller(studio, task)),
      more: '"game skills NAME" prints one skill.',
    };
  },
});

export const dispatch = defineTool({
  name: 'dispatch',
  ofStudio: true,
  description:
    'Have a subagent do its part of the task under way: a lead plans, a specialist edits. A verifier is asked by running the gates.',
  input: z.strictObject({
    role: z.enum(DUTIES),
    agentId: z.string().describe('from the team, such as gameplay-programmer'),
    skills: z.array(z.string()).optional(),
    task: CONTRACT.partial().optional().describe('changes to the Focus Contract'),
    path: gameFolder,
  }),
  effect: 'write',
  reachesOut: true,
  command: { example: 'gandi studio-dispatch --role specialist --agent-id gameplay-programmer' },
  async handle({ role, agentId, skills, task: contract, path }, call) {
    const work = await runtime();
    return work.atWork(await studioFor(call, path, { staffed: true }), async (studio) => {
      const task = await work.amendTask(studio, work.workableTask(studio), contract ?? {});
      if (role === 'verifier' || role === 'director') return judgedReply(studio, await work.evaluate(studio, task));
      const report = await work.dispatch(studio, task, role, agentId, skills);
      const text = lines(
        `${agentId} (${report.status}): ${report.summary}`,
        report.followups.map((followup) => `Follow-up: ${followup}`),
        'That is its own account. Only the gates decide.',
      );
      return { data: report, text };
    });
  },
});

export const gate = defineTool({
  name: 'gate',
  ofStudio: true,
  description:
    "Run the task's gates, or commit it once they pass. The studio builds, tests, plays and verifies for itself, on exactly the files that it would commit.",
  input: z.strictObject({
    action: z.enum(['evaluate', 'commit']),
    gates: z.array(z.enum(GATES)).min(1).optional().describe('try only these, which never allows a commit'),
    path: gameFolder,
  }),
  effect: 'write',
  reachesOut: true,
  command: { positionals: ['action'], example: 'gandi studio-gate evaluate' },
  async handle({ action, gates, path }, call) {
    if (gates && action === 'commit')
      throw new GandiError('E_USAGE', 'The workflow and the mode fix the gates of a commit. Leave gates out.');
    const work = await runtime();
    return work.atWork(await studioFor(call, path, { staffed: true }), async (studio) => {
      const task = work.workableTask(studio);
      if (!gates)
        return judgedReply(studio, await (action === 'commit' ? work.commitTask : work.evaluate)(studio, task));
      const { results, flags } = await work.tryGates(studio, task, gates);
      const verdict = verdictOf(results);
      const text = lines(gateReport(results), 'That was a trial. A commit needs all the gates.');
      return {
        data: { verdict, results, flags },
        text,
        failure: verdict === 'PASS' ? undefined : 'Not every gate passed.',
      };
    });
  },
});
