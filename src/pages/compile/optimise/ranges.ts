// Follows how far each counter can be from 0 and from the ends of lists, and drops the tests that this decides.
// Most are those that keep `items[i]` exact past the end of an array.
import type { List, Node, Procedure } from '../ir/index.ts';
import { assignedBy, isOp, literal, withParts } from '../ir/index.ts';
import { countersIn, sumIn, type Sum } from './counters.ts';
import {
  isInstantLoop,
  isLoop,
  lengthOf,
  listIn,
  noteChanges,
  operationOf,
  summarise,
  summaryOf,
  type Place,
} from './effects.ts';
import { foldExpression, foldStatement, leaves } from './fold.ts';
import type { Graph } from './graph.ts';

/** `low` is at most `high + by`. Either may be absent, for 0. */
interface Fact {
  low: Sum['of'];
  high: Sum['of'];
  by: number;
}

type Facts = readonly Fact[];

const isList = (it: Sum['of']): it is List => !!it && 'items' in it;

const follows = (facts: Facts, { low, high, by }: Fact): boolean =>
  facts.some((it) => it.low === low && it.high === high && it.by <= by);

/** With what follows from it and one of the others. */
function adding(facts: Facts, fact: Fact): Facts {
  const joined = facts.flatMap((it) => [
    ...(fact.high && it.low === fact.high ? [{ ...it, low: fact.low, by: fact.by + it.by }] : []),
    ...(fact.low && it.high === fact.low ? [{ ...it, high: fact.high, by: fact.by + it.by }] : []),
  ]);
  const isUseful = (it: Fact) => it.low !== it.high && (!it.low || !it.high || isList(it.high)) && !isList(it.low);
  return [...facts, ...[fact, ...joined].filter((it) => isUseful(it) && !follows(facts, it))];
}

class Ranges {
  constructor(
    private readonly graph: Graph,
    private readonly counters: ReadonlySet<unknown>,
  ) {}

  /** What a comparison of counters says, if it comes out this way. */
  private factOf(test: Node, holds: boolean): Fact | undefined {
    if (!isOp(test, 'lt') && !isOp(test, 'gt')) return undefined;
    const sums = test.args.map(sumIn);
    if (!sums.every((it) => it && (!it.of || isList(it.of) || this.counters.has(it.of)))) return undefined;
    const [low, high] = (isOp(test, 'lt') === holds ? sums : sums.reverse()) as [Sum, Sum];
    return { low: low.of, high: high.of, by: high.by - low.by - (holds ? 1 : 0) };
  }

  private assuming(facts: Facts, test: Node, holds: boolean): Facts {
    if (isOp(test, 'not')) return this.assuming(facts, test.args[0]!, !holds);
    if (isOp(test, holds ? 'and' : 'or')) return test.args.reduce((all, it) => this.assuming(all, it, holds), facts);
    const fact = this.factOf(test, holds);
    return fact ? adding(facts, fact) : facts;
  }

  private decide(node: Node, facts: Facts): Node {
    if (!node.args.length) return node;
    for (const holds of facts.length ? [true, false] : []) {
      const fact = this.factOf(node, holds);
      if (fact && follows(facts, fact)) return literal(holds);
    }
    // The second side of `and` or `or` matters only when the first leaves the answer open.
    const isLogic = isOp(node, 'and') || isOp(node, 'or');
    const args = node.args.map((it, at) =>
      this.decide(it, at && isLogic ? this.assuming(facts, node.args[0]!, isOp(node, 'and')) : facts),
    );
    return args.every((it, at) => it === node.args[at]) ? node : foldExpression(withParts(node, args));
  }

  private waits(node: Node): boolean {
    const { waits, callees } = summarise([node]);
    return waits || [...callees].some((it) => this.graph.waiting().has(it));
  }

  /** Those that still hold, however often any part of the statement has run. With `isCalm`, its loops do not yield. */
  private surviving(facts: Facts, statement: Node, isCalm: boolean): Facts {
    if (!facts.length) return facts;
    const [rising, falling] = [new Set<unknown>(), new Set<Place | undefined>()];
    const through = (node: Node, isInside: boolean) => {
      const variable = assignedBy(node);
      const sum = node.kind === 'set' ? sumIn(node.args[0]!) : undefined;
      const step = sum && sum.of === variable ? sum.by : NaN;
      if (variable && !(step <= 0)) rising.add(variable);
      if (variable && !(step >= 0)) falling.add(variable);
      if (node.kind === 'call') for (const place of this.graph.changesOf(node.callee)) falling.add(place);
      else if (!variable && !/^(add|insert)$/.test(operationOf(node)!)) noteChanges(node, falling as Set<Place>);
      const isStill = isInside || (isInstantLoop(node) && !this.waits(node));
      if (isLoop(node) && !isStill) falling.add('anything');
      for (const body of node.bodies) for (const it of body) through(it, isStill);
    };
    through(statement, isCalm);
    const falls = (it: Sum['of']) =>
      isList(it) ? falling.has('anything') || falling.has(lengthOf(it)) : falling.has(it);
    return facts.filter(({ low, high }) => !rising.has(low) && !falls(high));
  }

  private after(facts: Facts, node: Node, isCalm: boolean): Facts {
    const kept = this.surviving(facts, node, isCalm);
    if (node.kind !== 'set' || !this.counters.has(node.variable)) return kept;
    const [{ variable }, { of, by }] = [node, sumIn(node.args[0]!)!];
    const moved = ({ low, high, by: gap }: Fact): Fact[] =>
      low === variable ? [{ low, high, by: gap + by }] : high === variable ? [{ low, high, by: gap - by }] : [];
    if (of === variable) return facts.flatMap(moved).reduce(adding, kept);
    const given = adding(adding(kept, { low: variable, high: of, by }), { low: of, high: variable, by: -by });
    return isList(of) ? adding(given, { low: undefined, high: variable, by: -by }) : given;
  }

  through(nodes: readonly Node[], before: Facts, isCalm: boolean): Node[] {
    let facts = before;
    return nodes.flatMap((given) => {
      const isStill = isCalm || (isInstantLoop(given) && !this.waits(given));
      // Scratch works out again the inputs of a block that repeats or waits.
      const at =
        given.kind === 'loop' || (given.kind === 'block' && !listIn(given))
          ? this.surviving(facts, given, isCalm)
          : facts;
      const args = given.args.map((it) => this.decide(it, at));
      const isTest = given.kind === 'if' || (given.kind === 'loop' && !given.isCounted && args.length > 0);
      const inside = (side: number) => (isTest ? this.assuming(at, args[0]!, given.kind === 'if' && !side) : at);
      const bodies = given.bodies.map((body, side) => this.through(body, inside(side), isStill));
      const isSame = !bodies.length && args.every((it, place) => it === given.args[place]);
      const node = isSame ? given : withParts(given, args, bodies);
      const open = node.kind === 'if' ? node.bodies.findIndex((_, side) => node.bodies[1 - side]!.some(leaves)) : -1;
      facts = this.after(open < 0 ? facts : inside(open), node, isCalm);
      return args[0] === given.args[0] ? node : foldStatement(node);
    });
  }
}

export function dropDecidedTests(procedure: Procedure, graph: Graph): void {
  const counters = procedure.isPlain || !summaryOf(procedure).loops ? undefined : countersIn(procedure);
  if (!counters?.size) return;
  const isCalm = (procedure.warp || !!procedure.isInstant) && !graph.waiting().has(procedure);
  procedure.body = new Ranges(graph, counters).through(procedure.body, [], isCalm);
}
