// The properties and methods of arrays, Maps, Sets and text, and the functions of Object.
import { literal, type Expression } from '../../driver/conditions/expression.ts';
import { ARRAY, TEXT, UNDEFINED } from '../../pages/kinds.ts';
import { byName, member, node, term, values, type Kind, type Term, type Use, type Word } from './term.ts';
import { arrayOf, eitherOf, entryOf, itemOf, orElse, typed, typeOf, type Type } from './types.ts';

export const NO_LUCK = "A condition draws no random numbers, which would change the game's luck.";

const count = (use: Use, all: Term) => node('length', use.over('filter', all, 'test').expression);

/** For clones too. */
export const OF_ANY_GROUP: Word<Term>[] = [
  member('length', 'count', 'length'),
  ['count(test)', (use, all) => ({ kind: 'count', expression: count(use, all) })],
  ['some(test)', (use, all) => term('boolean', '>', count(use, all), literal(0))],
  ['every(test)', (use, all) => term('boolean', '==', count(use, all), node('length', all.expression))],
  [
    'filter(test)',
    (use, all) => {
      const { expression } = use.over('filter', all, 'test');
      return all.target ? { ...all, expression } : { kind: 'list', type: arrayOf(itemOf(typeOf(all))), expression };
    },
  ],
];

const method = (usage: string, gives: (owner: Type) => Type): Word<Term> => [
  usage,
  (use, owner) =>
    typed(gives(typeOf(owner)), 'method', owner.expression, literal(usage.split('(')[0]!), ...values(use)),
];

const search = (usage: string, kind: Kind, op: Expression['op']): Word<Term> => [
  usage,
  (use, { expression }) => term(kind, op, expression, use.value(0)),
];

function item(use: Use, list: Term): Term {
  const place = use.value(0);
  if (place.value === 'random' || place.value === 'any') use.fail(NO_LUCK);
  return typed(itemOf(typeOf(list)), 'item', list.expression, place);
}

const someItem = (type: Type) => orElse(itemOf(type), UNDEFINED);

function reduce(use: Use, list: Term): Term {
  const first = use.term(1);
  const total = use.over('reduce', list, 'value', first);
  const expression = { ...total.expression, args: [...total.expression.args, first.expression] };
  return { ...typed(eitherOf(typeOf(total), typeOf(first)), 'reduce'), expression };
}

/** `sort` too leaves the game's array as it is. */
function sorted(use: Use, list: Term): Term {
  const item = itemOf(typeOf(list));
  return { ...list, type: arrayOf(item), expression: use.over('sort', list, 'value', typed(item, 'each')).expression };
}

export const OF_LIST = byName<Term>([
  ...OF_ANY_GROUP,
  ['item(number)', item],
  member('contents', 'text', 'listText'),
  search('itemNumber(item)', 'count', 'itemNumber'),
  search('indexOf(item)', 'value', 'indexOf'),
  search('contains(item)', 'boolean', 'hasItem'),
  search('includes(item)', 'boolean', 'hasItem'),
  member('join(separator?)', 'text', 'joinItems'),
  method('at(index)', someItem),
  method('slice(start?, end?)', (type) => arrayOf(itemOf(type))),
  [
    'flat()',
    (_, list) => {
      const item = itemOf(typeOf(list));
      return typed(arrayOf(item.kinds === ARRAY ? itemOf(item) : item), 'flat', list.expression);
    },
  ],
  ['findIndex(test)', (use, list) => ({ kind: 'value', expression: use.over('findIndex', list, 'test').expression })],
  [
    'find(test)',
    (use, list) => typed(someItem(typeOf(list)), 'index', use.over('filter', list, 'test').expression, literal(0)),
  ],
  [
    'map(change)',
    (use, list) => {
      const made = use.over('map', list, 'value');
      return { kind: 'list', type: arrayOf(typeOf(made)), expression: made.expression };
    },
  ],
  ['reduce(combine, first)', reduce],
  method('toReversed()', (type) => arrayOf(itemOf(type))),
  ['toSorted(compare)', sorted],
  ['sort(compare)', sorted],
]);

export const VIEWS = {
  keys: (owner: Term) => typed(arrayOf(entryOf(typeOf(owner))[0]), 'keys', owner.expression),
  values: (owner: Term) => typed(arrayOf(entryOf(typeOf(owner))[1]), 'values', owner.expression),
  entries: (owner: Term) => typed(arrayOf({ kinds: ARRAY, pair: entryOf(typeOf(owner)) }), 'entries', owner.expression),
};

export const OF_SET = byName<Term>([
  ['size', (_, { expression }) => term('count', 'length', node('keys', expression))],
  ['has(key)', (use, { expression }) => term('boolean', 'hasItem', node('keys', expression), use.value(0))],
  ...Object.entries(VIEWS).map(([name, view]): Word<Term> => [`${name}()`, (_, owner) => view(owner)]),
]);

export const OF_MAP = byName<Term>([
  ...OF_SET.values(),
  ['get(key)', (use, map) => typed(orElse(entryOf(typeOf(map))[1], UNDEFINED), 'get', map.expression, use.value(0))],
]);

const text = () => ({ kinds: TEXT });
const inText = (name: string, kind: Kind): Word<Term> => [
  `${name}(part)`,
  (use, { expression }) => term(kind, 'search', expression, literal(name), use.value(0)),
];

export const OF_TEXT = byName<Term>([
  member('length', 'count', 'lengthOf'),
  member('contains(part)', 'boolean', 'contains'),
  ...['includes', 'startsWith', 'endsWith'].map((name) => inText(name, 'boolean')),
  inText('indexOf', 'value'),
  method('split(separator)', () => arrayOf(text())),
  method('at(index)', () => ({ kinds: TEXT | UNDEFINED })),
  ...[
    'slice(start?, end?)',
    'charAt(index)',
    'trim()',
    'toUpperCase()',
    'toLowerCase()',
    'toFixed(places?)',
    'padStart(length, filler?)',
    'padEnd(length, filler?)',
  ].map((usage) => method(usage, text)),
]);
