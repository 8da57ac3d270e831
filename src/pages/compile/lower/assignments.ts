// Assignments and patterns.
import type { AnyNode, AssignmentExpression, UpdateExpression } from 'acorn';
import { NOTHING, UNDEFINED } from '../../kinds.ts';
import { fixedKey } from '../bind/classes.ts';
import { block, literal, make, op, sequence, type Node } from '../ir/index.ts';
import { calleeName, literalText, negated, numberText } from '../literals.ts';
import { numberSlot } from './blocks.ts';
import { beyondCore, holding, holdingAll, placed, refuse, siteAt, type Context, type Use } from './context.ts';
import { assignBinding, dataField, isDeclaredList, readBinding, unknownData } from './data.ts';
import { addend, asNumber, operate, optional, unless, value } from './expressions.ts';
import { getMember, keyIn, method, putMember, staticMember } from './members.ts';
import { arrayLiteral } from './objects.ts';
import { callsAny, acts } from '../bind/scan.ts';

/** Something that can be assigned. Whatever leads to it has been worked out. */
interface Reference {
  get(): Node;
  put(value: Node, wasRead?: boolean): Node;
}

/** The name that a record or array gets from what it is assigned to. */
export function hinted(context: Context, target: AnyNode): Context {
  const key = target.type === 'MemberExpression' && !target.computed ? target.property : target;
  return key.type === 'Identifier' && !context.isLibrary ? { ...context, hint: key.name } : context;
}

/** `reads` says that it is read before it is assigned, so its parts are needed twice. */
function referring(context: Context, node: AnyNode, reads: boolean, use: (reference: Reference) => Node): Node {
  const binding = node.type === 'Identifier' ? context.names.get(node.name) : staticMember(context, node);
  if (binding) {
    return use({
      get: () => readBinding(context, node, binding),
      put: (given) => assignBinding(context, node, binding, given),
    });
  }
  if (node.type === 'Identifier') return unknownData(context, node);
  if (node.type !== 'MemberExpression') return refuse(context, node, 'unsupported', 'This cannot be assigned.');
  if (calleeName(node.object) === 'missing') {
    const fields = { VARIABLE: dataField(context, node.object, 'variable') };
    return use({
      get: () => block('data_variable', [], fields),
      put: (given) => block('data_setvariableto', [given], fields),
    });
  }
  beyondCore(context);
  const parts = [value(context, node.object), ...keyIn(context, node)];
  const refer = (held: (() => Node)[]) => {
    const now = () => held.map((part) => part());
    return use({
      get: () => getMember(context, node, now()),
      put: (given, wasRead) => putMember(context, node, now(), given, wasRead),
    });
  };
  return reads ? holdingAll(context, parts, refer) : refer(parts.map((part) => () => part));
}

/** Makes `x = x + y` the change block, where the page wrote `x += y`. */
function changing(node: Node): Node {
  if (node.kind === 'set') node.by = true;
  return node;
}

/** A change block on a variable that is missing from the project. */
function changeMissing(context: Context, target: AnyNode, by: () => Node): Node | undefined {
  if (target.type !== 'MemberExpression' || calleeName(target.object) !== 'missing') return undefined;
  return block('data_changevariableby', [by()], { VARIABLE: dataField(context, target.object, 'variable') });
}

function minus(context: Context, node: AnyNode): Node {
  const typed = numberText(node);
  return typed ? literal(-Number(typed), negated(typed)) : op('subtract', literal(0), numberSlot(context, node));
}

/** `changeVariable(x, 1)`: Scratch's block, which adds whatever the variable holds. */
export function changeVariable(context: Context, target: AnyNode, by: () => Node): Node {
  return (
    changeMissing(context, target, by) ??
    referring(context, target, true, ({ get, put }) => changing(put(op('add', get(), by()), true)))
  );
}

const isFixed = (node: AnyNode | null) => !!node && (literalText(node) !== undefined || calleeName(node) === 'exactly');

export function assignment(context: Context, node: AssignmentExpression, use: Use): Node {
  const { left, operator, right } = node;
  if (use !== 'statement') beyondCore(context);
  const given = () => value(hinted(context, left), right);
  if (left.type === 'ArrayPattern' || left.type === 'ObjectPattern') return destructure(context, left, right, use);
  const isList = isDeclaredList(context, left);
  if (operator === '=') {
    const isPlain = isList && right.type === 'ArrayExpression' && right.elements.every(isFixed);
    if (isList && !isPlain) beyondCore(context);
    const lowered = isPlain ? arrayLiteral(context, right, true) : given();
    return referring(context, left, false, ({ put }) => put(lowered));
  }
  const sign = operator.slice(0, -1);
  // The change block reads its variable after the call, and JavaScript before it.
  if (/^[-+]$/.test(sign) && callsAny(right, (name) => context.names.callable(name))) beyondCore(context);
  if (isList)
    refuse(context, left, 'not-a-variable', `${context.source.excerpt(left)} is a list. To add an item, use push.`);
  if (sign === '-' && (left.type === 'Identifier' || calleeName((left as { object?: AnyNode }).object) === 'missing'))
    return changeVariable(context, left, () => minus(context, right));
  const missing = sign === '+' && changeMissing(context, left, () => addend(context, right));
  if (missing) return missing;
  return referring(context, left, true, ({ get, put }) => {
    if (sign === '??' || sign === '&&' || sign === '||') {
      beyondCore(context);
      if (sign === '??') return unless(context, optional(get()), NOTHING, () => put(given()));
      return make({ kind: 'logic', operator: sign }, [optional(get()), put(given())]);
    }
    // An item that was not there would give NaN, so it is there, unless the right side takes it away.
    const isThere = /^[-*/%]$/.test(sign) && !acts(right);
    const result = put(placed(context, node, operate(context, node, sign, get(), right)), isThere);
    return sign === '+' ? changing(result) : result;
  });
}

export function update(context: Context, node: UpdateExpression, use: Use): Node {
  const step = () => literal(node.operator === '++' ? 1 : -1);
  if (use !== 'statement') beyondCore(context);
  if (use === 'statement' || node.prefix) return changeVariable(context, node.argument, step);
  return referring(context, node.argument, true, ({ get, put }) =>
    holding(context, asNumber(get()), (old) => sequence([changing(put(op('add', get(), step()), true)), old()]), 'old'),
  );
}

/** Gives the parts of a value to the names in a pattern. With `declares`, those names are new. */
export function bindPattern(context: Context, pattern: AnyNode, given: Node, declares: boolean): Node {
  const bind = (part: AnyNode, from: Node) => placed(context, part, bindPattern(context, part, from, declares));
  switch (pattern.type) {
    case 'AssignmentPattern':
      return bind(
        pattern.left,
        unless(context, optional(given), UNDEFINED, () => value(hinted(context, pattern.left), pattern.right)),
      );
    case 'ArrayPattern':
      return holding(context, given, (held) =>
        sequence(
          pattern.elements.flatMap((part, at) => {
            if (part?.type === 'RestElement')
              return bind(
                part.argument,
                placed(context, part, method(context, part, held(), 'restFrom', [literal(at)])),
              );
            return part ? bind(part, placed(context, part, make({ kind: 'get' }, [held(), literal(at)]))) : [];
          }),
        ),
      );
    case 'ObjectPattern':
      return holding(context, given, (held) =>
        sequence(
          pattern.properties.map((part) => {
            if (part.type === 'Property')
              return bind(part.value, getMember(context, part, [held()], fixedKey(part, context.source)));
            const omits = pattern.properties.flatMap((it) =>
              it.type === 'Property' ? fixedKey(it, context.source) : [],
            );
            const site = { ...siteAt(hinted(context, part.argument), part, 'record'), omits };
            return bind(part.argument, placed(context, part, make({ kind: 'new', site, keys: [undefined] }, [held()])));
          }),
        ),
      );
    case 'Identifier':
      if (!declares) break;
      return assignBinding(context, pattern, context.names.get(pattern.name)!, given, true);
    default:
  }
  return referring(context, pattern, false, ({ put }) => put(given));
}

/** `[a, b] = [b, a]` needs no array. */
export function pairwise(context: Context, pattern: AnyNode, right: AnyNode, declares: boolean): Node | undefined {
  if (pattern.type !== 'ArrayPattern' || right.type !== 'ArrayExpression') return undefined;
  const isSimple = (it: AnyNode | null) => it && it.type !== 'SpreadElement' && it.type !== 'RestElement';
  const parts = [...pattern.elements, ...right.elements];
  if (pattern.elements.length !== right.elements.length || !parts.every(isSimple)) return undefined;
  return holdingAll(
    context,
    right.elements.map((it) => value(context, it!)),
    (held) => sequence(pattern.elements.map((it, at) => bindPattern(context, it!, held[at]!(), declares))),
  );
}

function destructure(context: Context, pattern: AnyNode, right: AnyNode, use: Use): Node {
  beyondCore(context);
  return (
    (use === 'statement' ? pairwise(context, pattern, right, false) : undefined) ??
    holding(context, value(context, right), (held) => sequence([bindPattern(context, pattern, held(), false), held()]))
  );
}
