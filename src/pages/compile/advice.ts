// What to write in place of JavaScript that blocks cannot say, or would quietly say differently.
import type { AnyNode } from 'acorn';

const LOOP = 'Write repeat(10, () => { … }) or while (condition) { … }.';
const LIST_LOOP = 'Count through it: for (i = 1; i <= items.length; i++) { … items.item(i) … }.';
const POWER = 'There is no power block. Write x * x, or exp(y * ln(x)) for a positive x.';
const FUNCTION = 'Blocks cannot hold a function. Write function name() { … } at the top of the page, and call it.';

const BY_TYPE: Partial<Record<AnyNode['type'], string>> = {
  VariableDeclaration:
    'A script has no variables of its own. Declare it at the top of the page with let, and here only set it: name = value.',
  ConditionalExpression: 'No block chooses between two values. Write if (condition) { x = a; } else { x = b; }.',
  BreakStatement:
    "No block leaves a loop. Put the test in the loop's condition, or move the loop into a function and return.",
  ContinueStatement: 'No block skips the rest of a loop. Put the rest inside an if.',
  SwitchStatement: 'There is no switch block. Write if (x == 1) { … } else if (x == 2) { … }.',
  DoWhileStatement: `No loop tests at its end. ${LOOP}`,
  ForOfStatement: `No block loops over a list. ${LIST_LOOP}`,
  ForInStatement: `No block loops over a list. ${LIST_LOOP}`,
  FunctionDeclaration: FUNCTION,
  FunctionExpression: FUNCTION,
  ArrowFunctionExpression: FUNCTION,
  ArrayExpression:
    'A list is no value. Declare it at the top of the page, as let items = [1, 2], and use items.item(1).',
  ObjectExpression: 'Scratch has no objects. Use a variable or a list for each property.',
  AssignmentExpression: 'Setting a variable gives no value. Make it a statement of its own, or compare with ==.',
  UpdateExpression: 'Changing a variable gives no value. Make it a statement of its own.',
  AwaitExpression: 'Blocks wait by themselves. Leave out await.',
  ThisExpression: "There is no this. Read the sprite's own state with blocks such as xPosition().",
  ImportDeclaration: "All of a sprite's pages see each other's names, and the stage's variables. Leave out import.",
  ExportNamedDeclaration: "All of a sprite's pages see each other's names. Leave out export.",
};

export function adviceFor(node: AnyNode): string {
  if (node.type === 'BinaryExpression' && node.operator === '**') return POWER;
  if (BY_TYPE[node.type]) return BY_TYPE[node.type]!;
  const what = 'operator' in node ? `the ${node.operator} operator` : 'this kind of JavaScript';
  return `No block stands for ${what}. Use calls to blocks, if, while, variables, and + - * / % < > == && || !.`;
}

const degrees = (name: string) =>
  `Math.${name} works in radians, and Scratch in degrees. Write ${name}(…), in degrees.`;

/** By the name after `Math.`. */
export const MATH_ADVICE: ReadonlyMap<string, string> = new Map([
  ...['sin', 'cos', 'tan', 'asin', 'acos', 'atan'].map((name) => [name, degrees(name)] as const),
  ['atan2', 'There is no atan2 block. Write atan(x / y), and add 180 if y < 0; or use pointTowards("Sprite").'],
  ['min', 'There is no min block. Write if (x > limit) x = limit;'],
  ['max', 'There is no max block. Write if (x < limit) x = limit;'],
  ['pow', POWER],
  ['trunc', 'There is no trunc block. Write floor(x) for a positive x, and ceiling(x) for a negative one.'],
  ['hypot', 'There is no hypot block. Write sqrt(x * x + y * y).'],
  ['sign', 'There is no sign block. Write (x > 0) - (x < 0).'],
]);

/** By the name of the array method. */
export const LIST_ADVICE = new Map<string, (list: string) => string>([
  ['indexOf', (list) => `Write ${list}.itemNumber(x), which counts from 1 and gives 0 for none.`],
  ['at', (list) => `Write ${list}.item(1), which counts from 1.`],
  ['splice', (list) => `Write ${list}.delete(1) or ${list}.insert(1, x), which count from 1.`],
  ['pop', (list) => `Read ${list}.item(${list}.length), and then write ${list}.delete(${list}.length).`],
  ['shift', (list) => `Read ${list}.item(1), and then write ${list}.delete(1).`],
  ['unshift', (list) => `Write ${list}.insert(1, x).`],
  ['forEach', () => LIST_LOOP],
]);
