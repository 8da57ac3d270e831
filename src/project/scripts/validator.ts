// What makes a block valid, one block at a time. Whatever writes or checks blocks asks here.
// An unpacked folder knows its old errors by their messages (`cameWith`), so to reword one makes it a new error there.
import type { Diagnostic } from '../../base/diagnostic.ts';
import { suggest } from '../../base/nearest.ts';
import { quote } from '../../base/quote.ts';
import { BLOCKS, blockByOpcode, LITERAL_SHADOWS } from '../../blocks/index.ts';
import type { Argument, Block as BlockInfo, Editor, Shape } from '../../blocks/index.ts';
import { prefixOf } from '../../blocks/prefixes.ts';
import { inputTypes, isCall, listIn, signatureOf } from './references.ts';
import type { Block } from './tree.ts';

export interface Fault extends Pick<Diagnostic, 'severity' | 'rule' | 'message'> {
  /** The message without its advice. */
  cause: string;
  /** The input or field that is at fault. */
  part?: string;
}

/** What the table, or its mutation, says that a block is like, and what messages call it. */
export type Form = Pick<BlockInfo, 'args'> & { name: string; shape?: Shape };

export interface Place {
  /** `inside` is an input of a block that is not known. */
  position: 'top' | 'statement' | 'value' | 'inside' | 'shadow';
  hasNext?: boolean;
  /** Its script can start. */
  runs?: boolean;
}

function error(rule: string, cause: string, advice: string, part?: string): Fault {
  return { severity: 'error', rule, cause, message: `${cause} ${advice}`, part };
}
const warning: typeof error = (...parts) => ({ ...error(...parts), severity: 'warning' });

export const REWRITE = 'Make any change to this script, and it is written afresh.';
export const LOSES = "the editor fails to show this sprite's scripts";

/** The opcodes of typed-in values and of the built-in menus. */
export const VALUES = new Set([
  ...Object.values(LITERAL_SHADOWS).map(({ opcode }) => opcode),
  ...BLOCKS.flatMap(({ args }) => args.flatMap((argument) => (argument.kind === 'menu' ? argument.shadow : []))),
]);

/** The blocks that are only ever part of another. */
export const PARTS = new Set([
  ...VALUES,
  ...['procedures_prototype', 'procedures_declaration', 'argument_editor_boolean', 'argument_editor_string_number'],
  ...['data_listindexall', 'data_listindexrandom'],
]);

/** Round blocks that fit a pointed slot too. */
const FIT_ANYWHERE = new Set(['data_itemoflist', 'data_itemnumoflist', 'sensing_of']);

/** For an opcode that is not among `blocks`. */
export function unknownBlock(opcode: string, editor: Editor, blocks = BLOCKS): Fault {
  const known = [...blocks.map((it) => it.opcode), ...PARTS].filter((it) => it !== opcode);
  const advice = suggest(opcode, [...known.filter((it) => prefixOf(it) === prefixOf(opcode)), ...known]);
  const cause = editor === 'scratch' ? 'Scratch has' : `This project is for ${editor}, which may have`;
  return error('unknown-block', `${cause} no block ${quote(opcode)}.`, advice);
}

/** Whether the editor lacks a block, or the stage has no use for it. */
export function unavailable(info: BlockInfo, editor: Editor, isStage = false, name = info.opcode): Fault | undefined {
  if (!info.editors.includes(editor)) {
    const advice = `Do without it, or set "editor" to "${info.editors[0]}" in gandi.json.`;
    return error('other-editor', `This project is for ${editor}, which has no ${name} block.`, advice);
  }
  if (info.only !== 'sprite' || !isStage) return undefined;
  const cause = `${name} is a block for sprites, and this is the stage's page.`;
  return warning('sprite-only', cause, 'Move it to a page under sprites/.');
}

/** The one stop block that others may follow. */
export const stopsOthers = (option: string | undefined): boolean => !!option?.startsWith('other scripts');

/** Whether no block can follow one of this shape. `stopOption` is the choice of a stop block. */
export const endsStack = (shape: Shape | undefined, stopOption?: string): boolean =>
  shape === 'cap' && !stopsOthers(stopOption);

/** An extension's block at the top of a stack may be a hat. */
export const mayBeHat = ({ opcode }: Block): boolean => (blockByOpcode(opcode)?.shape ?? 'hat') === 'hat';

export const MISPLACEMENTS = {
  'nested-hat': 'can only start a script',
  'unused-value': 'only gives a value, and stands in a stack',
  'no-value': 'gives no value, and stands in a slot',
  'after-end': 'ends its stack, and has blocks under it',
};

/** The rule that a block of this shape breaks by standing there. */
export function misplacement(shape: Shape | undefined, { position, hasNext }: Place, stopOption?: string) {
  if (!shape || position === 'shadow') return undefined;
  if (shape === 'hat') return position === 'top' ? undefined : 'nested-hat';
  if (shape === 'reporter' || shape === 'boolean')
    return hasNext || position === 'statement' ? 'unused-value' : undefined;
  if (position === 'value') return 'no-value';
  return hasNext && endsStack(shape, stopOption) ? 'after-end' : undefined;
}

/** Undefined for an extension's block, and for a call whose mutation decides. */
function shapeOf({ opcode, mutation }: Block): Shape | undefined {
  if (opcode === 'control_stop') return String(mutation?.hasnext) === 'true' ? 'stack' : 'cap';
  return mutation?.return || mutation?.returns === 'true' ? undefined : blockByOpcode(opcode)?.shape;
}

/** The form of a block as it is stored. Of a call's inputs, only conditions have rules. */
export function formOf(block: Block): Form {
  const [info, call] = [blockByOpcode(block.opcode), isCall(block) && signatureOf(block)];
  const form = { name: info?.name ?? block.opcode, shape: shapeOf(block), args: info?.args ?? [] };
  if (!call) return form;
  const types = inputTypes(call.proccode);
  const conditions = call.argumentIds.filter((_, at) => types[at] === 'b');
  return { ...form, args: conditions.map((name) => ({ kind: 'boolean', name })) };
}

/** The names of the inputs and fields that a block has and should not. */
export const extraParts = ({ inputs, fields }: Block, args: readonly Pick<Argument, 'name'>[]): string[] =>
  Object.keys({ ...inputs, ...fields }).filter((name) => !args.some((it) => it.name === name));

const isList = (stored: unknown) => typeof stored === 'string' && listIn(stored);

/** The keys that a block's mutation lacks, or holds in a form that cannot be read. */
function badKeys(block: Block, { runs }: Place): string[] {
  const { opcode, mutation } = block;
  const isPrototype = opcode === 'procedures_prototype';
  const isCustom = isPrototype || isCall(block);
  if (!mutation) return isPrototype || (isCustom && runs) ? ['proccode'] : [];
  const keys = isCustom ? ['tagName', 'children', 'proccode'] : ['tagName', 'children'];
  const lists = isPrototype ? ['argumentids', 'argumentnames', 'argumentdefaults'] : [];
  const signature = isCustom && signatureOf(block);
  const hasTooFewIds = signature && signature.argumentIds.length < inputTypes(signature.proccode).length;
  return [
    ...keys.filter((key) => mutation[key] === undefined),
    ...new Set([...lists.filter((key) => !isList(mutation[key])), ...(hasTooFewIds ? ['argumentids'] : [])]),
  ];
}

/** The editor cuts a label before each input, and takes any piece that starts with % for one. */
export function labelFault(label: string | undefined): Fault | undefined {
  if (!label?.includes('%')) return undefined;
  const marked = label.split(/(?=[^\\]%[nbs])/).filter((piece) => piece.trim().startsWith('%'));
  if (marked.some((piece) => !/^\s*%[nbs]/.test(piece))) {
    const cause = `The editor takes a % in the label ${quote(label)} for an input, so ${LOSES}.`;
    return error('bad-label', cause, 'Put a word before it, and a space after it.');
  }
  if (marked.length >= inputTypes(label).length) return undefined;
  const cause = `The editor does not show an input that touches the word before it, as in ${quote(label)}.`;
  return error('bad-label', cause, 'Put a space between them.');
}

function argumentFault({ inputs, fields }: Block, argument: Argument, what: string): Fault | undefined {
  const { kind, name } = argument;
  const { blocks: [held] = [], shadow } = Object.hasOwn(inputs, name) ? inputs[name]! : {};
  if (kind === 'field' && !fields[name])
    return error('missing-field', `${what} lacks its dropdown ${name}.`, 'Write the block again.', name);
  if ((kind === 'boolean' || kind === 'substack') && shadow) {
    const cause = held
      ? `A value is hidden under a block in ${what}, and freezes the editor when that block is pulled out.`
      : `${what} holds a plain value where only a block fits, so ${LOSES}.`;
    return error('shadow-in-slot', cause, held ? REWRITE : 'Put a block there.', name);
  }
  if (kind === 'boolean' && held && shapeOf(held) === 'reporter' && !FIT_ANYWHERE.has(held.opcode)) {
    const cause = "A value stands where a condition belongs. It runs, but Scratch's editor shows an empty slot.";
    return warning('value-as-condition', cause, 'Compare it with what it holds, as in lives > 0 or won == true.', name);
  }
  // A menu that no editor knows is an unknown block.
  if (kind !== 'menu' || argument.open || held || !shadow || !PARTS.has(shadow.opcode)) return undefined;
  if (shadow.opcode === argument.shadow) return undefined;
  const cause = `The menu of ${what} is ${quote(shadow.opcode)} and must be ${quote(argument.shadow)}, or the block may do nothing.`;
  // The VM throws at a broadcast whose menu names no message.
  const make = argument.names === 'message' ? error : warning;
  return make('wrong-menu', cause, 'Write the choice as plain text in quotes.', name);
}

/** What is wrong with one block in any editor, and not with the blocks in its inputs. */
export function faultsOf(block: Block, place: Place, { name, shape, args } = formOf(block)): Fault[] {
  const keys = badKeys(block, place).join(' or ');
  const rule = misplacement(shape, place, block.fields.STOP_OPTION?.value);
  return [
    keys && error('bad-mutation', `This block's mutation has no usable ${keys}, which the editor needs.`, REWRITE),
    block.opcode === 'procedures_prototype' && labelFault(signatureOf(block)?.proccode),
    rule && error(rule, `${name} ${MISPLACEMENTS[rule]}, so the editor cannot show the script.`, 'Move or remove it.'),
    ...args.map((argument) => argumentFault(block, argument, name)),
  ].filter((it) => !!it);
}
