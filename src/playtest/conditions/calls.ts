// Calls in a condition, and the arrow functions that they are handed.
import type { AnyNode, CallExpression } from 'acorn';
import { isMisspelt, suggest } from '../../base/nearest.ts';
import { literal, type Expression } from '../../driver/conditions/expression.ts';
import { keyOf } from '../../pages/compile/bind/classes.ts';
import { stringText } from '../../pages/compile/literals.ts';
import { ARRAY, NUMBER } from '../../pages/kinds.ts';
import { callByName } from './functions.ts';
import { missing, otherwiseNamed } from './lookup.ts';
import { field, member, spriteFirst } from './members.ts';
import { NO_LUCK } from './methods.ts';
import type { Parser } from './parser.ts';
import type { Term, Use, Word } from './term.ts';
import { itemOf, typed, typeOf, UNKNOWN, type Type } from './types.ts';
import { FUNCTIONS, OF_SPRITE, spriteNamed } from './vocabulary.ts';

/** A function of a clone or an item is handed it, its index and a total. */
const EACH = 3;
/** The blocks that mean in a function just what they mean after a sprite's name. */
const OF_SELF = /^([xy]Position|direction|size|costume|volume|distanceTo)$/;

export function call(parser: Parser, node: CallExpression): Term {
  const { callee, arguments: args } = node;
  if (callee.type === 'MemberExpression') return member(parser, callee, args);
  if (callee.type !== 'Identifier') return parser.unsupported(node);
  const { name } = callee;
  const { names, open } = parser;
  if (names.scope.dialect) return names.scope.dialect.call(parser, name, args);
  // Outside the game's functions, the words of conditions keep their meaning whatever the pages define.
  const word = FUNCTIONS.get(name);
  const own = word && !open ? undefined : callByName(parser, name, args);
  if (own) return own;
  if (word) return apply(parser, word, args, undefined);
  if (name === 'random') parser.fail(NO_LUCK, undefined, node);
  if (open && OF_SELF.test(name) && !open.self.target!.isStage)
    return apply(parser, OF_SPRITE.get(name)!, args, open.self);
  if (open)
    parser.fail(
      `A condition cannot use ${parser.textOf(node)}. It can call a function that only reads and works out values.`,
      undefined,
      node,
    );
  const [sprite = 'Sprite'] = [...names.sprites.keys()].slice(1);
  if (OF_SPRITE.has(name)) parser.fail(`Say which sprite, as in ${sprite}.${OF_SPRITE.get(name)![0]}.`);
  if (names.scope.isStandIn && !isMisspelt(name, FUNCTIONS.keys())) return typed(UNKNOWN, 'undefined');
  const [owner] = [...names.sprites].find(([, it]) => names.functionsOf(it).functions.has(name)) ?? [];
  if (owner) parser.fail(`${name} is a function of a sprite. Write ${owner}.${name}(…).`);
  const known = [...FUNCTIONS.keys(), ...names.functionsOf(names.stage).functions.keys()];
  return parser.fail(
    `There is no function ${JSON.stringify(name)} in conditions, in the stage's pages or in a module that the game imports. ${suggest(name, known)}`,
  );
}

export function apply<Owner>(parser: Parser, [usage, build]: Word<Owner>, args: AnyNode[], owner: Owner): Term {
  const wanted = /\((.+)\)/.exec(usage)?.[1]!.split(', ') ?? [];
  const fewest = wanted.filter((word) => !word.endsWith('?')).length;
  if (args.length < fewest || (args.length > wanted.length && !usage.includes('…'))) parser.fail(`Write ${usage}.`);
  const use: Use = {
    names: parser.names,
    args,
    slots: parser.slots,
    fail: (message) => parser.fail(message),
    term: (at) => parser.term(args[at]!),
    value: (at) => parser.value(args[at]!),
    spelled: (at) => parser.spelled(args[at]!),
    text: (at) =>
      stringText(args[at]) ?? parser.fail(`In ${usage}, give the ${wanted[at]!.replace('?', '')} in quotes.`),
    choice: (at, noun, names) => parser.choice(use.text(at), noun, names),
    otherwise: (at, kind, holder) => {
      const sought = { name: use.text(at), kind, owner: holder };
      const other = otherwiseNamed(parser.names, sought);
      if (other) return other;
      const { message, lack } = missing(parser.names, sought);
      return parser.fail(message, lack);
    },
    sprite: (at) => {
      const { kind, target, expression } =
        stringText(args[at]) === undefined ? spriteFirst(parser, args[at]!) : spriteNamed(use, at);
      if ((kind === 'sprite' || kind === 'clone') && !target!.isStage) return expression;
      return parser.fail(`In ${usage}, give a sprite or one clone.`);
    },
    over: (op, all, measure, total) => {
      const value = parser.takeSlots(EACH);
      const each = (at: number): Expression => ({ op: 'each', args: [], value: value + at });
      if (typeof measure !== 'string')
        return { kind: 'value', expression: { op, args: [all.expression, measure(each(0))], value } };
      const handed = (type: Type, at: number) => ({ ...typed(type, 'each'), expression: each(at) });
      const item: Term = all.target
        ? { kind: 'clone', target: all.target, expression: each(0) }
        : { ...handed(itemOf(typeOf(all)), 0), home: all.home };
      const given = [...(total ? [handed(typeOf(total), 2)] : []), item, handed({ kinds: NUMBER }, 1)];
      const body = inFunction(parser, args[0]!, given, measure);
      return { ...body, expression: { op, args: [all.expression, body.expression], value } };
    },
  };
  return build(use, owner);
}

function inFunction(parser: Parser, node: AnyNode, given: Term[], gives: 'test' | 'value'): Term {
  const example = given[0]!.target ? 'clone, such as c => c.y' : 'item, such as e => e.hp';
  if (
    node.type !== 'ArrowFunctionExpression' ||
    !node.params.length ||
    node.params.length > given.length ||
    !node.expression
  )
    parser.fail(`Write a function of one ${example}${gives === 'value' ? '' : ' < 0'}.`);
  const outer = parser.parameters.length;
  node.params.forEach((it, at) => bind(parser, it, given[at]!));
  parser.openFunctions++;
  const body =
    gives === 'test' ? { kind: 'boolean' as const, expression: parser.test(node.body) } : parser.operand(node.body);
  parser.openFunctions--;
  parser.parameters.length = outer;
  return body;
}

export function bind(parser: Parser, pattern: AnyNode | null, given: Term): void {
  if (!pattern) return;
  if (pattern.type === 'Identifier') parser.parameters.push({ name: pattern.name, term: given });
  else if (pattern.type === 'ArrayPattern' && typeOf(given).kinds & ARRAY) {
    pattern.elements.forEach((it, at) =>
      bind(parser, it, typed(itemOf(typeOf(given), at), 'index', given.expression, literal(at))),
    );
  } else if (pattern.type === 'ObjectPattern' && !given.target) {
    for (const it of pattern.properties) {
      const key = it.type === 'Property' ? keyOf(it.key, it.computed) : undefined;
      if (it.type !== 'Property' || key === undefined) parser.unsupported(it);
      bind(parser, it.value, field(parser, given, key, 'The item'));
    }
  } else parser.unsupported(pattern);
}
