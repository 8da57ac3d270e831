import { z } from 'zod';
import { FILE_KINDS, kindOf } from '../../workspace/file-kinds.ts';
import { isFolder } from '../core/change.ts';
import { projectPath } from '../core/options.ts';
import { defineTool } from '../core/tool.ts';
import { LooseScenarios } from './loose-scenarios.ts';

export const files = defineTool({
  name: 'files',
  description: "List a project's files. An .sb3 shows the same paths as a folder.",
  input: z.strictObject({
    path: projectPath,
    kind: z.enum(FILE_KINDS).optional(),
    under: z.string().optional().describe('only this folder, such as sprites/Cat'),
  }),
  effect: 'read',
  command: { positionals: ['path'], example: 'gandi files game.sb3 --kind page' },
  async handle({ path, kind, under }, { session }) {
    const workspace = session.workspace(path);
    const { snapshot } = await workspace.load();
    const wantsLoose = kind === 'test' && !isFolder(workspace);
    const { files: all } = wantsLoose ? new LooseScenarios(session, workspace).snapshot : snapshot;
    const folder = under ? `${under.replaceAll('\\', '/').replace(/\/$/, '').toLowerCase()}/` : '';
    const found = [...all.keys()]
      .sort()
      .map((file) => ({ file, kind: kindOf(file) }))
      .filter((entry) => (!kind || entry.kind === kind) && entry.file.toLowerCase().startsWith(folder));
    return {
      data: { files: found },
      text: found.map(({ file }) => file).join('\n') || 'No file matches.',
      more: 'Narrow it with kind or under.',
    };
  },
});
