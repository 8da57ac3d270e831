import { z } from 'zod';
import { formatDiagnostic, isError } from '../../base/diagnostic.ts';
import { EDITOR_NAMES } from '../../blocks/index.ts';
import { editorsOf, findingsOf } from '../../workspace/findings.ts';
import { projectPath } from '../core/options.ts';
import { lines, plural } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { tryInEditor } from '../editor/load.ts';

export const verify = defineTool({
  name: 'verify',
  description:
    'Check a project without playing or changing it. Errors would stop it opening; warnings are likely bugs.',
  input: z.strictObject({
    path: projectPath,
    maxIssues: z.int().min(0).default(12).describe('how many to show'),
    live: z.boolean().optional().describe('also try it in the editor'),
  }),
  effect: 'read',
  command: { name: 'check', positionals: ['path'], example: 'gandi check game.sb3' },
  async handle({ path, maxIssues, live }, { session }) {
    const { snapshot } = await session.workspace(path).load();
    const diagnostics = [...(await findingsOf(snapshot))];
    const tried = live && !diagnostics.some(isError) ? await tryInEditor(session, snapshot) : undefined;
    if (tried?.objection) diagnostics.push(tried.objection);
    const errors = diagnostics.filter(isError);
    const warnings = diagnostics.filter((diagnostic) => !isError(diagnostic));
    const total = `${plural(errors.length, 'error')}, ${plural(warnings.length, 'warning')}`;
    const hidden = diagnostics.length - maxIssues;
    const opensIn = errors.length ? [] : await editorsOf(snapshot);
    const editors = opensIn.map((editor) => EDITOR_NAMES[editor]).join(', ');
    return {
      data: {
        ok: errors.length === 0,
        opensIn,
        errors,
        warnings,
        ...(live && { loaded: tried !== undefined && !tried.objection }),
      },
      text: lines(
        [...errors, ...warnings].slice(0, maxIssues).map(formatDiagnostic),
        live && (tried?.text ?? 'With these errors it was not tried in the editor.'),
        editors && `Opens in ${editors}.`,
        `${total}.${hidden > 0 ? ` Raise maxIssues to see the other ${hidden}.` : ''}`,
      ),
      failure: errors.length ? `The project has ${plural(errors.length, 'error')}.` : undefined,
    };
  },
});
