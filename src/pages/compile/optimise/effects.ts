// What flat nodes read and change, and where other scripts may run.
import { remembered } from '../../../base/lazy.ts';
import {
  chosenIn,
  LIST_OPCODES,
  type ListOperation,
  assignedBy,
  holds,
  isLasting,
  type Label,
  type List,
  type Node,
  type Procedure,
  type Variable,
} from '../ir/index.ts';

/**
 * Something that can be read and changed. `world` is all that Scratch itself keeps, such as positions.
 * `objects` are the records and arrays that have no lists yet. `anything` is for a block that we cannot see into.
 */
export type Place = Variable | List | 'world' | 'objects' | 'anything';

interface Behaviour {
  waits: boolean;
  /** It is Scratch's own, and never lets other scripts run. */
  isPrompt: boolean;
  /** It changes no variable, and no list but the one that it names. */
  isContained: boolean;
  /** Its value follows from its inputs and its list. */
  isPure: boolean;
}

const behaviours = new Map<string, Behaviour>();

export function behaviourOf(opcode: string): Behaviour {
  let found = behaviours.get(opcode);
  if (!found) {
    const waits = /wait|forsecs|glide|untildone|forbeats/i.test(opcode);
    const isPrompt = !waits && /^(motion|looks|pen|data|operator|event|control|sensing|argument)_/.test(opcode);
    const isContained = isPrompt && !/^(data_(set|change)variable|control_(create_clone|for_each))/.test(opcode);
    found = { waits, isPrompt, isContained, isPure: /^(data_(?!variable)|operator_(?!random))/.test(opcode) };
    behaviours.set(opcode, found);
  }
  return found;
}

/** An extension's reporter may do something, so it is neither moved nor dropped. */
export const acts = (node: Node): boolean =>
  holds([node], (it) => it.kind === 'block' && !behaviourOf(it.opcode).isPrompt);

/** These stay the same for a whole frame, so a loop that tests one must yield. */
const CHANGES_BETWEEN_FRAMES = /^sensing_(keypressed|mousedown|mousex|mousey|timer|loudness)$/;

export const isLoop = (node: Node): boolean =>
  node.kind === 'loop' || (node.kind === 'block' && node.bodies.length > 0);

export const isInstantLoop = (node: Node): boolean => node.kind === 'loop' && !!node.isInstant;

/** A block that waits, or a loop that would never end without other frames. */
export function isWait(node: Node): boolean {
  if (node.kind === 'block') return behaviourOf(node.opcode).waits && !node.isHalt;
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
  (node.kind === 'block' && !behaviourOf(node.opcode).isPrompt);

export function listIn(node: Node): List | undefined {
  const list = node.kind === 'block' ? node.fields.LIST : undefined;
  return list && 'items' in list ? list : undefined;
}

const OPERATIONS = new Map(Object.entries(LIST_OPCODES).map(([name, opcode]) => [opcode, name as ListOperation]));

/** What a block does to its list. */
export const operationOf = (node: Node): ListOperation | undefined =>
  node.kind === 'block' ? OPERATIONS.get(node.opcode) : undefined;

/** Whether two expressions give the same value, at one moment. */
export function isSame(a: Node, b: Node): boolean {
  if (a.kind === 'read') return isReadOf(a.variable, b);
  if (a.kind === 'literal') return b.kind === 'literal' && a.value === b.value;
  if (a.kind !== 'block' || b.kind !== 'block' || a.opcode !== b.opcode || !behaviourOf(a.opcode).isPure) return false;
  const isAlike = listIn(a)
    ? listIn(a) === listIn(b)
    : !a.fields.LIST && chosenIn(a, 'OPERATOR') === chosenIn(b, 'OPERATOR');
  return isAlike && a.args.every((it, at) => isSame(it, b.args[at]!));
}

/** Replacing an item leaves a list's length alone, so the length is a place of its own. */
export const lengthOf = remembered((list: List): List => ({ ...list }));

/** Adds what a statement itself changes, apart from what it calls. */
export function noteChanges(node: Node, places: Set<Place>): void {
  const [variable, list] = [assignedBy(node), listIn(node)];
  if (variable) places.add(variable);
  if (node.kind === 'list' || node.kind === 'setField' || node.kind === 'new') places.add('objects');
  if (node.kind !== 'block') return;
  places.add(behaviourOf(node.opcode).isContained || node.isHalt ? (list ?? 'world') : 'anything');
  if (list && node.opcode !== 'data_replaceitemoflist') places.add(lengthOf(list));
}

export const isReadOf = (variable: Variable, node: Node): boolean => node.kind === 'read' && node.variable === variable;

/** Whether a jump inside it goes to a place outside, other than `allowed`. */
export function escapes(node: Node, allowed?: Label): boolean {
  const inner = new Set([allowed]);
  return holds(
    [node],
    (it) => (it.kind === 'label' && !inner.add(it.label)) || (it.kind === 'exit' && !inner.has(it.label)),
  );
}

/** Adds what an expression reads. */
export function noteReads(node: Node, places: Set<Place>): void {
  if (node.kind === 'read') return void places.add(node.variable);
  if (node.kind === 'field' || node.kind === 'list') places.add('objects');
  if (node.kind === 'block') {
    const place = behaviourOf(node.opcode).isPure
      ? listIn(node)
      : /^(sensing_of|data_variable)$/.test(node.opcode)
        ? 'anything'
        : 'world';
    if (place) places.add(node.opcode === 'data_lengthoflist' ? lengthOf(place as List) : place);
  }
  for (const it of node.args) noteReads(it, places);
}

export const isShared = (place: Place): boolean =>
  typeof place === 'string' || 'items' in place || (isLasting(place) && !place.isConstant);

/** What a row of statements holds, with all that is inside them. */
export interface Summary {
  callees: Set<Procedure>;
  changes: Set<Place>;
  /** Those that are read or changed. */
  lists: Set<List>;
  kinds: Set<Node['kind']>;
  waits: boolean;
  loops: boolean;
  /** It has one of Scratch's loops, which yield unless they run without screen refresh. */
  yields: boolean;
}

export function summarise(nodes: readonly Node[]): Summary {
  const summary: Summary = {
    callees: new Set(),
    changes: new Set(),
    lists: new Set(),
    kinds: new Set(),
    waits: false,
    loops: false,
    yields: false,
  };
  const note = (node: Node) => {
    const { kind } = node;
    if (kind === 'read' || kind === 'literal') return;
    const list = listIn(node);
    if (list) summary.lists.add(list);
    else if (kind === 'call') summary.callees.add(node.callee);
    else if (kind === 'field' || kind === 'list') summary.kinds.add(kind);
    for (const it of node.args) note(it);
  };
  const through = (row: readonly Node[]) => {
    for (const node of row) {
      note(node);
      summary.kinds.add(node.kind);
      noteChanges(node, summary.changes);
      summary.waits ||= isWait(node);
      if (isLoop(node)) {
        summary.loops = true;
        summary.yields ||= !isInstantLoop(node);
      }
      for (const body of node.bodies) through(body);
    }
  };
  through(nodes);
  return summary;
}

/** Each pass gives a procedure that it changes a new array for its body. */
export const summaryOf = (procedure: Procedure): Summary => ofBody(procedure.body);

const ofBody = remembered(summarise);

/**
 * Takes each procedure through `pass` and then sums it up, while it is still in the processor's cache.
 * A large program does not fit there, so coming back to a procedure costs more than most passes do.
 */
export function inTurn(procedures: readonly Procedure[], pass: (one: Procedure) => void): void {
  for (const one of procedures) {
    pass(one);
    summaryOf(one);
  }
}
