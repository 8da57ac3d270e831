/** A `cap` ends its stack, except `stop` with "other scripts". A block that wraps others is a `stack` or `cap` with a substack argument. */
export type Shape = 'hat' | 'stack' | 'cap' | 'reporter' | 'boolean';

export type Editor = 'scratch' | 'turbowarp' | 'gandi';

/** A kind of name that comes from the project or the keyboard, not from a fixed list. */
export type NameKind =
  | 'sprite'
  | 'costume'
  | 'backdrop'
  | 'sound'
  | 'key'
  | 'message'
  | 'variable'
  | 'list'
  /** A variable of the sprite or stage that the block's OBJECT input names. */
  | 'property'
  | 'parameter';

export interface Choice {
  /** As project.json stores it, such as `_myself_`. */
  readonly value: string;
  /** As a page spells it, such as `myself`. A project may store this text too: a sprite "edge", an effect "ghost". */
  readonly page: string;
}

/** What a dropdown offers: its fixed choices, and the names of one kind. */
export interface Options {
  readonly choices: readonly Choice[];
  readonly names?: NameKind;
  /** Other values are valid too: the choices are only the common ones. */
  readonly open?: true;
}

/** The shadow's number in project.json: number, positive number, whole number, integer, angle, colour, text. */
export type LiteralType = 4 | 5 | 6 | 7 | 8 | 9 | 10;

/** An input that holds a typed-in value or a reporter. */
export interface LiteralArgument {
  readonly kind: 'literal';
  readonly name: string;
  readonly type: LiteralType;
  readonly default: string;
}

/** An input with no shadow: a pointed slot for a condition, or a mouth for a stack of blocks. */
export interface SlotArgument {
  readonly kind: 'boolean' | 'substack';
  readonly name: string;
}

/**
 * An input that holds a reporter or a shadow block with one field: a dropdown, or the note or LED picker.
 * project.json stores the shadow `event_broadcast_menu` as the primitive `[11, name, id]`.
 */
export interface MenuArgument extends Options {
  readonly kind: 'menu';
  readonly name: string;
  readonly shadow: string;
  readonly field: string;
  /** The stored value. Empty where only the project can supply one. */
  readonly default: string;
}

/** A dropdown on the block itself, which takes no reporter. */
export interface FieldArgument extends Options {
  readonly kind: 'field';
  readonly name: string;
  readonly default: string;
}

export type Argument = LiteralArgument | SlotArgument | MenuArgument | FieldArgument;

/**
 * A page writes a block in one of three ways, and exactly one of `name`, `method` and `syntax` is set.
 * Substacks come last in `args`. A hat's script is not among them: it follows as one more arrow function.
 */
export interface Block {
  readonly opcode: string;
  /** A call: `name(...args)`. */
  readonly name?: string;
  /** A member of the list in `args[0]`: `items.method(...other args)`. Positions count from 1. */
  readonly method?: string;
  /** The method is written without brackets: `items.length`. */
  readonly property?: true;
  /** An example of the JavaScript syntax, such as `a + b`. The page code knows these blocks by opcode. */
  readonly syntax?: string;
  readonly shape: Shape;
  /** The id of its `Category`. */
  readonly category: string;
  /** The editors that can open a project with this block. */
  readonly editors: readonly Editor[];
  /** Not in Scratch's palette, though projects hold it. */
  readonly hidden?: true;
  /** The palette offers it only there. Elsewhere it loads, and mostly does nothing. */
  readonly only?: 'sprite' | 'stage';
  /** The words on the block, with `[NAME]` for each argument but substacks. */
  readonly text: { readonly en: string; readonly zh: string };
  /** In the order in which a page writes them. */
  readonly args: readonly Argument[];
}

export interface Category {
  /** For an extension, the id in project.json's `extensions`. */
  readonly id: string;
  readonly title: { readonly en: string; readonly zh: string };
  /** A project that uses its blocks lists it in `extensions`. */
  readonly extension?: true;
  /** What it needs from outside the project. */
  readonly needs?: 'network' | 'camera' | 'hardware';
  readonly blocks: readonly Block[];
}
