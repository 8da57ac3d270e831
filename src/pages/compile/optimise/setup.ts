// Runs the top level of the pages, as Node would on loading them. What it leaves are the project's saved values.
import type { Value } from '../../../project/model.ts';
import { OUTSIDE_SCRIPT } from '../advice.ts';
import type { Label, List, Node, NodeOf, Origin, Procedure, Variable } from '../ir/index.ts';
import { isLasting, literal, report, typed } from '../ir/index.ts';
import { MEMORY } from '../signals.ts';
import { Refusal, attempt } from '../source.ts';
import { operationOf } from './effects.ts';
import { compare, operate, stored, toBoolean, toNumber } from './operators.ts';

const MOST_STEPS = 20_000_000;
const MOST_DEPTH = 1000;

type Frame = Map<Variable, Value>;

class Evaluator {
  private steps = 0;
  private depth = 0;
  private result: Value = '';
  private readonly copied = new Set<List>();
  private at!: Origin;

  /** `skipped` are the functions that collect memory, which cannot see these frames. */
  constructor(private readonly skipped: (callee: Procedure) => boolean) {}

  private refuse(message: string, at = this.at): never {
    report(at, 'outside-script', message);
    throw new Refusal();
  }

  setUp({ body, at }: Procedure): void {
    const frame: Frame = new Map();
    let failed: Origin | undefined;
    for (const node of body) {
      this.at = node.at ?? at;
      if (
        failed &&
        failed.source === this.at.source &&
        failed.source.lineOf(failed.start) === failed.source.lineOf(this.at.start)
      )
        continue;
      this.depth = 0;
      if (!attempt(() => (this.run([node], frame), true))) failed = this.at;
    }
  }

  private assign(variable: Variable, value: Value, frame: Frame): void {
    if (isLasting(variable)) variable.value = value;
    else frame.set(variable, value);
  }

  /** Gives the label that is being left, if any. */
  private run(nodes: readonly Node[], frame: Frame): Label | undefined {
    for (const node of nodes) {
      const left = this.step(node, frame);
      if (left) return left;
    }
    return undefined;
  }

  private step(node: Node, frame: Frame): Label | undefined {
    const value = () => this.value(node.args[0]!, frame);
    if (++this.steps > MOST_STEPS)
      this.refuse(
        `The top level of a page runs when the project is built, and this takes too long. ${OUTSIDE_SCRIPT.split('. ')[1]}`,
      );
    switch (node.kind) {
      case 'set':
        return void this.assign(node.variable, value(), frame);
      case 'if':
        return this.run(node.bodies[toBoolean(value()) ? 0 : 1]!, frame);
      case 'loop':
        if (node.isCounted) return this.repeat(node, frame);
        if (!node.args.length && !node.bodies[0]!.length) this.refuse(OUTSIDE_SCRIPT);
        while (!node.args.length || !toBoolean(value())) {
          const left = this.step(PASS, frame) ?? this.run(node.bodies[0]!, frame);
          if (left) return left;
        }
        return undefined;
      case 'label': {
        const left = this.run(node.bodies[0]!, frame);
        return left === node.label ? undefined : left;
      }
      case 'exit':
        if (node.args.length) this.result = value();
        return node.label;
      default: {
        if (node.kind === 'block' && node.opcode === 'control_repeat') return this.repeat(node, frame);
        const result = this.value(node, frame);
        return void (node.kind === 'call' && node.target && this.assign(node.target, result, frame));
      }
    }
  }

  private repeat({ args, bodies }: Node, frame: Frame): Label | undefined {
    for (let left = Math.round(toNumber(this.value(args[0]!, frame))); left > 0; left--) {
      const label = this.step(PASS, frame) ?? this.run(bodies[0]!, frame);
      if (label) return label;
    }
    return undefined;
  }

  private value(node: Node, frame: Frame): Value {
    if (node.kind === 'literal') return stored(node.value);
    if (node.kind === 'read') return (isLasting(node.variable) ? node.variable.value : frame.get(node.variable)) ?? '';
    if (node.kind === 'fixed') return '';
    const args = node.args.map((it) => this.value(it, frame));
    if (node.kind === 'call') {
      const { callee } = node;
      if (this.skipped(callee)) return '';
      if (++this.depth > MOST_DEPTH)
        this.refuse('This calls itself too deeply for the top level of a page. Move it into a script.');
      this.run(callee.body, new Map(callee.parameters.map((it, at) => [it, args[at]!])));
      this.depth--;
      return this.result;
    }
    if (node.kind !== 'block') return this.refuse(OUTSIDE_SCRIPT);
    const { LIST } = node.fields;
    if (node.opcode === 'event_broadcast' && this.depth && isOfMemory(node)) return '';
    const known = LIST && 'items' in LIST ? this.onList(node, LIST, args) : operate(node, args);
    if (known !== undefined) return known;
    if (this.isStatement(node)) this.refuse(OUTSIDE_SCRIPT);
    const message =
      'This has a value only while the game runs, and the top level of a page runs when the project is built. Move it into a script.';
    return this.refuse(message, node.at);
  }

  private isStatement({ opcode }: NodeOf<'block'>): boolean {
    return !/^(operator|sensing)_|position$|direction$|_size$|numbername$/.test(opcode);
  }

  private onList(node: NodeOf<'block'>, list: List, [first = '', second = '']: Value[]): Value | undefined {
    const operation = operationOf(node);
    if (/^(add|delete|clear|insert|replace)$/.test(operation!) && !this.copied.has(list)) {
      list.items = [...list.items];
      this.copied.add(list);
    }
    const { items } = list;
    const at = Math.floor(toNumber(first)) - 1;
    const exists = at >= 0 && at < items.length;
    const find = () => items.findIndex((it) => compare(it, first) === 0) + 1;
    switch (operation) {
      case 'item':
        return exists ? items[at]! : '';
      case 'length':
        return items.length;
      case 'itemNumber':
        return find();
      case 'contains':
        return find() > 0;
      case 'add':
        return items.push(first);
      case 'clear':
        return (items.length = 0);
      case 'delete':
        return exists ? items.splice(at, 1).length : 0;
      case 'insert':
        return exists || at === items.length ? items.splice(at, 0, second).length : 0;
      case 'replace':
        return exists ? (items[at] = second) : 0;
      default:
        return undefined;
    }
  }
}

const PASS = literal('');

const isOfMemory = ({ args: [menu] }: Node) =>
  menu?.kind === 'fixed' && menu.input?.shadow?.fields.BROADCAST_OPTION?.value === MEMORY.tidy;

export function runSetups(procedures: readonly Procedure[], skipped: (callee: Procedure) => boolean): void {
  const evaluator = new Evaluator(skipped);
  for (const one of procedures) if (one.kind === 'setup') evaluator.setUp(one);
}

/** Once the setup has run, the value of a constant, for a read of one. */
export const constantIn = (node: NodeOf<'read'>): Node | undefined =>
  isFolded(node.variable) ? typed(literal(node.variable.value ?? ''), node.type) : undefined;

/** Its value is written in the place of each read, so it needs no variable. */
export const isFolded = (variable: Variable): boolean =>
  isLasting(variable) &&
  !!variable.isConstant &&
  !variable.data &&
  (!!variable.storage || !(variable.type.record ?? variable.type.array));
