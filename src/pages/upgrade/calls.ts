// The calls and members of format 1.
import type { AnyNode, CallExpression, MemberExpression } from 'acorn';
import { blockByMethod, type Argument } from '../../blocks/index.ts';
import { isFunctionNode } from '../compile/bind/names.ts';
import { argumentsOf, calleeName, literalText, stringText } from '../compile/literals.ts';
import { SYNONYMS } from '../compile/lower/members.ts';
import { inputTypes } from '../functions.ts';
import { SLOT } from '../inputs.ts';
import { BOOLEAN, kindOfReporter, kindOfSaved, NUMBER, TEXT } from '../kinds.ts';
import { MATH_FUNCTIONS } from '../syntax.ts';
import { ANYTHING, propertyKey, type Origin, type Reading, type Slot } from './reading.ts';
import { statement } from './scripts.ts';
import { value } from './values.ts';

function slotFor(argument: Argument): Slot {
  if (argument.kind === 'field') return 'field';
  if (argument.kind !== 'literal') return argument.kind === 'boolean' ? 'condition' : 'word';
  return argument.type < SLOT.colour ? 'number' : argument.type === SLOT.colour ? 'word' : 'text';
}

function inputs(reading: Reading, nodes: readonly AnyNode[], slotAt: (at: number) => Slot): Origin[] {
  return nodes.map((node, at) => {
    if (!isFunctionNode(node)) return value(reading, node, slotAt(at));
    reading.arrows++;
    statement(reading, node.body);
    reading.arrows--;
    return NUMBER;
  });
}

/** `whole` is the member itself, or the call of it. */
export function member(
  reading: Reading,
  whole: AnyNode,
  { object, property, computed }: MemberExpression,
  args: AnyNode[],
): Origin {
  const name = !computed && property.type === 'Identifier' ? property.name : '';
  const data = reading.dataAt(object);
  if (object.type === 'Identifier' && object.name === 'Math') {
    inputs(reading, args, () => 'number');
    if (name === 'log10') logarithm(reading, whole, property);
    return NUMBER;
  }
  if (data?.isList || calleeName(object) === 'missing') {
    const info = blockByMethod(Object.hasOwn(SYNONYMS, name) ? SYNONYMS[name]! : name);
    const origins = inputs(reading, args, (at) => (info?.args[at + 1]?.name === 'INDEX' ? 'number' : 'text'));
    if (/^(add|insert|replace)$/.test(info?.method ?? '')) reading.flow(data?.key, origins.at(-1) ?? 0);
    return name === 'item' ? (data?.key ?? NUMBER) : name === 'contents' ? TEXT : kindOfReporter(info?.opcode ?? '');
  }
  if (name !== 'length' && name !== 'includes') return NUMBER;
  // They were the blocks for text, whatever the value.
  const [open, between, close] = reading.spelling(name === 'length' ? 'lengthOf' : 'contains');
  inputs(reading, [object, ...args], () => 'text');
  reading.edits.replace(reading.edits.find('.', object.end), '');
  reading.edits.replace(property, args.length ? `${between} ` : close!);
  if (args.length) {
    reading.edits.replace(reading.edits.find('(', property.end), '');
    reading.edits.replace({ start: whole.end - 1, end: whole.end }, close!);
  }
  reading.edits.wrap(whole, open!, '');
  return args.length ? BOOLEAN : NUMBER;
}

function logarithm(reading: Reading, { start, end }: AnyNode, property: AnyNode): void {
  const isTaken = reading.around.functions.has('log');
  reading.edits.replace(
    { start, end: property.end },
    isTaken ? 'block("operator_mathop", { OPERATOR: field("log"), NUM: ' : 'log',
  );
  if (isTaken) reading.edits.wrap({ start, end }, '', ' })');
}

export function call(reading: Reading, node: CallExpression): Origin {
  const { callee, arguments: args } = node;
  if (callee.type === 'MemberExpression') return member(reading, node, callee, args);
  const name = calleeName(node) ?? '';
  const own = reading.around.functions.get(name);
  if (own) reading.edits.replace(callee, own.identifier);
  if (own) return customCall(reading, own.signature.proccode, args);
  if (name === 'call') return customCall(reading, stringText(args[0]) ?? '', args.slice(1));
  if (name === 'block' || name === 'shadow') return generic(reading, node);
  if (name === 'exactly') return kindOfSaved(args[0] && literalText(args[0]));
  if (/^(missing|param|menu)$/.test(name)) return NUMBER;
  if (name === 'booleanParam') return BOOLEAN;
  if (name === 'condition') return (inputs(reading, args, () => 'marked'), BOOLEAN);
  const info = reading.around.table.byName(name);
  const usual = MATH_FUNCTIONS.has(name) ? 'number' : 'text';
  inputs(reading, args, (at) => (info?.args[at] ? slotFor(info.args[at]) : usual));
  const choice = stringText(args[0]) ?? '';
  if (info?.opcode === 'control_for_each') reading.flow(args[0] && reading.dataAt(args[0])?.key, NUMBER);
  if (info?.opcode === 'sensing_of') return choice.endsWith('name') ? TEXT : propertyKey(choice);
  return name === 'String'
    ? TEXT
    : kindOfReporter(info?.opcode ?? '', info?.args[0]?.name === 'NUMBER_NAME' ? choice : '');
}

function customCall(reading: Reading, proccode: string, args: AnyNode[]): Origin {
  const types = inputTypes(proccode);
  const callee = [...reading.around.functions.values()].find(({ signature }) => signature.proccode === proccode);
  const slotAt = (at: number) => (types[at] === 'b' ? 'condition' : types[at] === 'n' ? 'number' : 'text');
  inputs(reading, args, slotAt).forEach((origin, at) => {
    const name = callee?.signature.argumentNames[at];
    if (name !== undefined && types[at] !== 'b') reading.flow(reading.keyOf(proccode, name), origin);
  });
  return reading.keyOf(proccode);
}

function generic(reading: Reading, { arguments: [first, parts] }: CallExpression): Origin {
  const opcode = stringText(first) ?? '';
  const values =
    parts?.type === 'ObjectExpression'
      ? parts.properties.flatMap((it) => (it.type === 'Property' ? it.value : []))
      : [];
  const origins = inputs(
    reading,
    values.filter((it) => calleeName(it) !== 'field'),
    () => 'word',
  );
  const keys = values.flatMap((it) => argumentsOf(it, 'field') ?? []).map((it) => reading.dataAt(it)?.key);
  if (opcode === 'procedures_return') keys.push(reading.keyOf(reading.signature?.proccode));
  for (const key of keys) for (const origin of origins) reading.flow(key, origin);
  return /^(data|argument|procedures|looks|sensing)_/.test(opcode) ? ANYTHING : kindOfReporter(opcode);
}
