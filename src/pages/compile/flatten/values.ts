// JavaScript's operators in Scratch's blocks, for what the sides may hold. Booleans are real ones, null is the word,
// undefined is empty text or the word, and a record or an array is its number, from 1.
import { inputTypes } from '../../functions.ts';
import {
  ANY,
  BOOLEAN,
  EMPTY,
  LETTERS,
  NOTHING,
  NULL,
  NUMBER,
  OBJECT,
  SPELLED,
  TEXT,
  TYPE_NAMES,
  UNDEFINED,
} from '../../kinds.ts';
import { CASE_BLIND } from '../advice.ts';
import { isAmbiguous } from '../infer/members.ts';
import { CAPITALS, FOREIGN, NUMERAL, SMALL_LETTERS } from '../infer/traits.ts';
import { spellsUndefined, typeOf, type Type } from '../infer/types.ts';
import { and, equals, literal, mathBlock, not, op, or, read, typed, type Node, type NodeOf } from '../ir/index.ts';
import { plusOf } from '../operators.ts';
import { MIXED, undefinedAs, type Steps } from './steps.ts';

const kindsOf = ({ type }: Node) => type.kinds & ANY;

export function describe(kinds: number): string {
  const words = { 'a number': NUMBER, text: TEXT, 'true or false': BOOLEAN, 'an array or a record': OBJECT };
  const found = Object.entries(words).flatMap(([word, bits]) => (kinds & bits ? word : []));
  return found.join(' or ') || 'null or undefined';
}

export const refuseMix = (steps: Steps, kinds: number): Node =>
  steps.refuse(
    MIXED,
    `This may be ${describe(kinds)}, and Scratch cannot tell which. Keep each kind in a variable or a field of its own.`,
  );

/** Scratch's own way to make a number of anything. A slot for numbers needs none. */
export const cast = (value: Node): Node => Object.assign(op('add', value, literal(0)), { isCast: true });

const asWord = (value: Node) => op('join', value, literal(''));

const mayBeNumeral = ({ type }: Node) => (type.kinds & LETTERS) !== 0 && (type.traits & NUMERAL) !== 0;

/** Whether the value is of one of these kinds. */
export function is(steps: Steps, given: Node, wanted: number): Node {
  const kinds = kindsOf(given);
  if (!(kinds & wanted) || !(kinds & ~wanted)) return literal((kinds & wanted) !== 0);
  const words = BOOLEAN | NOTHING;
  const rest = kinds & ~words;
  const isSplit = rest & wanted && rest & ~wanted;
  const isTextApart = !mayBeNumeral(given) && [rest & wanted, rest & ~wanted].includes(rest & TEXT);
  if (isSplit && !isTextApart) return refuseMix(steps, kinds);
  const asksOthers = isSplit ? wanted & TEXT : rest & wanted;
  const tested = kinds & (asksOthers ? ~wanted : wanted);
  const value = tested === NULL || tested === UNDEFINED ? given : steps.keep(given);
  const spellings = [
    ...(tested & BOOLEAN ? ['true', 'false'] : []),
    ...(tested & NULL ? ['null'] : []),
    ...(tested & UNDEFINED ? [undefinedAs(given.type)] : []),
  ];
  const tests = spellings.map((word) => equals(value, word));
  // Only a number, or an object's number, is the same after arithmetic.
  if (isSplit) tests.push(op('equals', kinds & BOOLEAN ? asWord(value) : value, op('add', value, literal(0))));
  return asksOthers ? not(tests.reduce(or)) : tests.reduce(or);
}

export function truth(steps: Steps, given: Node): Node {
  if (given.kind === 'literal') return literal(!!given.value && kindsOf(given) !== UNDEFINED);
  const kinds = kindsOf(given);
  const isAsScratch = !(kinds & ~(NUMBER | BOOLEAN));
  if (isAsScratch && (steps.procedure.isPlain || kinds === BOOLEAN) && !isRound(steps, given)) return given;
  steps.beyondCore();
  if (!(kinds & ~(OBJECT | LETTERS))) return literal(kinds !== 0);
  if (!(kinds & ~(BOOLEAN | NOTHING))) return equals(given, 'true');
  if (!(kinds & ~(OBJECT | LETTERS | NOTHING)) && (kinds & NOTHING) !== NOTHING) return not(is(steps, given, NOTHING));
  if (!(kinds & TEXT)) return op('gt', mathBlock('abs', given), literal(0));
  const value = kinds & ~TEXT ? steps.keep(given) : given;
  const absent = is(steps, value, spellsUndefined(value.type) ? NOTHING : NULL);
  const zero = kinds & (NUMBER | BOOLEAN) ? equals(value, 0) : literal(false);
  return and(op('gt', op('length', value), literal(0)), not(or(absent, zero)));
}

/** Scratch runs a round reporter in a pointed slot, but its editor shows the slot as empty. */
function isRound({ procedure }: Steps, node: Node): boolean {
  const { parameters, signature, home } = procedure;
  if (node.kind === 'read') return inputTypes(signature?.proccode ?? '')[parameters.indexOf(node.variable)] !== 'b';
  if (node.kind === 'block') return home.table.byOpcode(node.opcode)?.shape === 'reporter';
  return node.kind === 'list' ? node.operation !== 'contains' : node.kind === 'field';
}

/** A value that is no object, as `join` must be handed it. */
export function spell(steps: Steps, value: Node): Node {
  if (value.kind === 'literal') return literal(String(value.value));
  const spelled = steps.convert(value, typeOf(SPELLED));
  return typed(spelled, typeOf(LETTERS | (value.type.kinds & EMPTY)));
}

export function plus(steps: Steps, sides: Node[], type: Type): Node {
  const kinds = sides.map((it) => kindsOf(it) & ~NOTHING);
  const both = kinds[0]! | kinds[1]!;
  if (both & OBJECT)
    return steps.refuse(
      MIXED,
      'A side of + may be an array or a record. Write `${…}` for its text, or [...a, ...b] to join arrays.',
    );
  const operator = plusOf(kinds);
  if (operator === 'add') return op('add', ...sides);
  const join = (parts: Node[]) => op('join', ...steps.inOrder(parts, (it) => spell(steps, it)));
  if (operator) return join(sides);
  const message =
    'A side of + may be a number or text that looks like one, so + could add or join. Write Number(x) to add, or `${x}` to join.';
  if (sides.some(mayBeNumeral)) return steps.refuse(MIXED, message);
  const [kept, sum] = [sides.map((it) => steps.keep(it)), steps.temporary(type, 'sum')];
  steps.when(
    kept.map((it) => is(steps, it, TEXT)).reduce(or),
    () => steps.assign(sum, join(kept)),
    () => steps.assign(sum, op('add', ...kept)),
  );
  return read(sum);
}

function equality(steps: Steps, isStrict: boolean, given: Node[]): Node {
  const [a, b] = given.map(kindsOf) as [number, number];
  if ((a | b) & OBJECT) {
    if (!(a & b) && !(a & NOTHING && b & NOTHING)) return literal(false);
    // An object's number is never 0 or less.
    const isMark = given.some((it) => it.kind === 'literal' && typeof it.value === 'number' && it.value <= 0);
    if (!isMark && isAmbiguous((a | b) & ~TEXT)) return refuseMix(steps, a | b);
  }
  const common = typeOf(given[0]!.type.kinds | given[1]!.type.kinds);
  let sides = steps.inOrder(given, (it) => steps.convert(it, common));
  if (isStrict && ((a & BOOLEAN && b & NUMBER) || (b & BOOLEAN && a & NUMBER))) sides = sides.map(asWord);
  if (isStrict || !((a & NULL && b & UNDEFINED) || (b & NULL && a & UNDEFINED))) return op('equals', ...sides);
  sides = sides.map((it) => steps.keep(it));
  return or(op('equals', ...sides), and(is(steps, sides[0]!, NOTHING), is(steps, sides[1]!, NOTHING)));
}

/** In JavaScript null counts as 0 here, and nothing is greater or less than undefined. */
function order(steps: Steps, { operator, negated, isRaw }: NodeOf<'compare'>, given: Node[]): Node {
  const compare = (sides: Node[]) => op(operator === '<' ? 'lt' : 'gt', ...sides);
  const kinds = kindsOf(given[0]!) | kindsOf(given[1]!);
  if (kinds & OBJECT && !(kinds & (NUMBER | TEXT)))
    return steps.refuse('unsupported', 'Arrays and records have no order. Compare a field or an item.');
  if (isRaw || !(kinds & NOTHING)) return negated ? op('not', compare(given)) : compare(given);
  steps.beyondCore();
  // Scratch puts empty text before everything, which is the right answer for one of the sides.
  const isRightAnyway = (side: Node, at: number) =>
    !spellsUndefined(side.type) &&
    !(kindsOf(side) & NULL) &&
    !(kindsOf(given[1 - at]!) & EMPTY) &&
    (at === 0) === ((operator === '>') !== !!negated) &&
    (!negated || !(kindsOf(given[1 - at]!) & UNDEFINED));
  const needsGuard = given.map((it, at) => kindsOf(it) & UNDEFINED && !isRightAnyway(it, at));
  const sides = given.map((it, at) => (needsGuard[at] ? steps.keep(it) : it));
  const test = compare(
    sides.map((it) => (kindsOf(it) & NULL && !(kindsOf(it) & TEXT) ? op('add', it, literal(0)) : it)),
  );
  return sides.reduce(
    (whole, side, at) => (needsGuard[at] ? and(whole, not(is(steps, side, UNDEFINED))) : whole),
    negated ? not(test) : test,
  );
}

export function compare(steps: Steps, node: NodeOf<'compare'>, sides: Node[]): Node {
  if (node.operator === '<' || node.operator === '>') {
    // The word NaN comes after all numbers, and JavaScript's NaN is greater than none.
    const greater = (node.operator === '>') !== !!node.negated ? 0 : 1;
    if (!node.args[greater]!.type.isQuotient || node.isRaw || steps.procedure.isPlain) return order(steps, node, sides);
    const kept = sides.map((it) => steps.keep(it));
    return and(order(steps, node, kept), not(equals(kept[greater]!, 'NaN')));
  }
  const test = equality(steps, node.operator === '===', sides);
  return node.negated ? not(test) : test;
}

export function typeName(steps: Steps, given: Node): Node {
  const names = [...TYPE_NAMES].filter(([, kinds]) => kindsOf(given) & kinds);
  if (names.length < 2) return literal(names[0]?.[0] ?? 'undefined');
  const [value, name] = [steps.keep(given), steps.temporary(typeOf(LETTERS))];
  for (const [word, kinds] of names) steps.when(is(steps, value, kinds), () => steps.assign(name, literal(word)));
  return read(name);
}

export function areCapitals(steps: Steps, { type: { traits } }: Node): Node {
  const isUnknown = traits & FOREIGN || (traits & CAPITALS && traits & SMALL_LETTERS);
  return isUnknown ? steps.refuse(MIXED, CASE_BLIND) : literal((traits & CAPITALS) !== 0);
}
