import { GandiError } from '../../base/errors.ts';
import { nearest } from '../../base/nearest.ts';
import { existingFile, isText, kindOf, writableFile } from '../../workspace/file-kinds.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { expectRevision } from '../../workspace/revision.ts';
import { changeProject, changeReply, isFolder, type EditOptions, type Outcome } from '../core/change.ts';
import { Seen } from '../core/seen.ts';
import type { Session } from '../core/session.ts';
import { lines, quote } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';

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
  const stored = new TextDecoder().decode(bytes);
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

/** A slip in a folder's name starts a sprite that nothing shows, and the edit seems to have had no effect. */
function newSprites({ before, after }: Outcome): string {
  const namesIn = ({ files }: Snapshot) =>
    new Set([...files.keys()].flatMap((file) => /^sprites\/([^/]+)\//.exec(file)?.[1] ?? []));
  const [known, files] = [namesIn(before), [...after.files.keys()]];
  return lines(
    [...namesIn(after)]
      .filter((name) => !known.has(name))
      .map((name) => {
        const hasPicture = files.some(
          (file) => file.startsWith(`sprites/${name}/`) && /\.(svg|png|jpe?g)$/i.test(file),
        );
        if (hasPicture) return `${quote(name)} is a new sprite.`;
        const meant = nearest(name, known);
        return `${quote(name)} is a new sprite, with no picture yet.${meant === undefined ? '' : ` If you meant ${quote(meant)}, "undo" this.`}`;
      }),
  );
}

/** Applies edits in order, all or nothing. */
export async function editFiles(session: Session, options: EditOptions, edits: FileEdit[]): Promise<Reply> {
  edits.forEach(checkForm);
  const workspace = session.workspace(options.path);
  const seen = () => new Seen(session, workspace);
  let written: string[] = [];
  const label = `edit ${edits[0]!.file}${edits.length > 1 ? ` and ${edits.length - 1} more` : ''}`;
  const outcome = await changeProject(session, options, label, (before) => {
    const changes = changesOf(edits, before, seen());
    written = [...changes.keys()];
    const test = written.find((file) => kindOf(file) === 'test');
    if (test && !isFolder(workspace))
      throw new GandiError('E_USAGE', `An .sb3 or an editor cannot hold ${test}. Unpack or save it to a folder first.`);
    return before.withFiles(changes);
  });
  if (outcome.dryRun || outcome.outPath) return changeReply(outcome, newSprites(outcome));
  const replaced = written.filter((file) =>
    edits.some((edit) => edit.old === undefined && edit.file.toLowerCase() === file.toLowerCase()),
  );
  await seen().learn(outcome.after, replaced);
  return changeReply(outcome, newSprites(outcome), {
    revisions: Object.fromEntries(written.map((file) => [file, seen().revision(outcome.after, file)])),
  });
}
