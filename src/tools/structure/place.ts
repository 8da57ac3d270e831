import { GandiError } from '../../base/errors.ts';
import { findMedium } from '../../project/edits/media.ts';
import { moveToLayer, placeSprite } from '../../project/edits/sprites.ts';
import { withTarget } from '../../project/edits/update.ts';
import type { Session } from '../core/session.ts';
import type { Reply } from '../core/tool.ts';
import { editStructure, givenIn } from './edit.ts';
import type { PlaceInput } from './tools.ts';

export async function placeTarget(session: Session, input: PlaceInput): Promise<Reply> {
  const { path, force, target: named, ...wanted } = input;
  const given = givenIn(wanted);
  if (!given.length) throw new GandiError('E_USAGE', 'Nothing to set. Give x, y, direction, size, visible or another.');
  const { costume, layer, ...rest } = wanted;
  const pose = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined));
  return editStructure(session, input, 'place', (before, target) => {
    const at = before.json.targets.indexOf(target());
    let project = before;
    const now = () => project.json.targets[at]!;
    if (givenIn(pose).length) project = placeSprite(project, now(), pose);
    if (layer) project = moveToLayer(project, now(), layer);
    if (costume !== undefined)
      project = withTarget(project, now(), { currentCostume: findMedium(now(), 'costume', costume).index });
    const state: Record<string, unknown> = { ...now(), costume, layer };
    const said = given.map((option) => `${option} ${JSON.stringify(state[option])}`);
    return { project, summary: `${now().name} now has ${said.join(', ')}.`, data: { target: now().name } };
  });
}
