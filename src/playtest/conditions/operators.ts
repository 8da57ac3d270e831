// The operators of a condition.
import type { AnyNode, BinaryExpression, LogicalExpression, UnaryExpression } from 'acorn';
import { literal, type Expression } from '../../driver/conditions/expression.ts';
import { FUNCTIONS as OPERATIONS } from '../../driver/conditions/functions.ts';
import { COMPARISONS, plusOf } from '../../pages/compile/operators.ts';
import { NOTHING, NUMBER, OBJECT, TEXT } from '../../pages/kinds.ts';
import type { Parser } from './parser.ts';
import { node as make, term, type Term } from './term.ts';
import { collectionOf, eitherOf, RAW, typed, typeOf, type Type } from './types.ts';

export function unary(parser: Parser, node: UnaryExpression): Term {
  const { operator, argument } = node;
  if (operator === '!') return term('boolean', 'not', parser.test(argument));
  if (operator === 'typeof') return term('text', 'typeof', parser.operand(argument).expression);
  if (operator === '-') return term('value', '-', literal(0), parser.primitive(argument));
  if (operator === '+') return term('value', '-', parser.primitive(argument), literal(0));
  return operator === '~' ? term('value', '^', parser.primitive(argument), literal(-1)) : parser.unsupported(node);
}

export function logical(parser: Parser, { operator, left, right }: LogicalExpression): Term {
  const sides = [left, right].map((it) => (operator === '??' ? parser.operand(it) : parser.term(it))) as [Term, Term];
  const [a, b] = sides.map(typeOf) as [Type, Type];
  if (operator === '??')
    return typed(eitherOf({ ...a, kinds: a.kinds & ~NOTHING }, b), '??', ...sides.map((it) => it.expression));
  const op = operator === '&&' ? 'and' : 'or';
  const args = [left, right].map((it, at) => {
    const side = sides[at]!;
    if (side.kind === 'clone') return make('not', make('not', side.expression));
    return at && side.kind === 'record' ? side.expression : parser.test(it, side);
  });
  const kinds = sides.map(({ kind }) => kind);
  if (kinds.every((kind) => /^(boolean|clone|count)$/.test(kind)))
    return term(kinds.includes('count') ? 'count' : 'boolean', op, ...args);
  const kept = a.kinds & ~(op === 'or' ? NOTHING : OBJECT);
  return typed(eitherOf({ ...a, kinds: kept }, b), op, ...args);
}

export function binary(parser: Parser, node: BinaryExpression): Term {
  const { operator, left, right } = node;
  const sides = [parser.term(left), parser.term(right)] as const;
  const both = (read: (node: AnyNode, found: Term) => Expression) => [read(left, sides[0]), read(right, sides[1])];
  if (COMPARISONS[operator]) return comparison(parser, node, sides);
  if (operator === 'in' && sides[1].kind === 'record' && !collectionOf(typeOf(sides[1])))
    return term('boolean', 'hasKey', sides[1].expression, parser.primitive(left, sides[0]));
  if (!Object.hasOwn(OPERATIONS, operator)) return parser.unsupported(node);
  const types = sides.map((it) => (it.kind === 'list' ? RAW : typeOf(it)));
  const plus = operator === '+' ? plusOf(types.map(({ kinds }) => kinds)) : 'add';
  if (plus === 'join') return term('text', 'join', ...both((it, found) => parser.spelled(it, found)));
  const args = both((it, found) => parser.primitive(it, found));
  return typed({ kinds: plus ? NUMBER : NUMBER | TEXT }, operator as Expression['op'], ...args);
}

function comparison(parser: Parser, { operator, left, right }: BinaryExpression, sides: readonly [Term, Term]): Term {
  const isEquality = COMPARISONS[operator]![0].startsWith('==');
  if (!isEquality && [left, right].some((it) => it.type === 'BinaryExpression' && COMPARISONS[it.operator]))
    parser.fail(`${operator} compares two values. For a range, write a < x && x < b.`);
  const args = [left, right].map((it, at) => {
    const { kinds } = typeOf(sides[1 - at]!);
    return isEquality && (kinds & OBJECT || !(kinds & ~NOTHING))
      ? parser.value(it, sides[at])
      : parser.primitive(it, sides[at]);
  });
  sides.forEach(({ choices }, at) => {
    const { op, value } = args[1 - at]!;
    if (isEquality && choices && op === 'literal') parser.choice(String(value), choices.noun, choices.names);
  });
  // A count stands for a truth, as in sent("go") === true.
  const isCounted = isEquality && sides.some(({ kind }) => kind === 'count');
  return term('boolean', (isCounted ? operator.slice(0, 2) : operator) as Expression['op'], ...args);
}
