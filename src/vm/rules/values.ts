// Blocks whose value, or whose effect on data, is another in the interpreter.
import type { Compiler, IrInput } from '../compiler.ts';
import type { Rewriter } from '../hook.ts';
import type { TurboWarpRuntime } from '../turbowarp.ts';
import { factsOf, literalOf } from './facts.ts';

const LIST_ITEMS = 200_000;
const RANDOM = 'rules.random';

/** Custom blocks' inputs that TurboWarp fills by itself. */
const BUILT_IN_INPUTS = { scratch: /^(last key pressed|is compiled\?|is turbowarp\?)$/i, gandi: /^is compiled\?$/i };

export function values(compiler: Compiler, runtime: TurboWarpRuntime): Rewriter {
  const { IntermediateInput, InputOpcode, InputType, StackOpcode } = compiler;
  const { editor } = runtime.rules!;
  const isScratch = editor === 'scratch';
  const circular = new Map([
    [InputOpcode.OP_SIN, 'sin'],
    [InputOpcode.OP_COS, 'cos'],
    [InputOpcode.OP_TAN, 'tan'],
  ]);
  return {
    readBlock(_, next) {
      // The compiler's guesses at what a variable holds are sometimes wrong.
      return Object.assign(next(), { ignoreState: true });
    },
    readInput(reader, next, block) {
      if (block.opcode.startsWith('argument_reporter_')) {
        const name = String(block.fields.VALUE?.value);
        if (!reader.script.arguments.includes(name) && BUILT_IN_INPUTS[editor].test(name))
          return reader.createConstantInput(0);
      }
      if (block.opcode !== 'operator_random') return next();
      const bounds = ['FROM', 'TO'];
      if (bounds.every((slot) => /^-?\d{1,9}$/.test(String(literalOf(factsOf(reader).inSlot(block, slot))))))
        return next();
      const [from, to] = bounds.map((slot) => reader.descendInputOfBlock(block, slot));
      return new IntermediateInput(RANDOM, InputType.NUMBER_OR_NAN, { from, to });
    },
    readVariable(reader, next, id, name, type) {
      const { target } = reader;
      if (!isScratch || !id || target.lookupVariableById(id) || target.lookupVariableByNameAndType(name, type))
        return next();
      // Scratch gives the stage whatever a project uses and does not declare.
      runtime
        .getTargetForStage()
        .createVariable(id, runtime.getAllVarNamesOfType(type).includes(name) ? `${name}2` : name, type);
      return next();
    },
    input(generator, next, { opcode, inputs }) {
      const code = (name: string) => generator.descendInput(inputs[name] as IrInput);
      if (opcode === RANDOM) return `runtime.rules.random(${code('from')}, ${code('to')})`;
      if (opcode === InputOpcode.LIST_CONTENTS)
        return `runtime.rules.textOf(${generator.referenceVariable(inputs.list)}.value)`;
      if (opcode === InputOpcode.SENSING_TIME_DAYS_SINCE_2000) return 'runtime.rules.daysSince2000()';
      if (opcode === InputOpcode.SENSING_TIME_WEEKDAY && !isScratch) return '(new Date().getDay() || 7)';
      return isScratch && circular.has(opcode) ? `runtime.rules.${circular.get(opcode)}(${code('value')})` : next();
    },
    block(generator, next, { opcode, inputs }) {
      const length = () => `${generator.referenceVariable(inputs.list)}.value.length`;
      if (opcode === StackOpcode.LIST_ADD) {
        generator.source += `if (${length()} < ${LIST_ITEMS}) {\n`;
        next();
        generator.source += '}\n';
      } else if (opcode === StackOpcode.LIST_INSERT && isScratch) {
        generator.source += `{ const most = Math.max(${length()}, ${LIST_ITEMS});\n`;
        next();
        generator.source += `if (${length()} > most) ${length()} = most; }\n`;
      } else if (opcode === StackOpcode.LIST_INSERT) {
        // Gandi puts nothing past the limit, but lets a full list grow in its middle.
        const [index, item] = [inputs.index, inputs.item].map((it) => generator.descendInput(it as IrInput));
        generator.source += `if (${length()} >= ${LIST_ITEMS}) {
          const at = listIndex(${index}, ${length()} + 1) + 1;
          if (at <= ${LIST_ITEMS}) listInsert(${generator.referenceVariable(inputs.list)}, at, ${item}); } else {\n`;
        next();
        generator.source += '}\n';
      } else next();
    },
  };
}
