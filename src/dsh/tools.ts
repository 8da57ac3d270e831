import { listedSchema } from '../tools/core/listing.ts';
import { toolName, type Tool } from '../tools/core/tool.ts';
import { TOOLS } from '../tools/index.ts';
import { engine } from '../tools/studio/engine.ts';
import { dispatch, gate } from '../tools/studio/tasks.ts';
import { answer, answerInBackground } from './answer.ts';
import type { HostTool } from './host.ts';
import type { Plugin } from './plugin.ts';

/** These can take minutes. */
const LONG: Tool[] = [engine, dispatch, gate];

/** Spelt as it is for DSH's shell. */
const BACKGROUND = { run_in_background: { type: 'boolean', description: 'as a job; read it with job_output' } };

function hostTool(plugin: Plugin, tool: Tool): HostTool {
  const [name, schema, isLong] = [toolName(tool), listedSchema(tool), LONG.includes(tool)];
  return {
    name,
    description: tool.description,
    parameters: isLong ? { ...schema, properties: { ...schema.properties, ...BACKGROUND } } : schema,
    answer(given, execution) {
      const { run_in_background, ...rest } = Object(given) as Record<string, unknown>;
      const { agent, signal } = execution;
      const request = { tool, input: isLong ? rest : given, agent, signal, approve: plugin.dsh.approver(execution) };
      return isLong && run_in_background === true ? answerInBackground(plugin, name, request) : answer(plugin, request);
    },
  };
}

/** The tools of one half. */
export const hostTools = (plugin: Plugin, { studio }: { studio: boolean }): HostTool[] =>
  TOOLS.filter(({ command, ofStudio = false }) => !command.only && ofStudio === studio).map((tool) =>
    hostTool(plugin, tool),
  );
