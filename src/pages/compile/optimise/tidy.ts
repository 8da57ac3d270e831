// Takes out the variables that flattening made and that turn out to be needless, and folds what is then known.
import { recordIn } from '../infer/types.ts';
import type { Node, Procedure, Variable } from '../ir/index.ts';
import {
  assignedBy,
  holds,
  isLasting,
  isStable,
  mapArguments,
  mapStatements,
  typed,
  walk,
  withParts,
} from '../ir/index.ts';
import {
  isReadOf,
  acts,
  escapes,
  isLoop,
  isShared,
  isWait,
  noteChanges,
  noteReads,
  summarise,
  type Place,
} from './effects.ts';
import { foldExpression, foldStatement, leaves } from './fold.ts';
import type { Graph } from './graph.ts';
import { constantIn } from './setup.ts';

interface Uses {
  reads: number;
  writes: number;
  /** What it holds, for as long as that may be written in its place. */
  value?: Node;
  places?: Set<Place>;
}

const isCheap = ({ kind }: Node) => kind === 'read' || kind === 'literal';
/** What a helper leaves in a variable must be taken before any other script could run, or memory be collected. */
const isFleeting = (place: Place) => typeof place === 'object' && 'role' in place && place.role === 'lasting';

class Tidier {
  private readonly uses = new Map<Variable, Uses>();
  /** The variables whose values a statement could still change. */
  private readonly open = new Set<Uses>();

  constructor(
    private readonly graph: Graph,
    private readonly known: typeof constantIn,
    body: readonly Node[],
  ) {
    walk(body, (node) => {
      if (node.kind === 'read') this.usesOf(node.variable).reads++;
      else if (assignedBy(node)) this.usesOf(assignedBy(node)!).writes++;
    });
  }

  private usesOf(variable: Variable): Uses {
    let uses = this.uses.get(variable);
    if (!uses) this.uses.set(variable, (uses = { reads: 0, writes: 0, value: undefined, places: undefined }));
    return uses;
  }

  private count(nodes: readonly Node[], by: number): void {
    walk(nodes, (node) => void (node.kind === 'read' && (this.usesOf(node.variable).reads += by)));
  }

  private close(isSpoilt: (uses: Uses) => boolean): void {
    for (const uses of this.open) {
      if (uses.value && uses.reads && !isSpoilt(uses)) continue;
      uses.value = undefined;
      this.open.delete(uses);
    }
  }

  private changing(changed: ReadonlySet<Place>): void {
    const isSpoilt = (place: Place) =>
      changed.has(place) ||
      (changed.has('anything') && isShared(place)) ||
      (place === 'anything' && [...changed].some(isShared));
    this.close(({ places }) => [...places!].some(isSpoilt));
  }

  private readonly expression = (node: Node): Node => {
    if (node.kind !== 'read') return foldExpression(node);
    const uses = this.usesOf(node.variable);
    const { value } = uses;
    if (!value) return this.known(node) ?? node;
    uses.reads--;
    this.count([value], 1);
    // The read knows best what kinds arrive there.
    return value.kind === 'literal' ? value : typed(value, node.type);
  };

  private offer(variable: Variable, value: Node): Uses | undefined {
    const uses = this.usesOf(variable);
    if (uses.writes !== 1 || isLasting(variable)) return undefined;
    if (value.kind === 'read' && value.variable.role === 'temporary' && variable.role === 'local' && isStable(value))
      Object.assign(value.variable, { name: variable.name, role: 'local' });
    // A record that is its place needs no variable beside the one that counts the places.
    const isPlace = value.kind === 'read' && !!value.variable.owner && !!recordIn(variable.type)?.columns;
    if (isPlace && variable.role === 'local' && value.variable.name === 'place') value.variable.name = variable.name;
    const mayMove =
      (variable.role === 'temporary' || isPlace) &&
      ((isCheap(value) && !(value.kind === 'read' && isFleeting(value.variable))) ||
        (uses.reads === 1 && !acts(value)));
    if (!isStable(value) && !mayMove) return undefined;
    uses.value = value;
    if (!isStable(value)) {
      noteReads(value, (uses.places = new Set()));
      this.open.add(uses);
    }
    return uses;
  }

  /** Writes values in the place of their variables, for as long as nothing could have changed them. */
  forwards(nodes: readonly Node[]): Node[] {
    const [row, offered] = [[] as Node[], [] as Uses[]];
    const add = (given: Node): boolean => {
      if (this.open.size && (isLoop(given) || isWait(given))) {
        this.close(({ value, places }) => !isCheap(value!) || [...places!].some(isShared));
        this.changing(summarise([given]).changes);
      }
      const node = mapArguments(given, this.expression);
      if (node.kind === 'if' && node.args[0]!.kind === 'literal') return (foldStatement(node) as Node[]).every(add);
      if (node.bodies.length) node.bodies = node.bodies.map((body) => this.forwards(body));
      if (this.open.size) {
        const changed = new Set<Place>();
        noteChanges(node, changed);
        if (changed.size) this.changing(changed);
      }
      if (this.open.size && node.kind === 'call') {
        this.changing(this.graph.changesOf(node.callee));
        this.close(({ places }) => [...places!].some(isFleeting));
      }
      const uses = node.kind === 'set' && this.offer(node.variable, node.args[0]!);
      if (uses) offered.push(uses);
      row.push(node);
      return !leaves(node);
    };
    nodes.every(add);
    for (const uses of offered) uses.value = undefined;
    return row;
  }

  private isDead(node: Node): boolean {
    const variable = assignedBy(node);
    if (!variable || isLasting(variable)) return false;
    const { reads: needed } = this.usesOf(variable);
    if (node.kind !== 'set') return !needed && node.kind !== 'new';
    return (!needed || (needed === 1 && holds(node.args, (it) => isReadOf(variable, it)))) && !acts(node.args[0]!);
  }

  /** After a choice between values that only the next statement takes, each branch can hand its own over. */
  private sink(choice: Node, next: Node | undefined): Node | undefined {
    const last = next?.args.at(-1);
    if (choice.kind !== 'if' || last?.kind !== 'read' || last.variable.role !== 'temporary' || next!.bodies.length)
      return undefined;
    const { variable } = last;
    const uses = this.usesOf(variable);
    if (uses.reads !== 1 || /^(call|new)$/.test(next!.kind) || isWait(next!) || !next!.args.every(isCheap))
      return undefined;
    let found = 0;
    const into = (node: Node | undefined): Node | undefined => {
      if (node?.kind === 'set' && node.variable === variable)
        return (found++, { ...withParts(next!, next!.args.with(-1, node.args[0]!)) });
      const lasts = node?.kind === 'if' ? node.bodies.map((body) => into(body.at(-1))) : [undefined];
      return lasts.includes(undefined)
        ? undefined
        : withParts(
            node!,
            node!.args,
            node!.bodies.map((body, at) => body.with(-1, lasts[at]!)),
          );
    };
    const made = into(choice);
    if (!made || found !== uses.writes) return undefined;
    this.count(next!.args.slice(0, -1), found - 1);
    if (next!.kind === 'set') this.usesOf(next!.variable).writes += found - 1;
    return made;
  }

  /** For `x = temporary`, lets the statements before it work on `x` itself. */
  private merge(row: Node[], at: number): boolean {
    const node = row[at]!;
    const value = node.args[0];
    if (node.kind !== 'set' || value?.kind !== 'read' || value.variable.role !== 'temporary') return false;
    const [to, from] = [node.variable, value.variable];
    const [own, other] = [this.usesOf(to), this.usesOf(from)];
    let [readsLeft, writesLeft, start] = [other.reads - 1, other.writes, at];
    const touches = (it: Node) => isReadOf(to, it) || assignedBy(it) === to;
    while ((readsLeft || writesLeft) && start > 0) {
      const one = row[--start]!;
      const isFirst = !one.bodies.length && writesLeft === 1 && !readsLeft && assignedBy(one) === from;
      if (
        isLasting(to)
          ? !isFirst || start < at - 1
          : !isFirst && (holds([one], touches) || (own.writes > 1 && escapes(one)))
      )
        return false;
      walk([one], (it) => void (isReadOf(from, it) ? readsLeft-- : assignedBy(it) === from && writesLeft--));
    }
    if (readsLeft || writesLeft || to === from) return false;
    const renamed = mapStatements(row.slice(start, at), (one) => {
      const made = mapArguments(one, (it) => (isReadOf(from, it) ? { ...it, variable: to } : it));
      return assignedBy(made) !== from
        ? made
        : { ...made, ...(made.kind === 'set' ? { variable: to } : { target: to }) };
    });
    own.reads += other.reads - 1;
    own.writes += other.writes - 1;
    if (own.writes > 1 && !isLasting(to)) to.isConstant = false;
    row.splice(start, renamed.length, ...renamed);
    return true;
  }

  /** Drops the assignments that nothing reads any more. */
  backwards(nodes: readonly Node[]): Node[] {
    const [row, kept] = [[...nodes], [] as Node[]];
    for (let at = row.length - 1; at >= 0; at--) {
      let node = row[at]!;
      if (this.isDead(node)) {
        if (node.kind === 'set') {
          this.count(node.args, -1);
          this.usesOf(node.variable).writes--;
          continue;
        }
        node = { ...node, target: undefined } as Node;
      }
      if (this.merge(row, at)) continue;
      if (node.bodies.length)
        node.bodies = node.bodies
          .toReversed()
          .map((body) => this.backwards(body))
          .reverse();
      const sunk = this.sink(node, kept.at(-1));
      if (sunk) kept.pop();
      const folded = foldStatement(sunk ?? node);
      if (Array.isArray(folded)) this.count(node.args, -1);
      if (Array.isArray(folded)) kept.push(...folded.toReversed());
      else kept.push(folded);
    }
    return kept.reverse();
  }
}

/** `known` gives the values of constants, which are there only once the top level has run. */
export function tidy(procedure: Procedure, graph: Graph, known = constantIn): void {
  if (procedure.isPlain) return;
  const tidier = new Tidier(graph, known, procedure.body);
  procedure.body = tidier.backwards(tidier.forwards(procedure.body));
}
