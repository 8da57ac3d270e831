import { GandiError } from '../../base/errors.ts';
import { addMedia, findMedium, lastingMedia } from '../../project/edits/media.ts';
import { freeName, namesOf } from '../../project/edits/names.ts';
import { nounOf } from '../../project/edits/references.ts';
import { pictureFaults } from '../../project/media/picture-faults.ts';
import { lacksViewBox, svgBox } from '../../project/media/svg.ts';
import { assetFileName } from '../../project/model.ts';
import type { Session } from '../core/session.ts';
import { lines, plural, quote, rounded, some } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { editStructure, givenIn, takesOnly } from './edit.ts';
import { renameOrDelete, sourceOf, whichOne } from './media.ts';
import { costumesFrom } from './pictures.ts';
import { pixelCostumes } from './pixels.ts';
import type { CostumeInput } from './tools.ts';

const SOURCES = ['svg', 'base64', 'file', 'pixels'];
const ADD = ['target', 'name', ...SOURCES, 'dataFormat', 'rotationCenterX', 'rotationCenterY', 'columns', 'rows'];
const SHOWN_COSTUMES = 8;

/** Stores a costume's file again as `add` would, about the same centre. */
function fixCostume(session: Session, input: CostumeInput): Promise<Reply> {
  takesOnly(input, 'fix', ['target', 'name', 'index']);
  const wanted = whichOne('costume', input);
  return editStructure(session, input, 'fix costume', (project, target) => {
    const medium = findMedium(target(), 'costume', wanted);
    const [costume, label] = [medium.owner.costumes[medium.index]!, quote(medium.name)];
    const file = project.assets.get(assetFileName(costume));
    if (!file) throw new GandiError('E_NOT_FOUND', `${label} has no file. Add it again, or delete it.`);
    if (!pictureFaults(costume, file).length && !lacksViewBox(file()))
      return { project, summary: '', note: `${label} needs no fix.` };
    const { x = 0, y = 0 } = (costume.dataFormat === 'svg' && svgBox(file())) || {};
    const { rotationCenterX: across, rotationCenterY: down } = costume;
    const centre = across == null || down == null ? {} : { rotationCenterX: across - x, rotationCenterY: down - y };
    const fixed = costumesFrom(file(), label, centre)[0]!;
    return {
      project: addMedia(project, medium.owner, 'costume', [{ ...fixed, name: medium.name }], true),
      summary: lines(`Fixed ${label} (${rounded(fixed.width)}×${rounded(fixed.height)}).`, fixed.note),
    };
  });
}

export async function editCostume(session: Session, input: CostumeInput): Promise<Reply> {
  const { action = 'add', costumes: batch } = input;
  if (action === 'fix') return fixCostume(session, input);
  if (action !== 'add') return renameOrDelete(session, 'costume', input);
  if (input.glyphs) return (await import('./glyphs.ts')).addGlyphs(session, input);
  const hasPixels = (batch ?? [input]).some(({ pixels }) => pixels !== undefined);
  const shared = ['replace', ...(hasPixels ? ['palette', 'scale'] : [])];
  takesOnly(input, batch ? 'a batch' : action, [...(batch ? ['target', 'costumes'] : ADD), ...shared]);
  if (batch?.length === 0) throw new GandiError('E_USAGE', '"costumes" is empty. List at least one.');
  const pictures = (batch ?? [input]).map((given, at) => {
    if (givenIn(given, SOURCES).join() === 'pixels')
      return { name: given.name, cells: pixelCostumes({ ...input, ...given }, batch ? `costumes[${at}]` : '"pixels"') };
    const { bytes, label, name } = sourceOf(session, given, SOURCES);
    return {
      name: given.name ?? name,
      cells: costumesFrom(bytes, batch ? `${label} in costumes[${at}]` : label, given),
    };
  });

  return editStructure(session, input, 'add costume', (before, target) => {
    const owner = target();
    const [noun, kept] = [nounOf({ kind: 'costume', owner }), lastingMedia(owner, 'costume')];
    const taken = [...namesOf(kept), ...pictures.flatMap(({ name }) => name ?? [])];
    const added = pictures.flatMap(({ name, cells }) =>
      cells.map((cell, at) => {
        const own = name === undefined ? freeName(`${noun}1`, taken) : cells.length > 1 ? `${name}${at + 1}` : name;
        taken.push(own);
        return { ...cell, name: own };
      }),
    );
    const costumes = added.map(({ name, width, height, note }) => ({
      name,
      width: rounded(width),
      height: rounded(height),
      ...(note && { note }),
    }));
    const notes = added.filter(({ note }, at) => note && note !== added[at - 1]?.note);
    const shown = some(costumes, SHOWN_COSTUMES, ({ name, width, height }) => `${quote(name)} (${width}×${height})`);
    const worn = kept[owner.currentCostume ?? 0];
    return {
      project: addMedia(before, owner, 'costume', added, input.replace),
      summary: lines(
        `Added ${plural(added.length, noun)} to ${owner.name}: ${shown}.`,
        notes.map(({ name, note }) => `${quote(name)}: ${note}`),
        worn && `It still shows ${quote(String(worn.name))}; "place" changes that.`,
      ),
      data: { target: owner.name, costumes },
    };
  });
}
