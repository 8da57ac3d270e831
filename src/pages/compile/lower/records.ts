// Record literals, and `Object.assign`.
import type { CallExpression, ObjectExpression, Property } from 'acorn';
import { emptyClass, fixedKey, keyOf } from '../bind/classes.ts';
import { functionAt, isFunctionNode } from '../bind/names.ts';
import { halt, literal, make, sequence, when, type Node } from '../ir/index.ts';
import { HALTS } from '../signals.ts';
import { beyondCore, holdingAll, refuse, siteAt, type Context } from './context.ts';
import { bindingOf, constantOf } from './data.ts';
import { value } from './expressions.ts';
import { putMember } from './members.ts';
import { singular } from './objects.ts';

/** A key may be a constant, as in `[KIND]` or `[State.IDLE]`. A field could have changed, so that is checked. */
function keyOfProperty(context: Context, property: Property): [key: string, ...checks: Node[]] {
  const { key, computed } = property;
  const constant = computed ? constantOf(context, key) : undefined;
  if (constant?.kind === 'literal') return [String(constant.value)];
  if (key.type === 'MemberExpression' && !isFunctionNode(property.value)) {
    const [table, name] = [bindingOf(context, key.object), keyOf(key.property, key.computed)];
    const made = table?.kind === 'variable' ? table.made : undefined;
    const first = made?.keys?.includes(undefined) ? undefined : made?.args[made.keys?.lastIndexOf(name) ?? -1];
    if (first?.kind === 'literal') {
      const differs = make({ kind: 'compare', operator: '===', negated: true }, [value(context, key), first]);
      return [String(first.value), when(differs, halt(literal(HALTS.newKey + context.source.excerpt(key))))];
    }
  }
  return [fixedKey(property, context.source)];
}

export function objectLiteral(context: Context, node: ObjectExpression): Node {
  beyondCore(context);
  const site = siteAt(context, node, 'record');
  const [keys, values] = [[] as (string | undefined)[], [] as Node[]];
  const isTable =
    node.properties.length > 1 &&
    node.properties.every((it) => it.type === 'Property' && it.value.type === 'ObjectExpression');
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') {
      keys.push(undefined);
      values.push(value(context, property.argument));
      continue;
    }
    const [key, ...checks] = keyOfProperty(context, property);
    if (key === '__proto__') refuse(context, property, 'unsupported', 'Give this field another name.');
    if (isFunctionNode(property.value)) {
      const accessor = property.kind === 'init' ? '' : `${property.kind} `;
      site.class ??= emptyClass(context.hint ?? 'record');
      const isMethod = property.value.type === 'FunctionExpression';
      const made = functionAt(context, `${accessor}${site.class.name}.${key}`, property.value, {
        isMethod,
        captures: [],
      });
      site.class.methods.set(accessor + key, made);
    } else {
      keys.push(key);
      const hint = (isTable && singular(context.hint)) || key;
      values.push(sequence([...checks, value({ ...context, hint }, property.value)]));
    }
  }
  return make({ kind: 'new', site, keys }, values);
}

/** Where the call itself says which fields are set. */
export function assignFields(context: Context, node: CallExpression): Node {
  const [target, ...sources] = node.arguments;
  const advice = 'Name each field, as in Object.assign(it, { x, y }), or make a new record: { ...first, ...second }.';
  if (!target || node.arguments.some(({ type }) => type === 'SpreadElement'))
    return refuse(context, node, 'unsupported', advice);
  if (target.type === 'ObjectExpression') {
    const spreads = sources.map((argument) => ({ ...argument, type: 'SpreadElement', argument }));
    return objectLiteral(context, { ...target, properties: [...target.properties, ...spreads] } as ObjectExpression);
  }
  const fields = sources
    .flatMap((it) => (it.type === 'ObjectExpression' ? it.properties : refuse(context, it, 'unsupported', advice)))
    .map((it) => (it.type === 'Property' ? it : refuse(context, it, 'unsupported', advice)));
  const values = [value(context, target), ...fields.map((it) => value(context, it.value))];
  return holdingAll(context, values, ([record, ...held]) =>
    sequence([
      ...fields.map((it, at) => putMember(context, it, [record!()], held[at]!(), false, fixedKey(it, context.source))),
      record!(),
    ]),
  );
}
