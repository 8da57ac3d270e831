// To the interpreter, a typed 1 is the text "1". The compiler makes it a number, which is far quicker, and which only a
// few blocks can tell from text. So a literal stays text where it can get to one of those.
import { remembered } from '../../base/lazy.ts';
import type { Compiler } from '../compiler.ts';
import type { Rewriter } from '../hook.ts';
import type { TurboWarpRuntime, VmBlock } from '../turbowarp.ts';
import { factsOf, isOfExtension, literalOf } from './facts.ts';

/** Kinds of number, as bits. */
const [DIGIT, FRACTION, KEY_CODE, ANY] = [1, 2, 4, 15];

const kindsOf = (value: number) =>
  8 |
  (String(value).length === 1 ? DIGIT : 0) |
  (Number.isInteger(value) ? 0 : FRACTION) |
  (value >= 32 && value <= 90 ? KEY_CODE : 0);

/** A bubble rounds a number, and a number is a key's code. */
const TELLERS: Record<string, number> = {
  'looks_say MESSAGE': FRACTION,
  'looks_sayforsecs MESSAGE': FRACTION,
  'looks_think MESSAGE': FRACTION,
  'looks_thinkforsecs MESSAGE': FRACTION,
  'sensing_keypressed KEY_OPTION': KEY_CODE,
};

// A place is where values are kept. Places of one name count as one, which errs on the safe side.
const dataPlace = ({ fields }: VmBlock) => `data ${(fields.VARIABLE ?? fields.LIST ?? fields.PROPERTY)?.value}`;
const RESULTS = 'results';

function placeRead(block: VmBlock): string | undefined {
  if (['data_variable', 'data_itemoflist', 'sensing_of'].includes(block.opcode)) return dataPlace(block);
  if (block.opcode.startsWith('argument_reporter_')) return `input ${block.fields.VALUE?.value}`;
  return block.opcode === 'procedures_call' ? RESULTS : undefined;
}

type Target = TurboWarpRuntime['targets'][number];

/** The place that an input is put in, or else the kinds that its block can tell from text. */
function endOf({ blocks }: Target, block: VmBlock, slot: string): string | number {
  const { opcode } = block;
  if (opcode === 'procedures_call') {
    const [names, ids] = blocks.getProcedureParamNamesIdsAndDefaults(block.mutation!.proccode!) ?? [];
    return ids?.includes(slot) ? `input ${names![ids.indexOf(slot)]}` : 0;
  }
  if (opcode === 'procedures_return') return RESULTS;
  if (opcode === 'data_setvariableto') return dataPlace(block);
  if (slot === 'ITEM') return /^data_(add|insert|replace)/.test(opcode) ? dataPlace(block) : 0;
  return isOfExtension(block) ? ANY : (TELLERS[`${opcode} ${slot}`] ?? 0);
}

/** For each place, the kinds that are told from text further on. */
function toldKinds(targets: Target[]): Map<string, number> {
  const sources = new Map<string, string[]>();
  const due: [place: string, kinds: number][] = [];
  for (const target of targets) {
    const blocks = target.blocks._blocks;
    target.blocks.populateProcedureCache();
    for (const id in blocks) {
      const block = blocks[id]!;
      // A list of single letters is read with no spaces.
      if (block.opcode === 'data_listcontents') due.push([dataPlace(block), DIGIT]);
      for (const slot in block.inputs) {
        const held = blocks[block.inputs[slot]!.block ?? ''];
        const source = held && !held.shadow && placeRead(held);
        const end = source && endOf(target, block, slot);
        if (!source || !end) continue;
        if (typeof end === 'number') due.push([source, end]);
        else if (!sources.get(end)?.push(source)) sources.set(end, [source]);
      }
    }
  }
  const told = new Map<string, number>();
  for (const [place, kinds] of due) {
    const before = told.get(place) ?? 0;
    if (!(kinds & ~before)) continue;
    told.set(place, before | kinds);
    for (const source of sources.get(place) ?? []) due.push([source, kinds]);
  }
  return told;
}

/** By the stage's blocks, which the runs of one project share. */
const toldIn = remembered<object, { kinds?: Map<string, number> }>(() => ({}));

function toldAt(runtime: TurboWarpRuntime, place: string): number {
  const told = toldIn(runtime.getTargetForStage().blocks._blocks);
  return (told.kinds ??= toldKinds(runtime.targets.filter(({ isOriginal }) => isOriginal))).get(place) ?? 0;
}

/** Whether typed digits stay text in the list that has these items. */
export function keepsDigits(runtime: TurboWarpRuntime, items: unknown[]): boolean {
  const data = runtime.targets.flatMap(({ variables }) => Object.values(variables));
  const list = data.find((it) => it.type === 'list' && it.value === items);
  return !!list && (toldAt(runtime, `data ${list.name}`) & DIGIT) > 0;
}

export function literals({ IntermediateInput, InputOpcode, InputType }: Compiler, runtime: TurboWarpRuntime): Rewriter {
  const constant = (type: number, value: unknown) => new IntermediateInput(InputOpcode.CONSTANT!, type, { value });
  return {
    readConstant(_, next, value) {
      if (typeof value === 'number') return constant(IntermediateInput.getNumberInputType(value), value);
      if (typeof value === 'boolean') return constant(InputType.BOOLEAN, value);
      // The compiler would count "true" as 1.
      const isWord = value === 'true' || value === 'false';
      return isWord || value === undefined ? constant(InputType.STRING_NAN, value ?? '') : next();
    },
    readSlot(reader, next, block, slot) {
      const input = next();
      const { value } = input.inputs;
      if (input.opcode !== InputOpcode.CONSTANT || typeof value !== 'number') return input;
      const end = endOf(reader.target, block, slot);
      const text = end && literalOf(factsOf(reader).inSlot(block, slot));
      const isTold =
        typeof text === 'string' && kindsOf(value) & (typeof end === 'number' ? end : toldAt(runtime, end));
      return isTold ? constant(InputType.STRING_NUM, text) : input;
    },
  };
}
