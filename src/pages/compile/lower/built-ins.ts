// JavaScript's global objects and functions. Most of them are written in library/.
import type { AnyNode, CallExpression, MemberExpression, NewExpression } from 'acorn';
import { suggest } from '../../../base/nearest.ts';
import { ARRAY } from '../../kinds.ts';
import { LEFT_OUT } from '../advice.ts';
import type { LibraryFile } from '../bind/library.ts';
import type { Argument, Callback } from '../bind/names.ts';
import { block, isStable, literal, make, mathBlock, type Node } from '../ir/index.ts';
import { calleeName } from '../literals.ts';
import { checkUse, expectArguments, numberSlot } from './blocks.ts';
import { argumentsIn } from './calls.ts';
import { beyondCore, refuse, siteAt, type Context, type Use } from './context.ts';
import { asNumber, is, power, value } from './expressions.ts';
import { invoke, useLibrary } from './functions.ts';
import { textCall } from './members.ts';
import { arrayOf } from './objects.ts';
import { assignFields } from './records.ts';

/** The functions of Math that mean exactly what a block means. */
const MATH_BLOCKS = new Map(
  Object.entries({ abs: 'abs', floor: 'floor', ceil: 'ceiling', sqrt: 'sqrt', log: 'ln', exp: 'e ^', round: '' }),
);

/** Where the functions of each global object are, and what their names there begin with. */
const NAMESPACES = new Map<string, [LibraryFile, prefix: string]>([
  ['Math', ['math', 'Math_']],
  ['Number', ['globals', 'Number_']],
  ['String', ['globals', 'String_']],
  ['Array', ['objects', 'Array_']],
  ['Object', ['objects', 'Object_']],
]);

const CONSTANTS = new Map<string, object>([
  ['Math', Math],
  ['Number', Number],
]);

const globalName = ({ names }: Context, node: AnyNode): string =>
  node.type === 'Identifier' && !names.get(node.name) ? node.name : '';

export function builtInValue(context: Context, node: MemberExpression, name = ''): Node | undefined {
  const owner = globalName(context, node.object);
  if (!NAMESPACES.has(owner)) return undefined;
  const constant = (CONSTANTS.get(owner) as Record<string, unknown> | undefined)?.[name];
  if (typeof constant !== 'number' || !/^[A-Z]/.test(name))
    return refuse(context, node, 'unknown-name', `${owner}.${name} is no value. If it is a function, call it.`);
  beyondCore(context);
  return literal(constant);
}

const isValue = (argument: Argument): argument is Node => 'args' in argument;

/** `Math.max(…)`, `Object.keys(…)` and so on, with arguments that are lowered already. */
function inNamespace(context: Context, node: AnyNode, owner: string, name: string, args: Argument[]): Node {
  const [first, second] = args;
  const values = args.every(isValue) ? args : undefined;
  if (owner === 'Math' && values) {
    if (MATH_BLOCKS.has(name) && first) return mathBlock(MATH_BLOCKS.get(name)!, values[0]!);
    if (name === 'pow' && second) return power(context, node, values[0]!, values[1]!);
    if ((name === 'max' || name === 'min') && values.every((it) => it.kind === 'literal'))
      return literal(Math[name](...values.map(({ value }) => Number(value) || 0)));
    if (name === 'hypot' && values.length === 2) return useLibrary(context, node, 'math', 'hypotOfTwo', values);
    if ((name === 'max' || name === 'min') && second)
      return values.reduce((a, b) => useLibrary(context, node, 'math', `${name}OfTwo`, isStable(a) ? [b, a] : [a, b]));
  }
  if (values?.length === 1) {
    if (owner === 'Array' && name === 'isArray') return is(values[0]!, ARRAY);
    if (owner === 'Object' && name === 'freeze') return values[0]!;
    if (owner === 'Object' && (name === 'keys' || (name === 'keysAndMethods' && context.isLibrary)))
      return make({ kind: 'keys', site: siteAt(context, node, 'array'), hasMethods: name !== 'keys' }, values);
  }
  if (owner === 'Array' && name === 'of') return arrayOf(context, node, args as Node[]);
  if (owner === 'Array' && name === 'from' && first?.kind === 'new' && first.keys?.join() === 'length')
    return useLibrary(context, node, 'objects', 'arrayOfLength', [first.args[0]!, ...args.slice(1)]);
  const [file, prefix] = NAMESPACES.get(owner)!;
  const exports = context.program.library.exportsOf(file);
  const found = exports.get(prefix + name);
  if (found?.kind === 'function') return invoke(context, node, found, args, 'either');
  const known = [...exports.keys()].filter((it) => it.startsWith(prefix)).map((it) => it.slice(prefix.length));
  const advice = LEFT_OUT.get(name) ?? suggest(name, owner === 'Math' ? [...MATH_BLOCKS.keys(), ...known] : known);
  return refuse(context, node, 'unknown-name', `Pages have no ${owner}.${name}. ${advice}`);
}

/** The length in `Array(5)` or `new Array(5)`. */
export function lengthIn(context: Context, node: AnyNode): AnyNode | undefined {
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return undefined;
  const [length, more] = node.arguments;
  return globalName(context, node.callee) === 'Array' && !more && length?.type !== 'SpreadElement' ? length : undefined;
}

export function builtInCall(
  context: Context,
  node: CallExpression,
  object: AnyNode,
  name: string,
  use: Use,
): Node | undefined {
  const length = name === 'fill' && node.arguments.length === 1 ? lengthIn(context, object) : undefined;
  if (length) {
    beyondCore(context);
    return useLibrary(context, node, 'objects', 'filledArray', [value(context, length), ...argumentsIn(context, node)]);
  }
  const owner = globalName(context, object);
  if (!NAMESPACES.has(owner)) return undefined;
  if (owner === 'Math') checkUse(context, node, 'reporter', use);
  if (owner === 'Math' && name === 'random') return block('operator_random', [literal(0), literal(1, '1.0')]);
  if (owner === 'Math' && MATH_BLOCKS.has(name)) {
    expectArguments(context, node, node.arguments.length, 1, `Math.${name}(x)`);
    return mathBlock(MATH_BLOCKS.get(name)!, numberSlot(context, node.arguments[0]!));
  }
  beyondCore(context);
  if (owner === 'Object' && name === 'assign') return assignFields(context, node);
  return inNamespace(context, node, owner, name, argumentsIn(context, node));
}

/** `Number`, `parseInt` and their like, as something to call. */
export function globalFunction(context: Context, node: AnyNode): Callback | undefined {
  const callback = (call: Callback['call']): Callback => ({ kind: 'callback', call });
  if (node.type === 'MemberExpression' && !node.computed && node.property.type === 'Identifier') {
    const [owner, { name }] = [globalName(context, node.object), node.property];
    const isFunction = NAMESPACES.has(owner) && /^[a-z]/.test(name);
    return isFunction ? callback((args) => inNamespace(context, node, owner, name, args)) : undefined;
  }
  const name = globalName(context, node);
  if (name === 'Number') return callback(([given = literal(0)]) => asNumber(given as Node));
  if (name === 'String') return callback(([given = literal('')]) => textCall(context, node, given as Node));
  if (name === 'Boolean') return callback(([given = literal(false)]) => make({ kind: 'truth' }, [given as Node]));
  if (!/^(parseInt|parseFloat|isFinite|isNaN)$/.test(name)) return undefined;
  return callback((args) => useLibrary(context, node, 'globals', name, args));
}

/** `Array(5)`, `new Array(1, 2)` and typed arrays. */
export function newArray(context: Context, node: CallExpression | NewExpression): Node | undefined {
  const name = globalName(context, node.callee);
  if (/^(Big)?(Ui|I)nt\d+(Clamped)?Array$|^Float\d+Array$/.test(name))
    refuse(context, node, 'unsupported', 'There are no typed arrays. Write new Array(length).fill(0).');
  if (name !== 'Array') return undefined;
  beyondCore(context);
  const length = lengthIn(context, node);
  if (length && calleeName(length) !== 'String' && !(length.type === 'Literal' && typeof length.value === 'string'))
    return useLibrary(context, node, 'objects', 'filledArray', [value(context, length), literal(undefined)]);
  return arrayOf(context, node, argumentsIn(context, node) as Node[]);
}
