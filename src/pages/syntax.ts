// The facts of page syntax that printing and compiling share.
export { quote } from '../base/quote.ts';
export { stopsOthers } from '../project/scripts/validator.ts';

/** JavaScript's precedence, loosest first. */
export const LEVEL = { any: 0, or: 1, and: 2, compare: 3, sum: 4, product: 5, unary: 6 } as const;

export const OPERATORS = [
  { symbol: '||', opcode: 'operator_or', level: LEVEL.or },
  { symbol: '&&', opcode: 'operator_and', level: LEVEL.and },
  { symbol: '==', opcode: 'operator_equals', level: LEVEL.compare, negated: '!=' },
  { symbol: '<', opcode: 'operator_lt', level: LEVEL.compare, negated: '>=' },
  { symbol: '>', opcode: 'operator_gt', level: LEVEL.compare, negated: '<=' },
  { symbol: '+', opcode: 'operator_add', level: LEVEL.sum },
  { symbol: '-', opcode: 'operator_subtract', level: LEVEL.sum },
  { symbol: '*', opcode: 'operator_multiply', level: LEVEL.product },
  { symbol: '/', opcode: 'operator_divide', level: LEVEL.product },
  { symbol: '%', opcode: 'operator_mod', level: LEVEL.product },
];

/** The choices of the maths block, by the name that a page calls. */
export const MATH_FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ...'abs floor ceiling sqrt sin cos tan asin acos atan ln log'.split(' ').map((name) => [name, name] as const),
  ['exp', 'e ^'],
  ['pow10', '10 ^'],
]);

/** Calls that belong to page syntax and stand for no one block. */
export const FORMS: ReadonlySet<string> = new Set(
  `block shadow menu field condition call param booleanParam missing exactly Number changeVariable emptySlot
   loose script variable list cloud cloudList`.split(/\s+/),
);

export const PARAMETER_OPCODES = {
  param: 'argument_reporter_string_number',
  booleanParam: 'argument_reporter_boolean',
} as const;

/** Whether text reads back the same when written as a number. */
export const isBareNumber = (text: string): boolean =>
  /^-?(((0|[1-9]\d*)(\.\d+)?|\.\d+)(e[+-]?\d+)?|Infinity)$/.test(text);

/** Whether it is a number in the form that JavaScript gives it, which `1.0` and `.5` are not. */
export const isUsualNumber = (text: string): boolean => isBareNumber(text) && String(Number(text)) === text;

export const isColour = (text: string): boolean => /^#[\da-f]{6}$/i.test(text);
