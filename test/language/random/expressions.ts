// Random expressions of a given type. Each can stand anywhere, since every operator comes in brackets.
import { sourceOf, typed } from './marks.ts';
import type { Callable, Choice, Scope } from './scope.ts';
import {
  CLASSES,
  entryOf,
  FIELDS,
  fieldsOf,
  instance,
  isArray,
  isMap,
  isMaybe,
  isScalar,
  isSet,
  itemOf,
  present,
  type Type,
} from './types.ts';

export const WORDS = ['a', 'b', 'ab', 'cab', 'dog', 'banana', ''];
const TEXTS = ['Hi there', ' x ', '0', '12', '007', '1.50', 'false', 'A,b,,C', '-', '猫'];
const LARGE = [255, 1000, 65536, 2147483647, 4294967296, -2147483648];

const number = (value: number) => (value < 0 ? `(${value})` : String(value));
const small = (scope: Scope, low: number, high: number) => number(scope.luck.between(low, high));

/** A value whose parts come from `part`. */
function built(scope: Scope, type: Type, part: (type: Type) => string): string {
  const { luck } = scope;
  const some = (write: () => string) => scope.several(luck.chance(0.1) ? 0 : 1, 4, write).join(', ');
  if (isMaybe(type)) return luck.chance(0.5) ? part(present(type)) : scope.pick(['null', 'null', 'undefined']);
  if (isArray(type)) return `[${some(() => part(itemOf(type)))}]`;
  if (isMap(type)) return `new Map([${some(() => `[${entryOf(type).map(part).join(', ')}]`)}])`.replace('([])', '()');
  if (isSet(type)) return `new Set([${some(() => part(entryOf(type)[0]))}])`.replace('([])', '()');
  if (type in FIELDS) return instance(type, part);
  if (type === 'int') return luck.chance(0.04) ? number(scope.pick(LARGE)) : small(scope, -3, 9);
  if (type === 'real') return number(luck.between(-40, 90) / scope.pick([2, 4, 10]));
  if (type !== 'bool') return JSON.stringify(scope.pick(type === 'word' ? WORDS : TEXTS));
  return scope.has('logic') ? String(luck.chance(0.5)) : `(${small(scope, 0, 3)} < 2)`;
}

export const literal = (scope: Scope, type: Type): string => built(scope, type, (part) => literal(scope, part));

export function expression(outer: Scope, type: Type): string {
  const scope = outer.with({ depth: outer.depth - outer.luck.between(1, 2) });
  const named = scope.variables.filter((variable) => variable.type === type);
  const leaves: Choice[] = [
    scope.among(isScalar(type) ? 8 : 16, named, ({ name }) => name),
    [2, () => literal(scope, type)],
  ];
  const choices = outer.depth > 0 ? [...leaves, ...ofAnyType(scope, type), ...ofOwnType(scope, type)] : leaves;
  return typed(type, scope.choose(choices));
}

/** An expression whose value may be changed. It is mostly a variable, so that the change is seen later. */
export function changeable(scope: Scope, type: Type): string {
  const own = scope.with({ variables: scope.variables.filter(({ isTable }) => !isTable) });
  return expression(scope.luck.chance(0.7) ? own.with({ depth: 0 }) : own, type);
}

/** The types of the variables in reach that pass the test. Now and then, all types that do. */
export const typesAtHand = (scope: Scope, test: (type: Type) => unknown): Type[] =>
  (scope.luck.chance(0.15) ? scope.types : scope.variables.map(({ type }) => type)).filter(test);

/** A value that may be missing, and is not just the word `null` or `undefined`. */
function perhaps(scope: Scope, type: Type): string {
  const code = expression(scope.with({ depth: Math.max(1, scope.depth) }), `${type}?`);
  return /^(null|undefined)$/.test(sourceOf(code)) ? perhaps(scope, type) : code;
}

export function condition(scope: Scope): string {
  if (!scope.has('logic') || scope.luck.chance(0.75)) return expression(scope, 'bool');
  return expression(scope, scope.pick(scope.types.filter((type) => isScalar(type) || isMaybe(type))));
}

const natural = (scope: Scope) => `Math.abs(${expression(scope, 'int')})`;

/** It may be out of range. TurboWarp's compiler keeps only 32 bits of an index. */
const anyIndex = (scope: Scope) =>
  scope.luck.chance(0.6) ? small(scope, -2, 5) : `Math.max(-99, Math.min(99, ${expression(scope, 'int')}))`;

/** An item of an array in a variable, which exists unless the array is empty. */
export function itemIn(scope: Scope, name: string, type: Type, isWritten = false): string {
  const length = `${typed(type, name)}.length`;
  return `${name}[${scope.choose([
    [1, () => '0'],
    // A write to place -1 is one of the manual's differences from Node.
    [1, () => (isWritten ? `Math.max(${length}, 1) - 1` : `${length} - 1`)],
    [2, () => `${natural(scope)} % Math.max(1, ${length})`],
  ])}]`;
}

/** Something of this type that can be assigned to. */
export function places(scope: Scope, type: Type): Choice[] {
  const own = scope.variables.filter(({ isTable }) => !isTable);
  return [
    scope.among(
      4,
      own.filter((variable) => variable.type === type && variable.canAssign),
      ({ name }) => name,
    ),
    scope.among(2, fieldsWith(scope, type), ([owner, field]) => `${changeable(scope, owner)}.${field}`),
    scope.among(
      2,
      own.filter((variable) => variable.type === `${type}[]`),
      (array) => itemIn(scope, array.name, array.type, true),
    ),
  ].filter(([weight]) => weight);
}

export function assignment(scope: Scope, type: Type, place: string): string {
  const set = (operators: string[], value: string) => `${place} ${scope.pick(operators)} ${value}`;
  const isNumber = type === 'int' || type === 'real';
  return scope.choose([
    [3, () => set(['='], expression(scope, type))],
    [isNumber && 4, () => set(['+=', '+=', '-=', '*='], expression(scope, type))],
    [isNumber && 2, () => scope.pick([`${place}++`, `${place}--`, `++${place}`, `--${place}`])],
    [type === 'real' && 1, () => set(['/='], small(scope, 2, 5))],
    [type === 'int' && scope.has('bits') && 1, () => set(['&=', '|=', '^=', '>>='], expression(scope, type))],
    [(type === 'word' || type === 'text') && scope.has('strings') && 3, () => set(['+='], expression(scope, type))],
    [isScalar(type) && scope.has('logic') && 0.5, () => set(['||=', '&&='], expression(scope, type))],
    [isMaybe(type) && 1, () => set(['??='], expression(scope, present(type)))],
  ]);
}

export function call(scope: Scope, { name, owner, fuel, parameters, required }: Callable): string {
  const given = parameters
    .slice(0, scope.luck.between(required, parameters.length))
    .map((type, at) => (at >= required && scope.luck.chance(0.1) ? 'undefined' : expression(scope, type)));
  return `${owner ? `${changeable(scope, owner)}.` : ''}${name}(${[...(fuel ? [fuel] : []), ...given].join(', ')})`;
}

/** An inline arrow that takes the first `required` of these parameters, and perhaps the rest. */
function arrow(scope: Scope, parameters: Type[], required: number, body: (inner: Scope) => string): string {
  const names = scope.innerNames(scope.luck.chance(0.7) ? required : parameters.length);
  const inner = scope.adding(...names.map((name, at) => ({ name, type: parameters[at]! })));
  return `(${names.join(', ')}) => ${body(inner.with({ depth: Math.max(1, scope.depth) }))}`;
}

const search = (scope: Scope, array: Type, methods: string[]) =>
  `${expression(scope, array)}.${scope.pick(methods)}(${arrow(scope, [itemOf(array), 'int'], 1, condition)})`;

/** It has no effects and gives one order, so every stable sort has the same result. */
export function comparator(scope: Scope, item: Type): string | undefined {
  if (item === 'word')
    return scope.pick(['', '(a, b) => a.length - b.length', '(a, b) => (a < b ? 1 : a > b ? -1 : 0)']);
  if (item === 'int') return scope.pick(['(a, b) => a - b', '(a, b) => b - a', '(a, b) => Math.abs(a) - Math.abs(b)']);
  if (item === 'Point') return scope.pick(['(a, b) => a.x - b.x', '(a, b) => b.y - a.y || a.x - b.x']);
  return undefined;
}

const fieldsWith = (scope: Scope, type: Type) =>
  typesAtHand(scope, (owner) => owner in FIELDS).flatMap((owner) =>
    fieldsOf(owner).flatMap(([name, field]) => (field === type ? [[owner, name] as const] : [])),
  );

function ofAnyType(scope: Scope, type: Type): Choice[] {
  const same = () => expression(scope, type);
  const targets = scope.has('effects') ? places(scope, type) : [];
  const counters = scope.has('effects') ? places(scope, 'int') : [];
  return [
    [scope.has('logic') && 1.5, () => `(${condition(scope)} ? ${same()} : ${same()})`],
    [scope.has('logic') && isScalar(type) && 1, () => `(${same()} ${scope.pick(['&&', '||'])} ${same()})`],
    [
      scope.has('missing') && !isMaybe(type) && 2,
      () => `(${perhaps(scope, type)} ${scope.pick(['??', '??', '||'])} ${same()})`,
    ],
    [targets.length && 2, () => `(${assignment(scope, type, scope.choose(targets))})`],
    [counters.length && 0.3, () => `(${assignment(scope, 'int', scope.choose(counters))}, ${same()})`],
    scope.among(
      6,
      scope.callables.filter(({ result }) => result === type),
      (callable) => call(scope, callable),
    ),
    scope.among(4, fieldsWith(scope, type), ([owner, field]) => `${expression(scope, owner)}.${field}`),
    scope.among(
      3,
      scope.variables.filter((variable) => variable.type === `${type}[]`),
      (array) => itemIn(scope, array.name, array.type),
    ),
    scope.among(
      2,
      scope.lookups.filter((lookup) => lookup.type === type),
      ({ name }) => name + scope.pick(['.cab', '["dog"]', `[${condition(scope)} ? "a" : "dog"]`]),
    ),
    scope.among(scope.has('callbacks') && 0.7, typesAtHand(scope, isArray), (array) => {
      const step = arrow(scope, [type, itemOf(array), 'int'], 2, (inner) => expression(inner, type));
      return `${expression(scope, array)}.reduce(${step}, ${same()})`;
    }),
  ];
}

function ofOwnType(scope: Scope, type: Type): Choice[] {
  if (isMaybe(type)) return maybes(scope, present(type));
  if (isScalar(type)) return { int: ints, real: reals, word: words, text: texts, bool: bools }[type]!(scope);
  const same = () => expression(scope, type);
  const fresh: Choice = [4, () => built(scope, type, (part) => expression(scope, part))];
  if (isArray(type)) return [fresh, ...arrays(scope, type)];
  if (isMap(type)) return [fresh, [1, () => `new Map(${same()})`]];
  if (isSet(type))
    return [fresh, [scope.has('arrays') && 2, () => `new Set(${expression(scope, `${entryOf(type)[0]}[]`)})`]];
  return [
    fresh,
    scope.among(
      scope.has('patterns') && !CLASSES.includes(type) && 3,
      fieldsOf(type),
      ([name, field]) => `({ ...${same()}${scope.luck.chance(0.7) ? `, ${name}: ${expression(scope, field)}` : ''} })`,
    ),
  ];
}

function maybes(scope: Scope, type: Type): Choice[] {
  const array = `${type}[]`;
  const hasArray = scope.types.includes(array);
  return [
    [3, () => expression(scope, type)],
    [hasArray && 4, () => `${expression(scope, array)}[${anyIndex(scope)}]`],
    [hasArray && 1, () => `${expression(scope, array)}.at(${anyIndex(scope)})`],
    [hasArray && 2, () => `${changeable(scope, array)}.${scope.pick(['pop', 'shift'])}()`],
    [hasArray && scope.has('callbacks') && 2, () => search(scope, array, ['find', 'find', 'findLast'])],
    [scope.types.includes(`${array}[]`) && 1, () => `(${perhaps(scope, array)}?.[${anyIndex(scope)}])`],
    [type === 'word' && scope.has('strings') && 2, () => `${expression(scope, 'word')}[${anyIndex(scope)}]`],
    scope.among(
      3,
      [...fieldsWith(scope, type), ...fieldsWith(scope, `${type}?`)],
      ([owner, field]) => `(${perhaps(scope, owner)}?.${field})`,
    ),
    scope.among(
      4,
      typesAtHand(scope, (map) => isMap(map) && entryOf(map)[1] === type),
      (map) => `${expression(scope, map)}.get(${expression(scope, entryOf(map)[0])})`,
    ),
    scope.among(
      2,
      scope.lookups.filter((lookup) => lookup.type === type),
      ({ name }) => `${name}[${expression(scope, 'word')}]`,
    ),
  ];
}

const isCollection = (type: Type) => isMap(type) || isSet(type);
const isSearchable = (type: Type) => isArray(type) && type !== 'int[][]';

function ints(scope: Scope): Choice[] {
  const [int, real, word] = [
    () => expression(scope, 'int'),
    () => expression(scope, 'real'),
    () => expression(scope, 'word'),
  ];
  const [math, bits, strings] = [scope.has('math'), scope.has('bits'), scope.has('strings')];
  const lists = typesAtHand(scope, isArray);
  return [
    [8, () => `(${int()} ${scope.pick(['+', '+', '-', '*'])} ${int()})`],
    [2, () => `(${natural(scope)} % ${small(scope, 2, 9)})`],
    [0.5, () => `(-${int()})`],
    [1.5, () => `Math.${scope.pick(['floor', 'ceil', 'round'])}(${real()})`],
    [1, () => `${expression(scope, scope.pick(['word', 'text']))}.length`],
    [math && 2, () => `Math.${scope.pick(['min', 'max'])}(${scope.several(2, 3, int).join(', ')})`],
    [math && 1, () => `Math.${scope.pick(['trunc', 'sign'])}(${real()})`],
    [math && 0.5, () => `(${int()} ** ${small(scope, 0, 3)})`],
    [math && 0.5, () => `Math.pow(${small(scope, -3, 3)}, ${natural(scope)} % 6)`],
    [math && 0.5, () => `Number(${expression(scope, 'bool')})`],
    [bits && 2, () => `(${int()} ${scope.pick(['&', '|', '^'])} ${int()})`],
    [
      bits && 1.5,
      () => `(${int()} ${scope.pick(['<<', '>>', '>>>'])} ${scope.luck.chance(0.7) ? small(scope, 0, 8) : int()})`,
    ],
    [bits && 1, () => scope.pick([`(~${int()})`, `(${real()} | 0)`])],
    [strings && 1, () => `${word()}.${scope.pick(['indexOf', 'lastIndexOf'])}(${word()})`],
    [strings && 0.5, () => scope.pick([`Number(String(${int()}))`, `parseInt(${int()} + "px", 10)`])],
    [scope.has('math', 'arrays', 'patterns') && 1, () => `Math.max(${int()}, ...${expression(scope, 'int[]')})`],
    scope.among(2, lists, (array) => `${expression(scope, array)}.length`),
    scope.among(
      1,
      lists.filter(isSearchable),
      (array) =>
        `${expression(scope, array)}.${scope.pick(['indexOf', 'indexOf', 'lastIndexOf'])}(${expression(scope, itemOf(array))})`,
    ),
    scope.among(scope.has('callbacks') && 1, lists, (array) => search(scope, array, ['findIndex'])),
    scope.among(
      scope.has('effects') && 0.5,
      lists,
      (array) => `${changeable(scope, array)}.push(${expression(scope, itemOf(array))})`,
    ),
    scope.among(1.5, typesAtHand(scope, isCollection), (type) => `${expression(scope, type)}.size`),
  ];
}

function reals(scope: Scope): Choice[] {
  const real = () => expression(scope, 'real');
  return [
    [4, () => expression(scope, 'int')],
    [5, () => `(${real()} ${scope.pick(['+', '-', '*'])} ${real()})`],
    [2, () => `(${real()} / ${scope.pick(['2', '3', '(-4)', '10'])})`],
    [1, () => `(${real()} / (Math.abs(${real()}) + 1))`],
    [1, () => `(Math.abs(${real()}) % ${scope.pick(['1', '2.5', '360'])})`],
    [1, () => `Math.sqrt(Math.abs(${real()}))`],
    [scope.has('math') && 2, () => `Math.${scope.pick(['min', 'max'])}(${real()}, ${real()})`],
  ];
}

/** A number that Scratch can give only to some places. It is fit to be reported, and for nothing more. */
export function inexact(scope: Scope): string {
  const real = () => expression(scope, 'real');
  return scope.choose([
    [2, () => `Math.${scope.pick(['sin', 'cos', 'atan'])}(Math.abs(${real()}) % 7)`],
    [1, () => `Math.hypot(${real()}, ${real()})`],
    [1, () => `Math.atan2(${expression(scope, 'int')} + 0.5, ${real()})`],
    [1, () => `Math.${scope.pick(['log', 'log2', 'log10', 'cbrt'])}(Math.abs(${real()}) + 1)`],
    [1, () => `((Math.abs(${real()}) % 50) + 1) ** ${scope.pick(['0.5', '1.5', '(-1)'])}`],
  ]);
}

const range = (scope: Scope) => scope.several(1, 2, () => anyIndex(scope)).join(', ');

/** Methods that neither compare nor search. */
function cuts(scope: Scope, type: Type): Choice[] {
  const same = () => expression(scope, type);
  const strings = scope.has('strings');
  return [
    [2, () => `\`\${${same()}}${scope.pick(WORDS)}\${${same()}}\``],
    [strings && 3, () => `(${same()} + ${same()})`],
    [strings && 2, () => `${same()}.${scope.pick(['slice', 'slice', 'substring'])}(${range(scope)})`],
    [strings && 1, () => `${same()}.charAt(${anyIndex(scope)})`],
    [strings && 0.5, () => `${same()}.repeat(${natural(scope)} % 3)`],
    [strings && 1, () => `${same()}.${scope.pick(['padStart', 'padEnd'])}(${small(scope, 0, 8)}, ${same()})`],
  ];
}

function words(scope: Scope): Choice[] {
  const word = () => expression(scope, 'word');
  const strings = scope.has('strings');
  return [
    ...cuts(scope, 'word'),
    [
      strings && 1,
      () => `${word()}.${scope.pick(['replace', 'replaceAll'])}(${scope.pick(['"a"', '"an"', '"b"'])}, ${word()})`,
    ],
    [strings && 0.5, () => `String.fromCharCode(97 + (${natural(scope)} % 26))`],
    [strings && 0.3, () => `${word()}.toUpperCase().toLowerCase()`],
    [scope.has('arrays') && 1.5, () => `${expression(scope, 'word[]')}.join(${scope.pick(['""', '"x"'])})`],
  ];
}

function texts(scope: Scope): Choice[] {
  const text = () => expression(scope, 'text');
  const shown = () => expression(scope, scope.pick(scope.types.filter((type) => isScalar(type.replace('?', '')))));
  const strings = scope.has('strings');
  return [
    ...cuts(scope, 'text'),
    [2, () => expression(scope, 'word')],
    [4, () => `\`\${${shown()}}${scope.pick([':', ' ', '.'])}\${${shown()}}\``],
    [strings && 3, () => (scope.luck.chance(0.5) ? `(${text()} + ${shown()})` : `(${shown()} + ${text()})`)],
    [strings && 1, () => `String(${shown()})`],
    [strings && 1.5, () => `${text()}.${scope.pick(['trim', 'trimStart', 'trimEnd', 'toUpperCase', 'toLowerCase'])}()`],
    [strings && 0.7, () => `(${expression(scope, 'real')}).toFixed(${small(scope, 0, 2)})`],
    [strings && 0.5, () => `(${expression(scope, 'int')}).toString(${scope.pick(['', '2', '16'])})`],
    [
      scope.has('arrays') && 2,
      () => `${expression(scope, scope.pick(['int[]', 'word[]']))}.join(${scope.pick(['', '""', '", "'])})`,
    ],
  ];
}

function bools(scope: Scope): Choice[] {
  const pair = (type: Type, operators: string[]) =>
    `(${expression(scope, type)} ${scope.pick(operators)} ${expression(scope, type)})`;
  const equal = ['===', '!==', '==', '!='];
  const word = () => expression(scope, 'word');
  const lists = typesAtHand(scope, isArray);
  return [
    [10, () => pair(scope.pick(['int', 'int', 'real', 'word']), ['<', '>', '<=', '>=', '<', '>', ...equal])],
    [2, () => pair('bool', ['&&', '||'])],
    [1.5, () => `(!${condition(scope)})`],
    [scope.has('logic') && 0.5, () => pair('bool', equal)],
    [scope.has('logic') && 0.5, () => `Boolean(${condition(scope)})`],
    [0.5, () => `${word()}.includes(${word()})`],
    [scope.has('strings') && 1, () => `${word()}.${scope.pick(['startsWith', 'endsWith'])}(${word()})`],
    [scope.has('math') && 0.5, () => `Number.isInteger(${expression(scope, 'real')})`],
    scope.among(
      1.5,
      typesAtHand(scope, (type) => !isScalar(type)),
      (type) => pair(type, ['===', '!==']),
    ),
    scope.among(
      2,
      typesAtHand(scope, isMaybe),
      (type) => `(${expression(scope, type)} ${scope.pick(equal)} ${scope.pick(['null', 'undefined'])})`,
    ),
    scope.among(
      1.5,
      lists.filter(isSearchable),
      (array) => `${expression(scope, array)}.includes(${expression(scope, itemOf(array))})`,
    ),
    scope.among(scope.has('callbacks') && 2, lists, (array) => search(scope, array, ['some', 'every'])),
    scope.among(
      2,
      typesAtHand(scope, isCollection),
      (type) =>
        `${changeable(scope, type)}.${scope.pick(['has', 'has', 'delete'])}(${expression(scope, entryOf(type)[0])})`,
    ),
  ];
}

function arrays(scope: Scope, type: Type): Choice[] {
  const item = itemOf(type);
  const [same, one] = [() => expression(scope, type), () => expression(scope, item)];
  const [callbacks, patterns] = [scope.has('callbacks'), scope.has('patterns')];
  const order = comparator(scope, item);
  const views = typesAtHand(scope, isCollection).flatMap((owner) =>
    entryOf(owner).flatMap((part, at) =>
      part === item ? [[owner, isSet(owner) ? '' : ['.keys()', '.values()'][at]!] as const] : [],
    ),
  );
  return [
    [2, () => `${same()}.slice(${scope.luck.chance(0.3) ? '' : range(scope)})`],
    [1, () => `${same()}.concat(${same()})`],
    [1, () => `${changeable(scope, type)}.reverse()`],
    [1, () => `${changeable(scope, type)}.splice(${range(scope)})`],
    [1, () => `${scope.pick(['new Array', 'Array'])}(${small(scope, 1, 4)}).fill(${one()})`],
    [item === 'int' && 0.5, () => `${expression(scope, 'int[][]')}.flat()`],
    [
      item === 'word' && scope.has('strings') && 2,
      () => `${expression(scope, 'word')}.split(${scope.pick(['""', '"a"', '"an"'])})`,
    ],
    [item === 'word' && scope.has('strings') && patterns && 1, () => `[...${expression(scope, 'word')}]`],
    [
      patterns && 3,
      () => `[${scope.several(1, 3, () => (scope.luck.chance(0.6) ? `...${same()}` : one())).join(', ')}]`,
    ],
    [callbacks && 3, () => search(scope, type, ['filter'])],
    [callbacks && order !== undefined && 2, () => `${changeable(scope, type)}.sort(${order})`],
    [
      callbacks && 1,
      () => {
        const index = scope.newName('v');
        const made = expression(scope.adding({ name: index, type: 'int' }), item);
        return `Array.from({ length: ${small(scope, 0, 4)} }, (_, ${index}) => ${made})`;
      },
    ],
    scope.among(callbacks && 4, typesAtHand(scope, isArray), (from) => {
      const [method, result] = scope.luck.chance(0.85) ? ['map', item] : ['flatMap', type];
      return `${expression(scope, from)}.${method}(${arrow(scope, [itemOf(from), 'int'], 1, (inner) => expression(inner, result))})`;
    }),
    scope.among(2, views, ([owner, view]) =>
      patterns ? `[...${expression(scope, owner)}${view}]` : `Array.from(${expression(scope, owner)}${view})`,
    ),
    scope.among(
      1,
      scope.lookups.filter((lookup) => item === 'word' || lookup.type === item),
      (lookup) => `Object.${lookup.type === item ? 'values' : 'keys'}(${lookup.name})`,
    ),
  ];
}
