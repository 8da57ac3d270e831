import { z } from 'zod';
import { GandiError } from '../../base/errors.ts';
import { findTarget } from '../../project/find.ts';
import { spritesOf, uniqueName, type Project, type Target } from '../../project/model.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Session } from './session.ts';
import { quote, some } from './text.ts';

export const targetOption = z.string().optional().describe('sprite or "stage"; default: the selected one');

const LISTED_SPRITES = 20;

export const selectedName = (session: Session, { store }: Workspace): string | undefined =>
  session.memory.recall<string>(store.stateFolder, 'selection');

export const select = (session: Session, { store }: Workspace, name: string | undefined): Promise<void> =>
  session.memory.keep(store.stateFolder, 'selection', name);

/** The sprite or stage that a call means: the one it names, the one its client selected, or the only sprite. */
export function chosenTarget(session: Session, workspace: Workspace, project: Project, name?: string): Target {
  if (name !== undefined) return findTarget(project, name);
  const [selected, sprites] = [selectedName(session, workspace), spritesOf(project)];
  const found =
    selected === undefined
      ? sprites.length === 1 && sprites[0]
      : project.json.targets.find((target) => uniqueName(target, project.json.targets) === selected);
  if (found) return found;
  const cause = selected === undefined ? 'No sprite is selected' : `The selected sprite ${quote(selected)} is gone`;
  const choices = some([...sprites.map((sprite) => sprite.name), 'stage'], LISTED_SPRITES, quote);
  throw new GandiError('E_USAGE', `${cause}. Give "target": one of ${choices}.`);
}
