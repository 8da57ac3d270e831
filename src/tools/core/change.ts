import { formatDiagnostic, sourceError, type Diagnostic } from '../../base/diagnostic.ts';
import { GandiError } from '../../base/errors.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { errorsByAge, lossesOf } from '../../workspace/findings.ts';
import { FileStore } from '../../workspace/stores/file.ts';
import { FolderStore } from '../../workspace/stores/folder.ts';
import type { Changed, Edit, Workspace } from '../../workspace/workspace.ts';
import { notesText } from './notes.ts';
import { Seen } from './seen.ts';
import type { Session } from './session.ts';
import { lines, some } from './text.ts';
import type { Reply } from './tool.ts';

export interface EditOptions {
  path?: string;
  force?: boolean;
  dryRun?: boolean;
  outPath?: string;
}

export const isFile = ({ store }: Workspace): boolean => store instanceof FileStore;

export const isFolder = ({ store }: Workspace): boolean => store instanceof FolderStore;

/** Where a whole project may be written. */
export function destination(session: Session, path: string): Workspace {
  const workspace = session.workspace(path);
  if (!isFile(workspace) || /\.(sb3|pmp|sprite3|pms)$/i.test(path)) return workspace;
  throw new GandiError(
    'E_USAGE',
    `${path} is neither an .sb3 nor a folder. Choose a name that ends in .sb3, or a folder.`,
  );
}

/** An .sb3 that is built from a folder must lack nothing and have no new error. Gives the errors that it came with. */
export async function admitPacking(from: Workspace, to: Workspace, snapshot: Snapshot): Promise<Diagnostic[]> {
  if (!(isFolder(from) && isFile(to))) return [];
  const { old, fresh } = await errorsByAge(snapshot);
  const errors = [...fresh.filter(({ rule }) => rule !== 'foreign-extension'), ...lossesOf(snapshot)];
  if (errors.length) throw sourceError(errors);
  return old;
}

export interface Outcome extends Changed {
  dryRun?: true;
  /** Where the result went instead of the project. */
  outPath?: string;
}

/** The way that every tool edits a project. `label` names the turn, unless the client has begun one. */
export async function changeProject(
  session: Session,
  options: EditOptions,
  label: string,
  edit: Edit,
): Promise<Outcome> {
  const { path, force, dryRun, outPath } = options;
  const out = outPath === undefined ? undefined : destination(session, outPath);
  if (dryRun || (out && out !== session.workspace(path))) {
    const source = session.workspace(path);
    const { snapshot } = await source.load();
    const change = await source.preview(snapshot, await edit(snapshot));
    if (dryRun || !out) return { ...change, dryRun: true };
    await admitPacking(source, out, change.after);
    const { turn } = await out.fill(session.author(out, label, force), change.after, { replace: isFile(out) });
    return { ...change, turn, outPath: session.show(out.store.path) };
  }
  const workspace = session.editable(path);
  const change = await workspace.change(session.author(workspace, label, force), edit);
  await new Seen(session, workspace).follow(change);
  return change;
}

const SHOWN_FILES = 8;
const SHOWN_WARNINGS = 4;

/** Tells what a change did, after the tool's own `summary` and with its own `data`. */
export function changeReply(outcome: Outcome, summary?: string, data?: object): Reply {
  const { before, after, changed, findings, turn, dryRun, outPath } = outcome;
  const mark = (file: string) =>
    !after.files.has(file) ? `${file} (removed)` : before.files.has(file) ? file : `${file} (new)`;
  const files = some(changed, SHOWN_FILES, mark);
  const unshown = findings.length - SHOWN_WARNINGS;
  const effect = () => {
    if (dryRun) return `Dry run: nothing was written. It would change ${files || 'nothing'}.`;
    if (outPath)
      return `Wrote the result to ${outPath}, changing ${files || 'nothing'}. The project itself is as it was.`;
    return files ? `Changed ${files}.` : 'Nothing changed: the project was like that already.';
  };
  return {
    data: { changed, warnings: findings, turn, dryRun, outPath, ...data },
    text: lines(
      changed.length > 0 && summary,
      effect(),
      notesText(
        before.notes.filter(
          (it) => !after.notes.some(({ message }) => message === it.message) || changed.includes(it.file!),
        ),
      ),
      findings.slice(0, SHOWN_WARNINGS).map(formatDiagnostic),
      unshown > 0 && `… and ${unshown} more, which "check" lists.`,
    ),
    more: '"check" lists every warning.',
  };
}
