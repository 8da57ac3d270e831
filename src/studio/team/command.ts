// Subagents as runs of a command that the user has configured, such as a coding agent's non-interactive mode.
import { GandiError } from '../../base/errors.ts';
import { runProgram } from '../../engines/program.ts';
import type { StudioSettings } from '../settings.ts';
import type { SubagentJob, Subagents } from './subagents.ts';

const ANSWER_WITHIN_CHARS = 100_000;

/** The JSON object that the output ends with, bare or in a code fence. */
export function finalObject(output: string): unknown {
  const text = output.slice(-ANSWER_WITHIN_CHARS, output.lastIndexOf('}') + 1);
  for (let start = text.lastIndexOf('{'); start >= 0; start = start ? text.lastIndexOf('{', start - 1) : -1) {
    try {
      return JSON.parse(text.slice(start));
    } catch {
      // It starts further back.
    }
  }
  return undefined;
}

function promptOf({ persona, prompt, pictures, replySchema }: SubagentJob): string {
  const toSee = pictures.length ? [`# Pictures\n\nLook at each of these:\n${pictures.join('\n')}`] : [];
  const answer = `# Your answer\n\nEnd with one JSON object that fits this schema, and nothing after it:\n${JSON.stringify(replySchema)}`;
  return [persona, prompt, ...toSee, answer].join('\n\n');
}

export function commandSubagents({
  agentCommand,
  verifierCommand,
  agentTimeoutMs,
}: StudioSettings): Subagents | undefined {
  if (!agentCommand && !verifierCommand) return undefined;
  return {
    canWrite: !!agentCommand,
    async start(job) {
      const { duty, role, model, writes, folder, signal } = job;
      // With no model for this tier, a word such as `--model={model}` is left out.
      const words = (writes ? agentCommand : (verifierCommand ?? agentCommand))!.flatMap((word) =>
        word.includes('{model}') ? (model ? word.replaceAll('{model}', model) : []) : word,
      );
      const env = { GANDI_STUDIO_DUTY: duty, GANDI_STUDIO_ROLE: role };
      const { started, timedOut, exitCode, stdout, output } = await runProgram(words, {
        cwd: folder,
        timeoutMs: agentTimeoutMs,
        input: promptOf(job),
        env,
        signal,
      });
      if (exitCode === 0) return finalObject(stdout);
      const cause = !started
        ? 'could not be started. Check the setting agentCommand or verifierCommand'
        : timedOut
          ? `was stopped after ${agentTimeoutMs / 1000} s. Raise agentTimeoutMs, or make the task smaller`
          : `ended with status ${exitCode}: ${output.trim().slice(-400)}`;
      throw new GandiError('E_SUBAGENT', `${words[0]}, as ${role}, ${cause}.`);
    },
  };
}
