import { GandiError } from '../../base/errors.ts';
import { mergeSprites } from '../../project/edits/merge.ts';
import { findTarget } from '../../project/find.ts';
import { spritesOf, stageOf } from '../../project/model.ts';
import { scriptsOf } from '../../project/scripts/index.ts';
import type { Session } from '../core/session.ts';
import { lines, plural, quote, some } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { editStructure } from './edit.ts';
import type { MergeInput } from './tools.ts';

const SHOWN_SPRITES = 20;

export async function mergeProject(
  session: Session,
  { from, targets, mode = 'add', ...options }: MergeInput,
): Promise<Reply> {
  const source = (await session.workspace(from).load()).snapshot.project;
  const chosen = targets?.map((name) => findTarget(source, name)) ?? spritesOf(source);
  if (!chosen.length || chosen.some(({ isStage }) => isStage))
    throw new GandiError('E_USAGE', `Only sprites can be merged. Choose at least one from ${from}, and not its stage.`);
  const stageScripts = scriptsOf(stageOf(source)).length;
  return editStructure(session, options, 'merge', (before) => {
    const { project, sprites, notes } = mergeSprites(before, source, chosen, mode);
    if (stageScripts) notes.push(`The stage of ${from} stays behind, with its ${plural(stageScripts, 'script')}.`);
    return {
      project,
      summary: lines(
        `${plural(sprites.length, 'sprite')} from ${from}: ${some(sprites, SHOWN_SPRITES, quote)}.`,
        notes,
      ),
      data: { sprites, notes },
    };
  });
}
