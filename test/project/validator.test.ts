import { expect, test } from 'vitest';
import { blockByOpcode } from '../../src/blocks/index.ts';
import { endsStack, misplacement, unavailable } from '../../src/project/scripts/validator.ts';

test.each([
  ['motion_movesteps', 'scratch', false, undefined],
  ['motion_movesteps', 'scratch', true, 'warning sprite-only'],
  ['tw_getLastKeyPressed', 'turbowarp', true, undefined],
  ['tw_getLastKeyPressed', 'gandi', false, 'error other-editor'],
] as const)('%s in %s, with the stage %s, gives %s', (opcode, editor, isStage, expected) => {
  const fault = unavailable(blockByOpcode(opcode)!, editor, isStage);
  expect(fault && `${fault.severity} ${fault.rule}`).toBe(expected);
});

test.each([
  ['hat', [undefined, 'nested-hat', 'nested-hat', 'nested-hat']],
  ['stack', [undefined, undefined, 'no-value', undefined]],
  ['boolean', [undefined, 'unused-value', undefined, undefined]],
] as const)('a %s block at the top, in a stack, in a slot and in an unknown block', (shape, expected) => {
  const positions = ['top', 'statement', 'value', 'inside'] as const;
  expect(positions.map((position) => misplacement(shape, { position }))).toEqual(expected);
});

test('blocks may follow a stop only if it stops other scripts', () => {
  const options = ['all', 'this script', 'other scripts in sprite', 'other scripts in stage'];
  expect(options.map((option) => endsStack('cap', option))).toEqual([true, true, false, false]);
});
