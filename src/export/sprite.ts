// One sprite of a project, as a sprite file holds it.
import { GandiError } from '../base/errors.ts';
import { mergeSprites } from '../project/edits/merge.ts';
import { findTarget } from '../project/find.ts';
import { spritesOf, stageOf, type Project } from '../project/model.ts';
import { emptyProject, globalsWithValues, withEmptyStage } from '../project/sprite3.ts';

/** With the files, extensions, fonts and global custom blocks that it needs. */
export function spriteAlone(source: Project, name: string | undefined): { project: Project; notes: string[] } {
  const chosen = name === undefined ? spritesOf(source) : [findTarget(source, name)];
  if (chosen.length !== 1 || chosen[0]!.isStage)
    throw new GandiError('E_USAGE', 'A .sprite3 holds one sprite, and never the stage. Name it with "sprite".');
  const { project } = mergeSprites(emptyProject(), source, chosen, 'add');
  const notes = globalsWithValues(stageOf(project)).map(
    (it) => `A sprite file holds no globals, so ${JSON.stringify(it)} starts empty in a project that lacks it.`,
  );
  return { project: withEmptyStage(project), notes };
}
