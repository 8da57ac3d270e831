import type { AnyNode, BlockStatement, CallExpression, ObjectExpression } from 'acorn';
import type { Value } from '../../project/model.ts';
import type { Source } from './source.ts';

export const negated = (number: string): string => (number.startsWith('-') ? number.slice(1) : `-${number}`);

/** A number as it was typed, since Scratch tells `1.0` from `1`. */
export function numberText(node: AnyNode): string | undefined {
  if (node.type === 'Identifier') return node.name === 'Infinity' || node.name === 'NaN' ? node.name : undefined;
  if (node.type === 'Literal' && typeof node.value === 'number') {
    return /^0[box]/i.test(node.raw!) ? String(node.value) : node.raw!.replaceAll('_', '');
  }
  if (node.type === 'MemberExpression' && !node.computed) {
    const [object, property] = [node.object, node.property].map((part) => part.type === 'Identifier' && part.name);
    return object === 'Math' && (property === 'PI' || property === 'E') ? String(Math[property]) : undefined;
  }
  if (node.type !== 'UnaryExpression' || (node.operator !== '-' && node.operator !== '+')) return undefined;
  const number = numberText(node.argument);
  return number && node.operator === '-' ? negated(number) : number;
}

export function stringText(node: AnyNode | undefined): string | undefined {
  if (node?.type === 'TemplateLiteral' && !node.expressions.length) return node.quasis[0]!.value.cooked!;
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}

export const booleanOf = (node: AnyNode): boolean | undefined =>
  node.type === 'Literal' && typeof node.value === 'boolean' ? node.value : undefined;

export const literalText = (node: AnyNode): string | undefined =>
  numberText(node) ?? stringText(node) ?? booleanOf(node)?.toString();

export const isNull = (node: AnyNode): boolean => node.type === 'Literal' && node.raw === 'null';

/** A literal as a variable stores it. JSON has no Infinity or NaN, so they are text. */
export function savedValue(node: AnyNode): Value | undefined {
  const number = numberText(node);
  if (number === undefined) return stringText(node) ?? booleanOf(node);
  return Number.isFinite(Number(number)) ? Number(number) : String(Number(number));
}

export const calleeName = (node: AnyNode | null | undefined): string | undefined =>
  node?.type === 'CallExpression' && node.callee.type === 'Identifier' ? node.callee.name : undefined;

/** The arguments of a call to `name`, if the node is one. */
export const argumentsOf = (node: AnyNode, name: string): AnyNode[] | undefined =>
  calleeName(node) === name ? (node as CallExpression).arguments : undefined;

/** The text in `form("text")`, if the node is a call to `form`. */
export function wrappedText(node: AnyNode, form: string, source: Source): string | undefined {
  const args = argumentsOf(node, form);
  if (!args) return undefined;
  return (
    (args.length === 1 ? literalText(args[0]!) : undefined) ??
    source.refuse(node, 'arguments', `Write ${form}("text").`)
  );
}

export function entriesOf(node: ObjectExpression, source: Source): [name: string, value: AnyNode][] {
  return node.properties.map((property) => {
    if (property.type !== 'Property' || property.computed)
      return source.refuse(property, 'arguments', 'Write NAME: value.');
    const { key, value } = property;
    return [key.type === 'Identifier' ? key.name : (literalText(key) ?? ''), value];
  });
}

/** Plain data written as JavaScript. */
export function jsonOf(node: AnyNode, source: Source): unknown {
  if (node.type === 'ArrayExpression') return node.elements.map((item) => item && jsonOf(item, source));
  if (node.type === 'ObjectExpression') {
    return Object.fromEntries(entriesOf(node, source).map(([name, value]) => [name, jsonOf(value, source)]));
  }
  if (isNull(node)) return null;
  return (
    savedValue(node) ?? source.refuse(node, 'arguments', 'Only plain data can stand here. Write a number or text.')
  );
}

/** A literal's value, boxed since it may be null. */
export function literalValue(node: AnyNode): { value: Value | null } | undefined {
  const number = numberText(node);
  const value = number === undefined ? (stringText(node) ?? booleanOf(node)) : Number(number);
  return value !== undefined ? { value } : isNull(node) ? { value: null } : undefined;
}

/** The strings at the top of a function's body. */
export const directivesIn = ({ body }: BlockStatement): string[] =>
  body.flatMap((it) =>
    it.type === 'ExpressionStatement' && it.directive !== undefined ? stringText(it.expression)! : [],
  );
