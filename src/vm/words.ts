// TurboWarp compares a value with a word by putting both into lower case each time, which is slow in Node.
import type { IrInput } from './compiler.ts';
import { compilerOf, rewrite } from './hook.ts';
import type { TurboWarp } from './turbowarp.ts';

const isAscii = (text: string) => Buffer.byteLength(text) === text.length;

/** Only a text of the same length has a word in ASCII as its lower case. */
const spells = (text: string, word: string) =>
  text === word || (text.length === word.length && text.toLowerCase() === word);

export function compareWordsQuickly(vm: TurboWarp): void {
  const { InputOpcode, InputType } = compilerOf(vm);
  Object.assign(vm.runtime, { spells });
  rewrite(vm, 'words', {
    input(generator, write, { opcode, inputs }) {
      if (opcode !== InputOpcode.OP_EQUALS) return write();
      const { left, right } = inputs as Record<'left' | 'right', IrInput>;
      const word = right.opcode === InputOpcode.CONSTANT && right.inputs.value;
      if (typeof word !== 'string' || !isAscii(word) || right.isSometimesType(InputType.NUMBER_INTERPRETABLE))
        return write();
      const text = generator.descendInput(left.toType(InputType.STRING));
      return `runtime.spells(${text}, ${JSON.stringify(word.toLowerCase())})`;
    },
  });
}
