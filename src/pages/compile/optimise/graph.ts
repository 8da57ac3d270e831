// What each script and function does, with all that it calls.
import { lazy } from '../../../base/lazy.ts';
import type { Procedure } from '../ir/index.ts';
import { isShared, summaryOf, type Place, type Summary } from './effects.ts';

type Edges = ReadonlyMap<Procedure, ReadonlySet<Procedure>>;

function closure(start: Iterable<Procedure>, edges: Edges): Set<Procedure> {
  const found = new Set(start);
  for (const one of found) for (const next of edges.get(one)!) found.add(next);
  return found;
}

export class Graph {
  readonly callers = new Map<Procedure, Set<Procedure>>();
  private readonly callees: Edges;
  private readonly summaries: ReadonlyMap<Procedure, Summary>;
  private readonly reached = new Map<Procedure, Set<Procedure>>();
  private readonly changes = new Map<Procedure, Set<Place>>();

  constructor(readonly procedures: readonly Procedure[]) {
    this.summaries = new Map(procedures.map((one) => [one, summaryOf(one)]));
    this.callees = new Map(procedures.map((one) => [one, this.summaries.get(one)!.callees]));
    for (const one of procedures) this.callers.set(one, new Set());
    for (const [one, callees] of this.callees) for (const callee of callees) this.callers.get(callee)!.add(one);
  }

  /** Those that hold a block that waits, themselves or through a call. */
  readonly waiting = lazy(() => this.holding(({ waits }) => waits));

  private readonly scripts = lazy(() => {
    const scripts = new Map(this.procedures.map((one) => [one, new Set<Procedure>()]));
    for (const one of this.procedures)
      if (one.kind === 'script') for (const other of this.from([one])) scripts.get(other)!.add(one);
    return scripts;
  });

  /** The scripts from which it is reached. Each script runs at most once at a time in a sprite or a clone. */
  scriptsOf(one: Procedure): ReadonlySet<Procedure> {
    return this.scripts().get(one)!;
  }

  /** Through at least one call. */
  reachedFrom(one: Procedure): ReadonlySet<Procedure> {
    if (!this.reached.has(one)) this.reached.set(one, this.from(this.callees.get(one)!));
    return this.reached.get(one)!;
  }

  /** These, and all that call them. */
  reaching(these: Iterable<Procedure>): Set<Procedure> {
    return closure(these, this.callers);
  }

  /** These, and all that they call. */
  from(these: Iterable<Procedure>): Set<Procedure> {
    return closure(these, this.callees);
  }

  /** Those of which this holds, or of something that they call. */
  holding(test: (summary: Summary, one: Procedure) => boolean): Set<Procedure> {
    return this.reaching(this.procedures.filter((it) => test(this.summaries.get(it)!, it)));
  }

  /** Whether this call can lead back to its caller. */
  recurs(caller: Procedure, callee: Procedure): boolean {
    return this.reachedFrom(callee).has(caller);
  }

  /** What a call may change that its caller can see. While it yields, other scripts may change anything. */
  changesOf(callee: Procedure): ReadonlySet<Place> {
    if (!this.changes.has(callee)) {
      const all = new Set<Place>();
      for (const one of this.from([callee])) {
        const { changes, waits, yields } = this.summaries.get(one)!;
        for (const place of changes) if (isShared(place)) all.add(place);
        // Scratch also yields when a custom block calls itself.
        const repeats = yields || (one.isPlain && this.recurs(one, one));
        if (waits || (repeats && !callee.warp && !callee.isInstant && !one.warp)) all.add('anything');
      }
      this.changes.set(callee, all);
    }
    return this.changes.get(callee)!;
  }
}

/** The scripts, the functions that the plain core defines, and all that they or `others` call. */
export function runningIn(procedures: readonly Procedure[], others: readonly Procedure[] = []): Graph {
  const reached = new Graph(procedures).from([
    ...procedures.filter((it) => it.kind === 'script' || it.isPlain),
    ...others,
  ]);
  return new Graph(procedures.filter((it) => reached.has(it)));
}
