import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { force } from '../core/options.ts';
import { defineTool } from '../core/tool.ts';

export const extension = defineTool({
  name: 'extension',
  description:
    'Search extensions, look one up by exact id (also in the CCW market), or install it so that pages can use its blocks.',
  input: z.strictObject({
    words: z.string().optional(),
    id: z.string().min(1).optional().describe('to install, also a URL or a .js file'),
    install: z.boolean().optional().describe('may ask the user'),
    path: z.string().min(1).optional(),
    force: force.meta({ description: force.description, cliOnly: true }),
  }),
  effect: 'write',
  reachesOut: true,
  approval:
    'before it downloads from a new address, and before it runs third-party code anywhere but in a sealed browser',
  command: {
    positionals: ['id'],
    example: 'gandi extension counter.js --install',
    also: { name: 'extensions', positionals: ['words'], example: 'gandi extensions music' },
  },
  async handle({ words, id, install, ...where }, call) {
    if (id === undefined ? install : words !== undefined)
      throw new GandiError('E_USAGE', 'Give words to search, or an id to look up or install.');
    if (install) return (await import('../extensions/install.ts')).install(call, id!, where);
    const { search, show } = await import('../extensions/find.ts');
    return id === undefined ? search(call, words ?? '', where.path) : show(call, id, where.path);
  },
});
