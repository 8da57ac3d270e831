import { z } from 'zod';
import { formatDiagnostic } from '../../base/diagnostic.ts';
import { GandiError } from '../../base/errors.ts';
import { withErrorsRecorded } from '../../workspace/findings.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { admitPacking, destination, isFile, isFolder } from '../core/change.ts';
import { notesText } from '../core/notes.ts';
import { projectPath } from '../core/options.ts';
import type { Session } from '../core/session.ts';
import { lines, plural } from '../core/text.ts';
import { defineTool, type Reply } from '../core/tool.ts';
import { summaryOf } from './outline.ts';

/** The warnings that something in a folder is no part of the game. */
const LEFT_OUT = /^(lost-|bad-|stray-file)/;

async function copy(session: Session, from: Workspace, to: Workspace): Promise<Reply> {
  const { snapshot } = await from.load();
  const { project } = snapshot;
  const path = session.show(to.store.path);
  const data = { path, ...summaryOf(project).data };
  if (from === to) return { data, text: `${path} is up to date: every change is saved as it is made.` };
  const oldErrors = await admitPacking(from, to, snapshot);
  const copied = isFolder(to) && !isFolder(from) ? await withErrorsRecorded(snapshot) : snapshot;
  // An .sb3 is a build product that packing again replaces. A folder is someone's source.
  const { turn } = await to.fill(session.author(to, `save from ${session.show(from.store.path)}`), copied, {
    replace: isFile(to),
  });
  const replaced = turn ? ' "undo" on it brings back what it held.' : '';
  const warnings = isFolder(from) ? snapshot.diagnostics.filter(({ rule }) => LEFT_OUT.test(rule ?? '')) : [];
  const text = lines(
    `Wrote ${path}: ${summaryOf(project).text}.${replaced}`,
    oldErrors.length > 0 && `It still has ${plural(oldErrors.length, 'error')} that it came with, which "check" lists.`,
    warnings.map(formatDiagnostic),
    notesText(snapshot.notes),
  );
  return { data: { ...data, turn, warnings, ...(snapshot.notes.length > 0 && { notes: snapshot.notes }) }, text };
}

export const save = defineTool({
  name: 'save',
  description: 'Save a copy of a project as an .sb3 that editors open, or as a folder.',
  input: z.strictObject({ path: z.string().min(1).describe('the .sb3 or folder to write'), from: projectPath }),
  effect: 'write',
  command: { positionals: ['from', 'path'], example: 'gandi save game game.sb3' },
  handle: ({ path, from }, { session }) => copy(session, session.workspace(from), destination(session, path)),
});

export const unpack = defineTool({
  name: 'unpack',
  description: 'Turn an .sb3 or .sb2 into a project folder.',
  input: z.strictObject({
    path: z.string().min(1).describe('the file'),
    folder: z.string().min(1).describe('the folder to create'),
  }),
  effect: 'write',
  command: { positionals: ['path', 'folder'], example: 'gandi unpack game.sb3 game', only: true },
  async handle({ path, folder }, { session }) {
    const to = session.workspace(folder);
    if (isFile(to))
      throw new GandiError('E_USAGE', `${folder} is a file's name. Give the .sb3 first and then a folder.`);
    return copy(session, session.workspace(path), to);
  },
});

export const pack = defineTool({
  name: 'pack',
  description: 'Turn a project folder into an .sb3.',
  input: z.strictObject({ path: projectPath, output: z.string().min(1).describe('the .sb3 to write') }),
  effect: 'write',
  command: { positionals: ['path', 'output'], example: 'gandi pack game game.sb3', only: true },
  async handle({ path, output }, { session }) {
    const to = destination(session, output);
    if (!isFile(to))
      throw new GandiError(
        'E_USAGE',
        `${output} is not an .sb3. Give the folder first and then a name that ends in .sb3.`,
      );
    return copy(session, session.workspace(path), to);
  },
});
