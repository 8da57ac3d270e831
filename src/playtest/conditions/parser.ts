import type { AnyNode, LogicalExpression } from 'acorn';
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { literal, type Expression } from '../../driver/conditions/expression.ts';
import { kindOfValue } from '../../pages/compile/ir/index.ts';
import { literalValue, stringText } from '../../pages/compile/literals.ts';
import { Source } from '../../pages/compile/source.ts';
import { ARRAY, BOOLEAN, NOTHING, OBJECT, UNDEFINED } from '../../pages/kinds.ts';
import { LIMITS } from '../../project/limits.ts';
import { isBeyondCore } from '../source.ts';
import { call } from './calls.ts';
import type { OpenFunction } from './functions.ts';
import { arrayIn, recordIn } from './literals.ts';
import { lackOf } from './lookup.ts';
import { identifier, member } from './members.ts';
import { VIEWS } from './methods.ts';
import type { Names } from './names.ts';
import { binary, logical, unary } from './operators.ts';
import { inAnyCase, node as make, term, type Term } from './term.ts';
import { arrayOf, collectionOf, eitherOf, isOpen, itemOf, keysOf, orElse, typed, typeOf, UNKNOWN } from './types.ts';

/** The choices that differ from one project to the next. */
const OWN_NOUNS = ['message', 'sound', 'costume', 'backdrop'];
const NO_ASSIGNING = 'A condition changes nothing. Compare with ==.';
const LONGEST_TEXT = 120;

const isAndOr = (node: AnyNode): node is LogicalExpression & { operator: '&&' | '||' } =>
  node.type === 'LogicalExpression' && node.operator !== '??';

const cut = (text: string) => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

/** Reads one expression. The text is parsed and never executed. */
export class Parser {
  readonly root: AnyNode;
  private readonly source: Source;
  /** The parameters of the open functions, outermost first. */
  parameters: { name: string; term: Term }[] = [];
  openFunctions = 0;
  /** The innermost of the game's own functions whose body is being read. */
  open?: OpenFunction;
  /** How many of the reader's slots are taken. */
  slots = 0;
  private depth = 0;

  constructor(
    text: string,
    readonly names: Names,
  ) {
    this.source = new Source(text);
    const { body, diagnostics } = this.source;
    if (diagnostics[0]?.message.startsWith('Assigning to rvalue')) this.fail(NO_ASSIGNING);
    if (diagnostics[0]) this.fail(diagnostics[0].message);
    if (body.length !== 1 || body[0]!.type !== 'ExpressionStatement')
      this.fail('Write one expression, such as score > 3.');
    this.root = body[0].expression;
  }

  /** `lack` says in brief which name the project is without, where that is the fault. */
  fail(message: string, lack?: string, node?: AnyNode): never {
    const { source, node: func } = this.open?.written ?? {};
    const place = source ? `${source.file}:${source.lineOf((node ?? func!).start)}: ` : '';
    throw new GandiError(
      'E_CONDITION',
      `In \`${cut(this.source.text.trim())}\`: ${place}${message}`,
      lack ? { lack } : undefined,
    );
  }

  /** Gives the first. */
  takeSlots(count: number): number {
    return (this.slots += count) - count;
  }

  /** Reads the body of one of the game's functions, which sees these names and none of its caller's. */
  inside<Read>(open: OpenFunction, names: Parser['parameters'], read: () => Read): Read {
    const { parameters } = this;
    [this.open, this.parameters] = [open, names];
    this.openFunctions++;
    const made = read();
    this.openFunctions--;
    [this.open, this.parameters] = [open.caller, parameters];
    return made;
  }

  /** A number or a text by itself is more likely a mistake than a test. */
  condition(node: AnyNode): Expression {
    if (isAndOr(node)) {
      const joined = make(
        node.operator === '&&' ? 'and' : 'or',
        this.nested(() => this.condition(node.left)),
        this.nested(() => this.condition(node.right)),
      );
      return this.shown(node, { kind: 'boolean', expression: joined }).expression;
    }
    const found = this.term(node);
    const { kind, type, expression } = found;
    const isTest = kind === 'boolean' || kind === 'count' || kind === 'clone' || type === UNKNOWN;
    const mayBeFalse = type?.isRaw ? this.names.holdsTruths(expression) : (type?.kinds ?? 0) & (NOTHING | BOOLEAN);
    if (isTest || (mayBeFalse && !/^(null|undefined)$/.test(expression.op))) return this.test(node, found);
    const text = this.textOf(node);
    if (stringText(node) !== undefined) this.fail(`${text} is only text. Leave out the quotes around the condition.`);
    const example = {
      sprite: '.visible',
      list: '.length > 0',
      clones: '.length > 0',
      record: collectionOf(typeOf(found)) ? '.size > 0' : `.${keysOf(typeOf(found))[0]} == 1`,
      text: ' == "…"',
      value: ' == 1, or == true if it holds true and false',
    };
    return this.fail(`${text} is neither true nor false. Write something like ${text}${example[kind]}.`);
  }

  /** Whether it holds, as `if` would ask. What is always true asks nothing. */
  test(node: AnyNode, found = this.term(node)): Expression {
    const { kinds, isRaw } = typeOf(found);
    const truth = isRaw ? make('unquoted', found.expression) : found.expression;
    if (this.open) return truth;
    // As in x == 1 || 2.
    for (const side of isAndOr(node) ? [node.left, node.right] : []) if (literalValue(side)) this.condition(side);
    if (found.kind === 'sprite' || found.kind === 'clones' || (kinds & OBJECT && !(kinds & ~OBJECT)))
      return this.fail(
        `${this.textOf(node)} is always there, so it is never false. Ask about its length or a part of it.`,
      );
    return truth;
  }

  /** A list of numbers or text gives its text, as its block does. */
  value(node: AnyNode, found = this.term(node)): Expression {
    const { kind, expression } = found;
    if (
      kind === 'list' &&
      expression.op === 'read' &&
      !(itemOf(typeOf(found)).kinds & OBJECT) &&
      typeOf(found).kinds === ARRAY
    ) {
      // The part to show is the text that gets used, not the items.
      const { text, ...list } = expression;
      return { op: 'listText', args: [list], text };
    }
    if (kind !== 'sprite' && kind !== 'clone' && kind !== 'clones') return expression;
    const text = this.textOf(node);
    return this.fail(`${text} is no value. Write something like ${text}.${kind === 'clones' ? 'length' : 'x'}.`);
  }

  primitive(node: AnyNode, found = this.term(node)): Expression {
    const value = this.value(node, found);
    if (this.names.scope.dialect && isOpen(typeOf(found))) return make('single', value, literal(this.textOf(node)));
    if (value.op === 'listText' || (found.kind !== 'list' && found.kind !== 'record')) return value;
    const text = this.textOf(node);
    return this.fail(
      `${text} is ${found.kind === 'list' ? 'an array' : 'a record'}, and no number or text. Use a part of it.`,
    );
  }

  /** Beyond the plain core, a list is an array, and has commas. */
  spelled(node: AnyNode, found = this.term(node)): Expression {
    return found.kind === 'list' && isBeyondCore(this.names.scope) ? found.expression : this.primitive(node, found);
  }

  term = (node: AnyNode): Term =>
    this.shown(
      node,
      this.nested(() => this.read(node)),
    );

  private nested<Read>(read: () => Read): Read {
    if (++this.depth > LIMITS.blockNesting)
      this.fail(`This is nested more than ${LIMITS.blockNesting} deep. Split it.`);
    const found = read();
    this.depth--;
    return found;
  }

  shown(node: AnyNode, found: Term): Term {
    const isShown =
      !found.target && !/^(literal|null|undefined)$/.test(found.expression.op) && this.openFunctions === 0;
    return isShown ? { ...found, expression: { ...found.expression, text: this.textOf(node) } } : found;
  }

  /** The name among `names` that `typed` is, in any letter case. */
  choice(typed: string, noun: string, names: readonly string[]): string {
    if (this.names.scope.isStandIn && OWN_NOUNS.includes(noun)) return typed;
    return (
      inAnyCase(typed, names) ??
      this.fail(`There is no ${noun} ${JSON.stringify(typed)}. ${suggest(typed, names)}`, lackOf(noun, typed, names))
    );
  }

  textOf = ({ start, end }: AnyNode) => cut((this.open?.written.source ?? this.source).text.slice(start, end));

  private read(node: AnyNode): Term {
    const { value } = literalValue(node) ?? {};
    if (value === null) return typed({ kinds: kindOfValue(value) }, 'null');
    // JSON has no Infinity, and Scratch reads the word.
    if (typeof value === 'number' && !Number.isFinite(value))
      return { kind: 'value', expression: literal(String(value)) };
    if (value !== undefined) return { ...typed({ kinds: kindOfValue(value) }, 'literal'), expression: literal(value) };
    switch (node.type) {
      case 'Identifier':
        return node.name === 'undefined' ? typed({ kinds: UNDEFINED }, 'undefined') : identifier(this, node);
      case 'ThisExpression':
        return this.parameters.find(({ name }) => name === 'this')?.term ?? this.unsupported(node);
      case 'BinaryExpression':
        return binary(this, node);
      case 'LogicalExpression':
        return logical(this, node);
      case 'ConditionalExpression': {
        const sides = [node.consequent, node.alternate].map((it) => this.operand(it)) as [Term, Term];
        const type = eitherOf(typeOf(sides[0]), typeOf(sides[1]));
        return typed(type, 'choose', this.test(node.test), ...sides.map((it) => it.expression));
      }
      case 'UnaryExpression':
        return unary(this, node);
      case 'TemplateLiteral': {
        const parts = node.quasis.flatMap(({ value }, at) => [
          literal(value.cooked!),
          ...(node.expressions[at] ? [this.spelled(node.expressions[at])] : []),
        ]);
        return term('text', 'join', ...parts);
      }
      case 'CallExpression':
        return call(this, node);
      case 'MemberExpression':
        return member(this, node);
      case 'ChainExpression': {
        const found = this.read(node.expression);
        return found.target ? found : typed(orElse(typeOf(found), UNDEFINED), 'chain', found.expression);
      }
      case 'ArrayExpression': {
        const [only, more] = node.elements;
        return only?.type === 'SpreadElement' && !more ? this.spread(only.argument) : arrayIn(this, node);
      }
      case 'ObjectExpression':
        return recordIn(this, node);
      case 'AssignmentExpression':
      case 'UpdateExpression':
        return this.open ? this.unsupported(node) : this.fail(NO_ASSIGNING);
      default:
        return this.unsupported(node);
    }
  }

  /** Anything but a sprite or clones. */
  operand(node: AnyNode): Term {
    const found = this.term(node);
    this.value(node, found);
    return found;
  }

  spread(node: AnyNode): Term {
    const found = this.operand(node);
    const collection = collectionOf(typeOf(found));
    if (collection) return VIEWS[collection === 'Map' ? 'entries' : 'values'](found);
    if (!(typeOf(found).kinds & ARRAY))
      this.fail(`${this.textOf(node)} is no array, Map or Set, so it cannot be spread.`);
    return typed(arrayOf(itemOf(typeOf(found))), 'method', found.expression, literal('slice'));
  }

  unsupported(node: AnyNode): never {
    return this.fail(
      `${this.textOf(node)} has no meaning in a condition. "guide assertions" lists what does.`,
      undefined,
      node,
    );
  }
}
