// What each script and function does, with all that it calls.
import { remembered } from '../../../base/lazy.ts';
import type { Target } from '../../../project/model.ts';
import { scriptsOf, shownIn, walk as walkBlocks } from '../../../project/scripts/index.ts';
import type { Scope } from '../../scope.ts';
import { assignedBy, holds, isLasting, walk, type Node, type Procedure } from '../ir.ts';
import { chosenIn } from '../lower/blocks.ts';

const WAITS = /wait|forsecs|glide|untildone|forbeats/i;
const NEVER_YIELDS = /^(motion|looks|pen|data|operator|event|control|sensing|argument)_/;
/** These stay the same for a whole frame, so a loop that tests one must yield. */
const CHANGES_BETWEEN_FRAMES = /^sensing_(keypressed|mousedown|mousex|mousey|timer|loudness)$/;

export const isLoop = (node: Node): boolean =>
  node.kind === 'loop' || (node.kind === 'block' && node.bodies.length > 0);

/** A block that waits, or a loop that would never end without other frames. */
export function isWait(node: Node): boolean {
  if (node.kind === 'block') return WAITS.test(node.opcode) && !node.isHalt;
  if (node.kind !== 'loop' || node.isInstant) return false;
  if (node.waits || holds(node.args, (it) => it.kind === 'block' && CHANGES_BETWEEN_FRAMES.test(it.opcode)))
    return true;
  return !node.args.length && !holds(node.bodies[0]!, ({ kind }) => kind === 'exit');
}

/** Whether other scripts may run at this node. Scratch may break in at any loop or call, once half a second has passed. */
export const mayPause = (node: Node): boolean =>
  node.kind === 'call' ||
  node.kind === 'instant' ||
  isLoop(node) ||
  (node.kind === 'block' && (isWait(node) || !NEVER_YIELDS.test(node.opcode)));

function changesSomething(node: Node): boolean {
  const variable = assignedBy(node);
  return !!variable && isLasting(variable);
}

export class Graph {
  readonly callees = new Map<Procedure, Set<Procedure>>();
  readonly callers = new Map<Procedure, Set<Procedure>>();
  /** The scripts from which each is reached. Each script runs at most once at a time in a sprite or a clone. */
  readonly scripts = new Map<Procedure, Set<Procedure>>();
  private readonly reached = new Map<Procedure, Set<Procedure>>();

  constructor(readonly procedures: readonly Procedure[]) {
    for (const one of procedures) {
      for (const table of [this.callees, this.callers, this.scripts]) table.set(one, new Set());
    }
    for (const one of procedures) {
      walk(one.body, (node) => {
        if (node.kind !== 'call') return;
        this.callees.get(one)!.add(node.callee);
        this.callers.get(node.callee)!.add(one);
      });
    }
    for (const one of procedures)
      if (one.kind === 'script') for (const other of [one, ...this.reachedFrom(one)]) this.scripts.get(other)!.add(one);
  }

  private closure(start: Iterable<Procedure>, edges: Graph['callees']): Set<Procedure> {
    const found = new Set(start);
    for (const one of found) for (const next of edges.get(one)!) found.add(next);
    return found;
  }

  /** Through at least one call. */
  reachedFrom(one: Procedure): ReadonlySet<Procedure> {
    if (!this.reached.has(one)) this.reached.set(one, this.closure(this.callees.get(one)!, this.callees));
    return this.reached.get(one)!;
  }

  /** These, and all that call them. */
  reaching(these: Iterable<Procedure>): Set<Procedure> {
    return this.closure(these, this.callers);
  }

  /** These, and all that they call. */
  from(these: Iterable<Procedure>): Set<Procedure> {
    return this.closure(these, this.callees);
  }

  /** Those that hold such a node, themselves or through a call. */
  holding(test: (node: Node) => boolean): Set<Procedure> {
    return this.reaching(this.procedures.filter(({ body }) => holds(body, test)));
  }

  /** Whether this call can lead back to its caller. */
  recurs(caller: Procedure, callee: Procedure): boolean {
    return callee === caller || this.reachedFrom(callee).has(caller);
  }

  /** Those that do more than work out a value. */
  changing(): Set<Procedure> {
    return this.reaching(this.procedures.filter(({ body }) => hasEffect(body)));
  }
}

/** A statement that changes more than a local. Making an object changes nothing that exists. */
export const isEffect = (node: Node): boolean =>
  changesSomething(node) || node.kind === 'setField' || node.kind === 'list' || node.kind === 'block' || isWait(node);

const hasEffect = (nodes: readonly Node[]): boolean =>
  nodes.some((node) => isEffect(node) || node.bodies.some(hasEffect));

/** What a target's blocks make clones of. Empty text stands for any sprite. */
const clonedBy = remembered((target: Target): string[] => {
  const names: string[] = [];
  for (const { blocks } of scriptsOf(target)) {
    walkBlocks(blocks, ({ opcode, inputs }) => {
      if (opcode === 'control_create_clone_of')
        names.push(shownIn(inputs.CLONE_OPTION)[0]?.fields.CLONE_OPTION?.value ?? '');
    });
  }
  return names;
});

export function findClones(procedures: readonly Procedure[], skipped: readonly Target[]): (home: Scope) => boolean {
  const names = new Set(skipped.flatMap(clonedBy));
  for (const { body, home } of procedures) {
    walk(body, (node) => {
      if (node.kind !== 'block' || node.opcode !== 'control_create_clone_of') return;
      const name = chosenIn(node, 'CLONE_OPTION') ?? '';
      names.add(name === '_myself_' ? home.target.name : name);
    });
  }
  return ({ target }) => !target.isStage && (names.has('') || names.has(target.name));
}
