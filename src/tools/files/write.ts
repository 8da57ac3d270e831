import { z } from 'zod';
import { writableFile } from '../../workspace/file-kinds.ts';
import { changeProject } from '../core/change.ts';
import { projectPath } from '../core/options.ts';
import { defineTool } from '../core/tool.ts';

export const write = defineTool({
  name: 'write',
  description:
    'Write one file of a project: a page, an SVG costume or a JSON file. A file in a new sprites/NAME/ makes that sprite. With any error, nothing is written.',
  input: z.strictObject({
    path: projectPath,
    file: z.string().describe('such as sprites/Cat/main.js or sprites/Cat/costumes/cat.svg'),
    content: z.string(),
  }),
  effect: 'write',
  command: {
    positionals: ['path', 'file'],
    stdin: 'content',
    example: 'gandi write game.sb3 sprites/Cat/main.js < cat.js',
  },
  handle: ({ path, file, content }, { session }) =>
    changeProject(session.workspace(path), (before) =>
      before.withFiles(new Map([[writableFile(before.files, file), Buffer.from(content)]])),
    ),
});
