// What names stand for.
import type { AnyNode, ArrowFunctionExpression, FunctionDeclaration, FunctionExpression } from 'acorn';
import type { Signature } from '../../../project/scripts/index.ts';
import type { Scope } from '../../scope.ts';
import type { List, Node, NodeOf, Procedure, Variable } from '../ir/index.ts';
import type { Source } from '../source.ts';
import { visitSyntax } from './scan.ts';

export type FunctionNode = FunctionDeclaration | FunctionExpression | ArrowFunctionExpression;

/** Where a piece of code was written. */
export interface Place {
  names: Names;
  source: Source;
  /** It is the compiler's own code, which stays within its arrays and has no lines to show. */
  isLibrary?: boolean;
  /** The outermost function around it. */
  outer?: AnyNode;
}

export interface Func extends Place {
  kind: 'function';
  name: string;
  node: FunctionNode;
  /** It is written out at each call, and is no custom block. */
  isInline?: boolean;
  /** It takes `this`. */
  isMethod?: boolean;
  /** It is a constructor, and sets these fields first. */
  fields?: [name: string, value: AnyNode][];
  /** For a function at the top of a page, what that page's own sprite defines. */
  signature?: Signature;
  home?: Scope;
  /** The custom block in each sprite that uses it, and for a function that is copied, at each call. */
  instances: Map<Scope, Map<AnyNode | undefined, Procedure>>;
  /** The locals around it that it uses. Each call hands them over. */
  captures?: Variable[];
  /** Its versions for the functions that it has been handed. */
  versions?: [handed: (Func | undefined)[], version: Func][];
}

/** A function that the compiler makes up, such as the body of a `for … of`. */
export interface Callback {
  kind: 'callback';
  call(args: Argument[]): Node;
}

export interface Class {
  kind: 'class';
  name: string;
  construct?: Func;
  /** Also `get name` and `set name`. */
  methods: Map<string, Func>;
  statics: Map<string, Binding>;
  keys: string[];
  /** The keys that the constructor is not sure to set. */
  unset: Set<string>;
}

/** `...items` among the arguments of a call. */
export interface Spread {
  kind: 'spread';
  node: Node;
}

export type Argument = Node | Func | Callback | Spread;

export type Binding =
  /** A boxed variable holds a record, whose field `value` is what the name stands for. A constant may know how its object is `made`. */
  | { kind: 'variable'; variable: Variable; isConst?: boolean; isBoxed?: boolean; made?: NodeOf<'new'> }
  | { kind: 'constant'; node: Node }
  | { kind: 'list'; list: List }
  /** A rest parameter in the library, whose values are known at each call. */
  | { kind: 'rest'; values: Argument[] }
  | { kind: 'module'; exports: ReadonlyMap<string, Binding> }
  /** Its declaration has an error, which is reported already. */
  | { kind: 'broken' }
  | Func
  | Callback
  | Class;

export class Names {
  readonly own = new Map<string, Binding>();
  /** Those of its own that stand for what a module declares. */
  readonly imported = new Set<string>();

  constructor(readonly outer?: Names) {}

  /** In Scratch a custom block may have the name of a variable of the stage. */
  get(name: string): Binding | undefined {
    const own = this.own.get(name);
    return own?.kind === 'function' && own.signature ? (this.outer?.get(name) ?? own) : (own ?? this.outer?.get(name));
  }

  /** A name in call position is a function or a block, even where a variable has that name too. */
  callable(name: string): Func | Callback | undefined {
    const binding = this.own.get(name);
    return binding?.kind === 'function' || binding?.kind === 'callback' ? binding : this.outer?.callable(name);
  }

  *all(): Generator<[string, Binding]> {
    yield* this.own;
    if (this.outer) yield* this.outer.all();
  }
}

export const functionAt = (place: Place, name: string, node: FunctionNode, more?: Partial<Func>): Func => ({
  kind: 'function',
  name,
  node,
  names: place.names,
  source: place.source,
  isLibrary: place.isLibrary,
  outer: place.outer,
  instances: new Map(),
  isInline: isFormula(node),
  ...more,
});

const LONGEST_FORMULA = 16;

/** A short arrow that only does arithmetic takes fewer blocks in place than as a custom block. */
function isFormula({ body, params }: FunctionNode): boolean {
  const parts: string[] = [];
  for (const root of body.type === 'BlockStatement' ? [] : [body, ...params])
    visitSyntax(root, ({ type }) => void parts.push(type));
  const isArithmetic = (type: string) => /^(Identifier|Literal|BinaryExpression|UnaryExpression)$/.test(type);
  return parts.length > 0 && parts.length <= LONGEST_FORMULA && parts.every(isArithmetic);
}

export const isFunctionNode = (
  node: AnyNode | null | undefined,
): node is FunctionExpression | ArrowFunctionExpression =>
  node?.type === 'ArrowFunctionExpression' || node?.type === 'FunctionExpression';

export const isGetter = ({ name }: Func): boolean => name.startsWith('get ');
