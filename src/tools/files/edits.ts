import { GandiError } from '../../base/errors.ts';
import { nearest } from '../../base/nearest.ts';
import { utf8Text } from '../../base/utf8.ts';
import { existingFile, isText, spelling, writableFile } from '../../workspace/file-kinds.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { ABSENT, expectRevision } from '../../workspace/revision.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { changeProject, changeReply, type EditOptions } from '../core/change.ts';
import { isExcerpt } from '../core/excerpt.ts';
import { Seen } from '../core/seen.ts';
import type { Session } from '../core/session.ts';
import { lines, quote } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { editSummary } from './edit-summary.ts';
import { isLoose, LooseScenarios } from './loose-scenarios.ts';
import { checkMovedMedia } from './moved-media.ts';

export interface FileEdit {
  file: string;
  revision?: string;
  content?: string;
  old?: string;
  new?: string;
  delete?: boolean;
}

const withLf = (text: string) => text.replaceAll('\r\n', '\n');

/** Replaces the one place where `old` stands. The file keeps its kind of line ending. */
function replaceOnce(file: string, bytes: Uint8Array, old: string, replacement: string): Uint8Array {
  if (!isText(file)) throw new GandiError('E_USAGE', `${file} is not text. Replace it with "costume" or "sound".`);
  const stored = utf8Text(bytes, file);
  const pieces = withLf(stored).split(withLf(old));
  if (pieces.length > 2) {
    throw new GandiError(
      'E_USAGE',
      `${quote(old)} stands ${pieces.length - 1} times in ${file}. Nothing was written. Give more of the text around it.`,
    );
  }
  if (pieces.length === 1) {
    const close = nearest(
      old.trim().split('\n')[0]!,
      stored.split('\n').map((line) => line.trim()),
    );
    const hint = close === undefined ? '' : ` The nearest line is ${quote(close, 160)}.`;
    throw new GandiError(
      'E_CONFLICT',
      `${quote(old)} is not in ${file}.${hint} Nothing was written. Read it again and copy the text exactly.`,
      { file },
    );
  }
  const text = pieces.join(withLf(replacement));
  return Buffer.from(stored.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}

function checkForm(edit: FileEdit): void {
  if (isExcerpt(edit.content ?? '')) {
    throw new GandiError(
      'E_USAGE',
      `This is only a part of ${edit.file}: its last line says where to read on. Nothing was written. Use "patch" to change a part.`,
    );
  }
  const forms = [edit.content !== undefined, edit.old !== undefined, edit.delete === true].filter(Boolean).length;
  if (forms === 1 && (edit.old === undefined) === (edit.new === undefined)) return;
  throw new GandiError('E_USAGE', `The edit of ${edit.file} needs exactly one of: old with new, content, or delete.`);
}

function changesOf(edits: FileEdit[], before: Snapshot, seen: Seen): Map<string, Uint8Array | null> {
  const changes = new Map<string, Uint8Array | null>();
  const files = new Map(before.files);
  for (const edit of edits) {
    const file = edit.content === undefined ? existingFile(files, edit.file) : writableFile(files, edit.file);
    if (edit.revision !== undefined) expectRevision(file, edit.revision, seen.revision(before, file));
    // Replacing a piece of text leaves everyone else's work in the file alone.
    else if (edit.old === undefined) seen.expectUnchanged(before, file);
    const bytes = edit.delete
      ? null
      : edit.old === undefined
        ? Buffer.from(edit.content!)
        : replaceOnce(file, files.get(file)!(), edit.old, edit.new!);
    changes.set(file, bytes);
    if (bytes) files.set(file, () => bytes);
    else files.delete(file);
  }
  return changes;
}

/** No history covers these, so only a file that the client has read is replaced or deleted. */
async function editLoose(session: Session, workspace: Workspace, edits: FileEdit[], dryRun?: boolean): Promise<Reply> {
  if (!edits.every(({ file }) => isLoose(workspace, file) && /\.ya?ml$/i.test(file))) {
    throw new GandiError(
      'E_USAGE',
      'The scenarios of an .sb3 or an editor are .yaml files outside it. Write them in a call of their own.',
    );
  }
  const [loose, seen] = [new LooseScenarios(session, workspace), new Seen(session, workspace)];
  const isRead = ({ file, old }: FileEdit) => old !== undefined || seen.knows(spelling(loose.snapshot.files, file));
  const guarded = edits.map((edit) => (isRead(edit) ? edit : { revision: ABSENT, ...edit }));
  const changes = changesOf(guarded, loose.snapshot, seen);
  const changed = [...changes.keys()];
  if (dryRun)
    return { data: { changed, dryRun }, text: `Dry run: nothing was written. It would change ${changed.join(', ')}.` };
  await loose.write(changes);
  await seen.learn(new LooseScenarios(session, workspace).snapshot, changed);
  const text = `Changed ${changed.join(', ')}, in the folder ${session.show(loose.folder)}. That is outside the project, so "undo" does not cover it.`;
  return { data: { changed, warnings: [] }, text };
}

/** Applies edits in order, all or nothing. */
export async function editFiles(session: Session, options: EditOptions, edits: FileEdit[]): Promise<Reply> {
  edits.forEach(checkForm);
  const workspace = session.workspace(options.path);
  if (edits.some(({ file }) => isLoose(workspace, file))) return editLoose(session, workspace, edits, options.dryRun);
  const seen = () => new Seen(session, workspace);
  let [written, notes] = [[] as string[], [] as string[]];
  const label = `edit ${edits[0]!.file}${edits.length > 1 ? ` and ${edits.length - 1} more` : ''}`;
  const outcome = await changeProject(session, options, label, (before) => {
    const changes = changesOf(edits, before, seen());
    written = [...changes.keys()];
    const after = before.withFiles(changes);
    notes = checkMovedMedia(before, after, written);
    return after;
  });
  const summary = lines(editSummary(outcome), notes);
  if (outcome.dryRun || outcome.outPath) return changeReply(outcome, summary);
  const replaced = written.filter((file) =>
    edits.some((edit) => edit.old === undefined && edit.file.toLowerCase() === file.toLowerCase()),
  );
  await seen().learn(outcome.after, replaced);
  return changeReply(outcome, summary, {
    revisions: Object.fromEntries(written.map((file) => [file, seen().revision(outcome.after, file)])),
  });
}
