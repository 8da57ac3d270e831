import { z } from 'zod';
import { editOptions, scriptOption, trialOptions } from '../core/options.ts';
import { targetOption } from '../core/target.ts';
import { defineTool } from '../core/tool.ts';

const input = z.strictObject({
  page: z.string().optional(),
  xml: z.string().optional(),
  target: targetOption,
  mode: z.enum(['replace', 'append', 'replaceScript']).default('replace'),
  script: scriptOption,
  scope: z.enum(['global', 'local']).optional().describe('of new variables'),
  ...trialOptions,
  ...editOptions,
});

export type ApplyInput = z.output<typeof input>;

export const apply = defineTool({
  name: 'apply',
  description: "Write a sprite's scripts from page text or block XML. Replaces all of them unless mode says otherwise.",
  input,
  effect: 'write',
  command: {
    positionals: ['path'],
    example: `gandi apply game.sb3 --target Cat --mode append --page 'onClick(() => { say("Hi"); });'`,
  },
  handle: async (given, { session }) => (await import('./edit.ts')).applyScripts(session, given),
});
