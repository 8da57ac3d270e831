// Takes out the variables that flattening made and that turn out to be needless.
import { OBJECT } from '../../kinds.ts';
import { assignedBy, holds, isLasting, mapArguments, mapStatements, typed, walk } from '../ir.ts';
import type { Node, Procedure, Variable } from '../ir.ts';
import { fold } from './fold.ts';
import { isEffect, isLoop, isWait } from './graph.ts';

interface Uses {
  reads: number;
  writes: number;
  /** Of a variable with one plain assignment. */
  value?: Node;
}

function usesIn(body: readonly Node[]): Map<Variable, Uses> {
  const uses = new Map<Variable, Uses>();
  const of = (variable: Variable) => uses.get(variable) ?? uses.set(variable, { reads: 0, writes: 0 }).get(variable)!;
  walk(body, (node) => {
    if (node.kind === 'read') return void of(node.variable).reads++;
    const assigned = assignedBy(node);
    if (assigned) of(assigned).value = of(assigned).writes++ || node.kind !== 'set' ? undefined : node.args[0];
  });
  return uses;
}

const reads = (variable: Variable) => (node: Node) => node.kind === 'read' && node.variable === variable;

function countReads(nodes: readonly Node[], variable: Variable): number {
  let count = 0;
  walk(nodes, (node) => void (node.kind === 'read' && node.variable === variable && count++));
  return count;
}

/** The value in the place of a read. The read knows best what kinds arrive there. */
const inPlaceOf = (given: Node, value: Node) => (value.kind === 'literal' ? value : typed(value, given.type));

class Tidier {
  changed = false;
  private uses = new Map<Variable, Uses>();

  /** `changing` are the functions that do more than work out a value. */
  constructor(private readonly changing: ReadonlySet<Procedure>) {}

  pass(body: Node[]): Node[] {
    this.changed = false;
    this.uses = usesIn(body);
    const copied = fold(body, (node) => (node.kind === 'read' ? this.copyOf(node, node.variable) : node));
    this.uses = usesIn(copied);
    return this.row(mapStatements(copied, (node) => this.withoutDeadStore(node)));
  }

  /** A constant that is only another name for a literal or a constant. */
  private copyOf(node: Node, variable: Variable): Node {
    const value = variable.isConstant && !isLasting(variable) ? this.uses.get(variable)?.value : undefined;
    if (value?.kind !== 'literal' && !(value?.kind === 'read' && value.variable.isConstant)) return node;
    const other = value.kind === 'read' ? value.variable : undefined;
    if (other?.role === 'temporary' && variable.role === 'local')
      Object.assign(other, { name: variable.name, role: 'local' });
    this.changed = true;
    return other ? this.copyOf(inPlaceOf(node, value), other) : value;
  }

  private withoutDeadStore(node: Node): Node | Node[] {
    const variable = node.kind === 'new' ? undefined : assignedBy(node);
    if (!variable || isLasting(variable)) return node;
    const needed = this.uses.get(variable)!.reads;
    if (needed > (node.kind === 'set' && needed < 3 ? countReads(node.args, variable) : 0)) return node;
    if (
      node.kind === 'set' &&
      holds(node.args, (it) => it.kind === 'block' && !/^(operator|data|sensing|motion|looks)_/.test(it.opcode))
    )
      return node;
    this.changed = true;
    return node.kind === 'call' ? { ...node, target: undefined } : [];
  }

  /** Whether running the statement, or only its own inputs, could change the value. */
  private disturbs(node: Node, value: Node): boolean {
    const [variables, found] = [new Set<Variable>(), { isShared: false }];
    walk([value], (it) => {
      if (it.kind === 'read') variables.add(it.variable);
      const isOwn =
        it.kind === 'read'
          ? !isLasting(it.variable) || it.variable.isConstant
          : it.kind === 'literal' || it.kind === 'fixed';
      if (!isOwn && !(it.kind === 'block' && it.opcode.startsWith('operator_'))) found.isShared = true;
    });
    const isOnlyVariables = !holds(
      [value],
      (it) => it.kind === 'field' || it.kind === 'list' || (it.kind === 'block' && !it.opcode.startsWith('operator_')),
    );
    const check = (one: Node): boolean => {
      if (variables.has(assignedBy(one)!)) return true;
      if (found.isShared) {
        if (one.kind === 'call' ? this.changing.has(one.callee) || isResult(value) : isLoop(one) || isWait(one))
          return true;
        if (!isOnlyVariables && one.kind !== 'set' && isEffect(one)) return true;
        if (one.kind === 'block' && !/^(data|motion|looks|pen)_/.test(one.opcode)) return true;
        if (
          one.kind === 'set' &&
          isLasting(one.variable) &&
          holds([value], (it) => it.kind === 'block' && it.opcode === 'sensing_of')
        )
          return true;
      }
      return one.bodies.some((body) => body.some(check));
    };
    return check(node);
  }

  /** Writes a temporary's value where it is read, if nothing on the way could change it. */
  private substitute(nodes: Node[], at: number): boolean {
    const node = nodes[at]!;
    if (node.kind !== 'set' || node.variable.role !== 'temporary') return false;
    const [{ variable }, value] = [node, node.args[0]!];
    const { reads: wanted, writes } = this.uses.get(variable)!;
    const isCheap = value.kind === 'read' || value.kind === 'literal';
    if (writes !== 1 || !wanted || (wanted > 1 && !isCheap && !(wanted === 2 && isSmall(value)))) return false;
    const isRandom = holds([value], (it) => it.kind === 'block' && !/^(data_|operator_(?!random))/.test(it.opcode));
    let left = wanted;
    const replace = (one: Node) => mapArguments(one, (it) => (reads(variable)(it) ? inPlaceOf(it, value) : it));
    /** The statements with the value written in, or nothing if that cannot be. */
    const through = (row: Node[], from: number): Node[] | undefined => {
      const result = row.slice();
      for (let next = from; left && next < row.length; next++) {
        const one = row[next]!;
        const repeats = isLoop(one) || isWait(one);
        if (repeats && holds([one], reads(variable)) && one.kind === 'loop' && (!isCheap || this.disturbs(one, value)))
          return undefined;
        if (
          repeats &&
          one.kind !== 'loop' &&
          holds(
            one.kind === 'block' && one.opcode === 'control_wait_until' ? [one] : one.bodies.flat(),
            reads(variable),
          )
        )
          return undefined;
        left -= countReads(one.args, variable);
        const made = { ...replace(one) };
        if (one.bodies.some((body) => holds(body, reads(variable)))) {
          const bodies = one.bodies.map((body) => (holds(body, reads(variable)) ? through(body, 0) : body));
          if (bodies.includes(undefined)) return undefined;
          made.bodies = bodies as Node[][];
        }
        result[next] = made;
        const isLast = row !== nodes && !holds(row.slice(next + 1), reads(variable));
        if (isLast) break;
        if (left && (this.disturbs(one, value) || (isRandom && wanted > 1))) return undefined;
      }
      return result;
    };
    const result = isRandom && wanted > 1 ? undefined : through(nodes, at + 1);
    if (!result || left) return false;
    walk([value], (it) => void (it.kind === 'read' && (this.uses.get(it.variable)!.reads += wanted - 1)));
    nodes.splice(at, Infinity, ...result.slice(at + 1));
    return true;
  }

  /** In `x = temporary`, lets the statements before it work on `x` itself. */
  private merge(nodes: Node[], at: number): boolean {
    const node = nodes[at]!;
    const value = node.args[0];
    if (node.kind !== 'set' || value?.kind !== 'read' || value.variable.role !== 'temporary') return false;
    const [to, from] = [node.variable, value.variable];
    if (to === from || (from.type.kinds & OBJECT && !this.mergesObjects)) return false;
    let [{ reads: readsLeft, writes: writesLeft }, start] = [this.uses.get(from)!, at];
    for (readsLeft--; (readsLeft || writesLeft) && start > 0;) {
      const one = nodes[--start]!;
      const isFirst = !one.bodies.length && writesLeft === 1 && assignedBy(one) === from && readsLeft === 0;
      const touches = (it: Node) => reads(to)(it) || assignedBy(it) === to;
      if (!isFirst && holds([one], touches)) return false;
      if (isLasting(to) && !(isFirst && start === at - 1)) return false;
      if (
        !to.isConstant &&
        !isFirst &&
        holds(
          [one],
          (it) => it.kind === 'exit' && !holds([one], (label) => label.kind === 'label' && label.label === it.label),
        )
      )
        return false;
      walk([one], (it) => void (reads(from)(it) ? readsLeft-- : assignedBy(it) === from && writesLeft--));
    }
    if (readsLeft || writesLeft) return false;
    const renamed = mapStatements(nodes.slice(start, at), (one) => {
      const made = mapArguments(one, (it) => (reads(from)(it) ? { ...it, variable: to } : it));
      return assignedBy(made) !== from
        ? made
        : { ...made, ...(made.kind === 'set' ? { variable: to } : { target: to }) };
    });
    const [own, other] = [this.uses.get(to)!, this.uses.get(from)!];
    Object.assign(own, { reads: own.reads + other.reads - 1, writes: own.writes + other.writes - 1, value: undefined });
    if (own.writes > 1 && !isLasting(to)) to.isConstant = false;
    nodes.splice(start, at - start + 1, ...renamed);
    return true;
  }

  /** Until objects have their storage, an assignment of one may become a copy. */
  mergesObjects = false;

  private row(given: Node[]): Node[] {
    const nodes = given.map((node) =>
      node.bodies.length ? { ...node, bodies: node.bodies.map((it) => this.row(it)) } : node,
    );
    for (let at = nodes.length - 1; at >= 0; at--) {
      if (at < nodes.length && (this.substitute(nodes, at) || this.merge(nodes, at))) this.changed = true;
    }
    return nodes;
  }
}

const isSmall = ({ kind, args }: Node) =>
  kind === 'block' &&
  args.every((it) => it.kind === 'literal' || it.kind === 'read') &&
  args.some((it) => it.kind === 'literal');

/** Any call may overwrite what a function has left for its caller. */
const isResult = (value: Node) => holds([value], (it) => it.kind === 'read' && it.variable.role === 'lasting');

const MOST_PASSES = 6;

export function tidy(procedure: Procedure, changing: ReadonlySet<Procedure>, mergesObjects = true): void {
  if (procedure.isPlain) return;
  const tidier = Object.assign(new Tidier(changing), { mergesObjects, changed: true });
  for (let pass = 0; tidier.changed && pass < MOST_PASSES; pass++) procedure.body = tidier.pass(procedure.body);
}
