import { freeName, namesOf } from '../../project/edits/names.ts';
import { spriteRef } from '../../project/edits/references.ts';
import { createSprite, deleteSprite, duplicateSprite, renameSprite } from '../../project/edits/sprites.ts';
import { spritesOf, uniqueName, type Project, type Target } from '../../project/model.ts';
import type { Session } from '../core/session.ts';
import { chosenTarget, select, selectedName } from '../core/target.ts';
import { lines, quote } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { editStructure, needed, takesOnly, type Edited } from './edit.ts';
import { withFirstCostume } from './pictures.ts';
import { afterDelete, afterRename } from './references.ts';
import type { SpriteInput } from './tools.ts';

const OPTIONS = {
  create: ['name', 'svg'],
  duplicate: ['target', 'name'],
  rename: ['target', 'name'],
  delete: ['target'],
  select: ['target'],
};

export async function editSprite(session: Session, input: SpriteInput): Promise<Reply> {
  const { action } = input;
  takesOnly(input, action, OPTIONS[action]);
  const workspace = session.workspace(input.path);
  if (action === 'select') {
    const { project } = (await workspace.load()).snapshot;
    const chosen = chosenTarget(session, workspace, project, needed(input.target, 'target', action));
    const name = uniqueName(chosen, project.json.targets);
    await select(session, workspace, name);
    return { data: { selected: name }, text: `Selected ${quote(name)}. Calls with no target now mean it.` };
  }

  let selection: string | undefined;
  const edit = (before: Project, target: () => Target): Edited => {
    if (action === 'delete') return afterDelete(before, deleteSprite(before, target()), spriteRef(target()));
    if (action === 'rename') {
      const name = needed(input.name, 'name', action);
      if (selectedName(session, workspace) === target().name) selection = name;
      return afterRename(before, renameSprite(before, target(), name), spriteRef(target()), name);
    }
    const name = input.name ?? freeName(action === 'create' ? 'Sprite1' : target().name, namesOf(spritesOf(before)));
    selection = name;
    const made = action === 'create' ? createSprite(before, name) : duplicateSprite(before, target(), name);
    const { project, note } = withFirstCostume(made, input.svg);
    return {
      project,
      summary: lines(`Made the sprite ${quote(name)}, and selected it.`, note),
      data: { name },
    };
  };
  const reply = await editStructure(session, input, `${action} sprite`, edit);
  if (selection !== undefined) await select(session, workspace, selection);
  return reply;
}
