import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { utf8Text } from '../../base/utf8.ts';
import { existingFile, isText, spelling } from '../../workspace/file-kinds.ts';
import { excerpt } from '../core/excerpt.ts';
import { notesAbout, notesText } from '../core/notes.ts';
import { projectPath } from '../core/options.ts';
import { Seen } from '../core/seen.ts';
import { lines, plural } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { isLoose, LooseScenarios } from './loose-scenarios.ts';

export const read = defineTool({
  name: 'read',
  description: 'Read one file of a project.',
  input: z.strictObject({
    path: projectPath,
    file: z.string().describe('such as sprites/Cat/main.js'),
    line: z.int().min(1).default(1).describe('first line'),
    lines: z.int().min(1).optional().describe('how many'),
    whole: z.boolean().optional().meta({ description: 'however long it is', cliOnly: true }),
    picture: z.boolean().optional().describe('draw an SVG costume'),
  }),
  effect: 'read',
  command: { positionals: ['path', 'file'], example: 'gandi read game.sb3 sprites/Cat/main.js' },
  async handle(input, { session }) {
    const workspace = session.workspace(input.path);
    const stored = await workspace.load();
    const { snapshot } = isLoose(workspace, input.file) ? new LooseScenarios(session, workspace) : stored;
    const seen = new Seen(session, workspace);
    // Being told that a file is gone counts as having read it.
    const asked = spelling(snapshot.files, input.file);
    await seen.learn(snapshot, [asked]);
    const file = existingFile(snapshot.files, asked);
    const revision = seen.revision(snapshot, file);
    const bytes = snapshot.files.get(file)!();
    const data = { file, revision, ...(!isText(file) && { base64: Buffer.from(bytes).toString('base64') }) };
    if (input.picture ?? (session.caller === 'model' && /\.(png|jpe?g)$/i.test(file))) {
      const { costumePicture } = await import('./costume-picture.ts');
      const drawn = await costumePicture(session, workspace, file, bytes, stored.snapshot.state.manifest().editor);
      if (drawn) return { ...drawn, data: { ...data, ...drawn.data } };
      if (input.picture)
        throw new GandiError('E_USAGE', `${file} is no picture that can be drawn. Read it without "picture".`);
    }
    if (!isText(file)) return { data, text: `${file} holds ${plural(bytes.length, 'byte')} that are not text.` };
    const limit = input.whole ? Infinity : session.settings.maxTextChars;
    const { text, content, totalLines, last } = excerpt(utf8Text(bytes, file), file, input, limit);
    // Standard output may be going into a file.
    const isCut = session.caller === 'person' && input.lines === undefined && last < totalLines;
    const notes = notesAbout(snapshot, file);
    const aside = lines(
      notesText(notes),
      `[revision ${revision}]`,
      isCut && `Cut after line ${last} of ${totalLines}. --whole gives all.`,
    );
    return {
      aside,
      data: { ...data, totalLines, content, ...(notes.length > 0 && { notes }) },
      text,
      uncut: input.whole,
    };
  },
});
