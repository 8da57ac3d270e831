import type {
  AnyNode,
  BinaryExpression,
  CallExpression,
  LogicalExpression,
  MemberExpression,
  TemplateLiteral,
} from 'acorn';
import { suggest } from '../../base/nearest.ts';
import { BLOCKS, blockByMethod, blockByOpcode } from '../../blocks/index.ts';
import { LIMITS } from '../../project/limits.ts';
import { makeBlock, type Block, type Input } from '../../project/scripts/index.ts';
import type { Position } from '../functions.ts';
import { FORMS, MATH_FUNCTIONS, OPERATORS, PARAMETER_OPCODES, TEXT_REPORTERS } from '../syntax.ts';
import { adviceFor, LIST_ADVICE, MATH_ADVICE } from './advice.ts';
import { CallCompiler } from './calls.ts';
import { calleeName, negated, numberText, wrappedText } from './literals.ts';
import { blockWith, covering, literalInput } from './values.ts';

/** JavaScript's maths functions that mean exactly what a block means. */
const EXACT_MATH = new Map(
  Object.entries({
    abs: 'abs',
    floor: 'floor',
    ceil: 'ceiling',
    sqrt: 'sqrt',
    log: 'ln',
    log10: 'log',
    exp: 'exp',
    round: 'round',
  }),
);
const LIST_SYNONYMS = new Map(Object.entries({ push: 'add', includes: 'contains' }));

export const TOO_DEEP = `Blocks are nested more than ${LIMITS.blockNesting} deep here. Split this into steps or functions.`;

export const not = (input: Input | undefined): Block => blockWith('operator_not', { OPERAND: input });

/** Where a block was written. */
export interface Anchor {
  start: number;
  block: Block;
  isStatement: boolean;
}

export abstract class ExpressionCompiler extends CallCompiler {
  /** A block comes after the blocks inside it. */
  anchors: Anchor[] = [];
  private depth = 0;
  private readonly textual = new Map<AnyNode, boolean>();

  protected nested<T>(node: AnyNode, compile: () => T): T {
    // This only saves the stack, and leaves room for sugar. The finished script is measured exactly.
    if (this.depth > LIMITS.blockNesting + 10) this.source.refuse(node, 'too-deep', TOO_DEEP);
    this.depth++;
    try {
      return compile();
    } finally {
      this.depth--;
    }
  }

  protected reporter(node: AnyNode, position: Position): Block {
    const block = this.nested(node, () => this.expression(node, position));
    this.anchors.push({ start: node.start, block, isStatement: false });
    return block;
  }

  private expression(node: AnyNode, position: Position): Block {
    switch (node.type) {
      case 'Identifier': {
        const parameter = this.parameters.get(node.name);
        if (parameter) return makeBlock(parameter.opcode, {}, { VALUE: { value: parameter.name } });
        return this.dataReporter(node, this.dataNamed(node)?.kind === 'list');
      }
      case 'BinaryExpression':
      case 'LogicalExpression':
        return this.binary(node);
      case 'UnaryExpression':
        if (node.operator === '!') return not(this.condition(node.argument));
        if (node.operator === '-') return this.minus(node.argument);
        if (node.operator === '+') return this.asNumber(node.argument);
        break;
      case 'TemplateLiteral':
        return this.template(node);
      case 'CallExpression':
        return this.call(node, position);
      case 'MemberExpression':
        return this.member(node, undefined, position);
      default:
    }
    return this.source.refuse(node, 'unsupported', adviceFor(node));
  }

  private dataReporter(node: AnyNode, isList: boolean): Block {
    return isList
      ? makeBlock('data_listcontents', {}, { LIST: this.dataField(node, 'list') })
      : makeBlock('data_variable', {}, { VARIABLE: this.dataField(node, 'variable') });
  }

  private minus(node: AnyNode): Block {
    return blockWith('operator_subtract', { NUM1: literalInput(4, '0'), NUM2: this.number(node) });
  }

  protected negative(node: AnyNode): Input {
    const number = numberText(node);
    return number ? literalInput(4, negated(number)) : covering(this.minus(node), 4);
  }

  private asNumber(node: AnyNode): Block {
    return blockWith('operator_add', { NUM1: this.number(node), NUM2: literalInput(4, '0') });
  }

  /** Whether JavaScript is sure to take it as text, so that `+` joins. */
  private isText(node: AnyNode): boolean {
    // A sum may be longer than the stack is deep, and each of its parts asks again.
    const pending = [node];
    const sums: BinaryExpression[] = [];
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (next.type !== 'BinaryExpression' || next.operator !== '+' || this.textual.has(next)) continue;
      sums.push(next);
      pending.push(next.left, next.right);
    }
    const known = (it: AnyNode) =>
      this.textual.get(it) ??
      (it.type === 'TemplateLiteral' ||
        (it.type === 'Literal' && typeof it.value === 'string') ||
        ['join', 'String'].includes(this.builtIn(it)));
    for (const sum of sums.reverse()) this.textual.set(sum, known(sum.left) || known(sum.right));
    return known(node);
  }

  private builtIn(node: AnyNode): string {
    const name = calleeName(node) ?? '';
    return this.scope.functions.has(name) ? '' : name;
  }

  /** Whether `+` between these joins them. Where that is in doubt, it is an error. */
  protected joins(...sides: AnyNode[]): boolean {
    if (sides.some((side) => this.isText(side))) return true;
    const doubtful = sides.find((side) => TEXT_REPORTERS.has(this.builtIn(side)));
    if (!doubtful) return false;
    const text = this.source.excerpt(doubtful);
    const message = `${text} is text, so + could add or join. Write Number(${text}) to add, or join(a, b) to join.`;
    return this.source.refuse(doubtful, 'add-or-join', message);
  }

  protected join(parts: (Input | undefined)[]): Block {
    let block = blockWith('operator_join', { STRING1: parts.at(-2), STRING2: parts.at(-1) });
    for (const part of parts.slice(0, -2).reverse())
      block = blockWith('operator_join', { STRING1: part, STRING2: covering(block, 10) });
    return block;
  }

  private template(node: TemplateLiteral): Block {
    const parts = node.quasis.flatMap(({ value: { cooked } }, at) => [
      ...(cooked ? [literalInput(10, cooked)] : []),
      ...(node.expressions[at] ? [this.value(node.expressions[at])] : []),
    ]);
    return this.join(parts.length > 1 ? parts : [parts[0], literalInput(10, '')]);
  }

  private binary(node: BinaryExpression | LogicalExpression): Block {
    const symbol = node.operator.replace(/^([=!]=)=$/, '$1');
    if (symbol === '+' && this.joins(node.left, node.right))
      return this.join([this.value(node.left), this.value(node.right)]);
    const operator = OPERATORS.find((it) => it.symbol === symbol || it.negated === symbol);
    if (!operator) return this.source.refuse(node, 'unsupported', adviceFor(node));
    const [left, right] = blockByOpcode(operator.opcode)!.args;
    const block = blockWith(operator.opcode, {
      [left!.name]: this.input(node.left, left!),
      [right!.name]: this.input(node.right, right!),
    });
    return operator.symbol === symbol ? block : not({ blocks: [block] });
  }

  protected call(node: CallExpression, position: Position): Block {
    const { callee } = node;
    if (callee.type === 'MemberExpression') return this.member(callee, node.arguments, position);
    if (callee.type !== 'Identifier') return this.source.refuse(node, 'unsupported', adviceFor(callee));
    const signature = this.scope.functions.get(callee.name);
    return signature
      ? this.functionCall(node, callee.name, signature, position)
      : this.named(node, callee.name, node.arguments, position);
  }

  private named(node: AnyNode, name: string, args: AnyNode[], position: Position): Block {
    if (name === 'block') return this.generic(node);
    if (name === 'call') return this.explicitCall(node as CallExpression, position);
    const info = this.scope.table.byName(name);
    const choice = MATH_FUNCTIONS.get(name);
    if (!info && !choice && !FORMS.has(name) && name !== 'String') return this.unknownBlock(node, name);
    const starts = name === 'loose' || name === 'script';
    this.checkPosition(node, info ?? { shape: starts ? 'hat' : 'reporter' }, position);
    if (name === 'join' && args.length > 2) return this.join(args.map((part) => this.value(part)));
    if (info) return this.tableBlock(node, info, args);
    if (name === 'param' || name === 'booleanParam') {
      return makeBlock(PARAMETER_OPCODES[name], {}, { VALUE: { value: wrappedText(node, name, this.source)! } });
    }
    if (!choice && name !== 'Number' && name !== 'String') {
      return this.source.refuse(
        node,
        'misplaced',
        `${name}(…) has no meaning here. Write a value, a variable or a reporter.`,
      );
    }
    this.expectArguments(node, args.length, 1, `${name}(x)`);
    if (choice) return blockWith('operator_mathop', { NUM: this.number(args[0]!) }, { OPERATOR: { value: choice } });
    return name === 'Number' ? this.asNumber(args[0]!) : this.join([this.value(args[0]!), literalInput(10, '')]);
  }

  /** `object.name`, or with `args`, `object.name(…)`. */
  protected member(node: MemberExpression, args: AnyNode[] | undefined, position: Position): Block {
    const { object, property } = node;
    const owner = this.source.excerpt(object);
    if (node.computed || property.type !== 'Identifier') {
      const message = `Scratch counts from 1, so [ ] would mislead. Write ${owner}.item(1) to read a list's first item, ${owner}.replace(1, x) to set it, or letterOf(1, ${owner}) for text.`;
      return this.source.refuse(node, 'index', message);
    }
    const { name } = property;
    const data = this.dataNamed(object);
    if (owner === 'Math' && !data) return this.math(node, name, args, position);
    const isMissing = calleeName(object) === 'missing';
    if (isMissing && !args && (name === 'value' || name === 'contents'))
      return this.dataReporter(object, name === 'contents');
    if (object.type === 'Identifier' && !data && !this.parameters.has(object.name))
      return this.unknownData(object, 'list');
    const isList = data?.kind === 'list' || isMissing;
    const textBlock = name === 'length' ? 'lengthOf' : name === 'includes' ? 'contains' : '';
    const info = isList ? blockByMethod(LIST_SYNONYMS.get(name) ?? name) : this.scope.table.byName(textBlock);
    if (!info) {
      const advice = isList
        ? (LIST_ADVICE.get(name)?.(owner) ??
          suggest(
            name,
            BLOCKS.flatMap(({ method }) => method ?? []),
          ))
        : 'For text there are join, letterOf, lengthOf and contains. A list is declared as let items = [].';
      return this.source.refuse(property, 'unknown-method', `${isList ? 'A list' : owner} has no ${name}. ${advice}`);
    }
    if (!args !== (name === 'length')) {
      this.source.refuse(
        property,
        'arguments',
        `Write ${owner}.${name}${args ? ' without brackets' : '(…), with brackets'}.`,
      );
    }
    this.checkPosition(node, info, position);
    return this.tableBlock(node, info, [object, ...(args ?? [])]);
  }

  private math(node: MemberExpression, name: string, args: AnyNode[] | undefined, position: Position): Block {
    const exact = EXACT_MATH.get(name);
    if (exact && args) return this.named(node, exact, args, position);
    if (name === 'random' && args?.length === 0 && position !== 'statement') {
      return makeBlock('operator_random', { FROM: literalInput(4, '0'), TO: literalInput(4, '1.0') });
    }
    const advice =
      MATH_ADVICE.get(name) ?? `No block stands for Math.${name} here. ${suggest(name, EXACT_MATH.keys())}`;
    return this.source.refuse(node, 'math', advice);
  }
}
