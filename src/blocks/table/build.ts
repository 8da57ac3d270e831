// Builders that keep each entry of the table short.
import { EDITORS } from '../editors.ts';
import type {
  Argument,
  Block,
  Category,
  Editor,
  FieldArgument,
  LiteralArgument,
  LiteralType,
  MenuArgument,
  NameKind,
  Options,
  Shape,
  SlotArgument,
} from '../types.ts';

type Entry = Omit<Block, 'category'>;

/** A call name, or one of the other ways in which a page writes a block. */
type Spelling = string | Pick<Block, 'method' | 'property' | 'syntax'>;

const shaped =
  (shape: Shape) =>
  (opcode: string, spelling: Spelling, en: string, zh: string, args: Argument[] = []): Entry => ({
    opcode,
    ...(typeof spelling === 'string' ? { name: spelling } : spelling),
    shape,
    editors: EDITORS,
    text: { en, zh },
    args,
  });

export const hat = shaped('hat');
export const stack = shaped('stack');
export const cap = shaped('cap');
export const reporter = shaped('reporter');
export const boolean = shaped('boolean');

export const syntax = (example: string): Spelling => ({ syntax: example });
export const method = (name: string): Spelling => ({ method: name });

const marked = (marks: Partial<Entry>, entries: Entry[]): Entry[] => entries.map((entry) => ({ ...entry, ...marks }));

export const hidden = (entries: Entry[]) => marked({ hidden: true }, entries);
export const spriteOnly = (entries: Entry[]) => marked({ only: 'sprite' }, entries);
export const stageOnly = (entries: Entry[]) => marked({ only: 'stage' }, entries);
export const onlyIn = (editors: Editor[], entries: Entry[]) => marked({ editors }, entries);

export const category = (id: string, en: string, zh: string, entries: Entry[]): Category => ({
  id,
  title: { en, zh },
  blocks: entries.map((entry) => ({ ...entry, category: id })),
});

export const extension = (...parts: Parameters<typeof category>): Category => ({
  ...category(...parts),
  extension: true,
});

export const needing = (needs: Category['needs'], categories: Category[]): Category[] =>
  categories.map((each) => ({ ...each, needs }));

const literal =
  (type: LiteralType) =>
  (name: string, value: string | number = ''): LiteralArgument => ({
    kind: 'literal',
    name,
    type,
    default: String(value),
  });

export const number = literal(4);
export const positive = literal(5);
export const whole = literal(6);
export const integer = literal(7);
export const angle = literal(8);
export const colour = literal(9);
export const text = literal(10);

export const condition = (name = 'CONDITION'): SlotArgument => ({ kind: 'boolean', name });
export const substack = (name = 'SUBSTACK'): SlotArgument => ({ kind: 'substack', name });

/** Values that a page spells as they are stored, or a map from page spelling to stored value. */
export function oneOf(values: string[] | Record<string, string>, names?: NameKind): Options {
  const pairs = Array.isArray(values) ? values.map((value) => [value, value] as const) : Object.entries(values);
  return { choices: pairs.map(([page, value]) => ({ page, value })), ...(names && { names }) };
}

export const nameOf = (names: NameKind): Options => oneOf([], names);

/** Values that are stored in capitals. */
export const capitals = (words: string[]): Options =>
  oneOf(Object.fromEntries(words.map((word) => [word, word.toUpperCase()])));

/** Values that are stored as their position, counted from `first`. */
export const numbered = (first: number, words: string[]): Options => ({
  choices: words.map((page, index) => ({ page, value: String(first + index) })),
});

export const ANYTHING: Options = { choices: [], open: true };

const firstOf = (options: Options) => options.choices[0]?.value ?? '';

export const field = (name: string, options: Options, value = firstOf(options)): FieldArgument => ({
  kind: 'field',
  name,
  ...options,
  default: value,
});

/** A menu whose shadow's field has the name of the input. */
export const menu = (name: string, shadow: string, options: Options, value = firstOf(options)): MenuArgument => ({
  kind: 'menu',
  name,
  shadow,
  field: name,
  ...options,
  default: value,
});

/** An extension's menu: its shadow is `<extension>_menu_<menu>`, and the shadow's field is named after the menu. */
export const extensionMenu = (name: string, shadow: string, options: Options, value?: string): MenuArgument => ({
  ...menu(name, shadow, options, value),
  field: shadow.split('_menu_')[1]!,
});

export const NOTE = menu('NOTE', 'note', ANYTHING, '60');
export const VARIABLE = field('VARIABLE', nameOf('variable'));
export const KEYS = oneOf(['any'], 'key');
export const TOUCHABLE = { 'mouse pointer': '_mouse_', edge: '_edge_' };
