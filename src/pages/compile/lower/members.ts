// Fields, items and methods. Which one is meant depends on types, so these nodes are settled by inference.
import type { AnyNode, CallExpression, Identifier, MemberExpression, Super } from 'acorn';
import { suggest } from '../../../base/nearest.ts';
import { blockByMethod, type Block as BlockInfo } from '../../../blocks/index.ts';
import { SLOT } from '../../inputs.ts';
import { ANY, NOTHING, TEXT } from '../../kinds.ts';
import { adviceFor } from '../advice.ts';
import { keyOf } from '../bind/classes.ts';
import type { LibraryFile } from '../bind/library.ts';
import { isGetter, type Argument, type Binding, type Callback } from '../bind/names.ts';
import type { ListOperation, Node, Receiver } from '../ir/index.ts';
import {
  block,
  exit,
  isLiteral,
  isOp,
  labelled,
  literal,
  local,
  make,
  onList,
  op,
  read,
  sequence,
  set,
  when,
} from '../ir/index.ts';
import { calleeName, numberText, stringText } from '../literals.ts';
import { checkUse, expectArguments, numberSlot, rawListBlock, usageOf } from './blocks.ts';
import { builtInCall, builtInValue, lengthIn } from './built-ins.ts';
import { argumentsIn } from './calls.ts';
import { beyondCore, holding, placed, refuse, temporary, tolerant, type Context, type Use } from './context.ts';
import { bindingOf, dataField, isDeclaredList, readBinding, unknownData } from './data.ts';
import { asText, expression, is, only, optional, value } from './expressions.ts';
import { invoke, useLibrary } from './functions.ts';
import { singular } from './objects.ts';

export const METHODS_OF: Record<Receiver & string, LibraryFile> = { array: 'arrays', text: 'text', number: 'numbers' };

/** What JavaScript calls these blocks. On a page's own list, a statement that uses one is still the plain core. */
export const SYNONYMS: Record<string, string> = { push: 'add', includes: 'contains' };

const HOLES_SKIPPED = /^(forEach|map|flatMap|filter|reduce|some|every)$/;

const nameOf = (node: MemberExpression): string | undefined => {
  const isIndex = node.computed && numberText(node.property) !== undefined;
  return isIndex ? undefined : keyOf(node.property, node.computed);
};

/** The key of `object[key]`. A fixed name needs none. */
export const keyIn = (context: Context, node: MemberExpression): Node[] =>
  nameOf(node) === undefined ? [value(context, node.property)] : [];

/** What `Class.name` or `module.name` stands for. */
export function staticMember(context: Context, node: AnyNode): Binding | undefined {
  if (node.type !== 'MemberExpression') return undefined;
  const owner = bindingOf(context, node.object);
  const parts = owner?.kind === 'class' ? owner.statics : owner?.kind === 'module' ? owner.exports : undefined;
  if (!parts) return undefined;
  beyondCore(context);
  const name = nameOf(node) ?? '';
  const message = `${context.source.excerpt(node.object)} has no ${name}. ${suggest(name, parts.keys())}`;
  return parts.get(name) ?? parts.get(`get ${name}`) ?? refuse(context, node.property, 'unknown-name', message);
}

function dispatch(
  context: Context,
  receiver: Node,
  name: string,
  expand: (to: Receiver | undefined, self: () => Node) => Node | undefined,
): Node {
  const variable = temporary(context, 'items');
  const lazily = (to: Receiver | undefined) => {
    let found = true;
    const made = tolerant(() => expand(to, () => read(variable)) ?? ((found = false), literal(undefined)));
    return found ? made : undefined;
  };
  const methodsOf = (to: Receiver | undefined) => {
    const all = typeof to === 'string' ? context.program.library.exportsOf(METHODS_OF[to]) : to?.methods;
    return [...(all?.keys() ?? [])].filter(
      (it) => !/^(each|restFrom|bit|shift[LR]|lowBits|toInt32|withItem)| |Alone$/.test(it),
    );
  };
  return make({ kind: 'dispatch', name, variable, expand: lazily, methodsOf, cases: new Map() }, [receiver]);
}

function listCall(context: Context, syntax: AnyNode, info: BlockInfo, args: Node[]): Node {
  expectArguments(context, syntax, args.length - 1, info.args.length - 1, usageOf(info));
  return placed(context, syntax, onList(info.method as ListOperation, args, context.isLibrary));
}

export function method(
  context: Context,
  syntax: AnyNode,
  receiver: Node,
  name: string,
  args: Argument[],
  use?: Use,
): Node {
  return dispatch(context, receiver, name, (to, self) => {
    if (to === undefined) return undefined;
    if (typeof to !== 'string') {
      const own = to.methods.get(name);
      return (
        own && placed(context, syntax, invoke(context, syntax, own, args, 'either', own.isMethod ? self() : undefined))
      );
    }
    const info = to === 'array' && name !== 'length' ? blockByMethod(name) : undefined;
    if (info && args.every((it) => 'args' in it)) return listCall(context, syntax, info, [self(), ...args]);
    const all = context.program.library.exportsOf(METHODS_OF[to]);
    const byName = (use === 'statement' && all.get(`${name}Alone`)) || all.get(name === 'with' ? 'withItem' : name);
    if (byName?.kind !== 'function') return undefined;
    return placed(context, syntax, invoke(context, syntax, byName, [self(), ...args], 'either'));
  });
}

/** `for (… of map.keys())` and its like go through the Map or the array itself, as in JavaScript. */
export function eachOfView(context: Context, syntax: AnyNode, view: AnyNode, visit: Callback): Node | undefined {
  const callee = view.type === 'CallExpression' && !view.arguments.length ? view.callee : undefined;
  const name = callee?.type === 'MemberExpression' && !staticMember(context, callee) ? nameOf(callee) : undefined;
  const each = ({ keys: 'eachKey', values: 'eachValue', entries: 'eachEntry' } as Record<string, string>)[name!];
  if (typeof each !== 'string') return undefined;
  return dispatch(context, expression(context, (callee as MemberExpression).object), name!, (to, self) => {
    const isOwn = typeof to === 'object' && !to.methods.has(each);
    const items = isOwn ? placed(context, view, method(context, view, self(), name!, [])) : self();
    return placed(context, syntax, method(context, syntax, items, isOwn ? 'each' : each, [visit]));
  });
}

/** `parts` are the object and, for `object[key]`, the key. */
export function getMember(context: Context, syntax: AnyNode, parts: Node[], given?: string): Node {
  const name = given ?? nameOf(syntax as MemberExpression);
  const inRange = isInRange(context, syntax);
  const isOptional = name !== undefined && syntax.type === 'MemberExpression' && syntax.computed;
  const plain = (args: Node[]) => placed(context, syntax, make({ kind: 'get', name, inRange, isOptional }, args));
  if (name === undefined || !context.program.accessors.has(name)) return plain(parts);
  const got: Node = dispatch(context, parts[0]!, name, (to, self) => {
    const getter = typeof to === 'object' ? to.methods.get(`get ${name}`) : undefined;
    if (getter) return placed(context, syntax, invoke(context, syntax, getter, [], 'either', self()));
    return got.kind === 'dispatch' && got.isOptional ? optional(plain([self()])) : plain([self()]);
  });
  return placed(context, syntax, got);
}

export function putMember(
  context: Context,
  syntax: AnyNode,
  parts: Node[],
  given: Node,
  wasRead?: boolean,
  name = nameOf(syntax as MemberExpression),
): Node {
  const inRange = wasRead || isInRange(context, syntax);
  const plain = (args: Node[]) => placed(context, syntax, make({ kind: 'put', name, inRange }, [...args, given]));
  if (name === undefined || !context.program.accessors.has(name)) return plain(parts);
  const done = dispatch(context, parts[0]!, name, (to, self) => {
    const setter = typeof to === 'object' ? to.methods.get(`set ${name}`) : undefined;
    if (!setter) return plain([self()]);
    return holding(context, given, (held) =>
      sequence([placed(context, syntax, invoke(context, syntax, setter, [held()], 'either', self())), held()]),
    );
  });
  return placed(context, syntax, done);
}

function isInRange({ within, isLibrary }: Context, node: AnyNode): boolean {
  if (node.type !== 'MemberExpression' || !node.computed) return false;
  const { object, property } = node;
  if (isLibrary || property.type !== 'Identifier' || object.type !== 'Identifier') return false;
  return within?.get(property.name) === object.name;
}

/** A list that is no array of the page's. */
const isRawList = (context: Context, node: AnyNode) =>
  calleeName(node) === 'missing' || bindingOf(context, node)?.kind === 'list';

function objectOf(context: Context, node: MemberExpression, link?: Link): Node {
  const { object } = node;
  if (object.type === 'Identifier' && !context.names.get(object.name) && object.name !== 'undefined')
    unknownData(context, object, 'list', nameOf(node));
  return link?.(object, node.optional) ?? expression(context, object);
}

/** The `map.keys()` of `map.keys().next()`. */
function viewBeforeNext(node: AnyNode): AnyNode | undefined {
  const calledOn = (call: AnyNode | undefined, names: RegExp) =>
    call?.type === 'CallExpression' && call.callee.type === 'MemberExpression' && names.test(nameOf(call.callee) ?? '')
      ? call.callee.object
      : undefined;
  const view = calledOn(node, /^next$/);
  return calledOn(view, /^(keys|values|entries)$/) && view;
}

export function member(context: Context, node: MemberExpression, link?: Link): Node {
  const [{ object }, name] = [node, nameOf(node)];
  const binding = staticMember(context, node);
  if (binding?.kind === 'function' && isGetter(binding)) return invoke(context, node, binding, [], 'value');
  if (binding) return readBinding(context, node, binding);
  const view = name === 'value' ? viewBeforeNext(object) : undefined;
  if (view) return make({ kind: 'get' }, [value(context, view), literal(0)]);
  const rest = bindingOf(context, object);
  if (rest?.kind === 'rest' && name === 'length') return literal(rest.values.length);
  if (isRawList(context, object)) {
    if (name === 'length') return rawListBlock(context, node, blockByMethod(name)!, [object]);
    if (name === 'contents') return block('data_listcontents', [], { LIST: dataField(context, object, 'list') }, TEXT);
    if (name === 'value') return block('data_variable', [], { VARIABLE: dataField(context, object, 'variable') });
  }
  const builtIn = builtInValue(context, node, name);
  if (builtIn) return builtIn;
  if (name === 'contents' && isDeclaredList(context, object)) return onList(name, [expression(context, object)]);
  if (name !== 'length') beyondCore(context);
  else if (isDeclaredList(context, object)) return make({ kind: 'get', name }, [expression(context, object)]);
  return getMember(context, node, [objectOf(context, node, link), ...keyIn(context, node)]);
}

export function methodCall(
  context: Context,
  node: CallExpression,
  callee: MemberExpression,
  use: Use,
  link?: Link,
): Node {
  const [{ object }, name] = [callee, nameOf(callee)];
  const binding = staticMember(context, callee);
  if (binding?.kind === 'function') return invoke(context, node, binding, argumentsIn(context, node), use);
  if (name === undefined) {
    const message = 'A method cannot be chosen while the game runs. Use switch, with a call in each case.';
    return refuse(context, callee.property, 'unsupported', message);
  }
  const isList = isDeclaredList(context, object);
  const isOnlyShown = isList && context.program.isOnlyShown((object as Identifier).name);
  const hasOnePlainArgument = node.arguments.length === 1 && node.arguments[0]!.type !== 'SpreadElement';
  const synonym = hasOnePlainArgument && (name !== 'push' || use === 'statement') ? SYNONYMS[name] : undefined;
  const info = name === 'length' ? undefined : blockByMethod(Object.hasOwn(SYNONYMS, name) ? (synonym ?? '') : name);
  if (info && (isList || isRawList(context, object))) {
    checkUse(context, node, info.shape, use);
    if (!isList) return rawListBlock(context, node, info, [object, ...node.arguments]);
    const within = { ...context, hint: singular((object as Identifier).name) };
    const args = node.arguments.map((it, at) => {
      if (info.args[at + 1]?.name === 'INDEX') return numberSlot(context, it, SLOT.integer);
      return isOnlyShown ? asText(context, it, value(within, it), true) : value(within, it);
    });
    return listCall(context, node, info, [expression(context, object), ...args]);
  }
  // In the library, a list block's name is never a method of anything else.
  if (context.isLibrary && info && name === info.method && object.type !== 'ThisExpression')
    return listCall(context, node, info, [
      expression(context, object),
      ...node.arguments.map((it) => value(context, it)),
    ]);
  const pattern = node.arguments.find((it) => 'regex' in it);
  if (pattern) refuse(context, pattern, 'unsupported', adviceFor(pattern));
  if (HOLES_SKIPPED.test(name) && lengthIn(context, object))
    refuse(
      context,
      node,
      'unsupported',
      `${name} skips the empty places of Array(n). Write Array.from({ length: n }).`,
    );
  if (name === 'splice' && !node.arguments.length)
    refuse(context, node, 'unsupported', 'Give splice the index at which to start.');
  const builtIn = builtInCall(context, node, object, name, use);
  if (builtIn) return builtIn;
  beyondCore(context);
  if (/^replace(All)?$/.test(name) && /\$[$&`']/.test(stringText(node.arguments[1]) ?? ''))
    refuse(
      context,
      node.arguments[1]!,
      'unsupported',
      'Patterns with $ are left out. Build the new text with a template.',
    );
  const receiver = withoutSpelling(objectOf(context, callee, link));
  if (name === 'toString' && !node.arguments.length) return textCall(context, node, receiver);
  if (name === 'hasOwnProperty')
    return useLibrary(context, node, 'objects', 'Object_hasOwn', [receiver, ...argumentsIn(context, node)]);
  const holder = object.type === 'MemberExpression' && !object.computed ? object.property : object;
  const hint = /^(push|unshift|add|set)$/.test(name) && holder.type === 'Identifier' && !context.isLibrary;
  const args = argumentsIn({ ...context, hint: singular(hint ? holder.name : context.hint) }, node);
  const shown = args.map((it) => (isOnlyShown && 'args' in it ? asText(context, node, it, true) : it));
  return method(context, node, receiver, name, shown, use);
}

/** The methods of text read a number as its text anyway. */
const withoutSpelling = (node: Node): Node =>
  isOp(node, 'join') && node.args[0]!.kind === 'text' && isLiteral(node.args[1], '') ? node.args[0]! : node;

export const textCall = (context: Context, syntax: AnyNode, given: Node): Node =>
  op('join', asText(context, syntax, given), literal(''));

/** Lowers the object of one link of an optional chain. */
export type Link = (object: AnyNode | Super, isOptional: boolean) => Node;

export function chain(context: Context, whole: MemberExpression | CallExpression, use: Use): Node {
  beyondCore(context);
  const [label, result] = [{ name: 'chain' }, local(context.procedure, 'value')];
  const lower = (node: AnyNode): Node => {
    if (node.type === 'MemberExpression') return optional(placed(context, node, member(context, node, link)));
    if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return expression(context, node);
    if (node.optional)
      refuse(context, node, 'unsupported', 'A method is always there or never. Leave out ?. before the brackets.');
    return placed(context, node, methodCall(context, node, node.callee, use === 'value' ? use : 'either', link));
  };
  const link: Link = (object, isOptional) => {
    if (!isOptional) return lower(object);
    return holding(context, lower(object), (held) =>
      sequence([
        when(is(held(), NOTHING), [set(result, literal(undefined)), exit(label)]),
        only(held(), ANY & ~NOTHING),
      ]),
    );
  };
  return labelled(label, [set(result, lower(whole))], result);
}
