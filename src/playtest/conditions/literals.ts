// Arrays and records that a condition writes out, as for the input of a function.
import type { ArrayExpression, ObjectExpression } from 'acorn';
import { literal } from '../../driver/conditions/expression.ts';
import { keyOf } from '../../pages/compile/bind/classes.ts';
import { RECORD } from '../../pages/kinds.ts';
import type { Parser } from './parser.ts';
import type { Term } from './term.ts';
import { arrayOf, eitherOf, typed, typeOf, UNKNOWN } from './types.ts';

export function arrayIn(parser: Parser, node: ArrayExpression): Term {
  const items = node.elements.map((it) => (it ? parser.operand(it) : parser.unsupported(node)));
  const type = arrayOf(items.length ? items.map(typeOf).reduce(eitherOf) : UNKNOWN);
  return typed(type, 'array', ...items.map(({ expression }) => expression));
}

export function recordIn(parser: Parser, node: ObjectExpression): Term {
  const entries = node.properties.map((it) => {
    const key = it.type === 'Property' ? keyOf(it.key, it.computed) : undefined;
    return it.type === 'Property' && key !== undefined
      ? ([key, parser.operand(it.value)] as const)
      : parser.unsupported(it);
  });
  const fields = new Map(entries.map(([key, value]) => [key, typeOf(value)]));
  return typed(
    { kinds: RECORD, fields },
    'record',
    ...entries.flatMap(([key, value]) => [literal(key), value.expression]),
  );
}
