// Array literals and `new`.
import type { AnyNode, ArrayExpression } from 'acorn';
import { FUNCTION_AS_VALUE } from '../advice.ts';
import type { Argument, Class, Spread } from '../bind/names.ts';
import { literal, make, onList, sequence, type Node } from '../ir/index.ts';
import { beyondCore, holding, placed, refuse, siteAt, type Context } from './context.ts';
import { value } from './expressions.ts';
import { invoke } from './functions.ts';
import { method } from './members.ts';

/** `enemies` holds things that are each an `enemy`. */
export function singular(name: string | undefined): string | undefined {
  if (!name) return undefined;
  const short = name.replace(/ies$/i, (it) => (it === 'IES' ? 'Y' : 'y')).replace(/(ss|x|ch|sh)es$|([^s])s$/i, '$1$2');
  return short === name ? `${name} item` : short;
}

/** Runs `visit` for each item of an array, a text, a Map or a Set. */
export const eachOf = (context: Context, syntax: AnyNode, items: Node, visit: (item: Node) => Node): Node =>
  placed(
    context,
    syntax,
    method(context, syntax, items, 'each', [{ kind: 'callback', call: ([item]) => visit(item as Node) }]),
  );

export function arrayOf(context: Context, syntax: AnyNode, parts: (Node | Spread)[]): Node {
  if (parts.some((it) => it.kind !== 'spread' && !('args' in it)))
    refuse(context, syntax, 'function-as-value', FUNCTION_AS_VALUE);
  const spread = parts.findIndex(({ kind }) => kind === 'spread');
  const first = (spread < 0 ? parts : parts.slice(0, spread)) as Node[];
  const site = { ...siteAt(context, syntax, 'array', first.length), startsEmpty: !parts.length && !context.isLibrary };
  const made = placed(context, syntax, make({ kind: 'new', site }, first));
  if (spread < 0) return made;
  const fill = (array: () => Node) => {
    const add = (item: Node) => placed(context, syntax, onList('add', [array(), item]));
    const rest = parts
      .slice(spread)
      .map((it) => (it.kind === 'spread' ? eachOf(context, syntax, it.node, add) : add(it)));
    return sequence([...rest, array()]);
  };
  return holding(context, made, fill, context.hint ?? 'copy');
}

export function arrayLiteral(context: Context, node: ArrayExpression, isPlain = false): Node {
  if (!isPlain) beyondCore(context);
  const within = { ...context, hint: singular(context.hint) };
  const parts = node.elements.map((it): Node | Spread => {
    if (!it) return literal(undefined);
    return it.type === 'SpreadElement' ? { kind: 'spread', node: value(context, it.argument) } : value(within, it);
  });
  return arrayOf(context, node, parts);
}

export function instance(context: Context, syntax: AnyNode, of: Class, args: Argument[]): Node {
  const name = of.construct!.isLibrary ? (context.hint ?? of.name) : of.name;
  const site = { ...siteAt(context, syntax, 'record'), name, class: of, keys: new Set(of.keys), unset: of.unset };
  const made = placed(context, syntax, make({ kind: 'new', site, keys: [] }));
  const setUp = (self: () => Node) =>
    sequence([placed(context, syntax, invoke(context, syntax, of.construct!, args, 'either', self())), self()]);
  return holding(context, made, setUp, context.hint ?? name);
}
