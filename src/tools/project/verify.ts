import { z } from 'zod';
import { formatDiagnostic, isError } from '../../base/diagnostic.ts';
import { findingsOf } from '../../workspace/findings.ts';
import { projectPath } from '../core/options.ts';
import { lines, plural } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';

export const verify = defineTool({
  name: 'verify',
  description:
    'Check a project without playing or changing it. Errors would stop it opening; warnings are likely bugs.',
  input: z.strictObject({ path: projectPath, maxIssues: z.int().min(0).default(12).describe('how many to show') }),
  effect: 'read',
  command: { name: 'check', positionals: ['path'], example: 'gandi check game.sb3' },
  async handle({ path, maxIssues }, { session }) {
    const diagnostics = findingsOf((await session.workspace(path).load()).snapshot);
    const errors = diagnostics.filter(isError);
    const warnings = diagnostics.filter((diagnostic) => !isError(diagnostic));
    const total = `${plural(errors.length, 'error')}, ${plural(warnings.length, 'warning')}`;
    const hidden = diagnostics.length - maxIssues;
    return {
      data: { ok: errors.length === 0, errors, warnings },
      text: lines(
        [...errors, ...warnings].slice(0, maxIssues).map(formatDiagnostic),
        `${total}.${hidden > 0 ? ` Raise maxIssues to see the other ${hidden}.` : ''}`,
      ),
      failure: errors.length ? `The project has ${plural(errors.length, 'error')}.` : undefined,
    };
  },
});
