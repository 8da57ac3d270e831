// The slips that people and models make in Scratch: something forgotten, the wrong one of two alike blocks, the wrong
// number, the wrong choice from a menu.
import { blockByOpcode } from '../../blocks/index.ts';
import { literalOf, makeBlock, shownIn, type Block } from '../../project/scripts/index.ts';

/** What stands in a block's place. */
export interface Slip {
  /** In words that follow the block's page line. */
  change: string;
  blocks: Block[];
}

/** What a menu could say instead, by the name of its field. */
export type Choices = ReadonlyMap<string, readonly Block['fields'][string][]>;

type Slipper = (block: Block, holder: Block | undefined, choices: Choices) => Slip | false | undefined;

const SYMBOLS: Record<string, string> = {
  operator_add: '+',
  operator_subtract: '-',
  operator_multiply: '*',
  operator_divide: '/',
  operator_lt: '<',
  operator_gt: '>',
  operator_equals: '==',
  operator_and: '&&',
  operator_or: '||',
  data_setvariableto: '=',
  data_changevariableby: '+=',
};

/** Each block, the one that it is mistaken for, and that one's input where it has another name. */
const LOOKALIKES = new Map<string, [opcode: string, input?: string]>([
  ['operator_add', ['operator_subtract']],
  ['operator_subtract', ['operator_add']],
  ['operator_multiply', ['operator_divide']],
  ['operator_divide', ['operator_multiply']],
  ['operator_lt', ['operator_gt']],
  ['operator_gt', ['operator_lt']],
  ['operator_equals', ['operator_gt']],
  ['operator_and', ['operator_or']],
  ['operator_or', ['operator_and']],
  ['data_setvariableto', ['data_changevariableby']],
  ['data_changevariableby', ['data_setvariableto']],
  ['motion_changexby', ['motion_changeyby', 'DY']],
  ['motion_changeyby', ['motion_changexby', 'DX']],
  ['motion_setx', ['motion_sety', 'Y']],
  ['motion_sety', ['motion_setx', 'X']],
  ['motion_xposition', ['motion_yposition']],
  ['motion_yposition', ['motion_xposition']],
  ['motion_turnright', ['motion_turnleft']],
  ['motion_turnleft', ['motion_turnright']],
  ['looks_changesizeby', ['looks_setsizeto', 'SIZE']],
]);

/** Where a number is a count or a position in a list, and the usual slip is to be out by one. */
const COUNTING = /^(control_repeat$|operator_(equals|letter_of)$|data_(?!changevariableby))/;
/** Where a number is a step, and the usual slip is its sign. */
const STEPPING = /_change|^motion_(movesteps|pointindirection)$/;

const nameOf = (opcode: string) => SYMBOLS[opcode] ?? blockByOpcode(opcode)?.name ?? opcode;

const wrongBlock: Slipper = (block) => {
  const [opcode, input] = LOOKALIKES.get(block.opcode) ?? [];
  // Adding 0 is the same as leaving the block out.
  if (!opcode || (opcode === 'data_changevariableby' && literalOf(shownIn(block.inputs.VALUE)[0]) === '0'))
    return undefined;
  const inputs = Object.fromEntries(Object.entries(block.inputs).map(([name, held]) => [input ?? name, held]));
  return { change: `${nameOf(block.opcode)} became ${nameOf(opcode)}`, blocks: [{ ...block, opcode, inputs }] };
};

const negated: Slipper = (block) => {
  const { CONDITION } = block.inputs;
  if (!CONDITION) return undefined;
  const inputs = { ...block.inputs, CONDITION: { blocks: [makeBlock('operator_not', { OPERAND: CONDITION })] } };
  return { change: 'the condition was negated', blocks: [{ ...block, inputs }] };
};

const UNWRAPPED = new Map([
  ['control_if', 'its body ran whatever the condition'],
  ['control_forever', 'the loop ran only once'],
]);

const unwrapped: Slipper = ({ opcode, inputs: { SUBSTACK } }) =>
  UNWRAPPED.has(opcode) && SUBSTACK && { change: UNWRAPPED.get(opcode)!, blocks: SUBSTACK.blocks };

const wrongNumber: Slipper = (block, holder) => {
  const text = literalOf(block);
  const number = text?.trim() ? Number(text) : NaN;
  if (!holder || !Number.isFinite(number)) return undefined;
  const wrong = COUNTING.test(holder.opcode)
    ? number + 1
    : number === 0
      ? 10
      : STEPPING.test(holder.opcode)
        ? -number
        : 2 * number;
  const fields = { [Object.keys(block.fields)[0]!]: { value: String(wrong) } };
  return { change: `${text} became ${wrong}`, blocks: [{ ...block, fields }] };
};

const wrongChoice: Slipper = (block, _holder, choices) => {
  const [name, field] = Object.entries(block.fields).find(([name]) => choices.has(name)) ?? [];
  if (!name || !field) return undefined;
  const all = choices.get(name)!;
  const other = all[(all.findIndex(({ value }) => value === field.value) + 1) % all.length];
  if (!other || other.value === field.value) return undefined;
  const change = `${JSON.stringify(field.value)} became ${JSON.stringify(other.value)}`;
  return { change, blocks: [{ ...block, fields: { ...block.fields, [name]: other } }] };
};

/** Every slip in one block, apart from leaving it out. */
export const slipsIn = (block: Block, holder: Block | undefined, choices: Choices): Slip[] =>
  [negated, unwrapped, wrongBlock, wrongNumber, wrongChoice].flatMap((slip) => slip(block, holder, choices) || []);
