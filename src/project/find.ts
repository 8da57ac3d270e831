import { GandiError } from '../base/errors.ts';
import { suggest } from '../base/nearest.ts';
import { stageOf, type Project, type Target } from './model.ts';

/** A sprite by its name, or the stage as `stage`. */
export function findTarget(project: Project, name: string): Target {
  const { targets } = project.json;
  const found =
    targets.find((target) => target.name === name) ?? (name.toLowerCase() === 'stage' ? stageOf(project) : undefined);
  if (found) return found;
  const names = targets.map((target) => (target.isStage ? 'stage' : target.name));
  throw new GandiError('E_NOT_FOUND', `There is no sprite ${JSON.stringify(name)}. ${suggest(name, names)}`);
}
