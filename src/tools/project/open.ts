import { z } from 'zod';
import { errorsOf } from '../../workspace/findings.ts';
import { defineTool } from '../core/tool.ts';
import { intoEditor, loadIntoEditor } from '../editor/load.ts';
import { summaryOf } from './outline.ts';

export const open = defineTool({
  name: 'open',
  description: 'Choose the project that calls without a path work on. Changes are saved to it as they are made.',
  input: z.strictObject({ path: z.string().min(1).describe('.sb3, .sb2, folder, or "editor"'), ...intoEditor }),
  effect: 'write',
  command: { positionals: ['path'], example: 'gandi open game.sb3' },
  async handle({ path, editor, force }, { session }) {
    const workspace = session.workspace(path);
    const { snapshot } = await workspace.load();
    if (editor) return loadIntoEditor(session, 'editor', snapshot, session.show(workspace.store.path), force);
    await session.open(workspace);
    const shown = session.show(workspace.store.path);
    // A folder with a broken page has to open, or no tool could mend it.
    if ((await errorsOf(snapshot)).length) {
      return { data: { path: shown }, text: `Opened ${shown}. It has errors, which "check" lists.` };
    }
    const { data, text } = summaryOf(snapshot.project);
    return { data: { path: shown, ...data }, text: `Opened ${shown}: ${text}.` };
  },
});
