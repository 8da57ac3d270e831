import type { AnyNode, BinaryExpression, CallExpression, Identifier, LogicalExpression } from 'acorn';
import type { MemberExpression, UnaryExpression } from 'acorn';
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { literal, type Expression } from '../../driver/conditions/expression.ts';
import { FUNCTIONS as OPERATIONS } from '../../driver/conditions/functions.ts';
import { keyOf } from '../../pages/compile/bind/classes.ts';
import { isAmbiguous } from '../../pages/compile/infer/members.ts';
import { kindOfValue } from '../../pages/compile/ir/index.ts';
import { literalValue, stringText } from '../../pages/compile/literals.ts';
import { COMPARISONS, plusOf } from '../../pages/compile/operators.ts';
import { Source } from '../../pages/compile/source.ts';
import { ARRAY, BOOLEAN, NOTHING, NUMBER, OBJECT, TEXT, UNDEFINED } from '../../pages/kinds.ts';
import { LIMITS } from '../../project/limits.ts';
import { isBeyondCore } from '../source.ts';
import { lackOf, missing, otherwiseNamed, type Wanted } from './lookup.ts';
import { NO_LUCK, OF_LIST, OF_MAP, OF_SET, OF_TEXT, VIEWS } from './methods.ts';
import type { Names } from './names.ts';
import { inAnyCase, node as make, term, type Term, type Use, type Word } from './term.ts';
import { arrayOf, collectionOf, eitherOf, entryOf, fieldOf, itemOf, keysOf, orElse, RAW } from './types.ts';
import { typed, typeOf, UNKNOWN, type Type } from './types.ts';
import { dataTerm, FUNCTIONS, OF_CLONES, OF_SPRITE, OF_STAGE, spriteNamed, spriteTerm } from './vocabulary.ts';

/** A function of a clone or an item is handed it, its index and a total. */
const EACH = 3;
const OF_UNKNOWN = new Map([...OF_TEXT, ...OF_LIST, ...OF_MAP]);
/** Also written without brackets, where no variable has the name. */
const BARE = ['frame', 'time', 'timer', 'backdrop'];
/** The choices that differ from one project to the next. */
const OWN_NOUNS = ['message', 'sound', 'costume', 'backdrop'];
const NO_ASSIGNING = 'A condition changes nothing. Compare with ==.';
const NO_CALLS = "A condition cannot run the game's own functions, methods or getters. Write out what they work out.";
const LONGEST_TEXT = 120;

const isAndOr = (node: AnyNode): node is LogicalExpression & { operator: '&&' | '||' } =>
  node.type === 'LogicalExpression' && node.operator !== '??';

const cut = (text: string) => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

/** Reads one expression. The text is parsed and never executed. */
export class Parser {
  readonly root: AnyNode;
  private readonly source: Source;
  /** The parameters of the open functions, outermost first. */
  private readonly parameters: { name: string; term: Term }[] = [];
  private openFunctions = 0;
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
  private test(node: AnyNode, found = this.term(node)): Expression {
    const { kinds, isRaw } = typeOf(found);
    // As in x == 1 || 2.
    for (const side of isAndOr(node) ? [node.left, node.right] : []) if (literalValue(side)) this.condition(side);
    if (found.kind === 'sprite' || found.kind === 'clones' || (kinds & OBJECT && !(kinds & ~OBJECT)))
      return this.fail(
        `${this.textOf(node)} is always there, so it is never false. Ask about its length or a part of it.`,
      );
    return isRaw ? make('unquoted', found.expression) : found.expression;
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

  private primitive(node: AnyNode, found = this.term(node)): Expression {
    const value = this.value(node, found);
    if (value.op === 'listText' || (found.kind !== 'list' && found.kind !== 'record')) return value;
    const text = this.textOf(node);
    return this.fail(
      `${text} is ${found.kind === 'list' ? 'an array' : 'a record'}, and no number or text. Use a part of it.`,
    );
  }

  /** Beyond the plain core, a list is an array, and has commas. */
  private spelled(node: AnyNode, found = this.term(node)): Expression {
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

  private shown(node: AnyNode, found: Term): Term {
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

  private textOf = ({ start, end }: AnyNode) => cut(this.source.text.slice(start, end));

  private read(node: AnyNode): Term {
    const { value } = literalValue(node) ?? {};
    if (value === null) return typed({ kinds: kindOfValue(value) }, 'null');
    // JSON has no Infinity, and Scratch reads the word.
    if (typeof value === 'number' && !Number.isFinite(value))
      return { kind: 'value', expression: literal(String(value)) };
    if (value !== undefined) return { ...typed({ kinds: kindOfValue(value) }, 'literal'), expression: literal(value) };
    switch (node.type) {
      case 'Identifier':
        return node.name === 'undefined' ? typed({ kinds: UNDEFINED }, 'undefined') : this.identifier(node);
      case 'BinaryExpression':
        return this.binary(node);
      case 'LogicalExpression':
        return this.logical(node);
      case 'ConditionalExpression': {
        const sides = [node.consequent, node.alternate].map((it) => this.operand(it)) as [Term, Term];
        const type = eitherOf(typeOf(sides[0]), typeOf(sides[1]));
        return typed(type, 'choose', this.test(node.test), ...sides.map((it) => it.expression));
      }
      case 'UnaryExpression':
        return this.unary(node);
      case 'TemplateLiteral': {
        const parts = node.quasis.flatMap(({ value }, at) => [
          literal(value.cooked!),
          ...(node.expressions[at] ? [this.spelled(node.expressions[at])] : []),
        ]);
        return term('text', 'join', ...parts);
      }
      case 'CallExpression':
        return this.call(node);
      case 'MemberExpression':
        return this.member(node);
      case 'ChainExpression': {
        const found = this.read(node.expression);
        return found.target ? found : typed(orElse(typeOf(found), UNDEFINED), 'chain', found.expression);
      }
      case 'ArrayExpression': {
        const [only, more] = node.elements;
        return only?.type === 'SpreadElement' && !more ? this.spread(only.argument) : this.unsupported(node);
      }
      case 'AssignmentExpression':
      case 'UpdateExpression':
        return this.fail(NO_ASSIGNING);
      default:
        return this.unsupported(node);
    }
  }

  /** Anything but a sprite or clones. */
  private operand(node: AnyNode): Term {
    const found = this.term(node);
    this.value(node, found);
    return found;
  }

  private spread(node: AnyNode): Term {
    const found = this.operand(node);
    const collection = collectionOf(typeOf(found));
    if (collection) return VIEWS[collection === 'Map' ? 'entries' : 'values'](found);
    if (!(typeOf(found).kinds & ARRAY))
      this.fail(`${this.textOf(node)} is no array, Map or Set, so it cannot be spread.`);
    return typed(arrayOf(itemOf(typeOf(found))), 'method', found.expression, literal('slice'));
  }

  private unary(node: UnaryExpression): Term {
    const { operator, argument } = node;
    if (operator === '!') return term('boolean', 'not', this.test(argument));
    if (operator === 'typeof') return term('text', 'typeof', this.operand(argument).expression);
    if (operator === '-') return term('value', '-', literal(0), this.primitive(argument));
    if (operator === '+') return term('value', '-', this.primitive(argument), literal(0));
    return operator === '~' ? term('value', '^', this.primitive(argument), literal(-1)) : this.unsupported(node);
  }

  private logical({ operator, left, right }: LogicalExpression): Term {
    const sides = [left, right].map((it) => (operator === '??' ? this.operand(it) : this.term(it))) as [Term, Term];
    const [a, b] = sides.map(typeOf) as [Type, Type];
    if (operator === '??')
      return typed(eitherOf({ ...a, kinds: a.kinds & ~NOTHING }, b), '??', ...sides.map((it) => it.expression));
    const op = operator === '&&' ? 'and' : 'or';
    const args = [left, right].map((it, at) => {
      const side = sides[at]!;
      if (side.kind === 'clone') return make('not', make('not', side.expression));
      return at && side.kind === 'record' ? side.expression : this.test(it, side);
    });
    const kinds = sides.map(({ kind }) => kind);
    if (kinds.every((kind) => /^(boolean|clone|count)$/.test(kind)))
      return term(kinds.includes('count') ? 'count' : 'boolean', op, ...args);
    const kept = a.kinds & ~(op === 'or' ? NOTHING : OBJECT);
    return typed(eitherOf({ ...a, kinds: kept }, b), op, ...args);
  }

  private unsupported(node: AnyNode): never {
    return this.fail(`${this.textOf(node)} has no meaning in a condition. "guide assertions" lists what does.`);
  }

  private identifier({ name }: Identifier, kind: Wanted['kind'] = 'variable or list'): Term {
    const { names, parameters } = this;
    const parameter = parameters.findLast((it) => it.name === name);
    if (parameter) return parameter.term;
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
  private spriteFirst(node: AnyNode, member?: string): Term {
    const isFree = node.type === 'Identifier' && !this.parameters.some(({ name }) => name === node.name);
    if (!isFree) return this.term(node);
    const { names } = this;
    const sprite = names.sprites.get(node.name);
    if (sprite) return spriteTerm(sprite);
    const isRecord = names.dataOf(names.stage).get(node.name)?.stored?.type.record !== undefined;
    if (isRecord || (names.scope.isStandIn && member !== undefined && !OF_SPRITE.has(member) && !OF_STAGE.has(member)))
      return this.term(node);
    return (
      otherwiseNamed(names, { name: node.name, kind: 'sprite' }) ?? this.shown(node, this.identifier(node, 'sprite'))
    );
  }

  private binary(node: BinaryExpression): Term {
    const { operator, left, right } = node;
    const sides = [this.term(left), this.term(right)] as const;
    const both = (read: (node: AnyNode, found: Term) => Expression) => [read(left, sides[0]), read(right, sides[1])];
    if (COMPARISONS[operator]) return this.comparison(node, sides);
    if (operator === 'in' && sides[1].kind === 'record' && !collectionOf(typeOf(sides[1])))
      return term('boolean', 'hasKey', sides[1].expression, this.primitive(left, sides[0]));
    if (!Object.hasOwn(OPERATIONS, operator)) return this.unsupported(node);
    const types = sides.map((it) => (it.kind === 'list' ? RAW : typeOf(it)));
    const plus = operator === '+' ? plusOf(types.map(({ kinds }) => kinds)) : 'add';
    if (plus === 'join') return term('text', 'join', ...both((it, found) => this.spelled(it, found)));
    const args = both((it, found) => this.primitive(it, found));
    return typed({ kinds: plus ? NUMBER : NUMBER | TEXT }, operator as Expression['op'], ...args);
  }

  private comparison({ operator, left, right }: BinaryExpression, sides: readonly [Term, Term]): Term {
    const isEquality = COMPARISONS[operator]![0].startsWith('==');
    if (!isEquality && [left, right].some((it) => it.type === 'BinaryExpression' && COMPARISONS[it.operator]))
      this.fail(`${operator} compares two values. For a range, write a < x && x < b.`);
    const args = [left, right].map((it, at) => {
      const { kinds } = typeOf(sides[1 - at]!);
      return isEquality && (kinds & OBJECT || !(kinds & ~NOTHING))
        ? this.value(it, sides[at])
        : this.primitive(it, sides[at]);
    });
    sides.forEach(({ choices }, at) => {
      const { op, value } = args[1 - at]!;
      if (isEquality && choices && op === 'literal') this.choice(String(value), choices.noun, choices.names);
    });
    // A count stands for a truth, as in sent("go") === true.
    const isCounted = isEquality && sides.some(({ kind }) => kind === 'count');
    return term('boolean', (isCounted ? operator.slice(0, 2) : operator) as Expression['op'], ...args);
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
    return this.fail(
      `There is no function ${JSON.stringify(name)} in conditions. ${suggest(name, FUNCTIONS.keys())} ${NO_CALLS}`,
    );
  }

  /** `Math.max(…)`, `Math.PI`, `Object.keys(…)` and their like. */
  private builtIn(node: MemberExpression, owner: string, name: string, args?: AnyNode[]): Term {
    const own: unknown = Object.getOwnPropertyDescriptor(owner === 'Math' ? Math : Number, name)?.value;
    if (name === 'random') this.fail(NO_LUCK);
    if (typeof own === 'number' && !args)
      return { kind: 'value', expression: literal(Number.isFinite(own) ? own : String(own)) };
    if (owner === 'Math' && own && args?.length) {
      const numbers = args.map((it) =>
        it.type === 'SpreadElement' ? this.spread(it.argument).expression : this.primitive(it),
      );
      return term('value', 'math', literal(name), ...numbers);
    }
    const record = owner === 'Object' && Object.hasOwn(VIEWS, name) && args?.length === 1 && this.term(args[0]!);
    const isRecord = record && (record.kind === 'record' || record.type === UNKNOWN) && !collectionOf(typeOf(record));
    return isRecord ? VIEWS[name as 'keys'](record) : this.unsupported(node);
  }

  private index(node: MemberExpression, owner: Term): Term {
    const [type, key, written] = [typeOf(owner), this.primitive(node.property), this.textOf(node.object)];
    const holds = (part: Type) =>
      typed(part === UNKNOWN ? part : orElse(part, UNDEFINED), 'index', owner.expression, key);
    if (owner.target)
      this.fail(`Write ${written}.variable("name") for a sprite's variable, or ${written}.oldest() for a clone.`);
    if (collectionOf(type)) this.fail(`${written} is a ${collectionOf(type)}. Use its get or has.`);
    if (owner.kind === 'record') return holds(entryOf(type)[1]);
    return holds(owner.kind === 'list' || type === UNKNOWN ? itemOf(type, key.value) : { kinds: TEXT });
  }

  private field(owner: Term, name: string, written: string): Term {
    const type = typeOf(owner);
    const own = type === UNKNOWN ? type : fieldOf(type, name);
    if (own) return typed(own, 'field', owner.expression, literal(name));
    const lack = lackOf('field', name, keysOf(type));
    return this.fail(`${written} has no field ${JSON.stringify(name)}. ${suggest(name, keysOf(type))}`, lack);
  }

  private member(node: MemberExpression, args?: AnyNode[]): Term {
    const { object, property, computed } = node;
    const written = this.textOf(object);
    const name = computed ? (stringText(property) ?? '') : keyOf(property, false)!;
    const globals = this.names.dataOf(this.names.stage);
    const isFree = object.type === 'Identifier' && !this.parameters.some((it) => it.name === written);
    // A static field of a class, or a name that two modules have.
    const dotted = isFree && !args && globals.get(`${written}.${name}`)?.stored && globals.get(`${written}.${name}`);
    if (dotted) return dataTerm(spriteTerm(this.names.stage), dotted);
    const global = isFree ? globals.get(written) : undefined;
    if (/^(Math|Number|Object)$/.test(written) && !global && !computed) return this.builtIn(node, written, name, args);
    // The pages' own names come before a sprite's, where they have such a part.
    const held = global && dataTerm(spriteTerm(this.names.stage), global);
    const isData =
      computed ||
      (held &&
        ((held.kind === 'list' && OF_LIST.has(name)) || fieldOf(typeOf(held), name) || collectionOf(typeOf(held))));
    const owner =
      isData || /^(length|item|itemNumber|contains|includes)$/.test(name)
        ? this.term(object)
        : this.spriteFirst(object, !args || OF_UNKNOWN.has(name) ? name : undefined);
    const type = typeOf(owner);
    if (type.kinds & OBJECT && isAmbiguous(type.kinds) && type !== UNKNOWN)
      this.fail(
        `${written} may be of several kinds, and Scratch cannot tell which. Keep each kind in a variable or a field of its own.`,
      );
    if (computed && !args && !(name && owner.kind === 'record' && fieldOf(type, name))) return this.index(node, owner);
    const collection = collectionOf(type);
    if ((owner.kind === 'record' && !collection) || (type === UNKNOWN && !args))
      return args ? this.fail(NO_CALLS) : this.field(owner, name, written);
    const { kind, target } = owner;
    const isActor = kind === 'sprite' || kind === 'clone';
    const ofValue = collection
      ? collection === 'Map'
        ? OF_MAP
        : OF_SET
      : kind === 'list'
        ? OF_LIST
        : type === UNKNOWN
          ? OF_UNKNOWN
          : OF_TEXT;
    const words = isActor ? (target!.isStage ? OF_STAGE : OF_SPRITE) : kind === 'clones' ? OF_CLONES : ofValue;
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

  private apply<Owner>([usage, build]: Word<Owner>, args: AnyNode[], owner: Owner): Term {
    const wanted = /\((.+)\)/.exec(usage)?.[1]!.split(', ') ?? [];
    const fewest = wanted.filter((word) => !word.endsWith('?')).length;
    if (args.length < fewest || (args.length > wanted.length && !usage.includes('…'))) this.fail(`Write ${usage}.`);
    const use: Use = {
      names: this.names,
      args,
      fail: (message) => this.fail(message),
      term: (at) => this.term(args[at]!),
      value: (at) => this.value(args[at]!),
      spelled: (at) => this.spelled(args[at]!),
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
      over: (op, all, measure, total) => {
        const value = EACH * this.openFunctions;
        const each = (at: number): Expression => ({ op: 'each', args: [], value: value + at });
        if (typeof measure !== 'string')
          return { kind: 'value', expression: { op, args: [all.expression, measure(each(0))], value } };
        const handed = (type: Type, at: number) => ({ ...typed(type, 'each'), expression: each(at) });
        const item: Term = all.target
          ? { kind: 'clone', target: all.target, expression: each(0) }
          : handed(itemOf(typeOf(all)), 0);
        const given = [...(total ? [handed(typeOf(total), 2)] : []), item, handed({ kinds: NUMBER }, 1)];
        const body = this.inFunction(args[0]!, given, measure);
        return { ...body, expression: { op, args: [all.expression, body.expression], value } };
      },
    };
    return build(use, owner);
  }

  private inFunction(node: AnyNode, given: Term[], gives: 'test' | 'value'): Term {
    const example = given[0]!.target ? 'clone, such as c => c.y' : 'item, such as e => e.hp';
    if (
      node.type !== 'ArrowFunctionExpression' ||
      !node.params.length ||
      node.params.length > given.length ||
      !node.expression
    )
      this.fail(`Write a function of one ${example}${gives === 'value' ? '' : ' < 0'}.`);
    const outer = this.parameters.length;
    node.params.forEach((it, at) => this.bind(it, given[at]!));
    this.openFunctions++;
    const body =
      gives === 'test' ? { kind: 'boolean' as const, expression: this.test(node.body) } : this.operand(node.body);
    this.openFunctions--;
    this.parameters.length = outer;
    return body;
  }

  private bind(pattern: AnyNode | null, given: Term): void {
    if (!pattern) return;
    if (pattern.type === 'Identifier') this.parameters.push({ name: pattern.name, term: given });
    else if (pattern.type === 'ArrayPattern' && typeOf(given).kinds & ARRAY) {
      pattern.elements.forEach((it, at) =>
        this.bind(it, typed(itemOf(typeOf(given), at), 'index', given.expression, literal(at))),
      );
    } else if (pattern.type === 'ObjectPattern' && !given.target) {
      for (const it of pattern.properties) {
        const key = it.type === 'Property' ? keyOf(it.key, it.computed) : undefined;
        if (it.type !== 'Property' || key === undefined) this.unsupported(it);
        this.bind(it.value, this.field(given, key, 'The item'));
      }
    } else this.unsupported(pattern);
  }
}
