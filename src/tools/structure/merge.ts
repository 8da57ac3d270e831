import { GandiError } from '../../base/errors.ts';
import { mergeSprites } from '../../project/edits/merge.ts';
import { findTarget } from '../../project/find.ts';
import { spritesOf, stageOf, type Project } from '../../project/model.ts';
import { hasSource } from '../../project/source-comments.ts';
import { builtFor, clashingModule, modulesOf, withOwnModules } from '../../workspace/source/moving.ts';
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
  const { snapshot } = await session.workspace(from).load();
  const chosenIn = (project: Project) => targets?.map((name) => findTarget(project, name)) ?? spritesOf(project);
  const chosen = chosenIn(snapshot.project);
  if (!chosen.length || chosen.some(({ isStage }) => isStage))
    throw new GandiError('E_USAGE', `Only sprites can be merged. Choose at least one from ${from}, and not its stage.`);
  const stageScripts = snapshot.scriptsOf(stageOf(snapshot.project)).length;
  return editStructure(session, options, 'merge', (before, _, into) => {
    const clash = chosen.map((it) => clashingModule(modulesOf(snapshot, it), into)).find(Boolean);
    if (clash)
      throw new GandiError(
        'E_EXISTS',
        `Both projects have ${clash}, and the two differ. Nothing was changed. Make them the same, or rename one.`,
      );
    const built = chosen.some(hasSource) ? builtFor(snapshot, into.state.manifest().editor) : snapshot;
    const source = withOwnModules(built, chosenIn(built.project));
    const { project, sprites, notes } = mergeSprites(before, source, chosenIn(source), mode);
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
