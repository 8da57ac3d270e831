// The literals, variables and operators of format 1.
import type { AnyNode, BinaryExpression } from 'acorn';
import {
  argumentsOf,
  booleanOf,
  calleeName,
  isNull,
  literalText,
  numberText,
  stringText,
} from '../compile/literals.ts';
import { BOOLEAN, EMPTY, kindOfSaved, NUMBER, TEXT } from '../kinds.ts';
import { isBareNumber, isUsualNumber, quote } from '../syntax.ts';
import { call, member } from './calls.ts';
import { ANYTHING, DEEPEST, type Origin, type Reading, type Slot } from './reading.ts';

/** A number that neither quotes nor JavaScript's own spelling of it would keep as it is. */
export function isOddNumber(node: AnyNode): boolean {
  const typed = numberText(node);
  return typed === undefined
    ? isBareNumber(stringText(argumentsOf(node, 'exactly')?.[0] ?? node) ?? '')
    : !isUsualNumber(typed);
}

/** Whether it made `+` join. */
export function isText(reading: Reading, node: AnyNode): boolean {
  if (node.type === 'TemplateLiteral' || stringText(node) !== undefined) return true;
  const name = calleeName(node);
  if (name) return (name === 'join' || name === 'String') && !reading.around.functions.has(name);
  if (node.type !== 'BinaryExpression' || node.operator !== '+' || reading.depth > DEEPEST) return false;
  reading.depth++;
  if (!reading.joins.has(node)) reading.joins.set(node, isText(reading, node.left) || isText(reading, node.right));
  reading.depth--;
  return reading.joins.get(node)!;
}

export function addend(reading: Reading, node: AnyNode, sum: AnyNode, isNeeded = () => true): void {
  const origin = value(reading, node, 'number');
  if (numberText(node) !== undefined || calleeName(node) === 'Number') return;
  reading.edits.wrap(
    reading.edits.withComment(node, sum),
    'Number(',
    ')',
    () => reading.mayBe(origin, TEXT) && isNeeded(),
  );
}

/** After a sign, a number that loses its quotes would become one negative number, and no block. */
export function operand(reading: Reading, node: AnyNode, isSigned: boolean): void {
  value(reading, node, 'number');
  if (isSigned && isBareNumber(stringText(node) ?? '')) reading.edits.wrap(node, 'Number(', ')');
}

export function value(reading: Reading, node: AnyNode, slot: Slot): Origin {
  if (slot === 'field' || reading.depth > DEEPEST) return ANYTHING;
  const isPointed = slot === 'condition' || slot === 'marked';
  if (isNull(node)) {
    if (slot !== 'condition') reading.edits.replace(node, isPointed ? 'false' : 'emptySlot()');
    return EMPTY;
  }
  const text = literalText(node);
  if (text !== undefined) return isPointed ? BOOLEAN : literal(reading, node, text, slot);
  reading.depth++;
  const origin = reporter(reading, node, slot);
  reading.depth--;
  if (slot === 'condition' && origin !== BOOLEAN && node.type !== 'LogicalExpression')
    reading.edits.wrap(node, 'condition(', ')');
  return origin;
}

/** Every literal was text in a slot, whether it had quotes or not. */
function literal(reading: Reading, node: AnyNode, text: string, slot: Slot): Origin {
  const isNumber = numberText(node) !== undefined;
  if (slot === 'word') return kindOfSaved(text);
  if (booleanOf(node) !== undefined) reading.edits.replace(node, quote(text));
  else if (slot === 'text' && !isUsualNumber(text) && (isNumber || isBareNumber(text)))
    reading.edits.replace(node, isBareNumber(text) ? `exactly(${quote(text)})` : quote(text));
  else if (!isNumber && isBareNumber(text)) reading.edits.replace(node, text);
  return kindOfSaved(text);
}

function reporter(reading: Reading, node: AnyNode, slot: Slot): Origin {
  switch (node.type) {
    case 'Identifier': {
      const data = reading.dataAt(node);
      if (!data?.isList) return reading.parameters.get(node.name) ?? data?.key ?? NUMBER;
      reading.edits.wrap(node, '', '.contents');
      return TEXT;
    }
    case 'TemplateLiteral':
      for (const it of node.expressions) value(reading, it, 'text');
      return TEXT;
    case 'UnaryExpression':
      if (node.operator === '!') return (value(reading, node.argument, 'condition'), BOOLEAN);
      operand(reading, node.argument, true);
      // It was a block of its own even where a number is wanted anyway.
      if (node.operator === '+' && (slot === 'number' || slot === 'cast')) reading.edits.wrap(node, '(', ' + 0)');
      return NUMBER;
    case 'LogicalExpression': {
      const isPointed = slot === 'condition' || slot === 'marked';
      const sides = [node.left, node.right].map((it) => value(reading, it, 'condition'));
      const origin = sides.every((it) => it === BOOLEAN) ? BOOLEAN : NUMBER | BOOLEAN;
      if (!isPointed && origin !== BOOLEAN) reading.edits.wrap(node, 'condition(', ')');
      return isPointed ? origin : BOOLEAN;
    }
    case 'BinaryExpression':
      return binary(reading, node);
    case 'MemberExpression':
      return member(reading, node, node, []);
    case 'CallExpression': {
      const [inner] = argumentsOf(node, 'Number') ?? [];
      if (!inner) return call(reading, node);
      const origin = value(reading, inner, slot === 'number' ? 'cast' : 'number');
      if (slot === 'cast') reading.edits.wrap(node, '(', ' + 0)');
      // In a slot for numbers it is no block, so a parameter gets the value as it is.
      return slot === 'number' ? origin : NUMBER;
    }
    default:
      return NUMBER;
  }
}

function binary(reading: Reading, node: BinaryExpression): Origin {
  const { operator, left, right } = node;
  const sides = [left, right];
  if (/^[=!<>]/.test(operator)) {
    const origins = sides.map((it) => value(reading, it, 'typed'));
    const tellsApart = () => origins.some((it) => reading.mayBe(it, BOOLEAN));
    if (operator.length === 3)
      reading.edits.replace(reading.edits.find(operator, left.end), operator.slice(0, 2), tellsApart);
    return BOOLEAN;
  }
  if (operator !== '+' || !isText(reading, node)) {
    for (const it of sides) {
      if (operator === '+') addend(reading, it, node);
      else value(reading, it, 'number');
    }
    return NUMBER;
  }
  for (const it of sides) value(reading, it, 'text');
  if (sides.some(isOddNumber)) {
    const [open, between, close] = reading.spelling('join');
    reading.edits.replace(reading.edits.find('+', left.end, true), between!);
    reading.edits.wrap(node, open!, close!);
  }
  return TEXT;
}
