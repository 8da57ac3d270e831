// From flat statements to Scratch's blocks.
import { remembered } from '../../../base/lazy.ts';
import { blockByOpcode, RETURN_INPUT, type MenuArgument } from '../../../blocks/index.ts';
import { makeBlock, type Block, type Field, type Input, type Signature } from '../../../project/scripts/index.ts';
import { endsStack } from '../../../project/scripts/validator.ts';
import {
  callFlags,
  callMutation,
  callOpcode,
  definitionBlock,
  inputTypes,
  parameterOpcode,
  type Position,
} from '../../functions.ts';
import { covering, literalInput, messageField, SLOT } from '../../inputs.ts';
import { firstNameIn } from '../../menus.ts';
import { isColour } from '../../syntax.ts';
import type { Anchor } from '../comments.ts';
import { isOp, type Node, type NodeOf, type Procedure, type Slot, type Variable } from '../ir/index.ts';
import { slotsOf } from '../lower/calls.ts';
import { stored } from '../optimise/operators.ts';
import type { Storage } from './storage.ts';

const literalSlot = (name: string, type: 4 | 10): Slot => ({ kind: 'literal', name, type, default: '' });
const TIMES = blockByOpcode('control_repeat')!.args[0] as Slot;
const CONDITION: Slot = { kind: 'boolean', name: 'CONDITION' };
const [ONE_MOUTH, TWO_MOUTHS] = [['SUBSTACK'], ['SUBSTACK', 'SUBSTACK2']];

export class Emitter {
  /** A block comes after the blocks inside it. */
  readonly anchors: Anchor[] = [];

  constructor(
    private readonly procedure: Procedure,
    private readonly storage: Storage,
    private readonly signatures: ReadonlyMap<Procedure, Signature>,
  ) {}

  script(): Block[] {
    const { body, at } = this.procedure;
    const signature = this.signatures.get(this.procedure);
    const blocks = [...(signature ? [definitionBlock(signature)] : []), ...this.stack(body)];
    if (blocks[0]) this.anchors.push({ ...at, block: blocks[0], isStatement: true });
    return blocks;
  }

  private anchored({ at }: Node, block: Block, isStatement: boolean): Block {
    if (at) this.anchors.push({ source: at.source, start: at.start, block, isStatement });
    return block;
  }

  private stack(nodes: readonly Node[]): Block[] {
    const blocks: Block[] = [];
    for (const node of nodes) {
      const block = this.anchored(node, this.statement(node), true);
      blocks.push(block);
      const isCap = endsStack(this.procedure.home.table.byOpcode(block.opcode)?.shape, block.fields.STOP_OPTION?.value);
      if (isCap && !this.procedure.isPlain && !(node.kind === 'block' && node.isGeneric)) break;
    }
    return blocks;
  }

  private make(
    opcode: string,
    slots: readonly Slot[],
    args: readonly Node[],
    mouths?: readonly string[],
    bodies?: readonly Node[][],
  ): Block {
    const block = makeBlock(opcode);
    for (let at = 0; at < slots.length; at++) {
      const input = this.input(args[at]!, slots[at]!);
      if (input) block.inputs[slots[at]!.name] = input;
    }
    mouths?.forEach((name, at) => {
      const blocks = this.stack(bodies![at]!);
      if (blocks.length) block.inputs[name] = { blocks };
    });
    return block;
  }

  private statement(node: Node): Block {
    const { args, bodies } = node;
    const { editor } = this.procedure.home;
    switch (node.kind) {
      case 'set':
        return this.assignment(node);
      case 'if':
        if (!(node.hasElse && this.procedure.isPlain) && !bodies[1]!.length)
          return this.make('control_if', [CONDITION], args, ONE_MOUTH, bodies);
        return this.make('control_if_else', [CONDITION], args, TWO_MOUTHS, bodies);
      case 'loop':
        if (node.isCounted) return this.make('control_repeat', [TIMES], args, ONE_MOUTH, bodies);
        return this.make(
          args.length ? 'control_repeat_until' : 'control_forever',
          args.length ? [CONDITION] : [],
          args,
          ONE_MOUTH,
          bodies,
        );
      case 'exit':
        if (args.length)
          return this.make('procedures_return', [literalSlot(RETURN_INPUT[editor as 'gandi'], SLOT.text)], args);
        return stop(makeBlock('control_stop', {}, { STOP_OPTION: { value: 'this script' } }));
      case 'loose':
        return this.reporter(args[0]!, 'value');
      default:
        return this.block(node, 'statement');
    }
  }

  private assignment({ variable, by, args }: NodeOf<'set'>): Block {
    const value = args[0]!;
    const [old, added] = value.args;
    const isOwn = old?.kind === 'read' && old.variable === variable && (by || !this.procedure.isPlain);
    const less =
      isOwn &&
      isOp(value, 'subtract') &&
      added!.kind === 'literal' &&
      typeof added!.value === 'number' &&
      -added!.value;
    const change =
      isOwn && isOp(value, 'add') ? added : less ? ({ ...added, value: less, text: undefined } as Node) : undefined;
    const block = change
      ? this.make('data_changevariableby', [literalSlot('VALUE', SLOT.number)], [change])
      : this.make('data_setvariableto', [literalSlot('VALUE', SLOT.text)], args);
    block.fields.VARIABLE = this.storage.fieldOf(variable);
    return block;
  }

  private block(node: Node, position: Position): Block {
    if (node.kind === 'call') {
      const callee = this.signatures.get(node.callee)!;
      const flags = node.flags ?? callFlags(callee, position);
      const call = this.make(callOpcode(flags), slotsOf(callee), node.args);
      call.mutation = flags === callee.flags ? usualMutation(callee) : callMutation({ ...callee, flags });
      return call;
    }
    if (node.kind !== 'block') throw new Error(`The compiler left a ${node.kind} in ${this.procedure.name}.`);
    const { opcode, slots, args, mouths, bodies, fields, mutation } = node;
    const block = this.make(opcode, slots, args, mouths, bodies);
    if (node.order)
      block.inputs = Object.fromEntries(
        node.order.flatMap((name) => Object.entries(block.inputs).filter(([it]) => it === name)),
      );
    for (const name in fields) {
      const field = fields[name]!;
      block.fields[name] = 'home' in field ? this.storage.fieldOf(field) : field;
    }
    if (mutation) block.mutation = mutation;
    return opcode === 'control_stop' && !mutation && !node.isGeneric ? stop(block) : block;
  }

  private read(variable: Variable): Block {
    if (variable.role !== 'parameter')
      return makeBlock('data_variable', {}, { VARIABLE: this.storage.fieldOf(variable) });
    const { proccode, argumentNames } = this.signatures.get(this.procedure)!;
    const at = this.procedure.parameters.indexOf(variable);
    return makeBlock(parameterOpcode(inputTypes(proccode)[at]), {}, { VALUE: { value: argumentNames[at]! } });
  }

  /** Scratch has no block for true or false, but an empty `not` and an empty `and` give them. */
  private reporter(node: Node, position: Position): Block {
    if (node.kind === 'literal' && typeof node.value === 'boolean')
      return makeBlock(node.value ? 'operator_not' : 'operator_and');
    if (node.kind === 'literal')
      return makeBlock('operator_join', {
        STRING1: this.literal(node, SLOT.text),
        STRING2: literalInput(SLOT.text, ''),
      });
    return this.anchored(node, node.kind === 'read' ? this.read(node.variable) : this.block(node, position), false);
  }

  private literal({ value, text }: NodeOf<'literal'>, type: Parameters<typeof literalInput>[0]): Input {
    const typed = text ?? String(stored(value));
    return literalInput(type === SLOT.colour && !isColour(typed) ? SLOT.text : type, typed);
  }

  private menu(node: Node, argument: MenuArgument): Input {
    const { home } = this.procedure;
    const isFixed = node.kind === 'literal' && typeof node.value === 'string';
    const value = isFixed ? (node.value as string) : argument.default || (firstNameIn(argument, home) ?? '');
    const field: Field = argument.names === 'message' ? messageField(value || 'message1', home.stage) : { value };
    const blocks = isFixed
      ? []
      : [node.kind === 'literal' && typeof node.value === 'number' ? this.number(node) : this.reporter(node, 'value')];
    return { blocks, shadow: makeBlock(argument.shadow, {}, { [argument.field]: field }) };
  }

  /** A dropdown takes a number for a place, and text for a name. */
  private number(node: NodeOf<'literal'>): Block {
    return makeBlock('operator_add', { NUM1: this.literal(node, SLOT.number), NUM2: literalInput(SLOT.number, '0') });
  }

  private input(node: Node, slot: Slot): Input | undefined {
    if (node.kind === 'fixed')
      return node.args[0] ? { blocks: [], shadow: this.block(node.args[0], 'value') } : node.input;
    if (slot.kind === 'menu') return this.menu(node, slot);
    // A pointed slot never has a shadow, which would freeze the editor when the block is pulled out.
    if (slot.kind === 'boolean')
      return node.kind === 'literal' && !node.value ? undefined : { blocks: [this.reporter(node, 'condition')] };
    const type = slot.kind === 'literal' ? slot.type : SLOT.text;
    if (node.kind === 'block' && node.isCast && type < SLOT.colour) return this.input(node.args[0]!, slot);
    if (node.kind === 'literal' && typeof node.value !== 'boolean') return this.literal(node, type);
    const block = this.reporter(node, 'value');
    const isPointed = slot.kind === 'any' && this.procedure.home.table.byOpcode(block.opcode)?.shape !== 'reporter';
    return isPointed ? { blocks: [block] } : covering(block, type);
  }
}

const usualMutation = remembered(callMutation);

const stop = (block: Block): Block => ({ ...block, mutation: { tagName: 'mutation', children: [], hasnext: 'false' } });
