// Makes nodes.
import { blockByOpcode, type Argument, type Editor } from '../../../blocks/index.ts';
import type { Value } from '../../../project/model.ts';
import type { Field, Input } from '../../../project/scripts/index.ts';
import { BOOLEAN, EMPTY, LETTERS, NULL, NUMBER, UNDEFINED } from '../../kinds.ts';
import type { Scope } from '../../scope.ts';
import { traitsOf } from '../infer/traits.ts';
import { typeOf, type Type } from '../infer/types.ts';

import type {
  Details,
  Label,
  List,
  ListOperation,
  Node,
  NodeOf,
  Origin,
  Primitive,
  Procedure,
  Slot,
  Variable,
} from './nodes.ts';

const NONE: never[] = [];

export function make<Made extends Details>(
  details: Made,
  args: Node[] = NONE,
  bodies: Node[][] = NONE,
  type = typeOf(0),
): NodeOf<Made['kind']> {
  const node = details as unknown as NodeOf<Made['kind']>;
  node.args = args;
  node.bodies = bodies;
  node.type = type;
  node.at = undefined;
  return node;
}

export function kindOfValue(value: Primitive): number {
  if (typeof value === 'string') return value ? LETTERS : EMPTY;
  return typeof value === 'number' ? NUMBER : typeof value === 'boolean' ? BOOLEAN : value === null ? NULL : UNDEFINED;
}

export const isFraction = (value: unknown): boolean => Math.abs(Number(value) % 1) > 0;

const FRACTION = typeOf(NUMBER, true);
const PLAIN_TYPES = Array.from({ length: UNDEFINED + 1 }, (_, kinds) => typeOf(kinds));

function typeOfValue(value: Primitive): Type {
  if (typeof value === 'string' && value) return { ...typeOf(LETTERS), traits: traitsOf(value), words: [value] };
  return typeof value === 'number' && isFraction(value) ? FRACTION : PLAIN_TYPES[kindOfValue(value)]!;
}

// The commonest nodes are written out whole, which is several times faster than `make`.
export const literal = (value: Primitive, text?: string): Node => ({
  kind: 'literal',
  args: NONE,
  bodies: NONE,
  type: typeOfValue(value),
  at: undefined,
  value,
  text,
});

export const isLiteral = (node: Node | undefined, value: Primitive): boolean =>
  node?.kind === 'literal' && node.value === value;

export const read = (variable: Variable): Node => ({
  kind: 'read',
  args: NONE,
  bodies: NONE,
  type: variable.type,
  at: undefined,
  variable,
});

export const set = (variable: Variable, value: Node, by?: boolean): Node => ({
  kind: 'set',
  args: [value],
  bodies: NONE,
  type: typeOf(0),
  at: undefined,
  variable,
  by,
});

export const sequence = (nodes: Node[]): Node => (nodes.length === 1 ? nodes[0]! : make({ kind: 'sequence' }, nodes));

export const when = (test: Node, then: Node[], otherwise: Node[] = NONE): Node => ({
  kind: 'if',
  args: [test],
  bodies: [then, otherwise],
  type: typeOf(0),
  at: undefined,
  hasElse: false,
});

export const exit = (label: Label, result?: Node): Node => make({ kind: 'exit', label }, result && [result]);

export const labelled = (label: Label, body: Node[], result?: Variable): Node =>
  make({ kind: 'label', label, result }, NONE, [body], result?.type);

export const callTo = (callee: Procedure, args: Node[] = NONE, target?: Variable): Node =>
  make({ kind: 'call', callee, target }, args, NONE, callee.result?.type);

export const onList = (operation: ListOperation, args: Node[], inRange?: boolean): Node =>
  make({ kind: 'list', operation, inRange }, args);

const slotsByOpcode = new Map<string, Slot[]>();

/** A block of the table, with its inputs in the table's order. */
export function block(opcode: string, args: Node[], fields: NodeOf<'block'>['fields'] = {}, kinds?: number): Node {
  const info = blockByOpcode(opcode)!;
  let slots = slotsByOpcode.get(opcode);
  if (!slots) {
    slots = info.args.filter((argument): argument is Argument & Slot => !/^(field|substack)$/.test(argument.kind));
    slotsByOpcode.set(opcode, slots);
  }
  const type = typeOf(kinds ?? (info.shape === 'boolean' ? BOOLEAN : NUMBER));
  return { kind: 'block', args, bodies: NONE, type, at: undefined, opcode, slots, fields };
}

/** Written out, since text that is put together is slow to compare and to look up. */
const OPERATORS = {
  add: 'operator_add',
  subtract: 'operator_subtract',
  multiply: 'operator_multiply',
  divide: 'operator_divide',
  mod: 'operator_mod',
  lt: 'operator_lt',
  gt: 'operator_gt',
  equals: 'operator_equals',
  and: 'operator_and',
  or: 'operator_or',
  not: 'operator_not',
  join: 'operator_join',
  length: 'operator_length',
  letter_of: 'operator_letter_of',
};

type Operator = keyof typeof OPERATORS;

export const op = (name: Operator, ...args: Node[]): Node =>
  block(
    OPERATORS[name],
    args,
    undefined,
    name === 'join' ? LETTERS : name === 'letter_of' ? LETTERS | EMPTY : undefined,
  );

export const isOp = (node: Node, name: Operator): boolean => node.kind === 'block' && node.opcode === OPERATORS[name];

export const not = (test: Node): Node =>
  test.kind === 'literal' ? literal(!test.value) : isOp(test, 'not') ? test.args[0]! : op('not', test);

export const and = (a: Node, b: Node): Node =>
  a.kind === 'literal' ? (a.value ? b : a) : isLiteral(b, true) ? a : op('and', a, b);

export const or = (a: Node, b: Node): Node =>
  a.kind === 'literal' ? (a.value ? a : b) : isLiteral(b, false) ? a : op('or', a, b);

export const equals = (node: Node, value: Value): Node => op('equals', node, literal(value));

/** For whole numbers, where the order of adding makes no difference. */
export function offset(node: Node, by: number): Node {
  if (node.kind === 'literal' && typeof node.value === 'number') return literal(node.value + by);
  const [left, right] = node.args;
  const sign = isOp(node, 'add') ? 1 : isOp(node, 'subtract') ? -1 : 0;
  if (sign && right!.kind === 'literal' && Number.isInteger(right!.value) && left!.type.kinds === NUMBER)
    return offset(left!, by + sign * (right!.value as number));
  return by ? Object.assign(op(by > 0 ? 'add' : 'subtract', node, literal(Math.abs(by))), { isCounting: true }) : node;
}

export const LIST_OPCODES: Record<ListOperation, string> = {
  add: 'data_addtolist',
  delete: 'data_deleteoflist',
  clear: 'data_deletealloflist',
  insert: 'data_insertatlist',
  replace: 'data_replaceitemoflist',
  item: 'data_itemoflist',
  itemNumber: 'data_itemnumoflist',
  length: 'data_lengthoflist',
  contains: 'data_listcontainsitem',
  show: 'data_showlist',
  hide: 'data_hidelist',
  contents: 'data_listcontents',
};

export const listBlock = (operation: ListOperation, LIST: List | Field, ...args: Node[]): Node =>
  block(LIST_OPCODES[operation], args, { LIST });

/** The same node with other parts. */
export const withParts = (node: Node, args: Node[], bodies = node.bodies): Node => ({ ...node, args, bodies });

export const until = (test: Node | undefined, body: Node[], isInstant = true): Node =>
  make({ kind: 'loop', isInstant }, test && [test], [body]);

export const increment = (variable: Variable, by = literal(1)): Node =>
  set(variable, op('add', read(variable), by), true);

export const typed = (node: Node, type: Type): Node => ({ ...node, type });

export const isLasting = ({ role }: Variable): boolean => role === 'named' || role === 'lasting';

export function local(
  owner: Procedure,
  name: string,
  role: Variable['role'] = 'temporary',
  type = typeOf(0),
): Variable {
  return { name, type, home: owner.home, role, owner, isConstant: false };
}

export const lasting = (home: Scope, name: string, value: Value = 0, type = typeOf(NUMBER)): Variable => ({
  name,
  type,
  home,
  role: 'lasting',
  value,
});

export function procedure(kind: Procedure['kind'], name: string, home: Scope, at: Origin): Procedure {
  return { kind, name, home, at, parameters: [], body: [], end: { name }, warp: false, isPlain: false };
}

export const hasReturnBlocks = (editor: Editor): boolean => editor !== 'scratch';

export const report = ({ source, start }: Origin, rule: string, message: string): void =>
  source.report('error', { start }, rule, message);

/** The value of a block's dropdown, on the block itself or in an input. */
export function chosenIn({ fields, slots, args }: NodeOf<'block'>, name: string): string | undefined {
  const held = args[slots.findIndex((slot) => slot.name === name)];
  const chosen = fields[name] ?? (held?.kind === 'fixed' ? held.input?.shadow?.fields[name] : undefined);
  return chosen && !('home' in chosen) ? chosen.value : undefined;
}

export const fixed = (input?: Input, kinds = 0): Node => make({ kind: 'fixed', input }, [], [], typeOf(kinds));

export const mathBlock = (choice: string, argument: Node): Node =>
  choice ? block('operator_mathop', [argument], { OPERATOR: { value: choice } }) : block('operator_round', [argument]);

/** Stops the game where Node would go on and Scratch cannot, so that it is never wrong in silence. */
export const halt = (message: Node): Node[] => [
  Object.assign(block('sensing_askandwait', [message]), { isHalt: true }),
  block('control_stop', [], { STOP_OPTION: { value: 'all' } }),
];
