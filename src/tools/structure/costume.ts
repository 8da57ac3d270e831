import { GandiError } from '../../base/errors.ts';
import { addMedia, lastingMedia } from '../../project/edits/media.ts';
import { freeName, namesOf } from '../../project/edits/names.ts';
import { nounOf } from '../../project/edits/references.ts';
import type { Session } from '../core/session.ts';
import { lines, plural, quote, rounded, some } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { editStructure, givenIn, takesOnly } from './edit.ts';
import { renameOrDelete, sourceOf } from './media.ts';
import { costumesFrom } from './pictures.ts';
import { pixelCostumes } from './pixels.ts';
import type { CostumeInput } from './tools.ts';

const SOURCES = ['svg', 'base64', 'file', 'pixels'];
const ADD = ['target', 'name', ...SOURCES, 'dataFormat', 'rotationCenterX', 'rotationCenterY', 'columns', 'rows'];
const SHOWN_COSTUMES = 8;

export async function editCostume(session: Session, input: CostumeInput): Promise<Reply> {
  const { action = 'add', costumes: batch } = input;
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
    const costumes = added.map(({ name, width, height }) => ({ name, width: rounded(width), height: rounded(height) }));
    const shown = some(costumes, SHOWN_COSTUMES, ({ name, width, height }) => `${quote(name)} (${width}×${height})`);
    const worn = kept[owner.currentCostume ?? 0];
    return {
      project: addMedia(before, owner, 'costume', added, input.replace),
      summary: lines(
        `Added ${plural(added.length, noun)} to ${owner.name}: ${shown}.`,
        worn && `It still shows ${quote(String(worn.name))}; "place" changes that.`,
      ),
      data: { target: owner.name, costumes },
    };
  });
}
