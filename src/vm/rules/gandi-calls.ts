// Where Gandi's interpreter loses its place among custom blocks.
import type { Compiler, IrNode, JsGenerator } from '../compiler.ts';
import type { Rewriter } from '../hook.ts';
import type { VmBlock } from '../turbowarp.ts';
import { factsOf } from './facts.ts';
import { writeWaking } from './pauses.ts';

/**
 * Whether a custom block calls itself here and then stops. A stop goes on at the block after the call, and Gandi passes
 * over that block if it is the very same stop.
 */
function recursBeforeStop({ script, target }: JsGenerator, block: VmBlock | undefined): boolean {
  const isRecursion = block?.opcode === 'procedures_call' && block.mutation!.proccode === script.procedureCode;
  return isRecursion && target.blocks._blocks[block.next ?? '']?.fields.STOP_OPTION?.value === 'this script';
}

export function gandiCalls({ InputOpcode, StackOpcode }: Compiler): Rewriter {
  function write(generator: JsGenerator, next: () => void, { opcode }: IrNode, block: VmBlock): void {
    const before = generator.target.blocks._blocks[block.parent ?? ''];
    if (opcode === StackOpcode.CONTROL_STOP_SCRIPT && recursBeforeStop(generator, before)) {
      generator.source += `if (ended !== ${JSON.stringify(block.id)}) return ${JSON.stringify(block.id)};\n`;
      return;
    }
    if (recursBeforeStop(generator, block)) generator.source += 'var ended = ';
    next();
  }

  return {
    // A reporter that ends in a promise is never asked for its value, and the script goes on after the block that holds it.
    input(generator, next, { opcode, inputs }) {
      const mayDrop = opcode === InputOpcode.PROCEDURE_CALL && factsOf(generator).awaits(inputs.code as string);
      return mayDrop ? `runtime.rules.reported(thread, ${next()})` : next();
    },
    block(generator, next, node) {
      const block = generator.target.blocks._blocks[node.blockId ?? ''];
      if (block) write(generator, next, node, block);
      else next();
    },
  };
}

/** Goes around all other rules, so that the working out of a block's inputs is inside it. */
export const droppedBlocks: Rewriter = {
  block(generator, next, { blockId }) {
    const block = generator.target.blocks._blocks[blockId ?? ''];
    if (!block || !factsOf(generator).holdsAwaitingReporter(block)) return next();
    generator.source += 'try {\n';
    next();
    generator.source += '} catch (thrown) { if (thrown !== thread) throw thrown;\n';
    writeWaking(generator, block);
    generator.source += '}\n';
  },
};
