// The statements of a function that a condition calls.
import type { AnyNode, AssignmentExpression, UpdateExpression, VariableDeclaration } from 'acorn';
import { literal, type Expression } from '../../driver/conditions/expression.ts';
import type { FunctionNode } from '../../pages/compile/bind/names.ts';
import { argumentsOf } from '../../pages/compile/literals.ts';
import { NOTHING, TEXT, UNDEFINED } from '../../pages/kinds.ts';
import { bind } from './calls.ts';
import type { Parser } from './parser.ts';
import { node as make, type Term } from './term.ts';
import { arrayOf, eitherOf, itemOf, typed, typeOf, UNKNOWN, type Type } from './types.ts';

const MOST_READINGS = 3;

const steps = (all: Expression[]) => make('steps', ...all);
const jump = (way: 'return' | 'break' | 'continue', ...value: Expression[]) => ({
  ...make('jump', ...value),
  value: way,
});
const store = ({ expression }: Term, value: Expression): Expression => ({
  ...make('store', value),
  value: expression.value,
});
export const ABSENT = typed({ kinds: UNDEFINED }, 'undefined');

export class Body {
  /** What each local, each array that it fills and the function itself have been seen to hold. */
  private readonly types = new Map<AnyNode, Type>();
  /** The declarations of its own locals. */
  private readonly locals = new Map<Term, AnyNode>();
  private hasGrown = false;

  constructor(
    private readonly parser: Parser,
    private readonly node: FunctionNode,
    private readonly isOfKit: boolean,
  ) {}

  get result(): Type {
    return this.types.get(this.node) ?? { kinds: 0 };
  }

  /** It is read again while types grow, since a loop may use what a later statement puts into a local. */
  read(given: Term[]): Expression {
    const { params, body } = this.node;
    for (let reading = 1; ; reading++) {
      this.hasGrown = false;
      const made = this.scoped(() => [
        ...params.map((it, at) => this.parameter(it, given[at]!)),
        body.type === 'BlockStatement' ? this.statement(body) : this.giving(body),
      ]);
      if (!this.hasGrown || reading === MOST_READINGS) return made;
    }
  }

  private scoped(read: () => Expression[]): Expression {
    const outer = this.parser.parameters.length;
    const made = steps(read());
    this.parser.parameters.length = outer;
    return made;
  }

  private note(holder: AnyNode, type: Type): void {
    const known = this.types.get(holder);
    if (type === UNKNOWN || (known && !(type.kinds & ~known.kinds))) return;
    this.types.set(holder, known ? eitherOf(known, type) : type);
    this.hasGrown ||= known !== undefined || holder.type === 'ArrayExpression';
  }

  private parameter(pattern: AnyNode, given: Term): Expression {
    if (pattern.type !== 'AssignmentPattern') return this.declare(pattern, given);
    const [fallback, type] = [this.parser.operand(pattern.right), typeOf(given)];
    const either = eitherOf({ ...type, kinds: type.kinds & ~UNDEFINED }, typeOf(fallback));
    const isAbsent = make('===', given.expression, ABSENT.expression);
    return this.declare(pattern.left, typed(either, 'choose', isAbsent, fallback.expression, given.expression));
  }

  /** `init` is given for an array in brackets, which is the function's own to fill. */
  private declare(pattern: AnyNode, value: Term, init?: AnyNode): Expression {
    this.note(pattern, typeOf(value));
    const seen = init && this.types.has(init) ? arrayOf(this.types.get(init)!) : (this.types.get(pattern) ?? UNKNOWN);
    const local = { ...typed(seen.kinds & ~NOTHING ? seen : UNKNOWN, 'each'), home: value.home };
    local.expression.value = this.parser.takeSlots(1);
    this.locals.set(local, init ?? pattern);
    bind(this.parser, pattern, local);
    return store(local, value.expression);
  }

  private declarations({ declarations }: VariableDeclaration): Expression {
    return steps(
      declarations.map(({ id, init }) =>
        this.declare(
          id,
          init ? this.parser.operand(init) : ABSENT,
          init?.type === 'ArrayExpression' ? init : undefined,
        ),
      ),
    );
  }

  private giving(node: AnyNode | null | undefined): Expression {
    const value = node ? this.parser.operand(node) : ABSENT;
    this.note(this.node, typeOf(value));
    return jump('return', value.expression);
  }

  private own(node: AnyNode): [local: Term, declaration: AnyNode] {
    const local =
      node.type === 'Identifier' ? this.parser.parameters.findLast(({ name }) => name === node.name) : undefined;
    const declaration = local && this.locals.get(local.term);
    return declaration ? [local.term, declaration] : this.changes(node);
  }

  private changes(node: AnyNode): never {
    return this.parser.fail(
      `A condition changes nothing, and this may change ${this.parser.textOf(node)}.`,
      undefined,
      node,
    );
  }

  private assignment(node: AssignmentExpression | UpdateExpression): Expression {
    const isStep = node.type === 'UpdateExpression';
    const [left, right] = isStep
      ? [node.argument, { ...node, type: 'Literal', value: 1, raw: '1' }]
      : [node.left, node.right];
    const [local, declaration] = this.own(left);
    if (declaration.type === 'ArrayExpression') this.parser.unsupported(node);
    const operator = node.operator.slice(0, -1);
    const type = /^(&&|\|\||\?\?)$/.test(operator) ? 'LogicalExpression' : 'BinaryExpression';
    const value = this.parser.operand((operator ? { ...node, type, operator, left, right } : right) as AnyNode);
    this.note(declaration, typeOf(value));
    return store(local, value.expression);
  }

  private effect(node: AnyNode): Expression {
    if (node.type === 'AssignmentExpression' || node.type === 'UpdateExpression') return this.assignment(node);
    if (node.type === 'SequenceExpression') return steps(node.expressions.map((it) => this.effect(it)));
    // The kit stops the game for a wrong call, and a condition stops nothing.
    if (this.isOfKit && argumentsOf(node, 'fail')) return jump('return', ABSENT.expression);
    if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression')
      return this.parser.operand(node).expression;
    const [local, array] = this.own(node.callee.object);
    if (array.type !== 'ArrayExpression') this.changes(node.callee.object);
    if (this.parser.textOf(node.callee.property) !== 'push') this.parser.unsupported(node);
    const items = node.arguments.map((it) => this.parser.operand(it));
    for (const item of [typed(itemOf(typeOf(local)), 'each'), ...items]) this.note(array, typeOf(item));
    return make('push', local.expression, ...items.map(({ expression }) => expression));
  }

  private statement(node: AnyNode): Expression {
    const { parser } = this;
    const optional = (it: AnyNode | null | undefined, read: (it: AnyNode) => Expression) =>
      it ? read(it) : literal(true);
    const [test, run] = [(it: AnyNode) => parser.test(it), (it: AnyNode) => this.statement(it)];
    switch (node.type) {
      case 'BlockStatement':
        return this.scoped(() => node.body.map(run));
      case 'VariableDeclaration':
        return this.declarations(node);
      case 'ExpressionStatement':
        return this.effect(node.expression);
      case 'ReturnStatement':
        return this.giving(node.argument);
      case 'IfStatement':
        return make('choose', test(node.test), run(node.consequent), optional(node.alternate, run));
      case 'WhileStatement':
        return make('loop', test(node.test), run(node.body), literal(true));
      case 'ForStatement':
        return this.scoped(() => [
          optional(node.init, (it) => (it.type === 'VariableDeclaration' ? run(it) : this.effect(it))),
          make(
            'loop',
            optional(node.test, test),
            run(node.body),
            optional(node.update, (it) => this.effect(it)),
          ),
        ]);
      case 'ForOfStatement': {
        if (node.left.type !== 'VariableDeclaration') return parser.unsupported(node.left);
        const [{ id }, found] = [node.left.declarations[0]!, parser.operand(node.right)];
        const items =
          found.kind === 'text'
            ? typed(arrayOf({ kinds: TEXT }), 'method', found.expression, literal('split'), literal(''))
            : parser.spread(node.right);
        const item = { ...typed(itemOf(typeOf(items)), 'each'), home: found.home };
        const value = (item.expression.value = parser.takeSlots(1));
        return {
          ...make(
            'forOf',
            items.expression,
            this.scoped(() => [this.declare(id, item), run(node.body)]),
          ),
          value,
        };
      }
      case 'SwitchStatement': {
        const chosen = parser.operand(node.discriminant).expression;
        const matches = node.cases.map((it) =>
          it.test ? make('===', chosen, parser.operand(it.test).expression) : undefined,
        );
        const isNone = make(
          'not',
          matches.reduce<Expression>((all, it) => (it ? make('or', all, it) : all), literal(false)),
        );
        const starts = matches.map((it) => it ?? isNone);
        return make('switch', ...node.cases.flatMap((it, at) => [starts[at]!, steps(it.consequent.map(run))]));
      }
      case 'BreakStatement':
      case 'ContinueStatement':
        return node.label ? parser.unsupported(node) : jump(node.type === 'BreakStatement' ? 'break' : 'continue');
      default:
        return parser.unsupported(node);
    }
  }
}
