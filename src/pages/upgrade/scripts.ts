// Goes through a script of format 1 slot by slot, notes where its values flow, and marks what JavaScript reads otherwise.
import type { AnyNode, AssignmentExpression, FunctionDeclaration, ReturnStatement } from 'acorn';
import { RETURN_INPUT } from '../../blocks/index.ts';
import { callsAny, parameterName, returnedBy, visitSyntax } from '../compile/bind/scan.ts';
import { calleeName } from '../compile/literals.ts';
import { endsAbruptly } from '../compile/lower/statements.ts';
import { inputTypes, PLAIN_RETURN } from '../functions.ts';
import { BOOLEAN, NUMBER, TEXT } from '../kinds.ts';
import { quote } from '../syntax.ts';
import { call } from './calls.ts';
import { DEEPEST, type Reading } from './reading.ts';
import { addend, isOddNumber, isText, operand, value } from './values.ts';

export function rewriteScript(reading: Reading, node: AnyNode): void {
  if (node.type === 'FunctionDeclaration') declaration(reading, node as FunctionDeclaration);
  else statement(reading, node);
}

function declaration(reading: Reading, { id, params, body }: FunctionDeclaration): void {
  const own = reading.around.functions.get(id.name);
  if (!own) return;
  const { proccode, argumentNames, warp, flags } = (reading.signature = own.signature);
  inputTypes(proccode).forEach((type, at) =>
    reading.parameters.set(
      parameterName(params[at]!),
      type === 'b' ? BOOLEAN : reading.keyOf(proccode, argumentNames[at]),
    ),
  );
  const [given, returns] = [returnedBy(body), [] as ReturnStatement[]];
  visitSyntax(body, (it) => void (it.type === 'ReturnStatement' && returns.push(it)));
  reading.givesValue = given.length > 0;
  reading.arrows = 0;
  for (const it of body.body) if (!('directive' in it)) statement(reading, it);

  const isCall = (it: AnyNode) => calleeName(it) === 'call' || reading.around.functions.has(calleeName(it) ?? '');
  const isAsJavaScript = warp && endsAbruptly(body) && given.length === returns.length && !given.every(isCall);
  const isUnmarked = reading.around.editor === 'gandi' && !Object.keys(flags).length;
  const directives = [
    own.label,
    isUnmarked && returns.some(({ argument }) => argument) && 'gandi reporter',
    reading.givesValue && !isAsJavaScript && PLAIN_RETURN,
  ];
  reading.edits.replace(id, own.identifier);
  // They share the line of the bracket, so that no line gets another number.
  const added = directives.map((it) => (it ? ` ${quote(it)};` : '')).join('');
  reading.edits.wrap({ start: body.start, end: body.start + 1 }, '', added);
}

export function statement(reading: Reading, node: AnyNode | null | undefined): void {
  if (!node || reading.depth > DEEPEST) return;
  reading.depth++;
  if (node.type === 'BlockStatement') for (const it of node.body) statement(reading, it);
  else if (node.type === 'SequenceExpression') for (const it of node.expressions) statement(reading, it);
  else if (node.type === 'ExpressionStatement') statement(reading, node.expression);
  else if (node.type === 'IfStatement' || node.type === 'WhileStatement' || node.type === 'ForStatement') {
    const { test, init, update, body, consequent, alternate } = node as unknown as Record<string, AnyNode | undefined>;
    if (test) value(reading, test, 'condition');
    for (const it of [init, update, body, consequent, alternate]) statement(reading, it);
  } else if (node.type === 'ReturnStatement') returning(reading, node);
  else if (node.type === 'AssignmentExpression') assignment(reading, node);
  else if (node.type === 'UpdateExpression') reading.flow(reading.dataAt(node.argument)?.key, NUMBER);
  else if (node.type === 'CallExpression') call(reading, node);
  reading.depth--;
}

/** It ended the script or function, even from inside `repeat`, and gave nothing unless it said so. */
function returning(reading: Reading, node: ReturnStatement): void {
  const { start, end, argument } = node;
  const [{ editor, functions }, word] = [reading.around, { start, end: start + 'return'.length }];
  if (!argument) {
    const stop = functions.has('stop')
      ? 'block("control_stop", { STOP_OPTION: field("this script") }, { hasnext: "false" })'
      : 'stop("this script")';
    if (reading.arrows > 0 || reading.givesValue) reading.edits.replace(word, stop);
    return;
  }
  reading.flow(
    reading.keyOf(reading.signature?.proccode),
    value(reading, argument, reading.arrows > 0 ? 'word' : 'text'),
  );
  if (reading.arrows <= 0 || editor === 'scratch') return;
  reading.edits.replace(word, `block("procedures_return", { ${RETURN_INPUT[editor]}:`);
  reading.edits.wrap({ start, end: reading.edits.textOf(node).endsWith(';') ? end - 1 : end }, '', ' })');
}

function assignment(reading: Reading, node: AssignmentExpression): void {
  const { left, operator, right } = node;
  const key = reading.dataAt(left)?.key;
  const calls = callsAny(right, (name) => reading.around.functions.has(name));
  if (operator === '=') {
    for (const it of right.type === 'ArrayExpression' ? right.elements : [right])
      if (it) reading.flow(key, value(reading, it, 'text'));
  } else if (operator !== '+=') {
    reading.flow(key, NUMBER);
    operand(reading, right, operator === '-=');
    if (operator !== '-=' || !calls) return;
    reading.edits.wrap(right, '0 - (', ')');
    reading.edits.replace(reading.edits.find('-=', left.end, true), ',');
    reading.edits.wrap(node, 'changeVariable(', ')');
  } else if (isText(reading, right)) {
    reading.flow(key, TEXT);
    value(reading, right, 'text');
    if (left.type === 'Identifier' && !isOddNumber(right)) return;
    const [open, between, close] = reading.spelling('join');
    reading.edits.replace(reading.edits.find('+=', left.end), `= ${open}${reading.edits.textOf(left)}${between}`);
    reading.edits.wrap(node, '', close!);
  } else {
    reading.flow(key, NUMBER);
    const wouldJoin = () => calls || (key !== undefined && reading.mayBe(key, TEXT));
    addend(reading, right, node, () => !wouldJoin());
    reading.edits.replace(reading.edits.find('+=', left.end, true), ',', wouldJoin);
    reading.edits.wrap(node, 'changeVariable(', ')', wouldJoin);
  }
}
