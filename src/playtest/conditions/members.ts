// What a name, or a part of something, means in a condition.
import type { AnyNode, Identifier, MemberExpression } from 'acorn';
import { isMisspelt, suggest } from '../../base/nearest.ts';
import { literal } from '../../driver/conditions/expression.ts';
import { keyOf } from '../../pages/compile/bind/classes.ts';
import { isAmbiguous } from '../../pages/compile/infer/members.ts';
import { stringText } from '../../pages/compile/literals.ts';
import { OBJECT, TEXT, UNDEFINED } from '../../pages/kinds.ts';
import { apply } from './calls.ts';
import { callByName, callMethod } from './functions.ts';
import { lackOf, missing, otherwiseNamed, type Wanted } from './lookup.ts';
import { NO_LUCK, OF_LIST, OF_MAP, OF_SET, OF_TEXT, VIEWS } from './methods.ts';
import type { Parser } from './parser.ts';
import { term, type Term } from './term.ts';
import {
  collectionOf,
  entryOf,
  fieldOf,
  isOpen,
  itemOf,
  keysOf,
  orElse,
  typed,
  typeOf,
  UNKNOWN,
  type Type,
} from './types.ts';
import { dataTerm, FUNCTIONS, OF_CLONES, OF_SPRITE, OF_STAGE, spriteTerm } from './vocabulary.ts';

export const OF_UNKNOWN = new Map([...OF_TEXT, ...OF_LIST, ...OF_MAP]);
/** Also written without brackets, where no variable has the name. */
const BARE = ['frame', 'time', 'timer', 'backdrop'];

export function identifier(parser: Parser, { name }: Identifier, kind: Wanted['kind'] = 'variable or list'): Term {
  const { names, parameters } = parser;
  const parameter = parameters.findLast((it) => it.name === name);
  if (parameter) return parameter.term;
  const kept = parser.open ? undefined : names.scope.remembered?.get(name);
  if (kept) return kept;
  if (names.scope.dialect) return names.scope.dialect.identifier(parser, name);
  const globals = names.dataOf(names.stage);
  if (globals.has(name)) return dataTerm(spriteTerm(names.stage), globals.get(name)!);
  if (names.sprites.has(name)) return spriteTerm(names.sprites.get(name)!);
  if (BARE.includes(name)) return apply(parser, FUNCTIONS.get(name)!, [], undefined);
  const other = otherwiseNamed(names, { name, kind });
  if (other) return other;
  const [owner] = [...names.sprites].find(([, sprite]) => names.dataOf(sprite).has(name)) ?? [];
  if (owner)
    parser.fail(`${name} is private to a sprite. Write ${owner}.${name}.`, missing(names, { name, kind }).lack);
  if (FUNCTIONS.has(name)) parser.fail(`Write ${FUNCTIONS.get(name)![0]}, with brackets.`);
  const known = [...globals.keys(), ...names.sprites.keys(), ...BARE];
  return parser.fail(
    `There is no variable, list or sprite ${JSON.stringify(name)}. ${suggest(name, known)}`,
    missing(names, { name, kind }).lack,
  );
}

/** A sprite often shares its name with a variable, so where a sprite is likelier, it comes first. */
export function spriteFirst(parser: Parser, node: AnyNode, member?: string): Term {
  const isFree = node.type === 'Identifier' && !parser.parameters.some(({ name }) => name === node.name);
  if (!isFree || parser.names.scope.dialect) return parser.term(node);
  const { names } = parser;
  const sprite = names.sprites.get(node.name);
  if (sprite) return spriteTerm(sprite);
  const isRecord = names.dataOf(names.stage).get(node.name)?.stored?.type.record !== undefined;
  if (isRecord || (names.scope.isStandIn && member !== undefined && !OF_SPRITE.has(member) && !OF_STAGE.has(member)))
    return parser.term(node);
  return (
    otherwiseNamed(names, { name: node.name, kind: 'sprite' }) ?? parser.shown(node, identifier(parser, node, 'sprite'))
  );
}

/** `Math.max(…)`, `Math.PI`, `Object.keys(…)` and their like. */
function builtIn(parser: Parser, node: MemberExpression, owner: string, name: string, args?: AnyNode[]): Term {
  const own: unknown = Object.getOwnPropertyDescriptor(owner === 'Math' ? Math : Number, name)?.value;
  if (name === 'random') parser.fail(NO_LUCK);
  if (typeof own === 'number' && !args)
    return { kind: 'value', expression: literal(Number.isFinite(own) ? own : String(own)) };
  if (owner === 'Math' && own && args?.length) {
    const numbers = args.map((it) =>
      it.type === 'SpreadElement' ? parser.spread(it.argument).expression : parser.primitive(it),
    );
    return term('value', 'math', literal(name), ...numbers);
  }
  const record = owner === 'Object' && Object.hasOwn(VIEWS, name) && args?.length === 1 && parser.term(args[0]!);
  const isRecord = record && (record.kind === 'record' || record.type === UNKNOWN) && !collectionOf(typeOf(record));
  return isRecord ? VIEWS[name as 'keys'](record) : parser.unsupported(node);
}

function index(parser: Parser, node: MemberExpression, owner: Term): Term {
  const [type, key, written] = [typeOf(owner), parser.primitive(node.property), parser.textOf(node.object)];
  const holds = (part: Type) => ({
    ...typed(part === UNKNOWN ? part : orElse(part, UNDEFINED), 'index', owner.expression, key),
    home: owner.home,
  });
  if (owner.target)
    parser.fail(`Write ${written}.variable("name") for a sprite's variable, or ${written}.oldest() for a clone.`);
  if (collectionOf(type)) parser.fail(`${written} is a ${collectionOf(type)}. Use its get or has.`);
  if (owner.kind === 'record') return holds(entryOf(type)[1]);
  return holds(owner.kind === 'list' || type === UNKNOWN ? itemOf(type, key.value) : { kinds: TEXT });
}

export function field(parser: Parser, owner: Term, name: string, written: string): Term {
  const type = typeOf(owner);
  const own = type === UNKNOWN ? type : fieldOf(type, name);
  if (own) return { ...typed(own, 'field', owner.expression, literal(name)), home: owner.home };
  const got = callMethod(parser, owner, name);
  if (got) return got;
  const lack = lackOf('field', name, keysOf(type));
  return parser.fail(`${written} has no field ${JSON.stringify(name)}. ${suggest(name, keysOf(type))}`, lack);
}

export function member(parser: Parser, node: MemberExpression, args?: AnyNode[]): Term {
  const { object, property, computed } = node;
  const written = parser.textOf(object);
  const name = computed ? (stringText(property) ?? '') : keyOf(property, false)!;
  const globals = parser.names.dataOf(parser.names.stage);
  const isFree = object.type === 'Identifier' && !parser.parameters.some((it) => it.name === written);
  // A static field of a class, or a name that two modules have.
  const dotted = isFree && !args && globals.get(`${written}.${name}`)?.stored && globals.get(`${written}.${name}`);
  if (dotted) return dataTerm(spriteTerm(parser.names.stage), dotted);
  // Likewise a static method, or a function of a module.
  const called = isFree && args && !computed && callByName(parser, `${written}.${name}`, args);
  if (called) return called;
  const imported = isFree && !args && parser.parameters.find((it) => it.name === `${written}.${name}`);
  if (imported) return imported.term;
  const global = isFree ? globals.get(written) : undefined;
  if (/^(Math|Number|Object)$/.test(written) && !global && !computed) return builtIn(parser, node, written, name, args);
  // The pages' own names come before a sprite's, where they have such a part.
  const held = global && dataTerm(spriteTerm(parser.names.stage), global);
  const isData =
    computed ||
    (held &&
      ((held.kind === 'list' && OF_LIST.has(name)) || fieldOf(typeOf(held), name) || collectionOf(typeOf(held))));
  const owner =
    isData || /^(length|item|itemNumber|contains|includes)$/.test(name)
      ? parser.term(object)
      : spriteFirst(parser, object, !args || OF_UNKNOWN.has(name) ? name : undefined);
  const type = typeOf(owner);
  const { dialect } = parser.names.scope;
  if (dialect && (isOpen(type) || (args && owner.kind === 'list')))
    return dialect.member(parser, node, owner, name, args);
  if (type.kinds & OBJECT && isAmbiguous(type.kinds) && type !== UNKNOWN)
    parser.fail(
      `${written} may be of several kinds, and Scratch cannot tell which. Keep each kind in a variable or a field of its own.`,
    );
  if (computed && !args && !(name && owner.kind === 'record' && fieldOf(type, name))) return index(parser, node, owner);
  const collection = collectionOf(type);
  if ((owner.kind === 'record' && !collection) || (type === UNKNOWN && !args))
    return args
      ? (callMethod(parser, owner, name, args) ?? parser.fail(`${written} has no method ${JSON.stringify(name)}.`))
      : field(parser, owner, name, written);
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
  const own = isActor ? parser.names.dataOf(target!) : undefined;
  const [word, data] = [words.get(name), args ? undefined : own?.get(name)];
  if (word && data) {
    parser.fail(
      `${written}.${name} is both a property and a ${data.kind}. Write ${written}.${name}() or ${written}.${data.kind}(${JSON.stringify(data.name)}).`,
    );
  }
  if (data) return dataTerm(owner, data);
  if (word) return apply(parser, word, args ?? [], owner);
  const { isStandIn } = parser.names.scope;
  if (args && isStandIn && (isActor || type === UNKNOWN) && !isMisspelt(name, words.keys()))
    return typed(UNKNOWN, 'undefined');
  const result = isActor && args && !isStandIn && callByName(parser, name, args, owner);
  if (result) return result;
  const wanted: Wanted | undefined = own && !args ? { name, kind: 'variable or list', owner } : undefined;
  return (
    (wanted && otherwiseNamed(parser.names, wanted)) ??
    parser.fail(
      `${written} has no ${JSON.stringify(name)}. ${suggest(name, [...(own?.keys() ?? []), ...words.keys()])}`,
      wanted && missing(parser.names, wanted).lack,
    )
  );
}
