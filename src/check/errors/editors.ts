// Which editors know a project's blocks. An editor loads the extension that an opcode's prefix names.
import { lazy } from '../../base/lazy.ts';
import { blockByOpcode, EDITORS, type Editor } from '../../blocks/index.ts';
import { extensionOf, extensionsAmong, isThirdParty } from '../../blocks/prefixes.ts';
import { quote } from '../../pages/syntax.ts';
import { addressTables, SUPPLIED_BY_TURBOWARP } from '../../project/extensions.ts';
import type { BlockJson, ProjectJson, Target } from '../../project/model.ts';
import { opcodesOf, usageOf } from '../../project/scripts/usage.ts';
import { PARTS, unavailable, unknownBlock } from '../../project/scripts/validator.ts';
import { error, warning, type Finding } from '../finding.ts';
import { allUses, firsts, placeOf } from '../uses.ts';

/** Gandi fetches an extension that has no address from its own catalogue. */
function editorsWith(id: string, json: ProjectJson, editor: Editor): Editor[] {
  const { turbowarp, gandi } = addressTables(json);
  if (Object.hasOwn(turbowarp, id)) return editor === 'gandi' ? ['turbowarp', 'gandi'] : ['turbowarp'];
  const isFromGandi = editor === 'gandi' || json.targets.some(({ frames }) => frames);
  if (!isFromGandi && SUPPLIED_BY_TURBOWARP.has(id)) return ['turbowarp'];
  return Object.hasOwn(gandi, id) || (isFromGandi && json.extensions.includes(id)) ? ['gandi'] : [];
}

/** The ids of the third-party extensions whose blocks a project holds. */
export const extensionsOf = (json: ProjectJson): string[] => extensionsAmong(opcodesOf(json)).filter(isThirdParty);

const cloudListsOf = ({ lists }: Target) => Object.entries(lists).filter(([, [, , cloud]]) => cloud);

/** The editors that have all that a project uses. Blocks that its own editor lacks give a warning, and no more. */
export function editorsWithBlocks(json: ProjectJson, editor: Editor): Editor[] {
  const extensions = extensionsOf(json);
  const suits = (other: Editor) => (target: Target) =>
    (usageOf(target).returns ?? other) === other &&
    (other === 'gandi' || !cloudListsOf(target).length) &&
    !unknownBlocks(target, other).length;
  return EDITORS.filter(
    (other) =>
      extensions.every((id) => editorsWith(id, json, editor).includes(other)) &&
      (other === editor || json.targets.every(suits(other))),
  );
}

function unknownBlocks(target: Target, editor: Editor): Finding[] {
  const uses = lazy(() => firsts(allUses(target), ({ block }) => block.opcode));
  return [...usageOf(target).opcodes].flatMap((opcode) => {
    if (PARTS.has(opcode) || isThirdParty(extensionOf(opcode))) return [];
    const info = blockByOpcode(opcode);
    const fault = info ? unavailable(info, editor) : unknownBlock(opcode, editor);
    const use = fault && uses().get(opcode);
    if (!use) return [];
    // The other two editors gain blocks faster than the table does.
    const finding = editor === 'scratch' ? error : warning;
    return finding('unknown-opcode', { ...placeOf(target, use), subject: opcode }, fault.message);
  });
}

/** The first block of an extension, or nothing if only a monitor has one. */
function placeOfExtension(id: string, { targets }: ProjectJson) {
  const target = targets.find((it) => [...usageOf(it).opcodes].some((opcode) => extensionOf(opcode) === id));
  const isOwn = (block: BlockJson | null) => typeof block?.opcode === 'string' && extensionOf(block.opcode) === id;
  return target
    ? { target, blockIds: Object.keys(target.blocks).filter((it) => isOwn(target.blocks[it] as BlockJson)) }
    : {};
}

export function editorFindings(json: ProjectJson, editor: Editor): Finding[] {
  const lacking = extensionsOf(json).filter((id) => !editorsWith(id, json, editor).length);
  const isForeign = lacking.some((id) => json.extensions.includes(id));
  const extensions = lacking.map((id) => {
    const place = placeOfExtension(id, json);
    const cause = `Scratch has no extension ${quote(id)} and the project gives no address for it`;
    return isForeign
      ? error(
          'foreign-extension',
          place,
          `${cause}, so it opens only in the editor that made it. Use that editor, or remove these blocks.`,
        )
      : error(
          'unknown-extension',
          place,
          `${cause}, so loading fails with "Extension not found". Correct the opcode of this block or of its menu${editor === 'gandi' ? `, or list the id under "extensions" in gandi.json if Gandi's library has it` : ''}.`,
        );
  });
  const cloudLists = (target: Target) =>
    (editor === 'gandi' ? [] : cloudListsOf(target)).map(([id, [name]]) =>
      error(
        'cloud-list',
        { target, blockIds: [], subject: id },
        `Only Gandi opens a project with a cloud list. Make ${quote(String(name))} a plain list, or set "editor" to "gandi" in gandi.json.`,
      ),
    );
  if (isForeign) return extensions;
  return [
    ...extensions,
    ...json.targets.flatMap((target) => [...unknownBlocks(target, editor), ...cloudLists(target)]),
  ];
}
