import { replacements, type Outcome } from './operations.ts';
import type { EditorKind, Page } from './page.ts';
import { findRedux } from './react.ts';
import { uploadsOf, type Uploads } from './saver.ts';

export interface EditorState {
  /** `empty`: the page shows no editor, or not yet. */
  phase: 'empty' | 'offline' | 'signedOut' | 'loading' | 'ready';
  kind?: EditorKind;
  title?: string;
  generation: string;
  ownTab: boolean;
  uploads?: Uploads;
  progress?: string;
  /** The latest loads of a whole project, oldest first. */
  replacements: Outcome[];
}

function phaseWithoutProject(page: Page): EditorState['phase'] {
  if (page.progress !== undefined) return 'loading';
  const failed = findRedux()?.getState().scratchGui?.projectState?.loadingState === 'ERROR';
  if (failed || location.protocol === 'chrome-error:') return 'offline';
  if (page.findVm()) return 'loading';
  return /log-?in|sign-?in/i.test(location.pathname) ? 'signedOut' : 'empty';
}

/** How many scripts the selected sprite has, and how many of them the workspace has drawn. */
export function workspace({ vm }: Page): { scripts: number; drawn: number } {
  const tops = vm.editingTarget?.blocks._scripts ?? [];
  const drawn = tops.filter((id) => document.querySelector(`[data-id="${CSS.escape(id)}"]`));
  return { scripts: tops.length, drawn: drawn.length };
}

/** Answers at once, whatever the editor is doing. */
export function state(page: Page): EditorState {
  const { generation, ownTab, progress } = page;
  return {
    phase: page.isReady ? 'ready' : phaseWithoutProject(page),
    generation,
    ownTab,
    progress,
    replacements: replacements(),
    ...(page.findVm() && {
      kind: page.kind,
      title: findRedux()?.getState().scratchGui?.projectTitle,
      uploads: uploadsOf(page),
    }),
  };
}
