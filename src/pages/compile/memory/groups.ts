// Sorts the variables that hold objects into groups, and finds the groups that never need two objects at once.
// Such a group's object needs no table: an array is one Scratch list, and a record is a variable for each field.
import { groupBy } from '../../../base/group.ts';
import { OBJECT } from '../../kinds.ts';
import type { Scope } from '../../scope.ts';
import { rootOf, shapesIn, type Shape } from '../infer/types.ts';
import { assignedBy, eachStatement, isLasting, walk, type Node, type Procedure, type Variable } from '../ir/index.ts';
import { mayPause, summarise } from '../optimise/effects.ts';
import type { Graph } from '../optimise/graph.ts';
import { eachLive, type Live } from '../optimise/liveness.ts';

/** A variable, or for all that other objects hold, their shape. */
export type Holder = Variable | Shape;

export const shapesOf = (variable: Variable): Shape[] =>
  variable.storage ? [] : shapesIn(variable.type).filter(({ columns }) => !columns);

/** The shapes of the objects that an expression may give, apart from those that have their own storage. */
export function referencesIn(node: Node): Shape[] {
  if (node.kind === 'read' && node.variable.type.kinds & OBJECT) return shapesOf(node.variable);
  return node.kind === 'literal' ? [] : shapesIn(node.type).filter(({ storage, columns }) => !storage && !columns);
}

export function holderOf(node: Node | undefined): Holder | undefined {
  const [shape] = node ? referencesIn(node) : [];
  return shape && node!.kind === 'read' ? node!.variable : shape;
}

export interface Statement {
  node: Node;
  procedure: Procedure;
}

/** A statement that gives a group another object: a new one, or a copy of one that nothing else will use again. */
interface Renewal extends Statement {
  to: Variable;
  from?: Variable;
  isOnce: boolean;
}

/** A statement at which other code may run, with the variables that hold an object across it. */
interface Pause extends Statement {
  live: Live;
  /** It is one only if this needs a table, since a helper is then called. */
  ifTabled?: Holder;
}

const callsHelper = (node: Node) =>
  node.kind === 'list' && /^(add|insert|delete|contains|itemNumber)$/.test(node.operation);

export interface Group {
  shape: Shape;
  variables: Variable[];
  isHeld: boolean;
  homes: Set<Scope>;
  /** It is a record that stays within this function, so its fields can be locals. */
  owner?: Procedure;
}

export class Groups {
  /** Those that handle an object. */
  readonly procedures: Procedure[] = [];
  private readonly parents = new Map<Holder, Holder>();
  private readonly homes = new Map<Holder, Set<Scope>>();
  private readonly renewals: Renewal[] = [];
  private readonly pauses: Pause[] = [];
  private readonly liveAt = new Map<Node, Live>();
  private readonly waiting: Set<Procedure>;

  /** `moves` are the statements that copy a record into an array or out of one. */
  constructor(
    private readonly graph: Graph,
    private readonly isCloned: (home: Scope) => boolean,
    private readonly moves: ReadonlySet<Node> = new Set(),
  ) {
    this.waiting = graph.holding(({ waits, yields }, { warp, isInstant }) => waits || (yields && !warp && !isInstant));
    for (const procedure of graph.procedures) this.note(procedure);
  }

  rootOf(holder: Holder): Holder {
    const parent = this.parents.get(holder);
    if (!parent) this.parents.set(holder, holder);
    if (!parent || parent === holder) return holder;
    const root = this.rootOf(parent);
    this.parents.set(holder, root);
    return root;
  }

  private unite(a: Holder | undefined, b: Holder | undefined): void {
    if (a && b) this.parents.set(this.rootOf(a), this.rootOf(b));
  }

  private note(procedure: Procedure): void {
    let holdsObjects = false;
    const meet = (holder: Holder | undefined) => {
      if (!holder) return undefined;
      holdsObjects = true;
      this.rootOf(holder);
      (this.homes.get(holder) ?? this.homes.set(holder, new Set()).get(holder)!).add(procedure.home);
      // Scratch could not tell which of the two it holds.
      if ('role' in holder && shapesOf(holder).length > 1)
        for (const shape of shapesOf(holder)) this.unite(holder, shape);
      return holder;
    };
    const own = (variable: Variable | undefined) =>
      variable && shapesOf(variable).length ? (meet(variable) as Variable) : undefined;
    const escapes = (nodes: readonly Node[]) => {
      for (const it of nodes) for (const shape of referencesIn(it)) this.unite(holderOf(it), shape);
    };
    const writes = new Map<Variable | undefined, number>();
    const once = new Set(procedure.kind === 'setup' ? procedure.body : []);
    eachStatement(procedure.body, (node) => void writes.set(assignedBy(node), (writes.get(assignedBy(node)) ?? 0) + 1));
    walk(procedure.body, (node) => {
      const { args } = node;
      const to = own(assignedBy(node));
      if (node.kind !== 'call' && node.kind !== 'new') meet(holderOf(node));
      if (this.moves.has(node)) {
        if (to) this.renewals.push({ node, procedure, to, isOnce: false });
      } else if (node.kind === 'new') {
        escapes(args);
        if (to) this.renewals.push({ node, procedure, to, isOnce: once.has(node) });
      } else if (node.kind === 'set') {
        const from = holderOf(args[0]);
        const mayCopy = to && from && 'role' in from && (isLasting(to) || writes.get(to)! > 1);
        if (mayCopy) this.renewals.push({ node, procedure, to, from, isOnce: once.has(node) });
        else this.unite(to, from);
      } else if (node.kind === 'call') {
        args.forEach((it, at) => this.unite(own(node.callee.parameters[at]), holderOf(it)));
        this.unite(to, own(node.callee.result));
      } else if (node.kind === 'exit') this.unite(own(procedure.result), holderOf(args[0]));
      else if (node.kind === 'list' || node.kind === 'setField') escapes(args.slice(1));
      else if (
        node.kind === 'block' &&
        (node.fields.LIST ?? (args.length > 1 && args.every((it) => it.kind !== 'literal')))
      )
        escapes(args);
    });
    if (!holdsObjects) return;
    this.procedures.push(procedure);
    const isTracked = (variable: Variable) => !isLasting(variable) && shapesOf(variable).length > 0;
    eachLive(procedure, isTracked, (node, after) => {
      const used = new Set<Variable>();
      const helped: (Holder | undefined)[] =
        node.kind === 'new' ? [node.target] : callsHelper(node) ? [holderOf(node.args[0])] : [];
      walk(node.args, (it) => {
        if (it.kind === 'read' && isTracked(it.variable)) used.add(it.variable);
        else if (callsHelper(it)) helped.push(holderOf(it.args[0]));
      });
      const live = used.size ? new Set([...after, ...used]) : after;
      this.liveAt.set(node, node.kind === 'new' ? live : after);
      if (!live.size) return;
      if (mayPause(node)) this.pauses.push({ node, procedure, live });
      else for (const ifTabled of helped) if (ifTabled) this.pauses.push({ node, procedure, live, ifTabled });
    });
  }

  private has(live: Iterable<Variable> | undefined, root: Holder): boolean {
    for (const variable of live ?? []) if (this.rootOf(variable) === root) return true;
    return false;
  }

  /** Whether a local of the group is still needed at one of these statements, here or in a function that is waiting for it. */
  private isNeededAt(renewals: Statement[], root: Holder, pauses: Pause[], isLocal: boolean): boolean {
    if (renewals.some(({ node }) => this.has(this.liveAt.get(node), root))) return true;
    if (isLocal) return false;
    const renewing = this.graph.reaching(renewals.map(({ procedure }) => procedure));
    return pauses.some(
      ({ node }) => node.kind === 'call' && renewing.has(node.callee) && this.has(this.liveAt.get(node), root),
    );
  }

  /** Whether another script could renew it while a local holds it. */
  private isRaced(group: Pick<Group, 'homes'>, renewals: Statement[], holding: Procedure[]): boolean {
    const scriptsOf = (these: Procedure[]) => new Set(these.flatMap((it) => [...this.graph.scriptsOf(it)]));
    const [holders, renewers] = [scriptsOf(holding), scriptsOf(renewals.map(({ procedure }) => procedure))];
    const both = new Set([...holders, ...renewers]);
    const hasTwins = group.homes.size > 1 && [...both].some(({ home }) => this.isCloned(home));
    return holders.size > 0 && renewers.size > 0 && (both.size > 1 || hasTwins);
  }

  /** Whether a local that may hold the same object is still needed after one of these statements. */
  isNeededAfter(holder: Holder, statements: Statement[]): boolean {
    return this.isNeededAt(statements, this.rootOf(holder), this.pauses, false);
  }

  /** Whether one of these statements could run while any variable holds such an object, which `home` stores. */
  isDisturbedBy(shape: Shape, statements: Statement[], home: Scope): boolean {
    const root = this.rootOf(shape);
    const { variables, homes } = this.groupOf([...this.parents.keys()].filter((it) => this.rootOf(it) === root));
    const holding = [
      ...this.pauses.filter(({ live }) => this.has(live, root)).map(({ procedure }) => procedure),
      ...variables.flatMap(({ role, owner }) => (role === 'parameter' ? owner! : [])),
    ];
    return (
      variables.some(isLasting) ||
      this.isNeededAfter(shape, statements) ||
      this.isRaced({ homes: homes.add(home) }, statements, holding)
    );
  }

  private fits(root: Holder, group: Group, renewals: Renewal[], pauses: Pause[]): boolean {
    const lasting = group.variables.filter(isLasting);
    if (lasting.some(({ data, home }) => data?.kind === 'list' && !home.target.isStage) && group.homes.size > 1)
      return false;
    if (group.variables.some((it) => shapesOf(it).length > 1)) return false;
    if (renewals.length === 1 && renewals[0]!.isOnce) return true;
    if (group.isHeld || !renewals.length || renewals.some(({ to }) => lasting.some((it) => it !== to))) return false;
    if (this.isNeededAt(renewals, root, pauses, !!group.owner)) return false;
    if (group.owner) return true;
    // What a page keeps at its top is shared anyway, so a break after half a second is the page's own affair.
    const isNamed = lasting.some(({ role }) => role === 'named');
    const counts = ({ node, procedure }: Pause) => {
      if (!isNamed || !this.waiting.has(procedure)) return !isNamed;
      const { waits, yields, callees } = summarise([node]);
      return waits || yields || [...callees].some((it) => this.waiting.has(it));
    };
    // Copying an array is a loop, which holds both lists while Scratch may break into it.
    const copying = this.renewals.filter(({ from, to }) => {
      if (!from || group.shape.kind !== 'array') return false;
      const [isFrom, isTo] = [this.rootOf(from) === root, this.rootOf(to) === root];
      return isFrom ? !isTo : isTo && !isNamed;
    });
    return !this.isRaced(
      group,
      renewals,
      [...pauses.filter(counts), ...copying].map(({ procedure }) => procedure),
    );
  }

  private groupOf(holders: Holder[]): Group {
    const variables = holders.filter((it) => 'role' in it);
    const held = holders.find((it): it is Shape => !('role' in it));
    const homes = new Set(holders.flatMap((it) => [...(this.homes.get(it) ?? []), ...('role' in it ? [it.home] : [])]));
    const shape = rootOf(held ?? shapesOf(variables[0]!)[0]!);
    const { owner } = variables[0] ?? {};
    const isOwn = (it: Variable) => it.owner === owner && it.role !== 'parameter' && it !== owner?.result;
    const staysHere = !held && shape.kind === 'record' && !shape.isKeyed && variables.every(isOwn);
    return { shape, variables, isHeld: !!held, homes, owner: staysHere ? owner : undefined };
  }

  /** The groups that need no table, by their root. */
  solve(): Map<Holder, Group> {
    for (;;) {
      const groups = new Map(
        [...groupBy([...this.parents.keys()], (it) => this.rootOf(it))].map(([root, all]) => [root, this.groupOf(all)]),
      );
      const pauses = new Map<Holder, Pause[]>();
      for (const pause of this.pauses)
        for (const root of new Set([...pause.live].map((it) => this.rootOf(it))))
          (pauses.get(root) ?? pauses.set(root, []).get(root)!).push(pause);
      const real = this.renewals.filter(({ to, from }) => !from || this.rootOf(from) !== this.rootOf(to));
      let joining = real.filter((copy) => {
        const root = copy.from && this.rootOf(copy.from);
        const group = root && groups.get(root)!;
        return (
          group &&
          (group.isHeld ||
            group.variables.some(isLasting) ||
            this.isNeededAt([copy], root, pauses.get(root) ?? [], false))
        );
      });
      if (!joining.length) {
        const all = [...groups];
        const renewals = groupBy(real, ({ to }) => this.rootOf(to));
        const isReal = ({ ifTabled }: Pause) => !ifTabled || !groups.has(this.rootOf(ifTabled));
        for (let size = -1; size !== groups.size;) {
          size = groups.size;
          for (const [root, group] of groups)
            if (!this.fits(root, group, renewals.get(root) ?? [], pauses.get(root)?.filter(isReal) ?? []))
              groups.delete(root);
          // What other objects hold can do without a table only if the whole shape can.
          const tabled = new Set(all.flatMap(([root, { shape }]) => (groups.has(root) ? [] : shape)));
          for (const [root, { isHeld, shape }] of groups) if (isHeld && tabled.has(shape)) groups.delete(root);
        }
        joining = real.filter(({ to, from }) => from && !groups.has(this.rootOf(to)));
        if (!joining.length) return groups;
      }
      for (const { to, from } of joining) this.unite(to, from);
    }
  }
}
