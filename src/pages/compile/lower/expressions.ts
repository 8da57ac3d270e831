import type { AnyNode, BinaryExpression, LogicalExpression, TemplateLiteral, UnaryExpression } from 'acorn';
import { LIMITS } from '../../../project/limits.ts';
import { TOO_DEEP } from '../../inputs.ts';
import { ANY, ARRAY, BOOLEAN, NOTHING, TYPE_NAMES, UNDEFINED } from '../../kinds.ts';
import { isBareNumber } from '../../syntax.ts';
import { adviceFor } from '../advice.ts';
import { fixed, literal, make, op, read, sequence, when, type Comparison, type Node } from '../ir/index.ts';
import { argumentsOf, booleanOf, isNull, numberText, stringText } from '../literals.ts';
import { COMPARISONS } from '../operators.ts';
import { ARITHMETIC } from '../optimise/operators.ts';
import { assignment, update } from './assignments.ts';
import { checkUse, numberSlot, slotForm } from './blocks.ts';
import { call, construct } from './calls.ts';
import { beyondCore, holding, nested, placed, refuse, temporary, tolerant, type Context, type Use } from './context.ts';
import { bindingOf, readBinding, readName } from './data.ts';
import { useLibrary } from './functions.ts';
import { chain, member, method } from './members.ts';
import { arrayLiteral } from './objects.ts';
import { objectLiteral } from './records.ts';

/** In library/numbers.js. */
const WORKED_OUT: Record<string, string> = {
  '&': 'bitAnd',
  '|': 'bitOr',
  '^': 'bitXor',
  '<<': 'shiftLeft',
  '>>': 'shiftRight',
  '>>>': 'shiftRightUnsigned',
};

export const is = (value: Node, kinds: number): Node =>
  value.kind === 'literal' ? literal((value.type.kinds & kinds) !== 0) : make({ kind: 'is', kinds }, [value]);

export const only = (value: Node, kinds: number): Node => make({ kind: 'only', kinds }, [value]);

/** `value`, or where it is of these kinds, `instead`. */
export const unless = (context: Context, value: Node, kinds: number, instead: () => Node): Node =>
  holding(context, value, (held) => choose(is(held(), kinds), instead, () => only(held(), ANY & ~kinds)));

/** Only the side that can be reached is lowered, so that the library may test for an argument that is not given. */
export function choose(test: Node, then: () => Node, otherwise: () => Node): Node {
  if (test.kind === 'literal') return test.value ? then() : otherwise();
  return when(test, [then()], [otherwise()]);
}

/** As `String(value)` gives it. */
export function asText(context: Context, syntax: AnyNode, value: Node, isShown?: boolean): Node {
  if (value.kind === 'literal')
    return isShown && value.value !== undefined ? value : literal(value.isExact ? value.text : String(value.value));
  const variable = temporary(context);
  const spell = () => placed(context, syntax, method(context, syntax, read(variable), 'toString', []));
  return placed(context, syntax, make({ kind: 'text', variable, spell, isShown }, [value]));
}

export function expression(context: Context, node: AnyNode, use: Use = 'value'): Node {
  const lowered = nested(context, node, () => lower(context, node, use));
  return lowered.kind === 'literal' && use !== 'statement' ? lowered : placed(context, node, lowered);
}

export const value = (context: Context, node: AnyNode): Node => tolerant(() => expression(context, node));

/** Whether it holds, as `if` would ask. */
export function condition(context: Context, node: AnyNode): Node {
  if (isNull(node)) return fixed(undefined, BOOLEAN);
  return tolerant(() => {
    if (node.type === 'LogicalExpression' && node.operator !== '??') {
      const sides = (): Node[] => [condition(context, node.left), condition(context, node.right)];
      const { operator } = node;
      return placed(
        context,
        node,
        nested(context, node, () => make({ kind: 'logic', operator }, sides())),
      );
    }
    const lowered = expression(context, node);
    if (lowered.kind !== 'literal') return lowered.kind === 'fixed' ? lowered : make({ kind: 'truth' }, [lowered]);
    if (booleanOf(node) === undefined) beyondCore(context);
    return literal(!!lowered.value);
  });
}

/** `condition(x)`: the reporter as it is, in a pointed slot. */
export const rawCondition = (context: Context, node: AnyNode): Node =>
  make({ kind: 'truth', isRaw: true }, [(node.type === 'LogicalExpression' ? condition : value)(context, node)]);

function lower(context: Context, node: AnyNode, use: Use): Node {
  const onlyGives = () => checkUse(context, node, 'reporter', use);
  const number = numberText(node);
  if (number !== undefined && !bindingOf(context, node)) return (onlyGives(), literal(Number(number)));
  switch (node.type) {
    case 'Literal':
      onlyGives();
      // Blocks cannot tell "5" from 5, so only the source says which it is.
      if (isNull(node) || (typeof node.value === 'string' && isBareNumber(node.value))) beyondCore(context);
      else if (typeof node.value !== 'string' && typeof node.value !== 'boolean') break;
      return literal(node.value as string | boolean | null);
    case 'TemplateLiteral':
      return (onlyGives(), template(context, node));
    case 'Identifier':
      if (use === 'statement')
        refuse(context, node, 'unused-value', `A name alone does nothing. For a block, write ${node.name}().`);
      return readName(context, node);
    case 'ThisExpression': {
      const self = context.names.get('this');
      if (self) return readBinding(context, node, self);
      const message = "There is no this outside a method. Read the sprite's own state with blocks such as xPosition().";
      return refuse(context, node, 'unsupported', message);
    }
    case 'UnaryExpression':
      if (node.operator === 'delete') break;
      if (node.operator !== 'void') onlyGives();
      return unary(context, node);
    case 'BinaryExpression':
      return (onlyGives(), binary(context, node));
    case 'LogicalExpression':
      return logical(context, node, use);
    case 'ConditionalExpression': {
      beyondCore(context);
      const side = (it: AnyNode) => () => tolerant(() => expression(context, it, use === 'value' ? use : 'either'));
      const [test, then, otherwise] = [condition(context, node.test), side(node.consequent), side(node.alternate)];
      return context.isLibrary ? choose(test, then, otherwise) : when(test, [then()], [otherwise()]);
    }
    case 'SequenceExpression': {
      if (use !== 'statement') beyondCore(context);
      const last = node.expressions.at(-1);
      return sequence(node.expressions.map((it) => expression(context, it, it === last ? use : 'either')));
    }
    case 'AssignmentExpression':
      return assignment(context, node, use);
    case 'UpdateExpression':
      return update(context, node, use);
    case 'CallExpression':
      return slotForm(context, node) ?? call(context, node, use);
    case 'NewExpression':
      return construct(context, node);
    case 'MemberExpression':
      return (onlyGives(), member(context, node));
    case 'ChainExpression':
      return chain(context, node.expression, use);
    case 'ArrayExpression':
      return arrayLiteral(context, node);
    case 'ObjectExpression':
      return objectLiteral(context, node);
    default:
  }
  return refuse(context, node, 'unsupported', adviceFor(node));
}

export function joined(context: Context, node: AnyNode, parts: Node[]): Node {
  if (parts.length > LIMITS.blockNesting + 10) refuse(context, node, 'too-deep', TOO_DEEP);
  let whole = parts.length > 1 ? parts.at(-1)! : literal('');
  for (const part of parts.slice(0, Math.max(1, parts.length - 1)).reverse()) whole = op('join', part, whole);
  return whole;
}

function template(context: Context, node: TemplateLiteral): Node {
  const text = stringText(node);
  if (text !== undefined) return literal(text);
  return joined(
    context,
    node,
    node.quasis.flatMap(({ value: { cooked } }, at) => {
      const part = node.expressions[at];
      return [...(cooked ? [literal(cooked)] : []), ...(part ? [asText(context, part, value(context, part))] : [])];
    }),
  );
}

export const asNumber = (value: Node): Node => make({ kind: 'number' }, [value]);

function unary(context: Context, node: UnaryExpression): Node {
  const { operator, argument } = node;
  if (operator === '!') {
    const test = condition(context, argument);
    return context.isLibrary && test.kind === 'literal' ? literal(!test.value) : op('not', test);
  }
  if (operator === '-') return op('subtract', literal(0), numberSlot(context, argument));
  if (operator === '+') return asNumber(numberSlot(context, argument));
  beyondCore(context);
  if (operator === 'void') return sequence([expression(context, argument, 'either'), literal(undefined)]);
  if (operator === '~') return useLibrary(context, node, 'numbers', 'bitNot', [value(context, argument)]);
  const kind = bindingOf(context, argument)?.kind;
  if (kind === 'function' || kind === 'callback' || kind === 'class') return literal('function');
  return make({ kind: 'typeof' }, [optional(value(context, argument))]);
}

/** A side of `+`. A number keeps the way it was typed, in case the sides are added. */
export function addend(context: Context, node: AnyNode): Node {
  const typed = numberText(node);
  if (typed !== undefined) return literal(Number(typed), typed);
  return argumentsOf(node, 'Number')?.length === 1 ? asNumber(numberSlot(context, node)) : value(context, node);
}

const isSurelyText = (node: Node): boolean =>
  node.kind === 'literal'
    ? typeof node.value === 'string'
    : node.kind === 'text' ||
      (node.kind === 'plus' ? isSurelyText(node.args[1]!) : node.kind === 'block' && node.opcode === 'operator_join');

/** For the operators that also have an assigning form, such as `+=`. */
export function operate(context: Context, node: AnyNode, operator: string, left: Node, right: AnyNode): Node {
  if (operator === '+') {
    const sides = [left, addend(context, right)];
    const joins = sides.some(isSurelyText);
    return make(
      { kind: 'plus' },
      joins ? sides.map((it) => (isSurelyText(it) ? it : asText(context, node, it))) : sides,
    );
  }
  const name = ARITHMETIC[operator as keyof typeof ARITHMETIC];
  if (name) return op(name, left, numberSlot(context, right));
  beyondCore(context);
  const other = value(context, right);
  if (operator === '**') return power(context, node, left, other);
  const mask = other.kind === 'literal' && typeof other.value === 'number' ? other.value : -1;
  if (operator === '&' && mask > 0 && mask < 2 ** 31 && (mask & (mask + 1)) === 0 && Number.isInteger(mask))
    return useLibrary(context, node, 'numbers', 'lowBits', [left, literal(mask + 1)]);
  if (mask === 0 && (operator === '|' || operator === '>>'))
    return useLibrary(context, node, 'numbers', 'toInt32', [left]);
  return useLibrary(context, node, 'numbers', WORKED_OUT[operator]!, [left, other]);
}

export function power(context: Context, node: AnyNode, base: Node, exponent: Node): Node {
  if (base.kind === 'literal' && exponent.kind === 'literal')
    return literal(Number(base.value) ** Number(exponent.value));
  if (exponent.kind === 'literal' && exponent.value === 2)
    return holding(context, base, (held) => op('multiply', held(), held()));
  return useLibrary(context, node, 'math', 'Math_pow', [base, exponent]);
}

/** `typeof x === "string"`. */
function typeTest(context: Context, { left, right }: BinaryExpression): Node | undefined {
  const name = stringText(right);
  if (left.type !== 'UnaryExpression' || left.operator !== 'typeof' || name === undefined) return undefined;
  const asked = unary(context, left);
  if (asked.kind === 'literal') return literal(asked.value === name);
  return is(asked.args[0]!, TYPE_NAMES.get(name) ?? 0);
}

function comparison(context: Context, node: BinaryExpression, [operator, negated]: [Comparison, boolean]): Node {
  const sides = [node.left, node.right];
  const asked = operator.startsWith('==') && typeTest(context, node);
  if (asked) return !negated ? asked : asked.kind === 'literal' ? literal(!asked.value) : op('not', asked);
  const tested = sides.findIndex((it) => isNull(it) || (it.type === 'Identifier' && it.name === 'undefined'));
  if (tested >= 0 && operator.startsWith('==')) {
    beyondCore(context);
    const [nothing, other] = [sides[tested]!, sides[1 - tested]!];
    const kinds = operator === '==' ? NOTHING : isNull(nothing) ? NOTHING & ~UNDEFINED : UNDEFINED;
    const kind = bindingOf(context, other)?.kind;
    const test =
      kind === 'function' || kind === 'callback' ? literal(false) : is(optional(value(context, other)), kinds);
    return !negated ? test : test.kind === 'literal' ? literal(!test.value) : op('not', test);
  }
  const lowered = sides.map((side) => (numberText(side) === undefined ? value : addend)(context, side));
  const [a, b] = lowered as [Node, Node];
  if (context.isLibrary && operator === '===' && a.kind === 'literal' && b.kind === 'literal')
    return literal((a.value === b.value) !== negated);
  return make({ kind: 'compare', operator, negated, isRaw: context.isLibrary && !operator.startsWith('==') }, lowered);
}

function binary(context: Context, node: BinaryExpression): Node {
  const { operator, left, right } = node;
  if (COMPARISONS[operator]) return comparison(context, node, COMPARISONS[operator]);
  if (operator === 'in') {
    beyondCore(context);
    return useLibrary(context, node, 'objects', 'isKeyOf', [value(context, left), value(context, right)]);
  }
  if (operator === 'instanceof') {
    beyondCore(context);
    const name = right.type === 'Identifier' ? right.name : '';
    const binding = context.names.get(name) ?? context.program.library.exportsOf('collections').get(name);
    if (!binding && name === 'Array') return is(value(context, left), ARRAY);
    if (binding?.kind !== 'class') return refuse(context, right, 'unsupported', 'Write the name of a class here.');
    return make({ kind: 'is', kinds: 0, class: binding }, [value(context, left)]);
  }
  return operate(context, node, operator, (operator === '+' ? addend : numberSlot)(context, left), right);
}

function logical(context: Context, node: LogicalExpression, use: Use): Node {
  const { operator, left, right } = node;
  const second = () => tolerant(() => expression(context, right, use === 'value' ? use : 'either'));
  if (operator === '??' || use === 'statement') beyondCore(context);
  if (operator === '??') return unless(context, optional(value(context, left)), NOTHING, second);
  return make({ kind: 'logic', operator }, [optional(value(context, left)), second()]);
}

/** Marks a field that the page expects may be absent. */
export function optional(node: Node): Node {
  if (node.kind === 'get' || node.kind === 'dispatch') node.isOptional = true;
  return node;
}
