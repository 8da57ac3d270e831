import { z } from 'zod';
import { projectPath } from '../core/options.ts';
import { defineTool } from '../core/tool.ts';

export const bind = defineTool({
  name: 'bind',
  description: 'Tie yourself to one project. Once another is opened, your calls fail until you bind again.',
  input: z.strictObject({ path: projectPath, release: z.boolean().optional() }),
  effect: 'run',
  command: { positionals: ['path'], example: 'gandi bind game.sb3' },
  async handle({ path, release }, { session }) {
    if (release) {
      await session.bind(undefined);
      return { data: { bound: null }, text: 'You are bound to no project.' };
    }
    const workspace = session.workspace(path ?? session.openPath());
    await workspace.load();
    await session.open(workspace);
    await session.bind(workspace);
    const bound = session.show(workspace.store.path);
    return { data: { bound }, text: `Bound to ${bound}.` };
  },
});
