// What to write in place of the JavaScript that is left out.
import type { AnyNode } from 'acorn';
import { NO_INHERITANCE } from './bind/classes.ts';

export const FUNCTION_AS_VALUE =
  'A function cannot be kept as a value. Call it, or hand it straight to another function. To choose between functions, keep a name and use switch.';

export const NO_NEW_KEYS = 'Give the record this key where it is made. For keys that vary, use a Map.';

export const NO_ASYNC = 'Blocks wait by themselves, as in wait(1). Leave out async and await.';
export const NO_GENERATORS = 'There are no generators. Return an array.';
const NO_EXCEPTIONS = 'There are no exceptions. Return null or false where something fails, and test for it.';

const NO_PATTERNS =
  'There are no regular expressions. Use includes, indexOf, split or replaceAll, or a loop over the letters.';

const NO_BIG_INTS = 'There are no BigInts. Write an ordinary number, which is exact up to 2 ** 53.';

const BY_TYPE: Partial<Record<AnyNode['type'], string>> = {
  FunctionExpression: FUNCTION_AS_VALUE,
  ArrowFunctionExpression: FUNCTION_AS_VALUE,
  ClassExpression: 'Write class Name { … } as a statement of its own.',
  AwaitExpression: NO_ASYNC,
  YieldExpression: NO_GENERATORS,
  TryStatement: NO_EXCEPTIONS,
  ThrowStatement: NO_EXCEPTIONS,
  Super: NO_INHERITANCE,
  TaggedTemplateExpression: 'A template takes no tag. Call the function with brackets.',
  ImportExpression: 'Write import { name } from "…" at the top of the page.',
  ExportNamedDeclaration:
    "A sprite's pages see each other's names, so leave out export. To share code, move it to lib/.",
  ExportDefaultDeclaration: 'Give it a name: export function name() { … }.',
};

export function adviceFor(node: AnyNode): string {
  if (node.type === 'Literal') {
    return 'regex' in node ? NO_PATTERNS : NO_BIG_INTS;
  }
  if (node.type === 'UnaryExpression' && node.operator === 'delete')
    return "A record's keys are fixed. Set the field to null, or use a Map and its delete method.";
  return BY_TYPE[node.type] ?? 'Pages leave this kind of JavaScript out. See gandi guide pages.';
}

export const CASE_BLIND =
  'Scratch cannot tell "a" from "A", so codes are only for English text of one case. Call toLowerCase() first, or use the place in an alphabet: "abcdef".indexOf(letter).';

/** By the name of a method or a global that the library leaves out on purpose. */
export const LEFT_OUT: ReadonlyMap<string, string> = new Map([
  ['RegExp', NO_PATTERNS],
  ['match', NO_PATTERNS],
  ['BigInt', NO_BIG_INTS],
  ['Error', NO_EXCEPTIONS],
  ['console', 'There is no console. Use say(…), or push to a list and read it in the result of a run.'],
  ['JSON', 'There is no JSON. Build the text with join and templates, and read it with split.'],
  ['Date', 'Use timer(), current("hour") or daysSince2000().'],
  ['setTimeout', 'Use wait(seconds), in a script of its own if others must go on.'],
  ['setInterval', 'Use while (true) { …; wait(seconds); } in a script of its own.'],
  ['forever', 'Write while (true) { … }.'],
  ['requestAnimationFrame', 'Write while (true) { … }, which takes one turn in each frame.'],
  ['structuredClone', 'Copy each level with a spread: [...items] or { ...record }.'],
  ['performance', 'Use timer(), which counts seconds.'],
  ['Stage', "The stage's variables need no prefix. Write just the variable's name."],
  ['contents', 'Write items.join("").'],
  ['arguments', 'Write a rest parameter: function name(...values).'],
]);

export const OUTSIDE_SCRIPT = 'Nothing would start this. Put it inside onFlag(() => { … }) or another hat.';
