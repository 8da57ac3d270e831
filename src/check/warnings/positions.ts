// Lists and letters count from 1. JavaScript's habits read nothing at 0, never reach the last, and give no error.
import type { Target } from '../../project/model.ts';
import { walk, type Block } from '../../project/scripts/index.ts';
import { warning, type Finding } from '../finding.ts';
import { fixedIn, heldIn, placeOf, running, variableKey, type Use } from '../uses.ts';
import { counterOf } from './counters.ts';

const POSITION_INPUTS = new Map([
  ['data_itemoflist', 'INDEX'],
  ['data_deleteoflist', 'INDEX'],
  ['data_insertatlist', 'INDEX'],
  ['data_replaceitemoflist', 'INDEX'],
  ['operator_letter_of', 'LETTER'],
]);

const isBelowOne = (text: string | undefined) => !!text?.trim() && Number(text) < 1;

const isRandomFromZero = (block: Block | undefined) =>
  block?.opcode === 'operator_random' && isBelowOne(fixedIn(block, 'FROM'));

/** `random(0, n)`, or `floor(Math.random() * n)`. */
function mayPickZero(block: Block | undefined): boolean {
  const product = block?.fields.OPERATOR?.value === 'floor' ? heldIn(block, 'NUM') : undefined;
  return product?.opcode === 'operator_multiply'
    ? ['NUM1', 'NUM2'].some((name) => isRandomFromZero(heldIn(product, name)))
    : isRandomFromZero(block);
}

/** In a loop that counts from 0, the first block that takes the counter as a position before it is changed or tested. */
function readAtZero(loop: Use): Block[] {
  const counter = counterOf(loop);
  if (counter === undefined || fixedIn(loop.stack[loop.at - 1]!, 'VALUE') !== '0') return [];
  const found: Block[] = [];
  let isZero = true;
  walk(loop.block.inputs.SUBSTACK!.blocks, (block, holders) => {
    const position = heldIn(block, POSITION_INPUTS.get(block.opcode) ?? '');
    if (isZero && position?.opcode === 'data_variable' && variableKey(position) === counter) found.push(block);
    const isTested = /^operator_(equals|gt|lt)$/.test(holders.at(-1)?.opcode ?? '');
    if (variableKey(block) === counter && (block.opcode !== 'data_variable' || isTested)) isZero = false;
  });
  return found.slice(0, 1);
}

/** `itemNumber` is never below 0, so these tests have one outcome. */
function expectsMinusOne({ holder, input }: Use): boolean {
  const other = holder && input === 'OPERAND1' ? fixedIn(holder.block, 'OPERAND2') : undefined;
  const opcode = holder?.block.opcode ?? '';
  return other === '-1' ? /^operator_(equals|gt)$/.test(opcode) : other === '0' && opcode === 'operator_lt';
}

export function countsFromZero(target: Target): Finding[] {
  const inLoops = new Set(running(target, 'control_repeat_until', 'control_repeat').flatMap(readAtZero));
  const causeOf = ({ block }: Use) => {
    const input = POSITION_INPUTS.get(block.opcode)!;
    if (inLoops.has(block)) return 'this loop starts at 0. Write for (i = 1; i <= items.length; i++).';
    if (mayPickZero(heldIn(block, input))) return 'this may pick 0. Write random(1, items.length).';
    return (
      isBelowOne(fixedIn(block, input)) &&
      'there is nothing at this position. The first is 1, and the last is the length.'
    );
  };
  const tell = (use: Use, message: string) => warning('counts-from-one', placeOf(target, use), message);
  return [
    ...running(target, ...POSITION_INPUTS.keys()).flatMap((use) => {
      const cause = causeOf(use);
      return cause ? tell(use, `Lists and letters count from 1, and ${cause}`) : [];
    }),
    ...running(target, 'data_itemnumoflist')
      .filter(expectsMinusOne)
      .map((use) =>
        tell(use, 'itemNumber gives 0 for none, and never -1. Compare it with 0 by == or >, or use contains.'),
      ),
  ];
}
