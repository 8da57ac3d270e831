import { z } from 'zod';
import { inputSchema } from '../core/call.ts';
import { lines } from '../core/text.ts';
import { commandName, defineTool, toolName, type Tool } from '../core/tool.ts';

const contractOf = (tool: Tool) => ({
  command: commandName(tool),
  tool: tool.command.only ? null : toolName(tool),
  description: tool.description,
  effect: tool.effect,
  approval: tool.approval ?? null,
  /** Whether a binding limits which project it may work on. */
  binding: 'path' in tool.input.shape,
  inputSchema: inputSchema(tool),
  example: tool.command.example,
});

export const describeTools = (all: () => Tool[]) =>
  defineTool({
    name: 'tools',
    description:
      'List the tools, or give the contract of those that match a word: options, effect, approval and binding.',
    input: z.strictObject({ words: z.string().default('') }),
    effect: 'read',
    command: { positionals: ['words'], example: 'gandi tools costume', only: true },
    async handle({ words }) {
      const wanted = words.toLowerCase().split(/\s+/);
      const tools = all()
        .map(contractOf)
        .filter(({ command, tool, description }) =>
          wanted.every((word) => `${command} ${tool} ${description}`.toLowerCase().includes(word)),
        );
      const text = tools.map(({ command, tool, description, effect, approval, binding, inputSchema: schema }) =>
        lines(
          `${command} (${tool ?? 'command only'}; ${effect}): ${description}`,
          words &&
            `  approval: ${approval ?? 'none'}; ${binding ? 'honours' : 'needs no'} binding\n  ${JSON.stringify(schema)}`,
        ),
      );
      return {
        data: { tools },
        text: text.join('\n') || 'No tool matches. Give no word to list them all.',
        more: 'Give more words.',
      };
    },
  });
