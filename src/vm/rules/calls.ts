// Calls of custom blocks.
import type { BlockReader, Compiler, IrInput, IrNode, JsGenerator } from '../compiler.ts';
import type { Rewriter } from '../hook.ts';
import type { VmBlock } from '../turbowarp.ts';
import { factsOf } from './facts.ts';

/** Whether a call may find its own custom block among those that are running. The interpreter then yields. */
export function mayRecur(reader: BlockReader, { opcode, mutation }: VmBlock): boolean {
  const { isProcedure, isWarp, procedureCode } = reader.script;
  if (opcode !== 'procedures_call' || !isProcedure || isWarp) return false;
  const facts = factsOf(reader);
  return !facts.isWarp(mutation!.proccode!) && facts.reaches(mutation!.proccode!, procedureCode);
}

/** The interpreter looks at the clock at each call and each turn without screen refresh, and enough looks move it on. */
export const lookAtClock = (generator: JsGenerator): string =>
  `${generator.evaluateOnce('runtime.rules.clock')}.clockReads++`;

function read<Node extends IrNode>(reader: BlockReader, next: () => Node, block: VmBlock): Node {
  const node = next();
  const { inputs } = node;
  if (block.opcode !== 'procedures_call' || !('variant' in inputs)) return node;
  const { script } = reader;
  inputs.isFollowed = node.yields = mayRecur(reader, block);
  if (block.mutation!.borrowed && factsOf(reader).awaits(inputs.code as string))
    Object.assign(inputs, { isFollowed: true, isBorrowed: true });
  if (script.isWarp || !factsOf(reader).mayLoseWarp(inputs.code as string)) return node;
  // The compiler names a variant with W if it runs without screen refresh, and with Z if not.
  const variant = `Z${inputs.code as string}`;
  script.dependedProcedures = [
    ...new Set(script.dependedProcedures.map((it) => (it === inputs.variant ? variant : it))),
  ];
  Object.assign(inputs, { variant, isFollowed: true });
  return node;
}

function callCode(generator: JsGenerator, { inputs }: IrNode): string {
  const { variant, code } = inputs as Record<'variant' | 'code', string>;
  const { script, frames, isWarp } = generator;
  const facts = factsOf(generator);
  const callee = generator.ir.procedures[variant]!;
  const values = (inputs.arguments as IrInput[]).map((input) => generator.descendInput(input));
  const call = callee.stack
    ? `${callee.yields ? 'yield* ' : ''}thread.procedures[${JSON.stringify(variant)}](${values.join()})`
    : '""';
  const steps = [];
  if (isWarp) steps.push(lookAtClock(generator));
  else if (facts.isWarpUnsure) steps.push(`thread.isWarp && ${lookAtClock(generator)}`);
  if (!isWarp && facts.isWarp(code)) steps.push('runtime.rules.hurry(thread)');
  if (!inputs.isFollowed) return `(${[...steps, call].join(', ')})`;
  steps.push(`runtime.rules.enter(thread, ${JSON.stringify(script.procedureCode)}, ${frames.length})`);
  if (inputs.isBorrowed) steps.push(`thread.call.borrowed = ${JSON.stringify(code)}`);
  steps.push(
    facts.isWarp(code) ? 'thread.isWarp = true' : `runtime.rules.recurs(thread, ${JSON.stringify(code)}) && (yield)`,
  );
  return `(${steps.join(', ')}, runtime.rules.leave(thread, ${call}))`;
}

/** `again` gives the code that works out a block's inputs once more, if that has an effect. */
export function calls(
  { InputOpcode, StackOpcode }: Compiler,
  again?: (generator: JsGenerator, node: IrNode) => string,
): Rewriter {
  return {
    readBlock: read,
    readInput: read,
    input: (generator, next, node) => (node.opcode === InputOpcode.PROCEDURE_CALL ? callCode(generator, node) : next()),
    block(generator, next, node) {
      if (node.opcode === StackOpcode.PROCEDURE_CALL) {
        const [call, inputs] = [callCode(generator, node), again?.(generator, node)];
        generator.source += inputs ? `if (${call} === null) ${inputs};\n` : `${call};\n`;
      } else if (again && node.opcode === StackOpcode.CONTROL_STOP_SCRIPT && generator.script.isProcedure) {
        generator.source += 'return null;\n';
      } else next();
    },
  };
}
