import { parse } from 'node:path';
import { z } from 'zod';
import { formatDiagnostic } from '../../base/diagnostic.ts';
import { GandiError } from '../../base/errors.ts';
import { spritesOf, type Target } from '../../project/model.ts';
import { Snapshot } from '../../workspace/files/snapshot.ts';
import { errorsOf, lossesOf } from '../../workspace/findings.ts';
import { writeOutput } from '../../workspace/outputs.ts';
import { builtFor, withOwnModules } from '../../workspace/source/moving.ts';
import { carriedBy } from '../../workspace/source/record.ts';
import { destination, isFolder } from '../core/change.ts';
import { projectPath } from '../core/options.ts';
import { lines } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';

const KINDS = new Map<string, 'html' | 'zip' | 'sb3' | 'sprite3'>([
  ['.html', 'html'],
  ['.htm', 'html'],
  ['.zip', 'zip'],
  ['.sb3', 'sb3'],
  ['.sprite3', 'sprite3'],
]);

const HOW_TO_PLAY = { html: 'It plays in a browser with no network.', zip: 'Unzip it onto a web server to play it.' };

/** Their tables, and the scripts that tidy them, are the stage's. */
const sharedRecords = (sprite: Target) =>
  carriedBy(sprite)?.record?.globals?.some(({ role }) => role === 'memory')
    ? [
        `${JSON.stringify(sprite.name)} keeps records or arrays on the stage, which a sprite file cannot hold. "merge" can move it.`,
      ]
    : [];

export const exportProject = defineTool({
  name: 'export',
  description: 'Export an offline .html game, a .zip, an .sb3 or a .sprite3.',
  input: z.strictObject({
    path: projectPath,
    output: z.string(),
    for: z.enum(['scratch', 'gandi', 'turbowarp']).optional(),
    title: z.string().optional(),
    sprite: z.string().optional(),
  }),
  effect: 'write',
  command: { positionals: ['path'], example: 'gandi export game --output game.html' },
  async handle({ path, output, for: editor, title, sprite }, call) {
    const { session } = call;
    const { name, ext } = parse(output);
    const kind = KINDS.get(ext.toLowerCase());
    if (!kind)
      throw new GandiError('E_USAGE', `${output} is no known kind of export. End it in .html, .zip, .sb3 or .sprite3.`);
    const isForEditor = kind === 'sb3' || kind === 'sprite3';
    if ((isForEditor ? title !== undefined : editor) || (sprite !== undefined && kind !== 'sprite3'))
      throw new GandiError(
        'E_USAGE',
        '"for" goes with an .sb3 or a .sprite3, "sprite" with a .sprite3, and "title" with .html or .zip. Leave the other out.',
      );
    const [source, file] = [session.workspace(path), session.resolve(output)];
    if (file === source.store.path)
      throw new GandiError('E_USAGE', `${output} is the project itself. Choose another name for the export.`);

    const { snapshot: stored } = await source.load();
    const { inCommonForm } = await import('../../project/dialects/newest-scratch.ts');
    const built = editor ? builtFor(stored, editor) : stored;
    const snapshot = built.withProject(inCommonForm(built.project));
    const { fitFor, HOME_NAMES } = await import('../../export/fit.ts');
    const home = isForEditor ? (editor ?? snapshot.pageIndex.editor) : 'web';
    const alone =
      kind === 'sprite3'
        ? (await import('../../export/sprite.ts')).spriteAlone(
            withOwnModules(snapshot, spritesOf(snapshot.project)),
            sprite,
          )
        : undefined;
    const forWeb = isForEditor
      ? undefined
      : await (await import('../extensions/embed.ts')).withCodeInside(call, snapshot);
    const fit = fitFor((alone ?? forWeb ?? snapshot).project, home);
    const notes = [...fit.notes, ...(alone?.notes ?? []), ...(forWeb?.causes ?? [])];
    const errors = [
      ...(await errorsOf(snapshot, home === 'web' ? 'turbowarp' : home)),
      ...(isFolder(source) ? lossesOf(stored) : []),
    ];
    const obstacles = [
      ...fit.obstacles,
      ...(alone ? sharedRecords(spritesOf(alone.project)[0]!) : []),
      ...errors.map(formatDiagnostic),
    ];
    const data = { for: home, obstacles, notes };
    if (obstacles.length) {
      const failure = `The project would not work in ${HOME_NAMES[home]}, so nothing was written.`;
      return {
        data,
        failure,
        text: lines(obstacles, notes, `${failure} Remove or fix what is named, or export it for another editor.`),
      };
    }

    const shown = session.show(file);
    if (isForEditor) {
      const to = destination(session, output);
      const author = session.author(to, `export from ${session.show(source.store.path)}`);
      const written = alone ? Snapshot.ofProject(fit.project) : snapshot.withProject(fit.project);
      const { turn } = await to.fill(author, written, { replace: true });
      const text = lines(
        `Wrote ${shown} for ${HOME_NAMES[home]}.`,
        !!turn && '"undo" on it brings back what it held.',
        notes,
      );
      return { data: { path: shown, turn, ...data }, text };
    }
    const bytes = await (await import('../../export/web.ts')).packageForWeb(fit, kind, title ?? name);
    const copy = await writeOutput(file, bytes, { folder: session.folder, stateFolder: source.store.stateFolder });
    const replaced = copy && session.show(copy);
    const text = lines(`Wrote ${shown} (${(bytes.length / 2 ** 20).toFixed(1)} MB). ${HOW_TO_PLAY[kind]}`, notes);
    return { data: { path: shown, bytes: bytes.length, replaced, ...data }, text };
  },
});
