// What `status` says about live editors.
import { GandiError } from '../../base/errors.ts';
import { whyAbsent } from '../../editor/devtools/absence.ts';
import { PHASE_ADVICE } from '../../editor/devtools/launch.ts';
import { pathOf } from '../../editor/editors.ts';
import type { EditorLink } from '../../editor/link.ts';
import { whyReadOnly } from '../../editor/page/saver.ts';
import type { EditorState } from '../../editor/page/state.ts';
import type { Session } from '../core/session.ts';
import { lines } from '../core/text.ts';

const LOOK_MS = 5000;
const SHOWN_REPLACEMENTS = 3;

export function describeEditor(link: EditorLink, state: EditorState) {
  const { phase, kind, ownTab, uploads, progress, replacements } = state;
  const readOnly = uploads && whyReadOnly(uploads, link.rights.cloud);
  const path = pathOf(link);
  return {
    data: { path, origin: link.origin, kind, state: phase, ownTab, readOnly: readOnly ?? null },
    text: lines(
      `${path} (${[kind, link.origin, ownTab ? 'our tab' : "the user's tab"].filter(Boolean).join(', ')}): ${progress ?? PHASE_ADVICE[phase]}`,
      readOnly && `  Read-only. ${readOnly}`,
      replacements
        .slice(-SHOWN_REPLACEMENTS)
        .map(({ operationId, state: outcome, error }) =>
          `  Replacement ${operationId}: ${outcome}. ${error ?? ''}`.trimEnd(),
        ),
    ),
  };
}

/** A page that is loading can be too busy to answer. */
const stateOf = (link: EditorLink): Promise<EditorState> =>
  link.call('state', {}, { timeoutMs: LOOK_MS }).catch((error: unknown) => {
    if (!(error instanceof GandiError)) throw error;
    return { phase: 'loading', generation: '', ownTab: false, progress: error.message, replacements: [] };
  });

/** `path` is the editor that the caller means. `isReady` says whether its project can be read now. */
export async function editorStatus({ editors }: Session, path: string) {
  const links = await editors.links();
  if (!links.length) {
    const debugPort = await editors.debugPort();
    const absence = debugPort?.port ? await whyAbsent(debugPort) : undefined;
    const data = { editor: absence?.state ?? 'notRunning', editors: [], progress: null, projectReplacements: [] };
    return { data, text: `No editor is connected. ${absence?.advice ?? ''}`.trimEnd(), isReady: false };
  }
  const states = await Promise.all(links.map(stateOf));
  const described = links.map((link, at) => describeEditor(link, states[at]!));
  const meant = await editors.choose(path, links).catch((error: GandiError) => error);
  const state = meant instanceof Error ? undefined : states[links.indexOf(meant)];
  return {
    data: {
      editor: state?.phase ?? 'noTab',
      editors: described.map(({ data }) => data),
      progress: state?.progress ?? null,
      projectReplacements: state?.replacements ?? [],
    },
    text: lines(
      described.map(({ text }) => text),
      meant instanceof Error && meant.message,
    ),
    isReady: state?.phase === 'ready',
  };
}
