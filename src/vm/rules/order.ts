// The interpreter works out all of a block's inputs, in the order of the file, before the block does anything. The
// compiler takes them as it needs them, and may leave some out. That shows only where an input has an effect, so there
// each is first put in a variable of its own.
import { remembered } from '../../base/lazy.ts';
import type { BlockReader, Compiler, IrInput, IrNode, JsGenerator } from '../compiler.ts';
import type { Rewriter } from '../hook.ts';
import type { VmBlock } from '../turbowarp.ts';
import { mayRecur } from './calls.ts';
import { DOES, factsOf, isStackSlot } from './facts.ts';

const [HELD, IN_ORDER] = ['rules.held', 'rules.inOrder'];

/** Their one input is written where it is needed, as often as it is. */
const TESTS = /^control_(if|if_else|while|repeat_until|wait_until|for_each)$/;

/** The variables of one script. */
const namesIn = remembered<object, string[]>(() => []);

/** An expression that works out the inputs of a block that are held, or nothing if there are none. */
export const heldInputs = (generator: JsGenerator, { inputs }: IrNode): string =>
  ((inputs.held ?? []) as string[])
    .map((name) => `${name} = ${generator.descendInput(inputs[name] as IrInput)}`)
    .join(', ');

export function order({ IntermediateInput }: Compiler): Rewriter {
  const standIns = new Map<VmBlock, Record<string, IrInput>>();

  /** Gives the node, and what must be worked out before it. The optimiser finds only what is directly in `inputs`. */
  function read<Node>(reader: BlockReader, next: () => Node, block: VmBlock): [Node, object?] {
    const facts = factsOf(reader);
    const hasEffects = facts.ofInputs(block) & (DOES.draw | DOES.call) && !TESTS.test(block.opcode);
    if (!hasEffects && !mayRecur(reader, block)) return [next()];
    const names = namesIn(reader.script);
    const [first, slots]: Record<string, IrInput>[] = [{}, {}];
    for (const slot in block.inputs) {
      if (isStackSlot(slot) || facts.inSlot(block, slot)?.shadow !== false) continue;
      const name = `held${names.length}`;
      names.push(name);
      first![name] = reader.descendInputOfBlock(block, slot, true);
      slots![slot] = new IntermediateInput(HELD, first![name].type, { name });
    }
    standIns.set(block, slots!);
    try {
      return [next(), { ...first, held: Object.keys(first!) }];
    } finally {
      standIns.delete(block);
    }
  }

  return {
    readSlot: (_, next, block, slot) => standIns.get(block)?.[slot] ?? next(),
    readBlock(reader, next, block) {
      const [node, first] = read(reader, next, block);
      if (first) node.inputs = { ...first, ...node.inputs };
      return node;
    },
    readInput(reader, next, block) {
      if (block.shadow) return next();
      const [value, first] = read(reader, next, block);
      return first ? new IntermediateInput(IN_ORDER, value.type, { ...first, value }, value.yields) : value;
    },
    block(generator, next, node) {
      const undeclared = namesIn(generator.script).splice(0);
      if (undeclared.length > 0) generator.source += `var ${undeclared.join()};\n`;
      if (node.inputs.held) generator.source += `${heldInputs(generator, node)};\n`;
      next();
    },
    input(generator, next, node) {
      if (node.opcode === HELD) return node.inputs.name as string;
      if (node.opcode !== IN_ORDER) return next();
      return `(${heldInputs(generator, node) || 0}, ${generator.descendInput(node.inputs.value as IrInput)})`;
    },
  };
}
