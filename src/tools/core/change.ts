import { formatDiagnostic, isError, sourceError, type Diagnostic } from '../../base/diagnostic.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { lines, some } from './text.ts';
import type { Reply } from './tool.ts';

const identity = ({ rule, file, message }: Diagnostic) => `${rule} ${file} ${message}`;

function added(before: Diagnostic[], after: Diagnostic[]): Diagnostic[] {
  const known = new Set(before.map(identity));
  return after.filter((diagnostic) => !known.has(identity(diagnostic)));
}

/** The way that every tool changes a project. A change that adds an error is refused, and nothing is written. */
export async function changeProject(workspace: Workspace, edit: (before: Snapshot) => Snapshot): Promise<Reply> {
  let warnings: Diagnostic[] = [];
  const { changed } = await workspace.change((before) => {
    const after = edit(before);
    const found = added(before.diagnostics, after.diagnostics);
    if (found.some(isError)) throw sourceError(found.filter(isError));
    warnings = found;
    return after;
  });
  return {
    data: { changed, warnings },
    text: lines(
      changed.length ? `Changed ${some(changed, 8)}.` : 'Nothing changed: the project was like that already.',
      warnings.map(formatDiagnostic),
    ),
    more: '"check" lists every warning.',
  };
}
