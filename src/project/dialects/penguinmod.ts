// PenguinMod descends from TurboWarp. Its projects load there, and some of their parts then act in another way.
import { GandiError } from '../../base/errors.ts';
import { blockByOpcode } from '../../blocks/index.ts';
import { extensionOf, isThirdParty } from '../../blocks/prefixes.ts';
import { extensionAddresses } from '../extensions.ts';
import type { Project, Target } from '../model.ts';
import { isPenguinMod } from '../scripts/editor.ts';
import { scriptsOf, walk, type Block } from '../scripts/index.ts';
import { extraParts } from '../scripts/validator.ts';

const ROTATION_STYLES = ['all around', 'left-right', "don't rotate"];
const SHOWN = 8;

const quoted = JSON.stringify;

function ownPartsOfBlock(block: Block, project: Project): string[] {
  const { opcode, fields, mutation } = block;
  const [info, id] = [blockByOpcode(opcode), extensionOf(opcode)];
  if (isThirdParty(id)) return extensionAddresses(project).has(id) ? [] : [`the extension ${quoted(id)}`];
  if (!info?.editors.includes('turbowarp')) return [`the block ${quoted(opcode)}`];
  if (mutation?.returns === 'true') return [`the custom reporter ${quoted(mutation.proccode)}`];
  if (opcode.startsWith('procedures_') && !info.args.length) return [];
  const choices = info.args.flatMap((argument) => {
    if (argument.kind !== 'field' || argument.names || argument.open) return [];
    const value = fields[argument.name]?.value ?? '';
    return argument.choices.some((it) => it.value.toLowerCase() === value.toLowerCase()) ? [] : value;
  });
  return [...extraParts(block, info.args), ...choices].map((part) => `${quoted(part)} in ${quoted(opcode)}`);
}

function ownPartsOf(target: Target, project: Project): string[] {
  const { rotationStyle = 'all around', variables, lists } = target;
  const parts = ROTATION_STYLES.includes(rotationStyle) ? [] : [`the rotation style ${quoted(rotationStyle)}`];
  for (const [name, value] of [...Object.values(variables), ...Object.values(lists)])
    if ([value].flat().some((item) => Object(item).customType)) parts.push(`the kind of value in ${quoted(name)}`);
  for (const { blocks } of scriptsOf(target)) {
    // Loose blocks never run.
    if ((blockByOpcode(blocks[0]!.opcode)?.shape ?? (blocks[1] && 'hat')) !== 'hat') continue;
    walk(blocks, (block, holders) => {
      const isShadow = Object.values(holders.at(-1)?.inputs ?? {}).some(({ shadow }) => shadow === block);
      if (!isShadow && holders.at(-1)?.opcode !== 'procedures_prototype')
        parts.push(...ownPartsOfBlock(block, project));
    });
  }
  return parts;
}

/** A sentence that names the parts of a PenguinMod project that cannot be played here, if it has any. */
export function onlyInPenguinMod(project: Project): string | undefined {
  if (!isPenguinMod(project.json)) return undefined;
  const parts = [...new Set(project.json.targets.flatMap((target) => ownPartsOf(target, project)))];
  if (!parts.length) return undefined;
  const more = parts.length > SHOWN ? ` and ${parts.length - SHOWN} more` : '';
  return `This is a PenguinMod project, and gandi-studio cannot play ${parts.slice(0, SHOWN).join(', ')}${more}.`;
}

export function refusePenguinModParts(project: Project): void {
  const cause = onlyInPenguinMod(project);
  if (cause) throw new GandiError('E_UNSUPPORTED', `${cause} Play it in PenguinMod, or replace those parts.`);
}
