// Which records and arrays an expression can be, so that `bat.hp--` in a loop is known to change `bats`.
// An object is known by the place that makes it, and the order of statements is ignored. So this may say too much.
import type { AnyNode, CallExpression, NewExpression } from 'acorn';
import { remembered } from '../base/lazy.ts';
import { returnedBy } from '../pages/compile/bind/scan.ts';
import { isFunction, keyOf, type Syntax } from './syntax.ts';

export type Objects = ReadonlySet<AnyNode>;

const words = (text: string) => new Set(text.split(' '));

/** The built-in methods that change their array, list, Map or Set. */
export const CHANGERS = words('push unshift splice fill add set insert replace pop shift sort reverse delete clear');
const GIVE_AN_ITEM = words('at find findLast pop shift get item reduce reduceRight');
const GIVE_THEMSELVES = words('sort reverse fill set add');
const MAKE_ITEMS = words('map flatMap from');
const MAKERS = words('list cloudList Array');

/** The key of whatever an array holds, or is stored under a key that the game works out. */
const ITEMS = '[]';

export class ObjectFlow {
  /** Of an expression or a declared name. */
  private readonly values = remembered<AnyNode, Set<AnyNode>>(() => new Set());
  /** What `this` is in a method. */
  private readonly selves = remembered<AnyNode, Set<AnyNode>>(() => new Set());
  private readonly fields = remembered<AnyNode, Map<string, Set<AnyNode>>>(() => new Map());
  private grew = true;

  constructor(private readonly syntax: Syntax) {
    const partsFirst = syntax.nodes.toReversed().sort((a, b) => a.end - b.end);
    while (this.grew) {
      this.grew = false;
      for (const node of partsFirst) this.flow(this.values(node), this.step(node) ?? []);
    }
  }

  of = (node: AnyNode | null | undefined): Objects => (node ? this.values(node) : new Set());

  /** Those, with all that they hold. */
  within(objects: Objects): Objects {
    const all = new Set(objects);
    for (const it of all) for (const held of this.read([it])) all.add(held);
    return all;
  }

  has = (object: AnyNode, key: string): boolean => this.fields(object).has(key);

  /** With no key, all that they hold. */
  read(objects: Iterable<AnyNode>, key?: string): AnyNode[] {
    return [...objects].flatMap((it) => {
      const fields = this.fields(it);
      const slots = key === undefined ? [...fields.values()] : [fields.get(key), fields.has(key) && fields.get(ITEMS)];
      return slots.flatMap((slot) => (slot ? [...slot] : []));
    });
  }

  private flow(into: Set<AnyNode>, objects: Iterable<AnyNode>): void {
    for (const it of objects) if (!into.has(it)) this.grew = !!into.add(it);
  }

  private store(owners: Iterable<AnyNode>, key: string | undefined = ITEMS, objects: Iterable<AnyNode>): void {
    for (const fields of [...owners].map(this.fields)) {
      if (!fields.has(key)) this.grew = !!fields.set(key, new Set());
      this.flow(fields.get(key)!, objects);
    }
  }

  private assign(pattern: AnyNode | null, objects: Iterable<AnyNode>): void {
    if (!pattern) return;
    const declared = this.syntax.declarationOf(pattern);
    if (declared) return this.flow(this.values(declared), objects);
    switch (pattern.type) {
      case 'MemberExpression':
        return this.store(this.of(pattern.object), keyOf(pattern), objects);
      case 'VariableDeclaration':
        return this.assign(pattern.declarations[0]!.id, objects);
      case 'AssignmentPattern':
        return this.assign(pattern.left, [...objects, ...this.of(pattern.right)]);
      case 'RestElement':
        this.store([pattern], ITEMS, objects);
        return this.assign(pattern.argument, [pattern]);
      case 'ArrayPattern':
        // An entry of a Map or a record stands here for its value.
        return pattern.elements.forEach((it) => this.assign(it, [...objects, ...this.read(objects, ITEMS)]));
      case 'ObjectPattern':
        this.flow(this.values(pattern), objects);
        for (const it of pattern.properties)
          this.assign(it.type === 'Property' ? it.value : it, this.read(objects, keyOf(it)));
        return;
      default:
    }
  }

  /** Gives what they return. */
  private call(functions: Iterable<AnyNode>, args: Objects[], self: Iterable<AnyNode> = []): AnyNode[] {
    return [...functions].filter(isFunction).flatMap((it) => {
      this.flow(this.selves(it), self);
      it.params.forEach((param, at) =>
        this.assign(param, param.type === 'RestElement' ? args.slice(at).flatMap((arg) => [...arg]) : (args[at] ?? [])),
      );
      return returnedBy(it.body).flatMap((value) => [...this.of(value)]);
    });
  }

  private construct(node: NewExpression, args: Objects[]): void {
    const classes = [...this.of(node.callee)].filter((it) => it.type === 'ClassDeclaration');
    if (!classes.length) {
      const items = this.read(args[0] ?? []);
      return this.store([node], ITEMS, [...items, ...this.read(items, ITEMS)]);
    }
    for (const member of classes.flatMap(({ body }) => body.body)) {
      if (member.type === 'StaticBlock' || member.static) continue;
      if (keyOf(member) === 'constructor') this.call([member.value!], args, [node]);
      else if ('kind' in member && member.kind !== 'method')
        this.store([node], keyOf(member), this.call([member.value], [], [node]));
      else this.store([node], keyOf(member), this.of(member.value));
    }
  }

  private callBuiltIn(node: CallExpression, method: string, self: Objects, args: Objects[]): Iterable<AnyNode> {
    const given = args.flatMap((arg) => [...arg]);
    const others = given.filter((it) => !isFunction(it));
    const items = [...this.read(self), ...(self.size ? [] : this.read(others))];
    const handed = new Set(method.startsWith('reduce') ? [...items, ...others, ...this.of(node)] : items);
    const returned = this.call(given, [handed, handed]);
    if (CHANGERS.has(method)) this.store(self, ITEMS, others);
    if (GIVE_AN_ITEM.has(method)) return method.startsWith('reduce') ? [...returned, ...others] : items;
    if (GIVE_THEMSELVES.has(method)) return self;
    const made = MAKE_ITEMS.has(method) && given.some(isFunction) ? returned : [...items, ...(self.size ? others : [])];
    this.store([node], ITEMS, /^(flat|concat)/.test(method) ? [...made, ...this.read(made, ITEMS)] : made);
    return [node];
  }

  /** Passes objects on as the node does, and gives those that it can be. */
  private step(node: AnyNode): Iterable<AnyNode> | void {
    const declared = this.syntax.declarationOf(node);
    if (declared) return this.values(declared);
    switch (node.type) {
      case 'FunctionDeclaration':
        return this.assign(node.id, [node]);
      case 'ClassDeclaration':
        for (const it of node.body.body)
          if ('static' in it && it.static) this.store([node], keyOf(it), this.of(it.value));
        return this.assign(node.id, [node]);
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return [node];
      case 'ArrayExpression':
        for (const it of node.elements) this.store([node], ITEMS, this.of(it));
        return [node];
      case 'ObjectExpression':
        for (const it of node.properties) {
          if (it.type === 'Property') this.store([node], keyOf(it), this.of(it.value));
          else
            for (const from of this.of(it.argument))
              for (const [key, held] of this.fields(from)) this.store([node], key, held);
        }
        return [node];
      case 'SpreadElement':
        return this.read(this.of(node.argument));
      case 'ThisExpression': {
        const method = this.syntax.around(node).find((it) => it.type === 'FunctionExpression');
        return method && this.selves(method);
      }
      case 'MemberExpression':
        return this.read(this.of(node.object), keyOf(node));
      case 'ChainExpression':
        return this.of(node.expression);
      case 'SequenceExpression':
        return this.of(node.expressions.at(-1));
      case 'ConditionalExpression':
        return [...this.of(node.consequent), ...this.of(node.alternate)];
      case 'LogicalExpression':
        return [...this.of(node.left), ...this.of(node.right)];
      case 'VariableDeclarator':
        return this.assign(node.id, this.of(node.init));
      case 'AssignmentExpression':
        this.assign(node.left, this.of(node.right));
        return this.of(node.right);
      case 'ForOfStatement':
        return this.assign(node.left, this.read(this.of(node.right)));
      case 'NewExpression':
        this.construct(node, node.arguments.map(this.of));
        return [node];
      case 'CallExpression': {
        const { callee } = node;
        const args = node.arguments.map(this.of);
        if (callee.type === 'Identifier' && MAKERS.has(callee.name)) return [node];
        if (callee.type !== 'MemberExpression') return this.call(this.of(callee), args);
        const [method = '', self] = [keyOf(callee), this.of(callee.object)];
        const builtIns = new Set([...self].filter((it) => !this.has(it, method)));
        const isStatic = callee.object.type === 'Identifier' && /^(Object|Array)$/.test(callee.object.name);
        return [
          ...this.call(this.of(callee), args, self),
          ...(builtIns.size > 0 || isStatic ? this.callBuiltIn(node, method, builtIns, args) : []),
        ];
      }
      default:
    }
  }
}
