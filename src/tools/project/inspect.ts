import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { placeOf } from '../../playtest/place.ts';
import { scriptsIn } from '../../playtest/scripts.ts';
import { codeOfTarget, savedInSourceTerms } from '../../playtest/source.ts';
import { isOfGlyphs } from '../../project/media/glyphs.ts';
import { uniqueName, type Target } from '../../project/model.ts';
import { writtenIn } from '../../workspace/files/lines.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { clipped, fitted, sizeOf } from '../core/fit.ts';
import { notesAbout, notesText } from '../core/notes.ts';
import { projectPath, scriptOption } from '../core/options.ts';
import { chosenTarget } from '../core/target.ts';
import { lines, plural, quote, rounded, showValue, some } from '../core/text.ts';
import { defineTool } from '../core/tool.ts';
import { valueText } from '../runs/state-text.ts';
import { Numbering } from '../scripts/numbering.ts';
import { blockCount, scriptIds, summaryOf } from './outline.ts';

/** The scripts on a target's pages, and where its methods and imported functions are written. */
function scriptsWritten(snapshot: Snapshot, target: Target) {
  const { scripts } = writtenIn(codeOfTarget(snapshot, target));
  const { extras } = snapshot.pagesOf(target);
  const others = scriptsIn(snapshot, target).filter(({ script }) => extras.includes(scripts.get(script)!));
  const idOf = ({ script }: (typeof others)[number]) => script.blocks[0]!.id!;
  const places = others.flatMap((it) => (it.role === 'lowered' && placeOf(snapshot, target, idOf(it))) || []);
  return {
    ids: snapshot.scriptsOf(target).flatMap(({ id }) => id ?? []),
    lowered: [...new Map(places.map((it) => [`${it.file}:${it.line}`, it])).values()],
  };
}

const VALUE_WIDTH = 100;

function outlineOf(snapshot: Snapshot, target: Target) {
  const saved = savedInSourceTerms(snapshot, target);
  const { lowered = [], ids = scriptIds(target) } = saved ? scriptsWritten(snapshot, target) : {};
  const { isStage, x = 0, y = 0, direction = 90, size = 100, visible = true } = target;
  return {
    name: uniqueName(target, snapshot.project.json.targets),
    folder: snapshot.folderOf(target),
    ...(!isStage && { place: { x, y, direction, size, visible } }),
    costumes: target.costumes.map((costume) => String(costume.name)),
    sounds: target.sounds.map((sound) => String(sound.name)),
    variables: (saved ? Object.entries(saved.variables) : Object.values(target.variables)).map(([variable, value]) => ({
      name: variable,
      value,
    })),
    lists: (saved ? Object.entries(saved.lists) : Object.values(target.lists)).map(([list, items]) => ({
      name: list,
      length: items.length,
    })),
    ...(saved && { values: saved.values ?? {}, constants: saved.constants, functions: lowered }),
    blocks: blockCount(target),
    scripts: ids.map((id, at) => ({ id, number: at + 1, ...placeOf(snapshot, target, id) })),
  };
}

function outlineText(outline: ReturnType<typeof outlineOf>, most: number): string {
  const {
    name,
    folder,
    place,
    costumes,
    sounds,
    variables,
    lists,
    values = {},
    constants = {},
    functions = [],
    blocks,
    scripts,
  } = outline;
  const named = ([held, value]: [string, unknown]) => `${held} = ${valueText(value, VALUE_WIDTH)}`;
  const standing = place
    ? `x ${rounded(place.x)}, y ${rounded(place.y)}, direction ${rounded(place.direction)}, size ${rounded(place.size)}${place.visible ? '' : ', hidden'}; `
    : '';
  const pictures = costumes.filter((name) => !isOfGlyphs({ name }));
  const row = <Item>(label: string, items: Item[], show: (item: Item) => string) =>
    items.length > 0 && `  ${label}: ${some(items, most, show)}`;
  return lines(
    `${name} (${folder}/): ${standing}${plural(scripts.length, 'script')}, ${plural(blocks, 'block')}`,
    row(place ? 'costumes' : 'backdrops', pictures, quote),
    pictures.length < costumes.length && `  glyphs: ${plural(costumes.length - pictures.length, 'costume')}`,
    row('sounds', sounds, quote),
    row('variables', variables, (variable) => `${variable.name} = ${showValue(variable.value)}`),
    row('lists', lists, (list) => `${list.name} (${plural(list.length, 'item')})`),
    row('records and arrays', Object.entries(values), named),
    row('constants', Object.entries(constants), named),
    scripts
      .slice(0, most)
      .map(({ number, file, line, source }) => `  ${number}. ${file?.slice(folder.length + 1)}:${line} ${source}`),
    scripts.length > most && `  … ${plural(scripts.length - most, 'more script')}`,
    functions.slice(0, most).map(({ file, line, source }) => `  uses ${file}:${line} ${source}`),
    functions.length > most && `  … ${plural(functions.length - most, 'more function')}`,
  );
}

/** How many of each kind to show, from everything down to counts alone. */
const DETAIL = [Infinity, 30, 12, 5, 2, 0];

/** The most that the outline of a whole project takes. */
const ROOM = 6000;

export const inspect = defineTool({
  name: 'inspect',
  description: 'Outline a project or a sprite, show scripts, or say which lines use a name.',
  input: z.strictObject({
    path: projectPath,
    target: z.string().optional().describe('one sprite, or "stage"'),
    name: z.string().min(1).optional(),
    format: z.enum(['outline', 'pages', 'xml']).optional(),
    includeXml: z.boolean().optional(),
    script: scriptOption,
    scene: z.string().min(1).optional().meta({ description: 'in Godot, the scene to outline', cliOnly: true }),
    line: z.int().min(1).optional().describe('first line'),
  }),
  effect: 'read',
  command: { positionals: ['path'], example: 'gandi inspect game.sb3 --name score' },
  async handle({ path, target, name, format: asked, includeXml, script, line = 1 }, { session }) {
    const workspace = session.workspace(path);
    const { snapshot } = await workspace.load();
    const { project } = snapshot;
    const showsAll = target === undefined && script === undefined;
    const chosen = showsAll ? project.json.targets : [chosenTarget(session, workspace, project, target)];
    const format = asked ?? (includeXml ? 'xml' : script === undefined ? 'outline' : 'pages');
    const { maxTextChars } = session.settings;
    if (name !== undefined) {
      if (format !== 'outline' || line > 1)
        throw new GandiError('E_USAGE', 'A "name" takes no "format", "script" or "line". Leave those out.');
      return (await import('./uses.ts')).showUses(snapshot, name, showsAll ? undefined : chosen[0], maxTextChars);
    }
    if (format !== 'outline') {
      const { showScripts } = await import('../scripts/show.ts');
      return showScripts(session, workspace, snapshot, { targets: chosen, format, script, line });
    }
    if (script !== undefined || line > 1)
      throw new GandiError('E_USAGE', 'An outline takes no "script" or "line". Give the format pages or xml.');
    const targets = chosen.map((each) => outlineOf(snapshot, each));
    await new Numbering(session, workspace).learn(snapshot, chosen);
    const { extensions } = project.json;
    const summary = summaryOf(
      project,
      showsAll ? targets.reduce((sum, { scripts }) => sum + scripts.length, 0) : undefined,
    );
    const head = `${summary.text}${extensions.length ? `; extensions: ${some(extensions, 12, (id) => clipped(id, 40))}` : ''}`;
    const notes = targets.flatMap(({ folder }) => notesAbout(snapshot, folder));
    const room = showsAll ? Math.min(ROOM, maxTextChars) : maxTextChars;
    let text = fitted(showsAll ? DETAIL.slice(0, 3) : DETAIL, room, (most) =>
      lines(
        showsAll && head,
        targets.map((outline) => outlineText(outline, most)),
        notesText(notes),
        most < Infinity &&
          `[… marks what is left out. ${showsAll ? 'Give one target, or "read"' : '"read"'} its files.]`,
        showsAll && '["inspect" with a name says which lines write, read, send or call it.]',
      ),
    );
    if (showsAll && sizeOf(text) > room) {
      const told = notes.length > 0 && `${plural(notes.length, 'note')} on changes in an editor: see "verify".`;
      text = (await import('./overview.ts')).overviewOf(snapshot, lines(head, told), room);
    }
    return { data: { ...summary.data, extensions, targets }, text, more: 'Give one target.' };
  },
});
