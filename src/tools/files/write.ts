import { z } from 'zod';
import { editOptions, trialOptions } from '../core/options.ts';
import { defineTool } from '../core/tool.ts';
import { editFiles } from './edits.ts';

export const write = defineTool({
  name: 'write',
  description:
    'Write one whole file of a project: a page, an SVG costume or a JSON file. A file in a new sprites/NAME/ makes that sprite. With any error, nothing is written.',
  input: z.strictObject({
    file: z.string().describe('such as sprites/Cat/main.js or sprites/Cat/costumes/cat.svg'),
    content: z.string(),
    revision: z.string().optional().describe('from read; default: the one you last read'),
    dryRun: trialOptions.dryRun,
    ...editOptions,
  }),
  effect: 'write',
  command: {
    positionals: ['path', 'file'],
    stdin: 'content',
    example: 'gandi write game.sb3 sprites/Cat/main.js < cat.js',
  },
  handle: ({ file, content, revision, ...options }, { session }) =>
    editFiles(session, options, [{ file, content, revision }]),
});

export const patch = defineTool({
  name: 'patch',
  description:
    'Edit several files, all or nothing. Each edit replaces old (which must stand once) with new, or gives the whole content, or deletes.',
  input: z.strictObject({
    edits: z
      .array(
        z.strictObject({
          file: z.string(),
          old: z.string().min(1).optional(),
          new: z.string().optional(),
          content: z.string().optional(),
          delete: z.boolean().optional(),
          revision: z.string().optional(),
        }),
      )
      .min(1),
    dryRun: trialOptions.dryRun,
    ...editOptions,
  }),
  effect: 'write',
  command: {
    positionals: ['path', 'edits'],
    stdin: 'edits',
    example: `gandi patch game.sb3 '[{"file":"sprites/Basket/main.js","old":"changeX(8)","new":"changeX(10)"}]'`,
  },
  handle: ({ edits, ...options }, { session }) => editFiles(session, options, edits),
});
