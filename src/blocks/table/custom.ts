import {
  ANYTHING,
  boolean,
  cap,
  category,
  field,
  hat,
  nameOf,
  onlyIn,
  reporter,
  stack,
  syntax,
  text,
} from './build.ts';

const PARAMETER = field('VALUE', nameOf('parameter'));

/** The two editors give the input of `procedures_return` different names. The table holds TurboWarp's. */
export const RETURN_INPUT = { turbowarp: 'VALUE', gandi: 'RETURN' } as const;

// A definition and a call take their arguments from their mutation, so the table lists none.
export const custom = category('custom', 'My Blocks', '自制积木', [
  hat('procedures_definition', syntax('function jump(height) { … }'), 'define', '定义'),
  stack('procedures_call', syntax('jump(10)'), 'run a custom block', '调用自制积木'),
  reporter('argument_reporter_string_number', syntax('height'), '[VALUE]', '[VALUE]', [PARAMETER]),
  boolean('argument_reporter_boolean', syntax('isFast'), '[VALUE]', '[VALUE]', [PARAMETER]),
  ...onlyIn(
    ['turbowarp', 'gandi'],
    [
      cap('procedures_return', syntax('return value'), 'return [VALUE]', '返回 [VALUE]', [
        text(RETURN_INPUT.turbowarp),
      ]),
    ],
  ),
  ...onlyIn(
    ['gandi'],
    [
      reporter('procedures_call_with_return', syntax('area(2, 3)'), 'value of a custom block', '自制积木的返回值'),
      reporter('ccw_hat_parameter', 'hatParameter', '[VALUE]', '[VALUE]', [field('VALUE', ANYTHING)]),
    ],
  ),
]);
