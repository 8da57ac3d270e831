// Putting a whole project into a live editor. What the editor held always becomes a restore point first.
import { z } from 'zod';
import { sourceError, type Diagnostic } from '../../base/diagnostic.ts';
import type { Editor } from '../../blocks/index.ts';
import type { EditorStore } from '../../editor/store.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { errorsOf } from '../../workspace/findings.ts';
import { Seen } from '../core/seen.ts';
import type { Session } from '../core/session.ts';
import type { Reply } from '../core/tool.ts';

export const intoEditor = {
  editor: z.boolean().optional().describe('load it into the live editor'),
  force: z.boolean().optional(),
};

export function replacementReply({ path, replacement }: EditorStore, source: string, turn: number | undefined): Reply {
  const { operationId, state } = replacement!;
  const completed = state === 'completed';
  const outcome = completed
    ? `Loaded ${source} into ${path}.`
    : `${path} has accepted ${source} and is still loading it. "status" tells how operation ${operationId} ends.`;
  return {
    data: { path, accepted: true, completed, operationId, turn },
    text: `${outcome} What it held is the restore point of turn ${turn}. Edits there stay in the editor until "save" writes a file.`,
  };
}

export async function kindOfEditor(session: Session, path: string): Promise<Editor> {
  const workspace = session.editable(path);
  await workspace.load();
  return (workspace.store as EditorStore).basis().kind;
}

/** The editor then is the open project. */
export async function loadIntoEditor(
  session: Session,
  path: string,
  snapshot: Snapshot,
  source: string,
  force?: boolean,
): Promise<Reply> {
  // Whether an extension may be loaded is for the editor's store to say.
  const errors = (await errorsOf(snapshot)).filter(({ rule }) => rule !== 'foreign-extension');
  if (errors.length) throw sourceError(errors);
  const workspace = session.editable(path);
  const label = `load ${source}`;
  const { turn } = await workspace.fill({ ...session.author(workspace, label, force), label }, snapshot, {
    replace: true,
  });
  await new Seen(session, workspace).forget();
  await session.open(workspace);
  return replacementReply(workspace.store as EditorStore, source, turn);
}

/** Has the editor load a project for real, and then its own again. */
export function tryInEditor(
  session: Session,
  { project }: Snapshot,
): Promise<{ text: string; objection?: Diagnostic }> {
  const workspace = session.workspace('editor');
  const store = workspace.store as EditorStore;
  return workspace.exclusively(async (now) => {
    await workspace.lease.admit(session.author(workspace, 'check'));
    let said: string | undefined;
    const trial = async () => void (said = await store.trial(project));
    // The tab could be closed while it holds the other project. It is nobody's turn, so "undo" passes over it.
    await workspace.history.record({ client: 'check --live', label: 'try a project' }, now, now, () => [], trial);
    const text = `${store.path} ${said === undefined ? 'loaded' : 'refused'} it, and holds its own project again.`;
    if (said === undefined) return { text };
    return { text, objection: { severity: 'error', rule: 'editor-refused', file: 'gandi.json', message: said } };
  });
}
