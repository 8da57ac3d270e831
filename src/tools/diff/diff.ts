import { z } from 'zod';
import { defineTool } from '../core/tool.ts';

const diffInput = z.strictObject({
  before: z.string().min(1),
  after: z.string().min(1),
  filter: z.string().optional().describe('part of a page path'),
  picture: z.string().min(1).optional().meta({ description: '.png file for the changed costumes', cliOnly: true }),
  gitPath: z.string().optional().meta({ description: 'the file that git is comparing', cliOnly: true }),
});

export type DiffInput = z.output<typeof diffInput>;

export const diff = defineTool({
  name: 'diff',
  description: 'Show what differs between two projects: pages, other facts and costumes.',
  input: diffInput,
  effect: 'read',
  command: { positionals: ['before', 'after'], example: 'gandi diff old.sb3 game.sb3' },
  handle: async (input, { session }) => (await import('./reply.ts')).diffReply(input, session),
});
