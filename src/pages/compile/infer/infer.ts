// Finds what each variable, field and expression may hold, by going over the program until nothing grows.
import type { Target } from '../../../project/model.ts';
import { signatureOf } from '../../../project/scripts/index.ts';
import {
  ANY,
  ARRAY,
  BOOLEAN,
  dataKey,
  EMPTY,
  flowsOf,
  kindOfSaved,
  LETTERS,
  NOTHING,
  NUMBER,
  OBJECT,
  Origins,
  readingOf,
  RECORD,
  reported,
  SPELLED,
  TEXT,
  UNDEFINED,
  type Flow,
  type Kinds,
} from '../../kinds.ts';
import {
  chosenIn,
  isFraction,
  variableIn,
  type Node,
  type NodeOf,
  type Procedure,
  type Receiver,
  type Variable,
} from '../ir/index.ts';
import type { Program } from '../program.ts';
import { fieldIn, inferGet, inferList, inferNew, inferPut, settle, showsGaps } from './members.ts';
import { Flows } from './shapes.ts';
import { ANY_TRAITS, FOREIGN, joinedTraits, spelledTraits, traitsOf, traitsOfLetter, UNLISTED } from './traits.ts';
import { arrayIn, recordIn, spellsUndefined, typeOf, type Shape, type Type } from './types.ts';

const COUNTABLE = NUMBER | BOOLEAN;
const WHOLE = new Set([
  'floor',
  'ceiling',
  'operator_round',
  'operator_length',
  'looks_costumenumbername',
  'looks_backdropnumbername',
]);
const AS_WHOLE_AS_INPUTS = new Set([
  'abs',
  ...'add subtract multiply mod random'.split(' ').map((it) => `operator_${it}`),
]);
const FALSY = COUNTABLE | EMPTY | NOTHING | SPELLED;

/** Whether a test of kinds may hold, and whether it may fail. Other tests may do both. */
export function outcomesOf(test: Node): [holds: boolean, fails: boolean] {
  if (test.kind === 'block' && test.opcode === 'operator_not' && test.args[0]?.kind === 'is')
    return outcomesOf(test.args[0]).reverse() as [boolean, boolean];
  if (test.kind === 'truth' && !test.isRaw && test.args[0]!.kind !== 'literal') return outcomesOf(test.args[0]!);
  if (test.kind === 'gap') return [showsGaps(test.args[0]!.type), true];
  if (test.kind !== 'is' || test.class) return [true, true];
  const kinds = test.args[0]!.type.kinds & ANY;
  return [(kinds & test.kinds) !== 0, (kinds & ~test.kinds) !== 0];
}

export function receiversOf(type: Type): (Receiver | undefined)[] {
  const { kinds } = type;
  const classes = new Set(recordIn(type)?.sites.map((site) => site.class));
  const others = [kinds & ARRAY && 'array', kinds & TEXT && 'text', kinds & NUMBER && 'number'].filter(Boolean);
  return [...classes, ...(others as Receiver[])];
}

/** Some of a type's kinds, still stored as they were. */
const narrowed = (type: Type, kinds: number) =>
  (type.kinds & kinds & ANY) | (type.kinds & kinds & UNDEFINED && spellsUndefined(type) ? SPELLED : 0);

const hasFraction = ({ type }: Node) => !!type.isFractional || (type.kinds & TEXT) !== 0;

function mayGiveFraction(node: NodeOf<'block'>): boolean {
  const name = node.opcode === 'operator_mathop' ? chosenIn(node, 'OPERATOR') : node.opcode;
  if (node.type.kinds === BOOLEAN || WHOLE.has(name!)) return false;
  // Scratch picks a fraction if an end is written with a point.
  return (
    !AS_WHOLE_AS_INPUTS.has(name!) ||
    node.args.some((it) => hasFraction(it) || (it.kind === 'literal' && !!it.text?.includes('.')))
  );
}

export class Inference {
  private readonly flows = new Flows();
  /** Variables and lists by the key that blocks know them by. */
  private readonly keyed = new Map<string, Variable>();
  /** The parameters and results of custom blocks, likewise. */
  private readonly inputs = new Map<string, Type>();
  private readonly others = new Map<string, Type>();
  private readonly given: Flow[];
  private isLate = false;
  private procedure!: Procedure;

  /** `skipped` are the targets whose pages are not compiled this time. Their blocks speak for them. */
  constructor(
    private readonly program: Program,
    skipped: readonly Target[],
  ) {
    this.given = skipped.flatMap((target) => flowsOf(target, program.world).flows);
    this.given = this.given.concat(program.memo.flows());
    for (const { signature, home, parameters, result } of program.procedures.toReversed()) {
      const keyOf = (name?: string) => Origins.parameterOf(home.target, signature!.proccode, name);
      signature?.argumentNames.forEach((name, at) => this.inputs.set(keyOf(name), parameters[at]!.type));
      if (signature && result) this.inputs.set(keyOf(), result.type);
    }
    for (const variable of program.variables) {
      const { data, home, value, type } = variable;
      if (!data) continue;
      const key = dataKey(home.target, data.kind, data.id);
      this.keyed.set(key, variable);
      // Any sprite may set what the stage has, and not all of them are compiled each time.
      type.isFractional = home.target.isStage || isFraction(value);
      type.traits = home.target.isStage ? ANY_TRAITS : traitsOf(value) | UNLISTED;
      if (program.holdsText.has(variable)) this.given.push([key, LETTERS]);
      if (value !== undefined && !program.holdsText.has(variable) && !program.blank.has(variable))
        type.kinds = kindOfSaved(value);
    }
  }

  shapes(): Shape[] {
    return this.flows.shapes();
  }

  /** A list that has had to move into a table counts as holding arrays, so that no plain block goes on naming it. */
  kinds(): Kinds {
    const isLost = (key: string) => this.keyed.get(key)?.data!.kind === 'list' && !this.keyed.get(key)!.storage;
    return new Map(
      [...this.keyed.keys(), ...this.others.keys()].map((key) => [
        key,
        this.typeAt(key).kinds | (isLost(key) ? ARRAY : 0),
      ]),
    );
  }

  /** Stands for all that the plain core can tell of kinds. */
  reading(): string {
    const inputs = [...this.inputs].map(([key, { kinds }]) => [key, kinds] as const);
    return [...this.kinds(), ...inputs]
      .flatMap(([key, kinds]) => (readingOf(kinds) ? `${key}=${readingOf(kinds)}` : []))
      .sort()
      .join();
  }

  /** Goes over these procedures, which by default grow by those that they bring in. */
  run(procedures: readonly Procedure[] = this.program.procedures): void {
    const { flows, program } = this;
    for (this.isLate = false; ; this.isLate ||= !flows.changed) {
      flows.changed = false;
      for (this.procedure of procedures) {
        this.all(this.procedure.body);
        program.lowerPending();
      }
      for (const [to, origin] of this.given) {
        const kinds = typeof origin === 'number' ? origin : this.typeAt(origin).kinds & ~OBJECT;
        flows.add(this.typeAt(to), kinds);
        const list = this.keyed.has(to) && arrayIn(this.keyed.get(to)!.type);
        if (list && !program.holdsText.has(this.keyed.get(to)!)) flows.mark(list, 'shrinks');
        if (list) flows.scatter(list, list.items.kinds);
      }
      for (const shape of flows.shapes()) settle(flows, shape, this.isLate);
      if (this.isLate && !flows.changed) return;
    }
  }

  private typeAt(key: string): Type {
    const variable = this.keyed.get(key);
    if (variable) return variable.data!.kind === 'list' ? (arrayIn(variable.type)?.items ?? typeOf(0)) : variable.type;
    return this.inputs.get(key) ?? this.others.get(key) ?? this.others.set(key, typeOf(0)).get(key)!;
  }

  private all(nodes: readonly Node[]): void {
    for (const node of nodes) this.visit(node, false);
  }

  /** The value of a row of nodes is that of the last. One that is not wanted must not merge any shapes. */
  private give(type: Type, nodes: readonly Node[], isWanted: boolean): void {
    for (let at = 0; at < nodes.length; at++) this.visit(nodes[at]!, isWanted && at === nodes.length - 1);
    if (isWanted && nodes.length) this.flows.flow(type, nodes.at(-1)!.type);
  }

  private visit(node: Node, isWanted = true): void {
    const { flows } = this;
    const { args, type } = node;
    switch (node.kind) {
      case 'literal':
      case 'read':
        return;
      case 'sequence':
        return this.give(type, args, isWanted);
      case 'with':
        this.visit(args[0]!);
        flows.flow(node.variable.type, args[0]!.type);
        this.visit(args[1]!, isWanted);
        return flows.flow(type, args[1]!.type);
      case 'if': {
        this.visit(args[0]!, args[0]!.kind !== 'logic');
        const [holds, fails] = outcomesOf(args[0]!);
        if (holds) this.give(type, node.bodies[0]!, isWanted);
        if (fails || (this.isLate && !holds)) this.give(type, node.bodies[1]!, isWanted);
        return;
      }
      default:
    }
    for (const it of args) this.visit(it);
    for (const body of node.bodies) this.all(body);
    const first = args[0]?.type as Type;
    switch (node.kind) {
      case 'set':
        flows.flow(node.variable.type, first);
        return flows.flow(type, first);
      case 'exit':
        return first && flows.flow(this.procedure.result!.type, first);
      case 'call':
        return args.forEach((it, at) => flows.flow(node.callee.parameters[at]!.type, it.type));
      case 'block':
        flows.fraction(type, mayGiveFraction(node));
        type.isQuotient = node.opcode === 'operator_divide' && args.every(({ kind }) => kind !== 'literal');
        return this.block(node);
      case 'plus': {
        flows.fraction(type, args.some(hasFraction));
        const [a, b] = [first.kinds, args[1]!.type.kinds];
        const isEmpty = a & EMPTY && b & EMPTY ? EMPTY : 0;
        // With nothing known of a side, the block is the one that adds.
        const adds = (a & COUNTABLE && b & COUNTABLE) || (this.isLate && !((a | b) & TEXT));
        const kinds = ((a | b) & TEXT ? LETTERS | isEmpty : 0) | (adds ? NUMBER : 0);
        return flows.add(type, kinds, joinedTraits(first, args[1]!.type, false));
      }
      case 'compare':
        flows.meet(first, args[1]!.type);
        return flows.add(type, BOOLEAN);
      case 'is':
        if (node.class && recordIn(first)) flows.mark(recordIn(first)!, 'needsClass');
        return flows.add(type, BOOLEAN);
      case 'truth':
        return flows.add(type, BOOLEAN);
      case 'logic':
        if (!isWanted) return;
        flows.flow(type, first, narrowed(first, node.operator === '&&' ? FALSY : ANY & ~(NOTHING | EMPTY)));
        return flows.flow(type, args[1]!.type);
      case 'only':
        return flows.flow(type, first, narrowed(first, node.kinds));
      case 'number':
        flows.fraction(type, hasFraction(args[0]!));
        return flows.add(type, NUMBER);
      case 'recased':
        return flows.add(type, first.kinds, UNLISTED | node.traits | (args[1]!.type.traits & FOREIGN));
      case 'gap':
      case 'capitals':
        return flows.add(type, BOOLEAN);
      case 'typeof':
        return flows.add(type, LETTERS);
      case 'text':
        return this.text(node, first);
      case 'keys': {
        const shape = flows.make(type, node.site);
        flows.add(shape.items, LETTERS, node.hasMethods ? ANY_TRAITS : 0);
        flows.addWords(shape.items, [...(recordIn(first)?.fields.keys() ?? [])]);
        flows.scatter(shape, LETTERS);
        return recordIn(first) && flows.mark(recordIn(first)!, 'needsClass');
      }
      case 'dispatch':
        return this.dispatch(node, first, isWanted);
      case 'new':
        return inferNew(flows, node);
      case 'list':
        if (node.operation === 'contains') flows.add(type, BOOLEAN);
        return inferList(flows, node);
      case 'get': {
        const key = this.isLate && recordIn(first) ? fieldIn(node) : undefined;
        if (key !== undefined && !recordIn(first)!.fields.has(key) && !(first.kinds & (ARRAY | TEXT)))
          flows.add(type, UNDEFINED);
        return inferGet(flows, node);
      }
      case 'put':
        return inferPut(flows, node);
      default:
    }
  }

  private block(node: NodeOf<'block'>): void {
    const { opcode, args, type } = node;
    const counter = variableIn(node);
    const isKnown = !node.isGeneric && args.every(({ kind }) => kind !== 'fixed');
    if (opcode === 'operator_join') {
      const mayBeEmpty = args.every((it) => it.type.kinds & EMPTY);
      type.traits = isKnown ? joinedTraits(args[0]!.type, args[1]!.type, true) : ANY_TRAITS;
      return this.flows.add(type, mayBeEmpty ? TEXT : LETTERS, 0);
    }
    if (opcode === 'operator_letter_of' && isKnown)
      return this.flows.add(type, TEXT, (type.traits = traitsOfLetter(args[1]!.type)));
    if (counter && opcode === 'data_variable') return this.flows.flow(type, counter.type);
    if (counter) this.flows.add(counter.type, (opcode === 'data_setvariableto' && args[0]?.type.kinds) || NUMBER);
    if (type.kinds && opcode !== 'sensing_of') return;
    if (opcode.startsWith('procedures_call') && signatureOf(node)) return;
    const kinds = reported(opcode, (name) => chosenIn(node, name), this.program.world);
    this.flows.add(type, typeof kinds === 'number' ? kinds : this.typeAt(kinds).kinds & ~OBJECT);
  }

  private text(node: NodeOf<'text'>, given: Type): void {
    const { flows } = this;
    const objects = given.kinds & (node.isShown ? ARRAY : ARRAY | RECORD);
    if (objects) {
      flows.flow(node.variable.type, given, objects);
      this.visit((node.spelled ??= node.spell()));
      flows.add(node.type, node.spelled.type.kinds & TEXT);
    }
    if (!node.isShown) return flows.add(node.type, LETTERS | (given.kinds & EMPTY), spelledTraits(given));
    flows.flow(node.type, given, (given.kinds & ANY & ~(ARRAY | UNDEFINED)) | (given.kinds & UNDEFINED && LETTERS));
  }

  private dispatch(node: NodeOf<'dispatch'>, receiver: Type, isWanted: boolean): void {
    const { flows } = this;
    flows.flow(node.variable.type, receiver, receiver.kinds & ANY & ~NOTHING);
    const receivers = receiversOf(receiver);
    if (receivers.length > 1 && recordIn(receiver)) flows.mark(recordIn(receiver)!, 'needsClass');
    for (const one of receivers) {
      if (!node.cases.has(one)) {
        node.cases.set(one, node.expand(one));
        flows.changed = true;
      }
      const lowered = node.cases.get(one);
      if (lowered) this.give(node.type, [lowered], isWanted);
    }
  }
}
