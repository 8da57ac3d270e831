import type { Target } from '../../project/model.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { excerpt } from '../core/excerpt.ts';
import { notesAbout, notesText } from '../core/notes.ts';
import { Seen } from '../core/seen.ts';
import type { Session } from '../core/session.ts';
import { lines, quote } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { pageFiles, scriptIndex } from './choose.ts';
import { pageTextOf } from './page.ts';
import { xmlOf } from './xml.ts';

export interface Showing {
  targets: Target[];
  format: 'pages' | 'xml';
  script?: string | number;
  line: number;
}

/** Scripts in a form that `apply` takes. Those that reach the client count as read. */
export async function showScripts(
  session: Session,
  workspace: Workspace,
  snapshot: Snapshot,
  asked: Showing,
): Promise<Reply> {
  const { targets, format, script, line } = asked;
  let lineCount = 0;
  const sections = targets.map((target) => {
    const index = script === undefined ? undefined : scriptIndex(snapshot, target, script);
    const body = (format === 'xml' ? xmlOf : pageTextOf)(snapshot, target, index);
    const text = targets.length > 1 ? `=== ${target.isStage ? 'stage' : quote(target.name)} ===\n${body}` : body;
    return { target, text, first: lineCount + 1, last: (lineCount += text.split('\n').length - 1) };
  });
  const whole = sections.map(({ text }) => text).join('');
  const { text, content, totalLines, last } = excerpt(whole, 'The text', { line }, session.settings.maxTextChars);
  const shown = sections.filter((it) => targets.length === 1 || (it.first <= last && it.last >= line));
  await new Seen(session, workspace).learn(
    snapshot,
    shown.flatMap(({ target }) => pageFiles(snapshot, target)),
  );
  const notes = shown.flatMap(({ target }) => notesAbout(snapshot, snapshot.folderOf(target)));
  return {
    data: { format, totalLines, content },
    text,
    aside: lines(!whole && '[There are no scripts.]', notesText(notes)) || undefined,
  };
}
