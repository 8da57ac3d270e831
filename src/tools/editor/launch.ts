import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { pathOf } from '../../editor/editors.ts';
import type { EditorStore } from '../../editor/store.ts';
import type { Session } from '../core/session.ts';
import { Seen } from '../core/seen.ts';
import { lines } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { loadIntoEditor } from './load.ts';

/** The project in the tab that the person opened. */
async function personsProject(session: Session) {
  const links = await session.editors.links();
  const states = await Promise.all(links.map((link) => link.call('state', {})));
  const theirs = links.filter((_, at) => !states[at]!.ownTab);
  if (!theirs.length)
    throw new GandiError('E_NO_EDITOR', 'No tab but ours shows a project to copy. Have the user open theirs first.');
  const path = pathOf(await session.editors.choose('editor', theirs));
  return { path, snapshot: (await session.workspace(path).load()).snapshot };
}

export const launch = defineTool({
  name: 'launch',
  description:
    'Open an editor tab of our own in Gandi or TurboWarp desktop, as the open project. It never saves online.',
  input: z.strictObject({
    copy: z.boolean().optional().describe("load a copy of the user's open project"),
    force: z.boolean().optional(),
    timeoutMs: z.int().min(1).optional().meta({ description: 'default: the setting launchTimeoutMs', cliOnly: true }),
    appPath: z.string().min(1).optional().meta({ description: 'default: the setting appPath', cliOnly: true }),
  }),
  effect: 'write',
  reachesOut: true,
  command: { example: 'gandi launch --copy' },
  async handle({ copy, force, timeoutMs, appPath }, { session }) {
    if (appPath !== undefined && session.caller !== 'person')
      throw new GandiError(
        'E_USAGE',
        'Only the user may name a program, in the setting appPath (GANDI_APP_PATH). Leave it out.',
      );
    const theirs = copy ? await personsProject(session) : undefined;
    const { link, state, started, opened } = await session.editors.launch({ timeoutMs, appPath });
    const path = pathOf(link);
    const workspace = session.workspace(path);
    if (opened) await new Seen(session, workspace).forget();
    await session.open(workspace);
    // The person runs this project's extensions in the same app already.
    if (theirs) (workspace.store as EditorStore).approved.push(theirs.snapshot.project);
    const copied = theirs && (await loadIntoEditor(session, path, theirs.snapshot, `a copy of ${theirs.path}`, force));
    const { describeEditor } = await import('./state.ts');
    return {
      data: { path, started, opened, editor: state.kind, ...copied?.data },
      text: lines(
        `${started ? 'Started the app. ' : ''}${opened ? 'Opened a tab of our own' : 'Our tab was open already'}, and it is now the open project.`,
        describeEditor(link, state).text,
        copied?.text,
      ),
    };
  },
});
