// The intermediate form. Lowering gives a tree in which any node may have effects and a value, as in JavaScript.
// Flattening leaves only the `Flat` nodes: statements in a row, with expressions that Scratch has blocks for.
import type { AnyNode } from 'acorn';
import { type Argument } from '../../../blocks/index.ts';
import type { Value } from '../../../project/model.ts';
import type { Data, Field, Input, Signature } from '../../../project/scripts/index.ts';
import type { Scope } from '../../scope.ts';
import type { Class } from '../bind/names.ts';
import { type Shape, type Site, type Type } from '../infer/types.ts';
import type { Source } from '../source.ts';

/** Where something was written. What comes from the library has the place of its use. */
export interface Origin {
  source: Source;
  start: number;
}

export interface Variable {
  name: string;
  type: Type;
  /** The sprite or stage that stores it. */
  home: Scope;
  /** `named`: at the top of a page or module. `lasting`: as long-lived, but made by the compiler. */
  role: 'named' | 'lasting' | 'parameter' | 'local' | 'temporary';
  /** Of all but the first two roles. */
  owner?: Procedure;
  /** It is given its value once. A lasting one gets it in the setup. */
  isConstant?: boolean;
  /** It stands for a variable or list that a page declares in the plain core. */
  data?: Data;
  /** Its saved value. */
  value?: Value;
  /** It holds the only object of its kind, which is stored here and not in a table. */
  storage?: Storage;
  at?: Origin;
}

export interface List {
  name: string;
  home: Scope;
  items: Value[];
  data?: Data;
  /** Of its items. */
  type?: Type;
  /** It stands for a local of this function. */
  owner?: Procedure;
  /** Its name is the source's own. */
  isNamed?: boolean;
  /** It is a field of this table. */
  columnOf?: Shape;
}

/** A list for an array, or a variable for each field of a record. */
export type Storage = List | Map<string, Variable>;

/** A script, a custom block, or what the top level of the pages does before the game is saved. */
export interface Procedure {
  kind: 'script' | 'function' | 'setup';
  name: string;
  home: Scope;
  at: Origin;
  parameters: Variable[];
  result?: Variable;
  body: Node[];
  /** What a return leaves. */
  end: Label;
  /** As the page declares it, for a function at the top of a sprite's own page. */
  signature?: Signature;
  warp: boolean;
  /** It takes no frames, unless it holds a block that waits. */
  isInstant?: boolean;
  /** It is written in the plain core, so it must become exactly its blocks. */
  isPlain: boolean;
  /** The statement of a page or module that it comes from. */
  syntax?: AnyNode;
  /** It is a loop of that statement, cut out to run without screen refresh. */
  isPart?: boolean;
  /** A script's first block, if that is a hat. */
  hat?: Node;
}

export interface Label {
  name: string;
}

/** How an argument of a block is stored. `any` is a generic block's input, whose content decides. */
export type Slot = Exclude<Argument, { kind: 'field' | 'substack' }> | { kind: 'any'; name: string };

export type Primitive = Value | null | undefined;

/** Named as a page writes them,, and counting from 1. */
export type ListOperation =
  | 'add'
  | 'delete'
  | 'clear'
  | 'insert'
  | 'replace'
  | 'item'
  | 'itemNumber'
  | 'length'
  | 'contains'
  | 'show'
  | 'hide'
  | 'contents';

/** What a method is called on. A record that has no class or method has no entry. */
export type Receiver = 'text' | 'number' | 'array' | Class;

export type Comparison = '==' | '===' | '<' | '>';

type Flat =
  /** `text` is a number as it was typed. */
  | { kind: 'literal'; value: Primitive; text?: string; isExact?: boolean }
  /** An input that is finished already: a dropdown, a shadow, or with no `input` an empty slot. */
  | { kind: 'fixed'; input?: Input }
  | { kind: 'read'; variable: Variable }
  /** With `by`, a change block. */
  | { kind: 'set'; variable: Variable; by?: boolean }
  | {
      kind: 'block';
      opcode: string;
      slots: readonly Slot[];
      fields: Record<string, Field | Variable | List>;
      /** The input that holds each of `bodies`. */
      mouths?: string[];
      /** A generic block's inputs as they were written. Some extensions go by their order. */
      order?: string[];
      mutation?: Record<string, unknown>;
      isGeneric?: boolean;
      /** It stops the game for a fault, and so is no reason for code around it to yield. */
      isHalt?: boolean;
      /** It only turns its first argument into a number, which a slot for numbers does anyway. */
      isCast?: boolean;
      /** It moves a position by a whole number. */
      isCounting?: boolean;
    }
  /** `flags` overrule the callee's own. With `holdsArguments`, memory may be collected while it runs. As a statement, it may put its result into `target`. */
  | { kind: 'call'; callee: Procedure; flags?: Signature['flags']; target?: Variable; holdsArguments?: boolean }
  /** Two bodies. A page's empty `else` is kept. */
  | { kind: 'if'; hasElse?: boolean }
  /** It has a test for going on, a turn and a step. Once flat, it has a test for ending and one body. */
  | {
      kind: 'loop';
      isInstant?: boolean;
      testsLast?: boolean;
      waits?: boolean;
      /** Its argument is the number of turns. */
      isCounted?: boolean;
      /** It follows two statements that empty the second list and start its counter. */
      copies?: [from: List, to: List];
    }
  /** A reporter that lies in the workspace by itself. */
  | { kind: 'loose' }
  | { kind: 'label'; label: Label; result?: Variable }
  /** Its argument, if any, is the function's result. */
  | { kind: 'exit'; label: Label }
  /** Statements that become a custom block without screen refresh. */
  | { kind: 'instant'; label: Label }
  /** A key is absent for a spread. Flat, it is a statement that puts the object into `target`. */
  | { kind: 'new'; site: Site; keys?: (string | undefined)[]; saved?: Value[]; isShared?: boolean; target?: Variable }
  | { kind: 'field'; name: string; shape: Shape }
  | { kind: 'setField'; name: string; shape: Shape }
  /** The array is the first argument. With `inRange`, the position is known to exist. */
  | { kind: 'list'; operation: ListOperation; inRange?: boolean; shape?: Shape };

type Tree =
  | { kind: 'sequence' }
  /** Gives its first argument a name for the time of the second. */
  | { kind: 'with'; variable: Variable }
  | { kind: 'plus' }
  /** `isRaw` leaves out the care for undefined. */
  | { kind: 'compare'; operator: Comparison; negated?: boolean; isRaw?: boolean }
  | { kind: 'logic'; operator: '&&' | '||' }
  | { kind: 'truth'; isRaw?: boolean }
  | { kind: 'number' }
  /** `spell` gives the text of an array or a record, once one arrives. `isShown` leaves what a list can show. */
  | { kind: 'text'; variable: Variable; spell: () => Node; spelled?: Node; isShown?: boolean }
  /** Whether the value is of one of these kinds, or of this class. */
  | { kind: 'is'; kinds: number; class?: Class }
  | { kind: 'typeof' }
  /** Its first argument, which is the second with all its English letters in one case. */
  | { kind: 'recased'; traits: number }
  /** Whether the letters of a text are capitals. An error, if it may have both cases. */
  | { kind: 'capitals' }
  /** Whether this item of an array is a gap. With no item, whether the array may have one. */
  | { kind: 'gap' }
  /** An error, if inference finds that it can be reached. */
  | { kind: 'refusal'; message: string }
  /** The value, known to be of one of these kinds. */
  | { kind: 'only'; kinds: number }
  /** With no `name`, the key is the second argument. */
  | { kind: 'get'; name?: string; inRange?: boolean; isOptional?: boolean }
  | { kind: 'put'; name?: string; inRange?: boolean }
  /** An array of a record's keys. */
  | { kind: 'keys'; site: Site; hasMethods?: boolean }
  /** A method call. Its cases read the receiver from `variable`, and are lowered as inference finds receivers. */
  | {
      kind: 'dispatch';
      name: string;
      variable: Variable;
      expand: (receiver: Receiver | undefined) => Node | undefined;
      /** For the message about a method that is not there. */
      methodsOf: (receiver: Receiver | undefined) => string[];
      isOptional?: boolean;
      cases: Map<Receiver | undefined, Node | undefined>;
    };

export type Details = Flat | Tree;

export type Node = Details & {
  args: Node[];
  bodies: Node[][];
  type: Type;
  at?: Origin;
  /** It does something that the page asked for in so many words, so it stays. */
  isKept?: boolean;
};

export type NodeOf<Kind extends Node['kind']> = Extract<Node, { kind: Kind }>;
