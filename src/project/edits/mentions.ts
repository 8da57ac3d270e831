// Every name in a target's blocks. This works on the JSON, so that a rename reaches covered menus and changes nothing else.
import { remembered } from '../../base/lazy.ts';
import { blockByOpcode, BLOCKS, type NameKind } from '../../blocks/index.ts';
import type { BlockJson, FieldJson, InputJson, Primitive, Target } from '../model.ts';
import { dataKindOf, type Field } from '../scripts/index.ts';
import { mapValues } from './update.ts';

export interface Mention extends Field {
  blockId: string;
  /** `text` is typed in, or stands in the menu of an unknown block, and may or may not be meant as a name. */
  kind: NameKind | 'text';
  /** A reporter gives the name while the project runs. */
  computed?: true;
  /** For a property: what the block's other menu names, unless a reporter gives it. */
  of?: string;
}

type Change = (mention: Mention) => Field | undefined;

const TEXT = 10;
const PRIMITIVE_KINDS: Record<number, NameKind> = { 11: 'message', 12: 'variable', 13: 'list' };

/** By opcode and field name. */
const FIELD_KINDS = new Map<string, NameKind | undefined>(
  BLOCKS.flatMap(({ opcode, args }) =>
    args.flatMap((arg) =>
      arg.kind === 'menu'
        ? [[`${arg.shadow} ${arg.field}`, arg.names] as const]
        : arg.kind === 'field'
          ? [[`${opcode} ${arg.name}`, arg.names] as const]
          : [],
    ),
  ),
);

function fieldKind(opcode: string, name: string): Mention['kind'] | undefined {
  const key = `${opcode} ${name}`;
  if (FIELD_KINDS.has(key)) return FIELD_KINDS.get(key);
  return dataKindOf(name) ?? (/^(argument|math)_/.test(opcode) ? undefined : 'text');
}

function menuKind(opcode: string, input: string): NameKind | undefined {
  const arg = blockByOpcode(opcode)?.args.find(({ name }) => name === input);
  return arg?.kind === 'menu' ? arg.names : undefined;
}

/** The value that shows in an input, unless a reporter covers it. */
function fixedValue({ blocks }: Target, input: InputJson | undefined): string | undefined {
  const held = typeof input?.[1] === 'string' ? blocks[input[1]] : input?.[1];
  if (Array.isArray(held)) return held[0] <= 11 ? String(held[1]) : undefined;
  return held?.shadow ? String(Object.values(held.fields ?? {})[0]?.[0]) : undefined;
}

function mapBlock(target: Target, blockId: string, block: BlockJson | Primitive, change: Change) {
  const visit = (
    kind: Mention['kind'] | undefined,
    [value, id, ...type]: FieldJson,
    of?: string,
  ): FieldJson | undefined => {
    const now = kind && change({ blockId, kind, value: String(value), id: id ?? undefined, of });
    return now && (now.id === undefined && id === undefined ? [now.value] : [now.value, now.id ?? id, ...type]);
  };
  const primitive = (stored: Primitive, typed?: Mention['kind']): Primitive => {
    const [type, value, id, ...position] = stored;
    const now = visit(PRIMITIVE_KINDS[type] ?? typed, [value, id]);
    return now ? ([type, ...now, ...position] as Primitive) : stored;
  };
  if (Array.isArray(block)) return primitive(block);
  const { opcode, mutation } = block;

  const fields = mapValues(block.fields ?? {}, (field, name) => {
    const kind = Array.isArray(field) ? fieldKind(opcode, name) : undefined;
    return (kind && visit(kind, field, fixedValue(target, block.inputs?.OBJECT))) ?? field;
  });
  const inputs = mapValues(block.inputs ?? {}, (input, name) => {
    if (!Array.isArray(input)) return input;
    const menu = menuKind(opcode, name);
    if (menu && input[1] && fixedValue(target, input) === undefined)
      change({ blockId, kind: menu, value: '', computed: true });
    const parts = input.map((part, at) =>
      Array.isArray(part) ? primitive(part, menu ?? (at === 1 && part[0] === TEXT ? 'text' : undefined)) : part,
    );
    return parts.every((part, at) => part === input[at]) ? input : (parts as InputJson);
  });
  // Gandi marks a custom block with the sprite that owns it, and writes "null" for none.
  const { targetid = 'null' } = mutation ?? {};
  const owner = targetid === 'null' ? undefined : visit('sprite', [String(targetid)]);

  let result = owner ? { ...block, mutation: { ...mutation, targetid: owner[0] } } : block;
  if (block.fields && fields !== block.fields) result = { ...result, fields };
  if (block.inputs && inputs !== block.inputs) result = { ...result, inputs };
  return result;
}

/** The target with each mention replaced by what `change` returns for it, if anything. */
export function mapMentions(target: Target, change: Change): Target {
  const blocks = mapValues(target.blocks, (block, id) => block && mapBlock(target, id, block, change));
  return blocks === target.blocks ? target : { ...target, blocks };
}

export const mentionsIn = remembered((target: Target): readonly Mention[] => {
  const mentions: Mention[] = [];
  mapMentions(target, (mention) => void mentions.push(mention));
  return mentions;
});
