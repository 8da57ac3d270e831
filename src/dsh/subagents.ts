// The studio's team as DSH's own subagents.
import { readFileSync } from 'node:fs';
import { GandiError } from '../base/errors.ts';
import type { SubagentJob, Subagents } from '../studio/team/subagents.ts';
import type { Settings } from '../tools/core/settings.ts';
import { toolName } from '../tools/core/tool.ts';
import { doctor } from '../tools/discovery/doctor.ts';
import { TOOLS } from '../tools/index.ts';
import { engine } from '../tools/studio/engine.ts';
import type { Agent, Block } from './api.ts';
import { textBlock, type Dsh } from './host.ts';

const READING_TOOLS = [
  ...['read', 'read_image', 'glob', 'grep'],
  ...TOOLS.filter((tool) => tool.effect === 'read' && !tool.ofStudio && tool !== doctor).map(toolName),
];

/** A subagent's own subagents would have every tool again. */
const TASK_TOOLS = [
  ...['subagent', 'subagent_fork', 'workflow', 'ralph'],
  ...TOOLS.filter((tool) => tool.ofStudio && tool.effect !== 'read' && tool !== engine).map(toolName),
];

/** A subagent's working folder is always its parent's. */
const place = ({ writes, folder }: SubagentJob) =>
  `# Where\n\n"This folder" is ${folder}. Give it as the path of every gandi_ tool, and name files by their whole paths in it.` +
  (writes ? '' : ' Read the game only there: the files in your working folder may differ.');

async function picturesFor(dsh: Dsh, parent: Agent, { pictures, model }: SubagentJob): Promise<Block[]> {
  const shown = async (file: string) =>
    (await dsh.attach(parent, { bytes: readFileSync(file), mimeType: 'image/png' }, model)) ??
    textBlock(`\n${file} cannot be shown to you. Claim nothing about what it shows.`);
  return pictures.length
    ? [textBlock('\n\n# Pictures of the game\n'), ...(await Promise.all(pictures.map(shown)))]
    : [];
}

export function subagentsFor(dsh: Dsh, parent: Agent, { agentTimeoutMs }: Settings): Subagents | undefined {
  if (!dsh.hasSubagents()) return undefined;
  return {
    canWrite: true,
    async start(job) {
      const { duty, role, persona, model, replySchema, writes, signal } = job;
      const late = AbortSignal.timeout(agentTimeoutMs);
      const { answer, ending } = await dsh
        .hire(parent, {
          label: `${role} (${duty})`,
          persona,
          model,
          replySchema,
          prompt: [textBlock(`${job.prompt}\n\n${place(job)}`), ...(await picturesFor(dsh, parent, job))],
          tools: writes ? { without: TASK_TOOLS } : { only: READING_TOOLS },
          signal: AbortSignal.any(signal ? [signal, late] : [late]),
        })
        .catch((error: unknown) => ({ answer: undefined, ending: String(error) }));
      if (signal?.aborted)
        throw new GandiError('E_CANCELLED', `${role} was stopped. "game resume" goes on with the task.`);
      if (answer !== undefined) return answer;
      const cause = late.aborted
        ? `was stopped after ${agentTimeoutMs / 1000} s. Raise agentTimeoutMs, or make the task smaller`
        : `gave no answer (${ending}). Check its model, and try again`;
      throw new GandiError('E_SUBAGENT', `${role} ${cause}.`);
    },
  };
}
