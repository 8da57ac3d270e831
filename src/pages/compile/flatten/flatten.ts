// From the tree of JavaScript to statements in a row, whose expressions change nothing.
import { suggest } from '../../../base/nearest.ts';
import { TOO_DEEP } from '../../inputs.ts';
import { ANY, ARRAY, BOOLEAN, NOTHING, NUMBER, OBJECT, RECORD, TEXT, UNDEFINED } from '../../kinds.ts';
import { quote } from '../../syntax.ts';
import { LEFT_OUT } from '../advice.ts';
import { outcomesOf } from '../infer/infer.ts';
import { recordIn, typeOf } from '../infer/types.ts';
import type { Label, Node, NodeOf, Procedure, Variable } from '../ir/index.ts';
import {
  and,
  exit,
  hasReturnBlocks,
  isOp,
  labelled,
  literal,
  make,
  not,
  op,
  or,
  read,
  report,
  set,
  typed,
  when,
  withParts,
} from '../ir/index.ts';
import { keysIn, newObject } from './creating.ts';
import { isSort } from './layout.ts';
import { get, listOperation, put } from './objects.ts';
import { MIXED, noValue, Steps } from './steps.ts';
import { cast, compare, describe, is, plus, refuseMix, spell, truth, typeName } from './values.ts';

const LIST_REPORTERS = /^(item|itemNumber|length|contains|contents)$/;

class Flattener extends Steps {
  /** How many jumps there are to each label. */
  private readonly jumps = new Map<Label, number>();

  /** The plain core nests calls, as its editor does. */
  private get nestsCalls(): boolean {
    return this.procedure.isPlain && hasReturnBlocks(this.procedure.home.editor);
  }

  statements(nodes: readonly Node[]): Node[] {
    return this.body(() => {
      for (const node of nodes) this.run(node);
    });
  }

  private dropLastJumps(body: Node[], label: Label): void {
    const last = body.at(-1);
    if (last?.kind === 'if' || last?.kind === 'label') for (const it of last.bodies) this.dropLastJumps(it, label);
    if (last?.kind !== 'exit' || last.label !== label) return;
    body.pop();
    this.jumps.set(label, this.jumps.get(label)! - 1);
  }

  private within<Result>({ at }: Node, write: () => Result): Result {
    const outer = this.at;
    this.at = at ?? outer;
    const result = write();
    this.at = outer;
    return result;
  }

  private value(node: Node): Node {
    if (node.kind === 'literal') return node;
    const flat = this.within(node, () => this.flatten(node, true)) ?? noValue();
    if (flat.type.kinds & OBJECT && !(flat.kind === 'read' && flat.variable.data?.kind === 'list')) this.beyondCore();
    return flat.at || !node.at ? flat : { ...flat, at: node.at };
  }

  private values(nodes: readonly Node[]): Node[] {
    return this.inOrder(nodes, (it) => this.value(it));
  }

  private run(node: Node): void {
    this.within(node, () => this.flatten(node, false));
  }

  /** Puts the value into a variable. A choice does so in each of its branches. */
  private into(variable: Variable, node: Node): void {
    if (node.kind === 'if') return this.choice(node, (last) => this.into(variable, last));
    const value = node.kind === 'new' ? newObject(this, node, this.values(node.args), variable) : this.value(node);
    if (value.type.kinds & OBJECT && node.kind !== 'new') this.beyondCore();
    if (node.kind !== 'new' || value.kind !== 'read' || value.variable !== variable) this.assign(variable, value);
  }

  /** Runs the nodes, and hands the last to `finish`. */
  private row(nodes: readonly Node[], finish: (last: Node) => void): void {
    nodes.forEach((node, at) => (at === nodes.length - 1 ? finish(node) : this.run(node)));
  }

  private choice(node: NodeOf<'if'>, finish: (last: Node) => void): void {
    const [test, [then, otherwise]] = [node.args[0]!, node.bodies as [Node[], Node[]]];
    const [holds, fails] = outcomesOf(test);
    if (!holds || !fails) return (this.run(test), this.row(holds ? then : otherwise, finish));
    const branch = (nodes: Node[]) => this.body(() => this.row(nodes, finish));
    if (test.kind === 'logic' && test.operator === '&&' && !otherwise.length && !this.procedure.isPlain) {
      const first = this.test(test.args[0]!);
      const [before, second] = this.apart(() => this.test(test.args[1]!));
      return this.add(
        before.length ? when(first, [...before, when(second, branch(then))]) : when(and(first, second), branch(then)),
      );
    }
    const flat = this.test(test);
    this.add(make({ kind: 'if', hasElse: node.hasElse }, [flat], [branch(then), branch(otherwise)]));
  }

  private test(node: Node): Node {
    if (node.kind === 'truth' && !node.isRaw) return this.test(node.args[0]!);
    if (node.kind === 'fixed' && node.type.kinds === BOOLEAN && !this.procedure.isPlain) return literal(false);
    if (node.kind === 'fixed' || node.kind === 'truth') return this.value(node);
    if (node.kind !== 'logic') return truth(this, this.value(node));
    const isAnd = node.operator === '&&';
    const first = this.test(node.args[0]!);
    const [before, second] = this.apart(() => this.test(node.args[1]!));
    if (this.procedure.isPlain && !before.length) return { ...op(isAnd ? 'and' : 'or', first, second), at: node.at };
    if (!before.length) return { ...(isAnd ? and : or)(first, second), at: node.at };
    const flag = this.flag();
    const [goesOn, settled] = [[...before, set(flag, second)], [set(flag, literal(!isAnd))]];
    this.add(isAnd ? when(first, goesOn, settled) : when(first, settled, goesOn));
    return truth(this, read(flag));
  }

  private logic(node: NodeOf<'logic'>, isWanted: boolean): Node | undefined {
    const [left, right] = node.args as [Node, Node];
    if (isWanted && node.args.every(({ type }) => type.kinds === BOOLEAN)) return this.test(node);
    const goesOn = (test: Node) => (node.operator === '&&' ? test : not(test));
    if (!isWanted) return void this.when(goesOn(this.test(left)), () => this.run(right));
    const [first, result] = [this.keep(this.value(left)), this.temporary(node.type)];
    const stays = node.operator === '&&' ? first : typed(first, { ...first.type, kinds: first.type.kinds & ~NOTHING });
    this.when(
      goesOn(truth(this, first)),
      () => this.into(result, right),
      () => this.assign(result, stays),
    );
    return read(result);
  }

  /** `ends` gives the test for ending, which may need statements of its own. */
  private loop(
    details: Omit<NodeOf<'loop'>, 'args' | 'bodies' | 'type'>,
    ends: (() => Node) | undefined,
    turn: Node[],
  ): void {
    const [before, test] = this.apart(() => ends?.());
    const { isInstant, waits, testsLast } = details;
    const loop = (args: Node[], body: Node[]) => ({
      ...make({ kind: 'loop', isInstant, waits }, args, [body]),
      at: this.at,
    });
    if (!test || (!before.length && !testsLast)) return this.add(loop(test ? [test] : [], turn));
    const label = { name: 'loop' };
    const check = [...before, { ...when(test, [exit(label)]), at: this.at }];
    this.add(labelled(label, [loop([], testsLast ? [...turn, ...check] : [...check, ...turn])]));
  }

  private block(node: NodeOf<'block'>, isWanted: boolean): Node | undefined {
    const { opcode, slots, isGeneric } = node;
    const shape = isGeneric ? undefined : this.procedure.home.table.byOpcode(opcode)?.shape;
    const reports = shape === 'reporter' || shape === 'boolean';
    if (reports && !isWanted && opcode.startsWith('operator_')) return void node.args.forEach((it) => this.run(it));
    const input = (given: Node, at: number) => {
      const { kind } = slots[at]!;
      const value = kind === 'boolean' ? this.test(given) : this.value(given);
      if (value.type.kinds & OBJECT && !(value.type.kinds & (NUMBER | TEXT)))
        return this.refuse(
          'not-a-value',
          'A block cannot take an array or a record. Give it a field, an item, or items.join(", ").',
        );
      const shows = opcode === 'operator_join' || /^looks_(say|think)/.test(opcode);
      return shows && value.type.kinds & UNDEFINED ? spell(this, value) : value;
    };
    if (opcode === 'control_wait_until' && !isGeneric) {
      const [before, test] = this.apart(() => input(node.args[0]!, 0));
      if (before.length) return void this.loop({ kind: 'loop', waits: true }, () => (this.add(...before), test), []);
      return void this.add({ ...withParts(node, [test]), at: this.at });
    }
    const args = this.inOrder(node.args, input);
    const made = withParts(
      node,
      args,
      node.bodies.map((body) => this.statements(body)),
    );
    if (isWanted && (reports || !shape || opcode.startsWith('procedures_call')))
      return opcode === 'operator_not' && !this.procedure.isPlain ? not(args[0]!) : made;
    if (!reports) this.add({ ...made, at: this.at });
    return undefined;
  }

  private call(node: NodeOf<'call'>, isWanted: boolean): Node | undefined {
    const { callee } = node;
    const isPointed = (at: number) =>
      callee.signature && /%b/.test(callee.signature.proccode) && node.args[at]!.kind === 'logic';
    const args = this.inOrder(node.args, (it, at) =>
      this.convert(isPointed(at) ? this.test(it) : this.value(it), callee.parameters[at]!.type),
    );
    if (args.some(({ type }) => type.kinds & OBJECT)) this.beyondCore();
    if (isWanted && this.nestsCalls) return withParts(node, args);
    const target =
      isWanted && callee.result
        ? { ...this.temporary(node.type, `${callee.name} result`), isConstant: true }
        : undefined;
    this.add({ ...node, args, target, at: this.at });
    return target && read(target);
  }

  private text(node: NodeOf<'text'>): Node {
    const given = this.value(node.args[0]!);
    const { kinds } = given.type;
    const plain = (value: Node) =>
      node.isShown && !(kinds & UNDEFINED) ? value : typed(spell(this, value), node.type);
    if (!node.spelled) return plain(given);
    if (kinds & (NUMBER | TEXT) || (kinds & OBJECT) === OBJECT) return refuseMix(this, kinds);
    const [value, text] = [this.keep(given), this.temporary(node.type, 'text')];
    this.when(
      is(this, value, OBJECT),
      () => (this.add(set(node.variable, value)), this.into(text, node.spelled!)),
      () => this.assign(text, plain(value)),
    );
    return read(text);
  }

  private dispatch(node: NodeOf<'dispatch'>, isWanted: boolean): Node | undefined {
    const { name, variable } = node;
    const receiver = this.value(node.args[0]!);
    const { kinds } = receiver.type;
    const cases = [...node.cases].filter((entry): entry is [(typeof entry)[0], Node] => !!entry[1]);
    if (!cases.length) {
      if (!node.cases.size) return undefined;
      const what = kinds & ARRAY ? 'an array' : kinds & RECORD ? 'a record' : describe(kinds);
      const message =
        name === 'each'
          ? `This is ${what}, which has no items to go through. For a record, use Object.keys, Object.values or Object.entries.`
          : `This is ${what}, which has no method ${quote(name)} in pages. ${LEFT_OUT.get(name) ?? suggest(name, node.methodsOf([...node.cases.keys()][0]))}`;
      return this.refuse('unknown-method', message);
    }
    if (cases.length > 1 && cases.some(([to]) => typeof to === 'string') && !(name === 'toString' && !(kinds & OBJECT)))
      return refuseMix(this, kinds);
    this.beyondCore();
    this.add(set(variable, receiver));
    const shape = recordIn(receiver.type);
    if (cases.length === 1 || !shape)
      return isWanted ? this.convert(this.value(cases[0]![1]), node.type) : void this.run(cases[0]![1]);
    const result = isWanted ? this.temporary(node.type, `${name} result`) : undefined;
    const write = (at: number): void => {
      const [to, lowered] = cases[at]!;
      const run = () => (result ? this.into(result, lowered) : this.run(lowered));
      if (at === cases.length - 1) return run();
      this.when(
        isSort(shape, read(variable), (site) => site.class === to),
        run,
        () => write(at + 1),
      );
    };
    write(0);
    return result && read(result);
  }

  private assignment(node: NodeOf<'set'>, isWanted: boolean): Node | undefined {
    const [{ variable, by }, given] = [node, node.args[0]!];
    if (by) {
      const value = this.value(given);
      const [old] = value.args;
      const changes = isOp(value, 'add') && old!.kind === 'read' && old!.variable === variable;
      this.add(set(variable, this.convert(value, variable.type), changes));
    } else this.into(variable, given);
    // What was assigned, and not all that the variable may ever hold.
    const kinds = node.type.kinds & UNDEFINED ? variable.type.kinds : node.type.kinds;
    return isWanted ? this.keep(typed(read(variable), { ...variable.type, kinds })) : undefined;
  }

  private flatten(node: Node, isWanted: boolean): Node | undefined {
    const { args } = node;
    const last = (it: Node) => (isWanted ? this.value(it) : void this.run(it));
    switch (node.kind) {
      case 'literal':
      case 'read':
        return node;
      case 'fixed':
        return withParts(node, this.values(args));
      case 'loose':
        return void this.add(withParts(node, this.values(args)));
      case 'sequence':
        if (!isWanted && args.length === 1) return last({ ...args[0]!, at: node.at });
        for (const it of args.slice(0, -1)) this.run(it);
        return args.length ? last(args.at(-1)!) : undefined;
      case 'with':
        this.beyondCore();
        this.into(node.variable, args[0]!);
        return last(args[1]!);
      case 'set':
        return this.assignment(node, isWanted);
      case 'if': {
        if (!isWanted) return void this.choice(node, (it) => this.run(it));
        const result = this.temporary(node.type);
        this.into(result, node);
        return read(result);
      }
      case 'loop': {
        const turn = this.statements(node.bodies.flat());
        return void this.loop(node, args[0] && (() => not(this.test(args[0]!))), turn);
      }
      case 'label': {
        const body = this.statements(node.bodies[0]!);
        this.dropLastJumps(body, node.label);
        if (this.jumps.get(node.label)) this.add(labelled(node.label, body));
        else for (const it of body) this.add(it);
        return node.result && read(node.result);
      }
      case 'exit': {
        const result = args.map((it) => this.convert(this.value(it), this.procedure.result!.type));
        if (node.label !== this.procedure.end) {
          this.jumps.set(node.label, (this.jumps.get(node.label) ?? 0) + 1);
          this.beyondCore();
        }
        return void this.add({ ...withParts(node, result), at: this.at });
      }
      case 'block':
        return this.block(node, isWanted);
      case 'call':
        return this.call(node, isWanted);
      case 'logic':
        return this.logic(node, isWanted);
      case 'dispatch':
        return this.dispatch(node, isWanted);
      case 'refusal':
        return this.refuse('unsupported', node.message);
      case 'put': {
        const parts = this.values(args);
        const kept = isWanted ? parts.map((it) => this.keep(it)) : parts;
        put(this, node, kept);
        return kept.at(-1);
      }
      case 'list': {
        const made = listOperation(this, node, this.values(args));
        return !made || LIST_REPORTERS.test(node.operation) ? made : void this.add(made);
      }
      default:
        return isWanted ? this.operator(node) : void args.forEach((it) => this.run(it));
    }
  }

  /** The nodes that only give a value. */
  private operator(node: Node): Node {
    if (node.kind === 'text') return this.text(node);
    if (node.kind === 'truth' && !node.isRaw) return this.test(node.args[0]!);
    if (node.kind === 'truth' && node.args[0]!.kind === 'logic') return this.test(node.args[0]!);
    const args = this.values(node.args);
    const first = args[0]!;
    switch (node.kind) {
      case 'truth':
        return first.kind === 'literal' ? truth(this, first) : typed(first, typeOf(BOOLEAN));
      case 'plus':
        return typed(plus(this, args), node.type);
      case 'compare':
        return compare(this, node, args);
      case 'number':
        if (first.type.kinds & OBJECT)
          return this.refuse(MIXED, 'An array or a record is no number. Take a field or an item of it.');
        if (this.procedure.isPlain || (first.type.kinds & ANY) !== NUMBER) return cast(first);
        return first.kind === 'literal' ? literal(first.value) : first;
      case 'is': {
        const [shape, of] = [recordIn(first.type), node.class];
        if (!of) return is(this, first, node.kinds);
        const value = this.keep(first);
        return shape
          ? and(
              is(this, value, RECORD),
              isSort(shape, value, (site) => site.class === of),
            )
          : literal(false);
      }
      case 'typeof':
        return typeName(this, first);
      case 'only':
        return typed(first, node.type);
      case 'get':
        return get(this, node, args as [Node, Node?]);
      case 'keys':
        return keysIn(this, node, first);
      default:
        return newObject(this, node as NodeOf<'new'>, args);
    }
  }
}

/** Each level of a page takes many calls here, so the stack may end a little before the limit on nesting. */
function flatBody(procedure: Procedure, body: readonly Node[]): Node[] {
  try {
    return new Flattener(procedure).statements(body);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    report(procedure.at, 'too-deep', TOO_DEEP);
    return body.slice(0, procedure.hat ? 1 : 0);
  }
}

export function flatten(procedure: Procedure): void {
  const { body, isPlain, hat, at } = procedure;
  const found = at.source.diagnostics.length;
  procedure.body = flatBody(procedure, body);
  if (isPlain && !procedure.isPlain) {
    at.source.diagnostics.length = found;
    procedure.body = flatBody(procedure, body);
  }
  const [first] = procedure.body;
  if (hat?.kind === 'block' && (first?.kind !== 'block' || first.opcode !== hat.opcode))
    at.source.report('error', at, 'arguments', "A hat's input must be one simple value. Keep it in a variable.");
}
