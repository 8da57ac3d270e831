import { remembered } from '../../base/lazy.ts';
import { isEditorPath } from '../../editor/editors.ts';
import type { Session } from '../core/session.ts';
import { stampOfInputs, subjectOf } from './test-files.ts';
import type { TestInput } from './test.ts';

/** An editor has to write out its whole project to answer, so it is not asked often. */
const EDITOR_LOOK_MS = 2000;

const lastLook = remembered((_session: Session) => ({ at: -Infinity, revision: '' }));

/** Changes whenever a scenario or the project does, on disk or in a live editor. */
export async function watchStamp(input: TestInput, session: Session): Promise<string> {
  const subject = subjectOf(input, session);
  const look = lastLook(session);
  if (isEditorPath(subject) && performance.now() - look.at >= EDITOR_LOOK_MS) {
    look.revision = (await session.workspace(subject).load()).revision;
    look.at = performance.now();
  }
  return look.revision + stampOfInputs(input, session);
}
