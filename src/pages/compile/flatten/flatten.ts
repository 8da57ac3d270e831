// From the tree of JavaScript to statements in a row, whose expressions change nothing.
import { TOO_DEEP } from '../../inputs.ts';
import { OBJECT, UNDEFINED } from '../../kinds.ts';
import type { Label, Node, NodeOf, Procedure, Variable } from '../ir/index.ts';
import { isOp, labelled, not, read, report, set, typed, withParts } from '../ir/index.ts';
import { blockCall, call, dispatch } from './calls.ts';
import { choice, logic, loop, test } from './control.ts';
import { newObject } from './creating.ts';
import { listOperation, put } from './objects.ts';
import { operator } from './operators.ts';
import { noValue, Steps } from './steps.ts';

const LIST_REPORTERS = /^(item|itemNumber|length|contains|contents)$/;

export class Flattener extends Steps {
  /** How many jumps there are to each label. */
  private readonly jumps = new Map<Label, number>();

  statements(nodes: readonly Node[]): Node[] {
    return this.apart(() => {
      for (const node of nodes) this.within(node, false);
    })[0];
  }

  private dropLastJumps(body: Node[], label: Label): void {
    const last = body.at(-1);
    if (last?.kind === 'if' || last?.kind === 'label') for (const it of last.bodies) this.dropLastJumps(it, label);
    if (last?.kind !== 'exit' || last.label !== label) return;
    body.pop();
    this.jumps.set(label, this.jumps.get(label)! - 1);
  }

  /** Flattens it at its own place in the source. */
  private within(node: Node, isWanted: boolean): Node | undefined {
    const outer = this.at;
    this.at = node.at ?? outer;
    const result = this.flatten(node, isWanted);
    this.at = outer;
    return result;
  }

  value(node: Node): Node {
    if (node.kind === 'literal') return node;
    const flat = this.within(node, true) ?? noValue();
    if (flat.type.kinds & OBJECT && !(flat.kind === 'read' && flat.variable.data?.kind === 'list')) this.beyondCore();
    return flat.at || !node.at ? flat : { ...flat, at: node.at };
  }

  values(nodes: readonly Node[]): Node[] {
    return this.inOrder(nodes, (it) => this.value(it));
  }

  run(node: Node): void {
    this.within(node, false);
  }

  /** Puts the value into a variable. A choice does so in each of its branches. */
  into(variable: Variable, node: Node): void {
    if (node.kind === 'if') return choice(this, node, (last) => this.into(variable, last));
    const value = node.kind === 'new' ? newObject(this, node, this.values(node.args), variable) : this.value(node);
    if (value.type.kinds & OBJECT && node.kind !== 'new') this.beyondCore();
    if (node.kind !== 'new' || value.kind !== 'read' || value.variable !== variable) this.assign(variable, value);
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
        if (!isWanted) return void choice(this, node, (it) => this.run(it));
        const result = this.temporary(node.type);
        this.into(result, node);
        return read(result);
      }
      case 'loop': {
        const turn = this.statements(node.bodies.flat());
        return void loop(this, node, args[0] && (() => not(test(this, args[0]!))), turn);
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
        return blockCall(this, node, isWanted);
      case 'call':
        return call(this, node, isWanted);
      case 'logic':
        return logic(this, node, isWanted);
      case 'dispatch':
        return dispatch(this, node, isWanted);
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
        return isWanted ? operator(this, node) : void args.forEach((it) => this.run(it));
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
