import { z } from 'zod';
import { sourceError } from '../../base/diagnostic.ts';
import { GandiError } from '../../base/errors.ts';
import { EditorStore } from '../../editor/store.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { errorsOf } from '../../workspace/findings.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { editOptions } from '../core/options.ts';
import { defineTool } from '../core/tool.ts';
import { replacementReply } from '../editor/load.ts';

/** Another project's game, with this one's tests. */
async function gameFrom(source: Workspace, workspace: Workspace): Promise<Snapshot> {
  const { snapshot } = await source.load();
  const errors = await errorsOf(snapshot);
  if (errors.length) throw sourceError(errors);
  const current = await workspace.load().catch(() => undefined);
  const tests = [...(current?.snapshot.files ?? [])].filter(([file]) => file.startsWith('tests/'));
  return tests.length ? snapshot.withFiles(new Map(tests.map(([file, bytes]) => [file, bytes()]))) : snapshot;
}

export const restore = defineTool({
  name: 'restore',
  description:
    'Replace the whole project with a restore point or another file. What it replaces becomes a restore point.',
  input: z.strictObject({
    turn: z.int().min(1).optional().describe('go back to before this turn'),
    from: z.string().min(1).optional().describe('or take this .sb3 or folder'),
    ...editOptions,
  }),
  effect: 'write',
  command: { positionals: ['path'], example: 'gandi restore game.sb3 --turn 1' },
  async handle({ turn, from, path, force }, { session }) {
    if ((turn === undefined) === (from === undefined))
      throw new GandiError('E_USAGE', 'Give either turn or from. "turn" lists the restore points.');
    const workspace = session.editable(path);
    const { history } = workspace;
    const snapshot =
      turn === undefined
        ? await gameFrom(session.workspace(from), workspace)
        : await history.restorePoint(history.turn(turn));
    const source = from ?? `before turn ${turn}`;
    const label = `restore from ${source}`;
    const { turn: backup } = await workspace.fill({ ...session.author(workspace, label, force), label }, snapshot, {
      replace: true,
    });
    if (workspace.store instanceof EditorStore) return replacementReply(workspace.store, source, backup);
    const way = backup ? ` What it replaced is the restore point of turn ${backup}.` : '';
    return { data: { restored: true, turn: backup }, text: `Restored the project from ${source}.${way}` };
  },
});
