import { GandiError } from '../base/errors.ts';
import { suggest } from '../base/nearest.ts';
import { STAGE_ALIAS, stageOf, type Project, type Target } from './model.ts';

/** A sprite by its name, or else the stage by its name, its alias or `stage`. */
export function findTarget(project: Project, name: string): Target {
  const { targets } = project.json;
  const [sprite, stage] = [targets.find((target) => !target.isStage && target.name === name), stageOf(project)];
  if (sprite) return sprite;
  if (name === stage.name || name === STAGE_ALIAS || name.toLowerCase() === 'stage') return stage;
  const names = targets.map((target) => (target.isStage ? 'stage' : target.name));
  throw new GandiError('E_NOT_FOUND', `There is no sprite ${JSON.stringify(name)}. ${suggest(name, names)}`);
}
