// The intermediate form. Lowering gives a tree in which any node may have effects and a value, as in JavaScript.
// Flattening leaves only the `Flat` nodes: statements in a row, with expressions that Scratch has blocks for.
import type { AnyNode } from 'acorn';
import { blockByOpcode, type Argument, type Editor } from '../../blocks/index.ts';
import type { Value } from '../../project/model.ts';
import type { Data, Field, Input, Signature } from '../../project/scripts/index.ts';
import { BOOLEAN, EMPTY, LETTERS, NULL, NUMBER, UNDEFINED } from '../kinds.ts';
import type { Scope } from '../scope.ts';
import type { Class } from './bind/names.ts';
import { typeOf, type Shape, type Site, type Type } from './infer/types.ts';
import type { Source } from './source.ts';

/** Where something was written. What comes from the library has the place of its use. */
export interface Origin {
  source: Source;
  start: number;
}

export interface Variable {
  name: string;
  type: Type;
  /** The sprite or stage that stores it. */
  home: Scope;
  /** `named`: at the top of a page or module. `lasting`: as long-lived, but made by the compiler. */
  role: 'named' | 'lasting' | 'parameter' | 'local' | 'temporary';
  /** Of all but the first two roles. */
  owner?: Procedure;
  /** It is given its value once. A lasting one gets it in the setup. */
  isConstant?: boolean;
  /** It stands for a variable or list that a page declares in the plain core. */
  data?: Data;
  /** Its saved value. */
  value?: Value;
  /** It holds the only object of its kind, which is stored here and not in a table. */
  storage?: Storage;
  at?: Origin;
}

export interface List {
  name: string;
  home: Scope;
  items: Value[];
  data?: Data;
  /** Of its items. */
  type?: Type;
  /** It stands for a local of this function. */
  owner?: Procedure;
  /** Its name is the source's own. */
  isNamed?: boolean;
  /** It is a field of this table. */
  columnOf?: Shape;
}

/** A list for an array, or a variable for each field of a record. */
export type Storage = List | Map<string, Variable>;

/** A script, a custom block, or what the top level of the pages does before the game is saved. */
export interface Procedure {
  kind: 'script' | 'function' | 'setup';
  name: string;
  home: Scope;
  at: Origin;
  parameters: Variable[];
  result?: Variable;
  body: Node[];
  /** What a return leaves. */
  end: Label;
  /** As the page declares it, for a function at the top of a sprite's own page. */
  signature?: Signature;
  warp: boolean;
  /** It takes no frames, unless it holds a block that waits. */
  isInstant?: boolean;
  /** It is written in the plain core, so it must become exactly its blocks. */
  isPlain: boolean;
  /** The statement of a page or module that it comes from. */
  syntax?: AnyNode;
  /** It is a loop of that statement, cut out to run without screen refresh. */
  isPart?: boolean;
  /** A script's first block, if that is a hat. */
  hat?: Node;
}

export interface Label {
  name: string;
}

/** How an argument of a block is stored. `any` is a generic block's input, whose content decides. */
export type Slot = Exclude<Argument, { kind: 'field' | 'substack' }> | { kind: 'any'; name: string };

export type Primitive = Value | null | undefined;

/** Named as a page writes them,, and counting from 1. */
export type ListOperation =
  | 'add'
  | 'delete'
  | 'clear'
  | 'insert'
  | 'replace'
  | 'item'
  | 'itemNumber'
  | 'length'
  | 'contains'
  | 'show'
  | 'hide'
  | 'contents';

/** What a method is called on. A record that has no class or method has no entry. */
export type Receiver = 'text' | 'number' | 'array' | Class;

export type Comparison = '==' | '===' | '<' | '>';

type Flat =
  /** `text` is a number as it was typed. */
  | { kind: 'literal'; value: Primitive; text?: string; isExact?: boolean }
  /** An input that is finished already: a dropdown, a shadow, or with no `input` an empty slot. */
  | { kind: 'fixed'; input?: Input }
  | { kind: 'read'; variable: Variable }
  /** With `by`, a change block. */
  | { kind: 'set'; variable: Variable; by?: boolean }
  | {
      kind: 'block';
      opcode: string;
      slots: readonly Slot[];
      fields: Record<string, Field | Variable | List>;
      /** The input that holds each of `bodies`. */
      mouths?: string[];
      /** A generic block's inputs as they were written. Some extensions go by their order. */
      order?: string[];
      mutation?: Record<string, unknown>;
      isGeneric?: boolean;
      /** It stops the game for a fault, and so is no reason for code around it to yield. */
      isHalt?: boolean;
      /** It only turns its first argument into a number, which a slot for numbers does anyway. */
      isCast?: boolean;
      /** It moves a position by a whole number. */
      isCounting?: boolean;
    }
  /** `flags` overrule the callee's own. With `holdsArguments`, memory may be collected while it runs. As a statement, it may put its result into `target`. */
  | { kind: 'call'; callee: Procedure; flags?: Signature['flags']; target?: Variable; holdsArguments?: boolean }
  /** Two bodies. A page's empty `else` is kept. */
  | { kind: 'if'; hasElse?: boolean }
  /** It has a test for going on, a turn and a step. Once flat, it has a test for ending and one body. */
  | {
      kind: 'loop';
      isInstant?: boolean;
      testsLast?: boolean;
      waits?: boolean;
      /** Its argument is the number of turns. */
      isCounted?: boolean;
      /** It follows two statements that empty the second list and start its counter. */
      copies?: [from: List, to: List];
    }
  /** A reporter that lies in the workspace by itself. */
  | { kind: 'loose' }
  | { kind: 'label'; label: Label; result?: Variable }
  /** Its argument, if any, is the function's result. */
  | { kind: 'exit'; label: Label }
  /** Statements that become a custom block without screen refresh. */
  | { kind: 'instant'; label: Label }
  /** A key is absent for a spread. Flat, it is a statement that puts the object into `target`. */
  | { kind: 'new'; site: Site; keys?: (string | undefined)[]; saved?: Value[]; isShared?: boolean; target?: Variable }
  | { kind: 'field'; name: string; shape: Shape }
  | { kind: 'setField'; name: string; shape: Shape }
  /** The array is the first argument. With `inRange`, the position is known to exist. */
  | { kind: 'list'; operation: ListOperation; inRange?: boolean; shape?: Shape };

type Tree =
  | { kind: 'sequence' }
  /** Gives its first argument a name for the time of the second. */
  | { kind: 'with'; variable: Variable }
  | { kind: 'plus' }
  /** `isRaw` leaves out the care for undefined. */
  | { kind: 'compare'; operator: Comparison; negated?: boolean; isRaw?: boolean }
  | { kind: 'logic'; operator: '&&' | '||' }
  | { kind: 'truth'; isRaw?: boolean }
  | { kind: 'number' }
  /** `spell` gives the text of an array or a record, once one arrives. `isShown` leaves what a list can show. */
  | { kind: 'text'; variable: Variable; spell: () => Node; spelled?: Node; isShown?: boolean }
  /** Whether the value is of one of these kinds, or of this class. */
  | { kind: 'is'; kinds: number; class?: Class }
  | { kind: 'typeof' }
  /** An error, if inference finds that it can be reached. */
  | { kind: 'refusal'; message: string }
  /** The value, known to be of one of these kinds. */
  | { kind: 'only'; kinds: number }
  /** With no `name`, the key is the second argument. */
  | { kind: 'get'; name?: string; inRange?: boolean; isOptional?: boolean }
  | { kind: 'put'; name?: string; inRange?: boolean }
  /** An array of a record's keys. */
  | { kind: 'keys'; site: Site }
  /** A method call. Its cases read the receiver from `variable`, and are lowered as inference finds receivers. */
  | {
      kind: 'dispatch';
      name: string;
      variable: Variable;
      expand: (receiver: Receiver | undefined) => Node | undefined;
      /** For the message about a method that is not there. */
      methodsOf: (receiver: Receiver | undefined) => string[];
      cases: Map<Receiver | undefined, Node | undefined>;
    };

export type Details = Flat | Tree;

export type Node = Details & {
  args: Node[];
  bodies: Node[][];
  type: Type;
  at?: Origin;
  /** It does something that the page asked for in so many words, so it stays. */
  isKept?: boolean;
};

export type NodeOf<Kind extends Node['kind']> = Extract<Node, { kind: Kind }>;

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

// The commonest nodes are written out whole, which is several times faster than `make`.
export const literal = (value: Primitive, text?: string): Node => ({
  kind: 'literal',
  args: NONE,
  bodies: NONE,
  type: typeof value === 'number' && isFraction(value) ? FRACTION : PLAIN_TYPES[kindOfValue(value)]!,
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

type Operator = 'add' | 'subtract' | 'multiply' | 'divide' | 'mod' | 'lt' | 'gt' | 'equals' | 'and' | 'or' | 'not';

export const op = (name: Operator | 'join' | 'length' | 'letter_of', ...args: Node[]): Node =>
  block(
    `operator_${name}`,
    args,
    undefined,
    name === 'join' ? LETTERS : name === 'letter_of' ? LETTERS | EMPTY : undefined,
  );

export const isOp = (node: Node, name: Operator | 'join'): boolean =>
  node.kind === 'block' && node.opcode === `operator_${name}`;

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

/** For flat nodes. */
export function walk(nodes: readonly Node[], visit: (node: Node) => void): void {
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at]!;
    visit(node);
    const { args, bodies } = node;
    if (args.length) walk(args, visit);
    for (let side = 0; side < bodies.length; side++) walk(bodies[side]!, visit);
  }
}

export function holds(nodes: readonly Node[], test: (node: Node) => boolean): boolean {
  for (const node of nodes) {
    if (test(node) || holds(node.args, test)) return true;
    for (const body of node.bodies) if (holds(body, test)) return true;
  }
  return false;
}

/** Puts each part of an expression through `change`, innermost first. */
export function mapExpression(node: Node, change: (node: Node) => Node): Node {
  let { args } = node;
  for (let at = 0; at < args.length; at++) {
    const changed = mapExpression(args[at]!, change);
    if (changed !== args[at]) args = args.with(at, changed);
  }
  return change(args === node.args ? node : withParts(node, args));
}

/** The variable that a flat statement assigns. */
export function assignedBy(node: Node): Variable | undefined {
  if (node.kind === 'set') return node.variable;
  if (node.kind === 'block') return node.opcode === 'control_for_each' ? variableIn(node) : undefined;
  return node.kind === 'call' || node.kind === 'new' ? node.target : undefined;
}

/** Puts each statement through `change`, after the statements inside it. */
export function mapStatements(nodes: readonly Node[], change: (node: Node) => Node | Node[]): Node[] {
  const changed: Node[] = [];
  for (const node of nodes) {
    if (node.bodies.length) node.bodies = node.bodies.map((body) => mapStatements(body, change));
    const made = change(node);
    if (made === node) changed.push(node);
    else for (const one of Array.isArray(made) ? made : [made]) changed.push(((one.at ??= node.at), one));
  }
  return changed;
}

/** Puts each expression of a flat statement through `change`. Statements are changed in place, and expressions never. */
export function mapArguments(node: Node, change: (node: Node) => Node): Node {
  if (node.args.length) node.args = node.args.map((it) => mapExpression(it, change));
  return node;
}

export const until = (test: Node | undefined, body: Node[], isInstant = true): Node =>
  make({ kind: 'loop', isInstant }, test && [test], [body]);

export const increment = (variable: Variable, by = literal(1)): Node =>
  set(variable, op('add', read(variable), by), true);

export const typed = (node: Node, type: Type): Node => ({ ...node, type });

/** The variable in a block's dropdown. */
export function variableIn({ fields: { VARIABLE } }: NodeOf<'block'>): Variable | undefined {
  return VARIABLE && 'role' in VARIABLE ? VARIABLE : undefined;
}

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
