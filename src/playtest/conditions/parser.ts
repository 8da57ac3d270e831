import type { AnyNode, BinaryExpression, CallExpression, Identifier, MemberExpression } from 'acorn';
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { literal, type Expression } from '../../driver/conditions/expression.ts';
import { booleanOf, numberText, stringText } from '../../pages/compile/literals.ts';
import { Source } from '../../pages/compile/source.ts';
import { LIMITS } from '../../project/limits.ts';
import type { Target } from '../../project/model.ts';
import { lackOf, missing, otherwiseNamed, type Wanted } from './lookup.ts';
import type { Names } from './names.ts';
import { asTyped, inAnyCase, term, type Term, type Use, type Word } from './term.ts';
import {
  dataTerm,
  FUNCTIONS,
  NO_LUCK,
  OF_CLONES,
  OF_LIST,
  OF_SPRITE,
  OF_STAGE,
  OF_TEXT,
  spriteNamed,
  spriteTerm,
} from './vocabulary.ts';

const COMPARISONS = ['==', '!=', '<', '>', '<=', '>='] as const;
const ARITHMETIC = ['+', '-', '*', '/', '%'] as const;
/** JavaScript's maths functions that mean what a block means. */
const MATH = new Map([
  ...['abs', 'floor', 'round', 'sqrt', 'exp'].map((name) => [name, name] as const),
  ...Object.entries({ ceil: 'ceiling', log: 'ln', log10: 'log' }),
]);
/** Also written without brackets, where no variable has the name. */
const BARE = ['frame', 'time', 'timer', 'backdrop'];
/** The choices that differ from one project to the next. */
const OWN_NOUNS = ['message', 'sound', 'costume', 'backdrop'];
const NO_ASSIGNING = 'A condition changes nothing. Compare with ==.';
const LONGEST_TEXT = 120;

const cut = (text: string) => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

/** Reads one expression. The text is parsed and never executed. */
export class Parser {
  readonly root: AnyNode;
  private readonly source: Source;
  /** The parameters of the open questions about clones, outermost first. */
  private readonly parameters: { name: string; target: Target }[] = [];
  private depth = 0;

  constructor(
    text: string,
    private readonly names: Names,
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
  fail(message: string, lack?: string): never {
    throw new GandiError(
      'E_CONDITION',
      `In \`${cut(this.source.text.trim())}\`: ${message}`,
      lack ? { lack } : undefined,
    );
  }

  condition(node: AnyNode): Expression {
    const { kind, expression } = this.term(node);
    if (kind === 'boolean' || kind === 'count' || kind === 'clone') return expression;
    const text = this.textOf(node);
    if (stringText(node) !== undefined) this.fail(`${text} is only text. Leave out the quotes around the condition.`);
    const example = {
      sprite: '.visible',
      list: '.length > 0',
      clones: '.length > 0',
      text: ' == "…"',
      value: ' == 1, or == true if it holds true and false',
    };
    return this.fail(`${text} is neither true nor false. Write something like ${text}${example[kind]}.`);
  }

  value(node: AnyNode, { kind, expression }: Term = this.term(node)): Expression {
    if (kind === 'list') {
      // The part to show is the text that gets used, not the items.
      const { text, ...list } = expression;
      return { op: 'listText', args: [list], text };
    }
    if (kind !== 'sprite' && kind !== 'clone' && kind !== 'clones') return expression;
    const text = this.textOf(node);
    return this.fail(`${text} is no value. Write something like ${text}.${kind === 'clones' ? 'length' : 'x'}.`);
  }

  term(node: AnyNode): Term {
    if (++this.depth > LIMITS.blockNesting)
      this.fail(`This is nested more than ${LIMITS.blockNesting} deep. Split it.`);
    const found = this.read(node);
    this.depth--;
    const isShown = !found.target && found.expression.op !== 'literal' && this.parameters.length === 0;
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

  private textOf = ({ start, end }: AnyNode) => cut(this.source.text.slice(start, end));

  private read(node: AnyNode): Term {
    const [number, text, truth] = [numberText(node), stringText(node), booleanOf(node)];
    // As in a block, 1.0 keeps its spelling when it is joined. JSON has no Infinity, and Scratch reads the word.
    if (number !== undefined)
      return { kind: 'value', expression: literal(JSON.stringify(+number) === number ? +number : number) };
    if (text !== undefined) return { kind: 'text', expression: literal(text) };
    if (truth !== undefined) return { kind: 'boolean', expression: literal(truth) };
    switch (node.type) {
      case 'Identifier':
        return this.identifier(node);
      case 'BinaryExpression':
        return this.binary(node);
      case 'LogicalExpression':
        if (node.operator === '??') break;
        return term(
          'boolean',
          node.operator === '&&' ? 'and' : 'or',
          this.condition(node.left),
          this.condition(node.right),
        );
      case 'UnaryExpression':
        if (node.operator === '!') return term('boolean', 'not', this.condition(node.argument));
        if (node.operator !== '-' && node.operator !== '+') break;
        return term('value', node.operator, literal(0), this.value(node.argument));
      case 'TemplateLiteral': {
        const parts = node.quasis.flatMap(({ value }, at) => [
          literal(value.cooked!),
          ...(node.expressions[at] ? [this.value(node.expressions[at])] : []),
        ]);
        return term('text', 'join', ...parts);
      }
      case 'CallExpression':
        return this.call(node);
      case 'MemberExpression':
        return this.member(node);
      case 'AssignmentExpression':
        return this.fail(NO_ASSIGNING);
      default:
    }
    return this.unsupported(node);
  }

  private unsupported(node: AnyNode): never {
    return this.fail(`${this.textOf(node)} has no meaning in a condition. "guide assertions" lists what does.`);
  }

  private identifier({ name }: Identifier, kind: Wanted['kind'] = 'variable or list'): Term {
    const { names, parameters } = this;
    const depth = parameters.findLastIndex((parameter) => parameter.name === name);
    if (depth >= 0)
      return { kind: 'clone', expression: { op: 'each', args: [], value: depth }, target: parameters[depth]!.target };
    const globals = names.dataOf(names.stage);
    if (globals.has(name)) return dataTerm(spriteTerm(names.stage), globals.get(name)!);
    if (names.sprites.has(name)) return spriteTerm(names.sprites.get(name)!);
    if (BARE.includes(name)) return this.apply(FUNCTIONS.get(name)!, [], undefined);
    const other = otherwiseNamed(names, { name, kind });
    if (other) return other;
    const [owner] = [...names.sprites].find(([, sprite]) => names.dataOf(sprite).has(name)) ?? [];
    if (owner)
      this.fail(`${name} is private to a sprite. Write ${owner}.${name}.`, missing(names, { name, kind }).lack);
    if (FUNCTIONS.has(name)) this.fail(`Write ${FUNCTIONS.get(name)![0]}, with brackets.`);
    const known = [...globals.keys(), ...names.sprites.keys(), ...BARE];
    return this.fail(
      `There is no variable, list or sprite ${JSON.stringify(name)}. ${suggest(name, known)}`,
      missing(names, { name, kind }).lack,
    );
  }

  /** A sprite often shares its name with a variable, so where a sprite is likelier, it comes first. */
  private spriteFirst(node: AnyNode): Term {
    const isFree = node.type === 'Identifier' && !this.parameters.some(({ name }) => name === node.name);
    if (!isFree) return this.term(node);
    const sprite = this.names.sprites.get(node.name);
    if (sprite) return spriteTerm(sprite);
    return otherwiseNamed(this.names, { name: node.name, kind: 'sprite' }) ?? this.identifier(node, 'sprite');
  }

  private binary(node: BinaryExpression): Term {
    const symbol = node.operator.replace(/^([=!]=)=$/, '$1');
    const sides = [this.term(node.left), this.term(node.right)] as const;
    const args = [this.value(node.left, sides[0]), this.value(node.right, sides[1])];
    const comparison = COMPARISONS.find((it) => it === symbol);
    if (comparison) {
      const isEquality = symbol.endsWith('=') && /^[=!]/.test(symbol);
      if (!isEquality && sides.some(({ kind }) => kind === 'boolean')) {
        this.fail(`${symbol} compares two values. For a range, write a < x && x < b.`);
      }
      sides.forEach(({ choices }, at) => {
        const { op, value } = args[1 - at]!;
        if (isEquality && choices && op === 'literal') this.choice(String(value), choices.noun, choices.names);
      });
      // A count stands for a truth, as in sent("go") == true.
      const isCounted = sides.some(({ kind }) => kind === 'count');
      return term('boolean', comparison, ...(isCounted ? args : args.map(asTyped)));
    }
    const texts = symbol === '+' ? sides.filter(({ kind }) => kind === 'text') : [];
    if (texts.some(({ expression: { op } }) => op === 'literal' || op === 'join')) return term('text', 'join', ...args);
    if (texts.length) this.fail('One side of + is text, so it could add or join. Write Number(a) + b, or join(a, b).');
    return term('value', ARITHMETIC.find((it) => it === symbol) ?? this.unsupported(node), ...args);
  }

  private call(node: CallExpression): Term {
    const { callee, arguments: args } = node;
    if (callee.type === 'MemberExpression') return this.member(callee, args);
    if (callee.type !== 'Identifier') return this.unsupported(node);
    const { name } = callee;
    const word = FUNCTIONS.get(name);
    if (word) return this.apply(word, args, undefined);
    if (name === 'random') this.fail(NO_LUCK);
    const [sprite = 'Sprite'] = [...this.names.sprites.keys()].slice(1);
    if (OF_SPRITE.has(name)) this.fail(`Say which sprite, as in ${sprite}.${OF_SPRITE.get(name)![0]}.`);
    return this.fail(`There is no function ${JSON.stringify(name)}. ${suggest(name, FUNCTIONS.keys())}`);
  }

  private member(node: MemberExpression, args?: AnyNode[]): Term {
    const { object, property } = node;
    const written = this.textOf(object);
    if (node.computed || property.type !== 'Identifier') {
      this.fail(
        `Write ${written}.item(1) for a list's first item, or ${written}.variable("name") for a sprite's variable.`,
      );
    }
    const { name } = property;
    if (written === 'Math')
      return MATH.has(name)
        ? this.apply(FUNCTIONS.get(MATH.get(name)!)!, args ?? [], undefined)
        : this.unsupported(node);
    const owner = OF_LIST.has(name) ? this.term(object) : this.spriteFirst(object);
    const { kind, target } = owner;
    const isActor = kind === 'sprite' || kind === 'clone';
    const words = isActor
      ? target!.isStage
        ? OF_STAGE
        : OF_SPRITE
      : kind === 'clones'
        ? OF_CLONES
        : kind === 'list' || (this.names.scope.isStandIn && owner.expression.op === 'read')
          ? OF_LIST
          : OF_TEXT;
    const own = isActor ? this.names.dataOf(target!) : undefined;
    const [word, data] = [words.get(name), args ? undefined : own?.get(name)];
    if (word && data) {
      this.fail(
        `${written}.${name} is both a property and a ${data.kind}. Write ${written}.${name}() or ${written}.${data.kind}(${JSON.stringify(data.name)}).`,
      );
    }
    if (data) return dataTerm(owner, data);
    if (word) return this.apply(word, args ?? [], owner);
    const wanted: Wanted | undefined = own && !args ? { name, kind: 'variable or list', owner } : undefined;
    return (
      (wanted && otherwiseNamed(this.names, wanted)) ??
      this.fail(
        `${written} has no ${JSON.stringify(name)}. ${suggest(name, [...(own?.keys() ?? []), ...words.keys()])}`,
        wanted && missing(this.names, wanted).lack,
      )
    );
  }

  private apply<Owner>([usage, make]: Word<Owner>, args: AnyNode[], owner: Owner): Term {
    const wanted = /\((.+)\)/.exec(usage)?.[1]!.split(', ') ?? [];
    const fewest = wanted.filter((word) => !word.endsWith('?')).length;
    if (args.length < fewest || (args.length > wanted.length && !usage.includes('…'))) this.fail(`Write ${usage}.`);
    const use: Use = {
      names: this.names,
      args,
      fail: (message) => this.fail(message),
      term: (at) => this.term(args[at]!),
      value: (at) => this.value(args[at]!),
      text: (at) =>
        stringText(args[at]) ?? this.fail(`In ${usage}, give the ${wanted[at]!.replace('?', '')} in quotes.`),
      choice: (at, noun, names) => this.choice(use.text(at), noun, names),
      otherwise: (at, kind, holder) => {
        const sought = { name: use.text(at), kind, owner: holder };
        const other = otherwiseNamed(this.names, sought);
        if (other) return other;
        const { message, lack } = missing(this.names, sought);
        return this.fail(message, lack);
      },
      sprite: (at) => {
        const { kind, target, expression } =
          stringText(args[at]) === undefined ? this.spriteFirst(args[at]!) : spriteNamed(use, at);
        if ((kind === 'sprite' || kind === 'clone') && !target!.isStage) return expression;
        return this.fail(`In ${usage}, give a sprite or one clone.`);
      },
      over: (op, clones, measure) => {
        const value = this.parameters.length;
        const body =
          typeof measure === 'string'
            ? this.ofClone(args[0]!, clones.target!, measure)
            : measure({ op: 'each', args: [], value });
        return { op, args: [clones.expression, body], value };
      },
    };
    return make(use, owner);
  }

  private ofClone(node: AnyNode, target: Target, kind: 'condition' | 'value'): Expression {
    if (node.type !== 'ArrowFunctionExpression' || node.params.length !== 1 || node.params[0]?.type !== 'Identifier') {
      this.fail(`Write a function of one clone, such as c => c.y${kind === 'value' ? '' : ' < 0'}.`);
    }
    this.parameters.push({ name: node.params[0].name, target });
    const body = this[kind](node.body);
    this.parameters.pop();
    return body;
  }
}
