// The types of random programs, by name: `int`, `Point[]`, `Link?` (which may be null or undefined), `Map<word,int>`.
// A `word` has small letters only, so Scratch compares it as JavaScript does. A `text` is never compared or searched.
export type Type = string;

/** A program uses some of these. With none, it is in the plain core. */
export const FEATURES = [
  'locals',
  'returns',
  'recursion',
  'closures',
  'logic',
  'effects',
  'jumps',
  'math',
  'bits',
  'strings',
  'arrays',
  'callbacks',
  'records',
  'tables',
  'columns',
  'counters',
  'missing',
  'classes',
  'collections',
  'patterns',
  'garbage',
] as const;
export type Feature = (typeof FEATURES)[number];

/** The types that a variable can have, with the features that each needs. */
export const TYPES: [Type, ...Feature[]][] = [
  ['int'],
  ['int'],
  ['int'],
  ['real'],
  ['word'],
  ['text'],
  ['bool', 'logic'],
  ['int?', 'missing'],
  ['word?', 'missing'],
  ['int[]', 'arrays'],
  ['int[]', 'arrays'],
  ['word[]', 'arrays'],
  ['int[][]', 'arrays'],
  ['Point', 'records'],
  ['Point', 'records'],
  ['Point[]', 'records', 'arrays'],
  ['Point[]', 'records', 'arrays'],
  ['Point?', 'records', 'missing'],
  ['Link', 'records', 'missing'],
  ['Link?', 'records', 'missing'],
  ['Unit', 'records', 'arrays', 'logic'],
  ['Counter', 'classes'],
  ['Gauge', 'classes'],
  ['Counter[]', 'classes', 'arrays'],
  ['Map<word,int>', 'collections'],
  ['Map<int,Point>', 'collections', 'records'],
  ['Map<word,int[]>', 'collections', 'arrays'],
  ['Set<int>', 'collections'],
  ['Set<word>', 'collections'],
];

export const FIELDS: Record<Type, Record<string, Type>> = {
  Point: { x: 'int', y: 'int' },
  Link: { value: 'int', next: 'Link?' },
  Unit: { name: 'word', hp: 'real', alive: 'bool', at: 'Point', bag: 'int[]' },
  Counter: { count: 'int', name: 'word' },
  Gauge: { level: 'real', count: 'int' },
};
export const CLASSES = ['Counter', 'Gauge'];

export const fieldsOf = (type: Type): [string, Type][] => Object.entries(FIELDS[type] ?? {});
export const isScalar = (type: Type): boolean => ['int', 'real', 'word', 'text', 'bool'].includes(type);
export const isArray = (type: Type): boolean => type.endsWith('[]');
export const isMaybe = (type: Type): boolean => type.endsWith('?');
export const isMap = (type: Type): boolean => type.startsWith('Map<') && type.endsWith('>');
export const isSet = (type: Type): boolean => type.startsWith('Set<') && type.endsWith('>');
export const itemOf = (array: Type): Type => array.slice(0, -2);
export const present = (maybe: Type): Type => maybe.slice(0, -1);
/** A Map's key and value, or a Set's item. */
export const entryOf = (collection: Type) => collection.slice(4, -1).split(',') as [Type, Type];

const LARGEST = 1e12;
const LONGEST = 60;

export function holds(type: Type, value: unknown): boolean {
  if (isMaybe(type)) return value == null || holds(present(type), value);
  if (isArray(type))
    return Array.isArray(value) && value.length <= LONGEST && [...value].every((item) => holds(itemOf(type), item));
  switch (type) {
    case 'int':
      return Number.isInteger(value) && holds('real', value);
    case 'real':
      return typeof value === 'number' && Math.abs(value) <= LARGEST;
    case 'word':
      return holds('text', value) && /^[a-z]*$/.test(value as string);
    case 'text':
      return typeof value === 'string' && value.length <= LONGEST;
    case 'bool':
      return typeof value === 'boolean';
    default:
      return typeof value === 'object' && value !== null;
  }
}

export function simplest(type: Type): string {
  if (isMaybe(type)) return simplest(present(type));
  if (isArray(type)) return `[${simplest(itemOf(type))}]`;
  if (isMap(type)) return `new Map([[${entryOf(type).map(simplest).join(', ')}]])`;
  if (isSet(type)) return `new Set([${simplest(entryOf(type)[0])}])`;
  if (type in FIELDS) return instance(type, (field) => (isMaybe(field) ? 'null' : simplest(field)));
  return { word: '"a"', text: '"a"', bool: '(1 < 2)' }[type] ?? '1';
}

/** A new record or object of a class. */
export function instance(type: Type, valueOf: (field: Type) => string): string {
  const fields = fieldsOf(type);
  if (CLASSES.includes(type)) return `new ${type}(${fields.map(([, field]) => valueOf(field)).join(', ')})`;
  return `({ ${fields.map(([name, field]) => `${name}: ${valueOf(field)}`).join(', ')} })`;
}
