import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { isEditorPath } from '../../editor/editors.ts';
import { projectPath } from '../core/options.ts';
import type { OpenTurn, Session } from '../core/session.ts';
import { lines, plural } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { summaryOf } from '../project/outline.ts';
import { loadPlayable } from '../runs/current.ts';

async function projectStatus(session: Session, path: string) {
  const { workspace, snapshot, revision, last, queued } = await loadPlayable(session, path);
  const { store, lease } = workspace;
  const summary = summaryOf(snapshot.project);
  const holder = lease.holder()?.client;
  const turn = session.memory.recall<OpenTurn>(store.stateFolder, 'turn');
  const frames =
    last?.revision === revision
      ? last.recipe.steps.reduce((sum, step) => sum + ('frames' in step ? step.frames : 0), 0)
      : undefined;
  return {
    data: {
      project: { path: session.show(store.path), revision, ...summary.data },
      lease: holder ?? null,
      turn: turn ? { label: turn.label } : null,
      run: frames === undefined ? null : { frames },
      queuedInput: queued.length,
    },
    text: lines(
      `Project: ${session.show(store.path)}, ${summary.text}.`,
      holder && `Lease: held by ${holder === session.client ? 'you' : JSON.stringify(holder)}.`,
      turn && `Your edits join one turn${turn.label ? ` (${turn.label})` : ''}.`,
      frames === undefined ? 'No run is paused.' : `A run is paused after ${plural(frames, 'frame')}.`,
      queued.length > 0 && `Queued for the next run: ${plural(queued.length, 'event')}.`,
    ),
  };
}

export const status = defineTool({
  name: 'status',
  description: 'Say which project is open, who may edit it, and whether a run is paused.',
  input: z.strictObject({ path: projectPath }),
  effect: 'read',
  command: { positionals: ['path'], example: 'gandi status' },
  async handle({ path }, { session }) {
    const { client, folder, binding, settings } = session;
    const bound = binding === undefined ? null : session.show(binding);
    // People ask for the status when something is wrong, so a fault is part of the answer.
    const asProblem = (error: unknown) => {
      if (!(error instanceof GandiError)) throw error;
      return { data: { project: null, problem: { code: error.code, message: error.message } }, text: error.message };
    };
    const place = await (async () => path ?? session.openPath())().catch(asProblem);
    const inEditor = typeof place === 'string' && isEditorPath(place);
    // Nothing is probed until someone has asked for an editor.
    const editor =
      inEditor || settings.port || settings.appPath
        ? await (await import('../editor/state.ts')).editorStatus(session, inEditor ? place : 'editor')
        : undefined;
    const project =
      typeof place !== 'string'
        ? place
        : inEditor && !editor?.isReady
          ? { data: { project: null }, text: undefined }
          : await projectStatus(session, place).catch(asProblem);
    return {
      data: { client, folder, bound, progress: null, projectReplacements: [], ...editor?.data, ...project.data },
      text: lines(
        `You are ${JSON.stringify(client)}, working in ${folder}${bound ? `, bound to ${bound}` : ''}.`,
        editor?.text,
        project.text,
      ),
    };
  },
});
