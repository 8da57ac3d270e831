import { boolean, category, condition, field, number, oneOf, reporter, syntax, text, whole } from './build.ts';

const NUMBERS = [number('NUM1'), number('NUM2')];
const COMPARED = [text('OPERAND1'), text('OPERAND2', 50)];
const CONDITIONS = [condition('OPERAND1'), condition('OPERAND2')];
const FUNCTIONS = [
  'abs',
  'floor',
  'ceiling',
  'sqrt',
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
  'ln',
  'log',
  'e ^',
  '10 ^',
];

export const operators = category('operators', 'Operators', '运算', [
  reporter('operator_add', syntax('a + b'), '[NUM1] + [NUM2]', '[NUM1] + [NUM2]', NUMBERS),
  reporter('operator_subtract', syntax('a - b'), '[NUM1] - [NUM2]', '[NUM1] - [NUM2]', NUMBERS),
  reporter('operator_multiply', syntax('a * b'), '[NUM1] * [NUM2]', '[NUM1] * [NUM2]', NUMBERS),
  reporter('operator_divide', syntax('a / b'), '[NUM1] / [NUM2]', '[NUM1] / [NUM2]', NUMBERS),
  reporter('operator_random', 'random', 'pick random [FROM] to [TO]', '在 [FROM] 和 [TO] 之间取随机数', [
    number('FROM', 1),
    number('TO', 10),
  ]),
  boolean('operator_gt', syntax('a > b'), '[OPERAND1] > [OPERAND2]', '[OPERAND1] > [OPERAND2]', COMPARED),
  boolean('operator_lt', syntax('a < b'), '[OPERAND1] < [OPERAND2]', '[OPERAND1] < [OPERAND2]', COMPARED),
  boolean('operator_equals', syntax('a == b'), '[OPERAND1] = [OPERAND2]', '[OPERAND1] = [OPERAND2]', COMPARED),
  boolean('operator_and', syntax('a && b'), '[OPERAND1] and [OPERAND2]', '[OPERAND1] 与 [OPERAND2]', CONDITIONS),
  boolean('operator_or', syntax('a || b'), '[OPERAND1] or [OPERAND2]', '[OPERAND1] 或 [OPERAND2]', CONDITIONS),
  boolean('operator_not', syntax('!a'), 'not [OPERAND]', '[OPERAND] 不成立', [condition('OPERAND')]),
  reporter('operator_join', 'join', 'join [STRING1] [STRING2]', '连接 [STRING1] 和 [STRING2]', [
    text('STRING1', 'apple '),
    text('STRING2', 'banana'),
  ]),
  reporter('operator_letter_of', 'letterOf', 'letter [LETTER] of [STRING]', '[STRING] 的第 [LETTER] 个字符', [
    whole('LETTER', 1),
    text('STRING', 'apple'),
  ]),
  reporter('operator_length', 'lengthOf', 'length of [STRING]', '[STRING] 的字符数', [text('STRING', 'apple')]),
  boolean('operator_contains', 'contains', '[STRING1] contains [STRING2]?', '[STRING1] 包含 [STRING2] ?', [
    text('STRING1', 'apple'),
    text('STRING2', 'a'),
  ]),
  reporter('operator_mod', syntax('a % b'), '[NUM1] mod [NUM2]', '[NUM1] 除以 [NUM2] 的余数', NUMBERS),
  reporter('operator_round', 'round', 'round [NUM]', '四舍五入 [NUM]', [number('NUM')]),
  reporter('operator_mathop', syntax('abs(a)'), '[OPERATOR] of [NUM]', '[OPERATOR] [NUM]', [
    field('OPERATOR', oneOf(FUNCTIONS)),
    number('NUM'),
  ]),
]);
