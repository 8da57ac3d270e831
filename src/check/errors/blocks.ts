// Blocks that the editor cannot put together, or that throw when the VM meets them.
import { remembered } from '../../base/lazy.ts';
import { blockByOpcode, type Argument, type Shape } from '../../blocks/index.ts';
import { inputTypes } from '../../pages/functions.ts';
import { quote, stopsOthers } from '../../pages/syntax.ts';
import type { Target } from '../../project/model.ts';
import { signatureOf, type Block } from '../../project/scripts/index.ts';
import { error, warning, type Finding } from '../finding.ts';
import { idsOf, placeOf, usesOf, type Use, type Uses } from '../uses.ts';
import { PARTS } from './editors.ts';
import { REWRITE } from './graph.ts';

const LOSES = "the editor fails to show this sprite's scripts";
const CUSTOM = new Set(['procedures_prototype', 'procedures_call', 'procedures_call_with_return']);
/** Round blocks that fit a pointed slot too. */
const FIT_ANYWHERE = new Set(['data_itemoflist', 'data_itemnumoflist', 'sensing_of']);

const nameOf = ({ opcode }: Block) => blockByOpcode(opcode)?.name ?? opcode;

function isList(stored: unknown): boolean {
  try {
    return Array.isArray(JSON.parse(stored as string));
  } catch {
    return false;
  }
}

/** The keys that a block's mutation lacks, or holds in a form that cannot be read. */
function mutationFaults({ block, runs }: Use): string[] {
  const { opcode, mutation } = block;
  const isCustom = CUSTOM.has(opcode);
  if (!mutation) return isCustom && (runs || opcode === 'procedures_prototype') ? ['proccode'] : [];
  const keys = isCustom ? ['tagName', 'children', 'proccode'] : ['tagName', 'children'];
  const lists = opcode === 'procedures_prototype' ? ['argumentids', 'argumentnames', 'argumentdefaults'] : [];
  const signature = isCustom && signatureOf(block);
  const hasTooFewIds = signature && signature.argumentIds.length < inputTypes(signature.proccode).length;
  return [
    ...keys.filter((key) => mutation[key] === undefined),
    ...new Set([...lists.filter((key) => !isList(mutation[key])), ...(hasTooFewIds ? ['argumentids'] : [])]),
  ];
}

/** The editor cuts a label before each input, and takes any piece that starts with % for one. */
function labelFault(block: Block): string | undefined {
  const label = signatureOf(block)?.proccode;
  if (!label?.includes('%')) return undefined;
  const marked = label.split(/(?=[^\\]%[nbs])/).filter((piece) => piece.trim().startsWith('%'));
  if (marked.some((piece) => !/^\s*%[nbs]/.test(piece)))
    return `The editor takes a % in the label ${quote(label)} for an input, so ${LOSES}. Put a word before it, and a space after it.`;
  if (marked.length < inputTypes(label).length)
    return `The editor does not show an input that touches the word before it, as in ${quote(label)}. Put a space between them.`;
  return undefined;
}

/** Undefined for an extension's block, and for a call whose mutation decides. */
function shapeOf({ opcode, fields, mutation }: Block): Shape | undefined {
  if (opcode === 'control_stop') {
    return stopsOthers(fields.STOP_OPTION?.value) || String(mutation?.hasnext) === 'true' ? 'stack' : 'cap';
  }
  return mutation?.return || mutation?.returns === 'true' ? undefined : blockByOpcode(opcode)?.shape;
}

function argumentsOf(block: Block): readonly Argument[] {
  const call = block.opcode !== 'procedures_prototype' && CUSTOM.has(block.opcode) && signatureOf(block);
  if (!call) return blockByOpcode(block.opcode)?.args ?? [];
  const types = inputTypes(call.proccode);
  return call.argumentIds.flatMap((name, at) => (types[at] === 'b' ? { kind: 'boolean', name } : []));
}

const slotOf = ({ holder, input }: Use) => holder && argumentsOf(holder.block).find(({ name }) => name === input)?.kind;

function misplacement(use: Use): string | undefined {
  const { block, stack, at, holder, isShadow } = use;
  const shape = isShadow ? undefined : shapeOf(block);
  if (!shape) return undefined;
  const slot = slotOf(use);
  if (shape === 'hat') return at > 0 || holder ? 'can only start a script' : undefined;
  if (shape === 'reporter' || shape === 'boolean')
    return stack.length > 1 || slot === 'substack' ? 'only gives a value, and stands in a stack' : undefined;
  if (slot && slot !== 'substack') return 'gives no value, and stands in a slot';
  return shape === 'cap' && at < stack.length - 1 ? 'ends its stack, and has blocks under it' : undefined;
}

function* faultsOfArguments(use: Use): Generator<Finding> {
  const { block } = use;
  const place = () => ({ blockIds: idsOf(use) });
  for (const argument of argumentsOf(block)) {
    const { kind, name } = argument;
    const { blocks: [held] = [], shadow } = Object.hasOwn(block.inputs, name) ? block.inputs[name]! : {};
    if (kind === 'field' && !block.fields[name]) {
      yield error('missing-field', place(), `${nameOf(block)} lacks its dropdown ${name}. Write the block again.`);
    } else if ((kind === 'boolean' || kind === 'substack') && shadow) {
      const message = held
        ? `A value is hidden under a block in ${nameOf(block)}, and freezes the editor when that block is pulled out. ${REWRITE}`
        : `${nameOf(block)} holds a plain value where only a block fits, so ${LOSES}. Put a block there.`;
      yield error('shadow-in-slot', place(), message);
    } else if (kind === 'boolean' && held && shapeOf(held) === 'reporter' && !FIT_ANYWHERE.has(held.opcode)) {
      const givesValue = /^operator_(and|or)$/.test(block.opcode) && slotOf(use) === 'literal';
      const message = givesValue
        ? '|| and && give only true or false, and never one of their sides. Choose between two values with if.'
        : `A value stands where a condition belongs. It runs, but Scratch's editor shows an empty slot. Compare it with what it holds, as in lives > 0 or won == true.`;
      yield warning('value-as-condition', place(), message);
    } else if (kind === 'menu' && !argument.open && !held && shadow && shadow.opcode !== argument.shadow) {
      // A menu that no editor knows has a finding of its own.
      if (!PARTS.has(shadow.opcode)) continue;
      const message = `The menu of ${nameOf(block)} is ${quote(shadow.opcode)} and must be ${quote(argument.shadow)}, or the block may do nothing. Write the choice as plain text in quotes.`;
      // The VM throws at a broadcast whose menu names no message.
      if (argument.names === 'message') yield error('wrong-menu', place(), message);
      else yield warning('wrong-menu', place(), message);
    }
  }
}

const faultsIn = remembered(({ all }: Uses): Finding[] => {
  const found: Finding[] = [];
  for (const use of all) {
    const [keys, why] = [mutationFaults(use), misplacement(use)];
    if (keys.length) {
      const message = `This block's mutation has no usable ${keys.join(' or ')}, which the editor needs. ${REWRITE}`;
      found.push(error('bad-mutation', { blockIds: idsOf(use) }, message));
    }
    const label = use.block.opcode === 'procedures_prototype' && labelFault(use.block);
    if (label) found.push(error('bad-label', { blockIds: idsOf(use) }, label));
    if (why) {
      const message = `${nameOf(use.block)} ${why}, so the editor cannot show the script. Move or remove it.`;
      found.push(error('misplaced-block', { blockIds: idsOf(use) }, message));
    }
    found.push(...faultsOfArguments(use));
  }
  return found;
});

/** The editor looks a variable up by its id alone, and throws if that is a list's. */
function mixedUpData(target: Target, stage: Target): Finding[] {
  const declares = (table: 'variables' | 'lists', id: string) =>
    Object.hasOwn(target[table], id) || Object.hasOwn(stage[table], id);
  return usesOf(target)
    .flatMap(({ data }) => data)
    .flatMap((use) => {
      const { VARIABLE, LIST } = use.block.fields;
      const [own, other] = LIST ? (['lists', 'variables'] as const) : (['variables', 'lists'] as const);
      const id = (LIST ?? VARIABLE)?.id;
      if (id === undefined || declares(own, id) || !declares(other, id)) return [];
      const message = `This block is for ${own} and names one of the ${other}, so ${LOSES}. Choose one of the ${own}.`;
      return error('wrong-kind', placeOf(target, use), message);
    });
}

export const blockFindings = (target: Target, stage: Target): Finding[] => [
  ...usesOf(target)
    .flatMap(faultsIn)
    .map((it) => ({ ...it, target })),
  ...mixedUpData(target, stage),
];
