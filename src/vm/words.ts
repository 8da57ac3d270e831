// TurboWarp compares a value with a word by putting both into lower case each time, which is slow in Node.
import type { Compiler } from './compiler.ts';
import type { TurboWarpRuntime } from './turbowarp.ts';

/** How the compiler ends a comparison of text with a word in ASCII that needs no escapes. */
const WITH_WORD = /\.toLowerCase\(\) === ("[ !#-[\]-~]*")\.toLowerCase\(\)\)$/;

/** Only a text of the same length has a word in ASCII as its lower case. */
const spells = (text: string, word: string) =>
  text === word || (text.length === word.length && text.toLowerCase() === word);

export function compareWordsQuickly({ JSGenerator, InputOpcode }: Compiler, runtime: TurboWarpRuntime): void {
  Object.assign(Object.getPrototypeOf(runtime) as object, { spells });
  const { descendInput } = JSGenerator.prototype;
  JSGenerator.prototype.descendInput = function (input) {
    const code = descendInput.call(this, input);
    const found = input.opcode === InputOpcode.OP_EQUALS && WITH_WORD.exec(code);
    return found ? `runtime.spells${code.slice(0, found.index)}, ${found[1]!.toLowerCase()})` : code;
  };
}
