// Goes through a script of format 1 slot by slot, notes where its values flow, and marks what JavaScript reads otherwise.
import type { AnyNode, AssignmentExpression, BinaryExpression, CallExpression, FunctionDeclaration } from 'acorn';
import type { MemberExpression, ReturnStatement } from 'acorn';
import type { Lazy } from '../../base/lazy.ts';
import { blockByMethod, blockByName, RETURN_INPUT, type Argument } from '../../blocks/index.ts';
import { LIMITS } from '../../project/limits.ts';
import type { Signature } from '../../project/scripts/index.ts';
import { isFunctionNode } from '../compile/bind/names.ts';
import { callsAny, parameterName, returnedBy, visitSyntax } from '../compile/bind/scan.ts';
import {
  argumentsOf,
  booleanOf,
  calleeName,
  isNull,
  literalText,
  numberText,
  stringText,
} from '../compile/literals.ts';
import { SYNONYMS } from '../compile/lower/members.ts';
import { endsAbruptly } from '../compile/lower/statements.ts';
import { inputTypes, PLAIN_RETURN } from '../functions.ts';
import { SLOT } from '../inputs.ts';
import { BOOLEAN, EMPTY, kindOfReporter, kindOfSaved, NUMBER, TEXT, type Flow, type Kinds } from '../kinds.ts';
import type { World } from '../scope.ts';
import { isBareNumber, isUsualNumber, MATH_FUNCTIONS, quote } from '../syntax.ts';
import type { Edits } from './edits.ts';

export interface Surroundings extends Pick<World, 'editor' | 'table'> {
  /** The number of the target. */
  owner: number;
  data: ReadonlyMap<string, { key: string; isList: boolean }>;
  /** By the name that it had. One that gets another name may need a `label` to keep its words. */
  functions: ReadonlyMap<string, { identifier: string; signature: Signature; label?: string }>;
  flows: Flow[];
  /** Known once every script has been gone through. */
  kinds: Lazy<Kinds>;
}

/**
 * `typed` keeps a number as it is typed, `cast` is inside `Number(…)`, and in `word` a literal is a menu's choice, a
 * colour or a generic block's input. `marked` is inside `condition(…)`.
 */
type Slot = 'text' | 'typed' | 'number' | 'cast' | 'word' | 'condition' | 'marked' | 'field';

type Origin = Flow[1];

/** For the variables of this name in any target. */
export const propertyKey = (name: string): string => `property ${name}`;

/** A script that is nested deeper was refused. */
const DEEPEST = 3 * LIMITS.blockNesting;

const ANYTHING = NUMBER | TEXT | BOOLEAN;

function slotFor(argument: Argument): Slot {
  if (argument.kind === 'field') return 'field';
  if (argument.kind !== 'literal') return argument.kind === 'boolean' ? 'condition' : 'word';
  return argument.type < SLOT.colour ? 'number' : argument.type === SLOT.colour ? 'word' : 'text';
}

/** A number that neither quotes nor JavaScript's own spelling of it would keep as it is. */
function isOddNumber(node: AnyNode): boolean {
  const typed = numberText(node);
  return typed === undefined
    ? isBareNumber(stringText(argumentsOf(node, 'exactly')?.[0] ?? node) ?? '')
    : !isUsualNumber(typed);
}

export class Rewriter {
  private signature?: Signature;
  private parameters = new Map<string | undefined, Origin>();
  private givesValue = false;
  /** How many arrow functions stand around the statement in hand, within its script or function. */
  private arrows = -1;
  private depth = 0;
  private readonly joins = new Map<AnyNode, boolean>();

  constructor(
    private readonly around: Surroundings,
    private readonly edits: Edits,
  ) {}

  script(node: AnyNode): void {
    if (node.type === 'FunctionDeclaration') this.function(node as FunctionDeclaration);
    else this.statement(node);
  }

  /** With no name, the key of the custom block's result. */
  private keyOf(proccode: string | undefined, name?: string): string {
    return JSON.stringify([this.around.owner, proccode, name]);
  }

  private mayBe(origin: Origin, kinds: number): boolean {
    return ((typeof origin === 'number' ? origin : (this.around.kinds().get(origin) ?? 0)) & kinds) !== 0;
  }

  private dataAt(node: AnyNode) {
    return node.type === 'Identifier' && !this.parameters.has(node.name) ? this.around.data.get(node.name) : undefined;
  }

  private flow(to: string | undefined, from: Origin): void {
    if (to !== undefined) this.around.flows.push([to, from]);
  }

  /** The text before, between and after the inputs of a block, whose name a function may have taken. */
  private spelling(name: string): string[] {
    const { opcode, args } = blockByName(name)!;
    if (!this.around.functions.has(name)) return [`${name}(`, ',', ')'];
    return [`block("${opcode}", { ${args[0]!.name}: `, `, ${args[1]?.name}:`, ' })'];
  }

  private function({ id, params, body }: FunctionDeclaration): void {
    const own = this.around.functions.get(id.name);
    if (!own) return;
    const { proccode, argumentNames, warp, flags } = (this.signature = own.signature);
    inputTypes(proccode).forEach((type, at) =>
      this.parameters.set(parameterName(params[at]!), type === 'b' ? BOOLEAN : this.keyOf(proccode, argumentNames[at])),
    );
    const [given, returns] = [returnedBy(body), [] as ReturnStatement[]];
    visitSyntax(body, (it) => void (it.type === 'ReturnStatement' && returns.push(it)));
    this.givesValue = given.length > 0;
    this.arrows = 0;
    for (const it of body.body) if (!('directive' in it)) this.statement(it);

    const isCall = (it: AnyNode) => calleeName(it) === 'call' || this.around.functions.has(calleeName(it) ?? '');
    const isAsJavaScript = warp && endsAbruptly(body) && given.length === returns.length && !given.every(isCall);
    const isUnmarked = this.around.editor === 'gandi' && !Object.keys(flags).length;
    const directives = [
      own.label,
      isUnmarked && returns.some(({ argument }) => argument) && 'gandi reporter',
      this.givesValue && !isAsJavaScript && PLAIN_RETURN,
    ];
    this.edits.replace(id, own.identifier);
    // They share the line of the bracket, so that no line gets another number.
    const added = directives.map((it) => (it ? ` ${quote(it)};` : '')).join('');
    this.edits.wrap({ start: body.start, end: body.start + 1 }, '', added);
  }

  private statement(node: AnyNode | null | undefined): void {
    if (!node || this.depth > DEEPEST) return;
    this.depth++;
    if (node.type === 'BlockStatement') for (const it of node.body) this.statement(it);
    else if (node.type === 'SequenceExpression') for (const it of node.expressions) this.statement(it);
    else if (node.type === 'ExpressionStatement') this.statement(node.expression);
    else if (node.type === 'IfStatement' || node.type === 'WhileStatement' || node.type === 'ForStatement') {
      const { test, init, update, body, consequent, alternate } = node as unknown as Record<
        string,
        AnyNode | undefined
      >;
      if (test) this.value(test, 'condition');
      for (const it of [init, update, body, consequent, alternate]) this.statement(it);
    } else if (node.type === 'ReturnStatement') this.return(node);
    else if (node.type === 'AssignmentExpression') this.assignment(node);
    else if (node.type === 'UpdateExpression') this.flow(this.dataAt(node.argument)?.key, NUMBER);
    else if (node.type === 'CallExpression') this.call(node);
    this.depth--;
  }

  /** It ended the script or function, even from inside `repeat`, and gave nothing unless it said so. */
  private return(node: ReturnStatement): void {
    const { start, end, argument } = node;
    const [{ editor, functions }, word] = [this.around, { start, end: start + 'return'.length }];
    if (!argument) {
      const stop = functions.has('stop')
        ? 'block("control_stop", { STOP_OPTION: field("this script") }, { hasnext: "false" })'
        : 'stop("this script")';
      if (this.arrows > 0 || this.givesValue) this.edits.replace(word, stop);
      return;
    }
    this.flow(this.keyOf(this.signature?.proccode), this.value(argument, this.arrows > 0 ? 'word' : 'text'));
    if (this.arrows <= 0 || editor === 'scratch') return;
    this.edits.replace(word, `block("procedures_return", { ${RETURN_INPUT[editor]}:`);
    this.edits.wrap({ start, end: this.edits.textOf(node).endsWith(';') ? end - 1 : end }, '', ' })');
  }

  private assignment(node: AssignmentExpression): void {
    const { left, operator, right } = node;
    const key = this.dataAt(left)?.key;
    const calls = callsAny(right, (name) => this.around.functions.has(name));
    if (operator === '=') {
      for (const it of right.type === 'ArrayExpression' ? right.elements : [right])
        if (it) this.flow(key, this.value(it, 'text'));
    } else if (operator !== '+=') {
      this.flow(key, NUMBER);
      this.operand(right, operator === '-=');
      if (operator !== '-=' || !calls) return;
      this.edits.wrap(right, '0 - (', ')');
      this.edits.replace(this.edits.find('-=', left.end, true), ',');
      this.edits.wrap(node, 'changeVariable(', ')');
    } else if (this.isText(right)) {
      this.flow(key, TEXT);
      this.value(right, 'text');
      if (left.type === 'Identifier' && !isOddNumber(right)) return;
      const [open, between, close] = this.spelling('join');
      this.edits.replace(this.edits.find('+=', left.end), `= ${open}${this.edits.textOf(left)}${between}`);
      this.edits.wrap(node, '', close!);
    } else {
      this.flow(key, NUMBER);
      const wouldJoin = () => calls || (key !== undefined && this.mayBe(key, TEXT));
      this.addend(right, node, () => !wouldJoin());
      this.edits.replace(this.edits.find('+=', left.end, true), ',', wouldJoin);
      this.edits.wrap(node, 'changeVariable(', ')', wouldJoin);
    }
  }

  /** Whether it made `+` join. */
  private isText(node: AnyNode): boolean {
    if (node.type === 'TemplateLiteral' || stringText(node) !== undefined) return true;
    const name = calleeName(node);
    if (name) return (name === 'join' || name === 'String') && !this.around.functions.has(name);
    if (node.type !== 'BinaryExpression' || node.operator !== '+' || this.depth > DEEPEST) return false;
    this.depth++;
    if (!this.joins.has(node)) this.joins.set(node, this.isText(node.left) || this.isText(node.right));
    this.depth--;
    return this.joins.get(node)!;
  }

  private addend(node: AnyNode, sum: AnyNode, isNeeded = () => true): void {
    const origin = this.value(node, 'number');
    if (numberText(node) !== undefined || calleeName(node) === 'Number') return;
    this.edits.wrap(this.edits.withComment(node, sum), 'Number(', ')', () => this.mayBe(origin, TEXT) && isNeeded());
  }

  /** After a sign, a number that loses its quotes would become one negative number, and no block. */
  private operand(node: AnyNode, isSigned: boolean): void {
    this.value(node, 'number');
    if (isSigned && isBareNumber(stringText(node) ?? '')) this.edits.wrap(node, 'Number(', ')');
  }

  private value(node: AnyNode, slot: Slot): Origin {
    if (slot === 'field' || this.depth > DEEPEST) return ANYTHING;
    const isPointed = slot === 'condition' || slot === 'marked';
    if (isNull(node)) {
      if (slot !== 'condition') this.edits.replace(node, isPointed ? 'false' : 'emptySlot()');
      return EMPTY;
    }
    const text = literalText(node);
    if (text !== undefined) return isPointed ? BOOLEAN : this.literal(node, text, slot);
    this.depth++;
    const origin = this.reporter(node, slot);
    this.depth--;
    if (slot === 'condition' && origin !== BOOLEAN && node.type !== 'LogicalExpression')
      this.edits.wrap(node, 'condition(', ')');
    return origin;
  }

  /** Every literal was text in a slot, whether it had quotes or not. */
  private literal(node: AnyNode, text: string, slot: Slot): Origin {
    const isNumber = numberText(node) !== undefined;
    if (slot === 'word') return kindOfSaved(text);
    if (booleanOf(node) !== undefined) this.edits.replace(node, quote(text));
    else if (slot === 'text' && !isUsualNumber(text) && (isNumber || isBareNumber(text)))
      this.edits.replace(node, isBareNumber(text) ? `exactly(${quote(text)})` : quote(text));
    else if (!isNumber && isBareNumber(text)) this.edits.replace(node, text);
    return kindOfSaved(text);
  }

  private reporter(node: AnyNode, slot: Slot): Origin {
    switch (node.type) {
      case 'Identifier': {
        const data = this.dataAt(node);
        if (!data?.isList) return this.parameters.get(node.name) ?? data?.key ?? NUMBER;
        this.edits.wrap(node, '', '.contents');
        return TEXT;
      }
      case 'TemplateLiteral':
        for (const it of node.expressions) this.value(it, 'text');
        return TEXT;
      case 'UnaryExpression':
        if (node.operator === '!') return (this.value(node.argument, 'condition'), BOOLEAN);
        this.operand(node.argument, true);
        // It was a block of its own even where a number is wanted anyway.
        if (node.operator === '+' && (slot === 'number' || slot === 'cast')) this.edits.wrap(node, '(', ' + 0)');
        return NUMBER;
      case 'LogicalExpression': {
        const isPointed = slot === 'condition' || slot === 'marked';
        const sides = [node.left, node.right].map((it) => this.value(it, 'condition'));
        const origin = sides.every((it) => it === BOOLEAN) ? BOOLEAN : NUMBER | BOOLEAN;
        if (!isPointed && origin !== BOOLEAN) this.edits.wrap(node, 'condition(', ')');
        return isPointed ? origin : BOOLEAN;
      }
      case 'BinaryExpression':
        return this.binary(node);
      case 'MemberExpression':
        return this.member(node, node, []);
      case 'CallExpression': {
        const [inner] = argumentsOf(node, 'Number') ?? [];
        if (!inner) return this.call(node);
        const origin = this.value(inner, slot === 'number' ? 'cast' : 'number');
        if (slot === 'cast') this.edits.wrap(node, '(', ' + 0)');
        // In a slot for numbers it is no block, so a parameter gets the value as it is.
        return slot === 'number' ? origin : NUMBER;
      }
      default:
        return NUMBER;
    }
  }

  private binary(node: BinaryExpression): Origin {
    const { operator, left, right } = node;
    const sides = [left, right];
    if (/^[=!<>]/.test(operator)) {
      const origins = sides.map((it) => this.value(it, 'typed'));
      const tellsApart = () => origins.some((it) => this.mayBe(it, BOOLEAN));
      if (operator.length === 3)
        this.edits.replace(this.edits.find(operator, left.end), operator.slice(0, 2), tellsApart);
      return BOOLEAN;
    }
    if (operator !== '+' || !this.isText(node)) {
      for (const it of sides) {
        if (operator === '+') this.addend(it, node);
        else this.value(it, 'number');
      }
      return NUMBER;
    }
    for (const it of sides) this.value(it, 'text');
    if (sides.some(isOddNumber)) {
      const [open, between, close] = this.spelling('join');
      this.edits.replace(this.edits.find('+', left.end, true), between!);
      this.edits.wrap(node, open!, close!);
    }
    return TEXT;
  }

  private inputs(nodes: readonly AnyNode[], slotAt: (at: number) => Slot): Origin[] {
    return nodes.map((node, at) => {
      if (!isFunctionNode(node)) return this.value(node, slotAt(at));
      this.arrows++;
      this.statement(node.body);
      this.arrows--;
      return NUMBER;
    });
  }

  /** `whole` is the member itself, or the call of it. */
  private member(whole: AnyNode, { object, property, computed }: MemberExpression, args: AnyNode[]): Origin {
    const name = !computed && property.type === 'Identifier' ? property.name : '';
    const data = this.dataAt(object);
    if (object.type === 'Identifier' && object.name === 'Math') {
      this.inputs(args, () => 'number');
      if (name === 'log10') this.logarithm(whole, property);
      return NUMBER;
    }
    if (data?.isList || calleeName(object) === 'missing') {
      const info = blockByMethod(Object.hasOwn(SYNONYMS, name) ? SYNONYMS[name]! : name);
      const origins = this.inputs(args, (at) => (info?.args[at + 1]?.name === 'INDEX' ? 'number' : 'text'));
      if (/^(add|insert|replace)$/.test(info?.method ?? '')) this.flow(data?.key, origins.at(-1) ?? 0);
      return name === 'item' ? (data?.key ?? NUMBER) : name === 'contents' ? TEXT : kindOfReporter(info?.opcode ?? '');
    }
    if (name !== 'length' && name !== 'includes') return NUMBER;
    // They were the blocks for text, whatever the value.
    const [open, between, close] = this.spelling(name === 'length' ? 'lengthOf' : 'contains');
    this.inputs([object, ...args], () => 'text');
    this.edits.replace(this.edits.find('.', object.end), '');
    this.edits.replace(property, args.length ? `${between} ` : close!);
    if (args.length) {
      this.edits.replace(this.edits.find('(', property.end), '');
      this.edits.replace({ start: whole.end - 1, end: whole.end }, close!);
    }
    this.edits.wrap(whole, open!, '');
    return args.length ? BOOLEAN : NUMBER;
  }

  private logarithm({ start, end }: AnyNode, property: AnyNode): void {
    const isTaken = this.around.functions.has('log');
    this.edits.replace(
      { start, end: property.end },
      isTaken ? 'block("operator_mathop", { OPERATOR: field("log"), NUM: ' : 'log',
    );
    if (isTaken) this.edits.wrap({ start, end }, '', ' })');
  }

  private call(node: CallExpression): Origin {
    const { callee, arguments: args } = node;
    if (callee.type === 'MemberExpression') return this.member(node, callee, args);
    const name = calleeName(node) ?? '';
    const own = this.around.functions.get(name);
    if (own) this.edits.replace(callee, own.identifier);
    if (own) return this.customCall(own.signature.proccode, args);
    if (name === 'call') return this.customCall(stringText(args[0]) ?? '', args.slice(1));
    if (name === 'block' || name === 'shadow') return this.generic(node);
    if (name === 'exactly') return kindOfSaved(args[0] && literalText(args[0]));
    if (/^(missing|param|menu)$/.test(name)) return NUMBER;
    if (name === 'booleanParam') return BOOLEAN;
    if (name === 'condition') return (this.inputs(args, () => 'marked'), BOOLEAN);
    const info = this.around.table.byName(name);
    const usual = MATH_FUNCTIONS.has(name) ? 'number' : 'text';
    this.inputs(args, (at) => (info?.args[at] ? slotFor(info.args[at]) : usual));
    const choice = stringText(args[0]) ?? '';
    if (info?.opcode === 'control_for_each') this.flow(args[0] && this.dataAt(args[0])?.key, NUMBER);
    if (info?.opcode === 'sensing_of') return choice.endsWith('name') ? TEXT : propertyKey(choice);
    return name === 'String'
      ? TEXT
      : kindOfReporter(info?.opcode ?? '', info?.args[0]?.name === 'NUMBER_NAME' ? choice : '');
  }

  private customCall(proccode: string, args: AnyNode[]): Origin {
    const types = inputTypes(proccode);
    const callee = [...this.around.functions.values()].find(({ signature }) => signature.proccode === proccode);
    const slotAt = (at: number) => (types[at] === 'b' ? 'condition' : types[at] === 'n' ? 'number' : 'text');
    this.inputs(args, slotAt).forEach((origin, at) => {
      const name = callee?.signature.argumentNames[at];
      if (name !== undefined && types[at] !== 'b') this.flow(this.keyOf(proccode, name), origin);
    });
    return this.keyOf(proccode);
  }

  private generic({ arguments: [first, parts] }: CallExpression): Origin {
    const opcode = stringText(first) ?? '';
    const values =
      parts?.type === 'ObjectExpression'
        ? parts.properties.flatMap((it) => (it.type === 'Property' ? it.value : []))
        : [];
    const origins = this.inputs(
      values.filter((it) => calleeName(it) !== 'field'),
      () => 'word',
    );
    const keys = values.flatMap((it) => argumentsOf(it, 'field') ?? []).map((it) => this.dataAt(it)?.key);
    if (opcode === 'procedures_return') keys.push(this.keyOf(this.signature?.proccode));
    for (const key of keys) for (const origin of origins) this.flow(key, origin);
    return /^(data|argument|procedures|looks|sensing)_/.test(opcode) ? ANYTHING : kindOfReporter(opcode);
  }
}
