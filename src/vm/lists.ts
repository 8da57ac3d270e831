import { LIMITS } from '../project/limits.ts';
import { compilerOf, rewrite } from './hook.ts';
import type { TurboWarp } from './turbowarp.ts';

/**
 * Compiled scripts put no limit on a list, and an array that outgrows V8 ends the whole process, not just its thread.
 * An endless `add` gets there in a second or two, so the compiler is made to check the length after each one.
 */
export function limitLists(vm: TurboWarp): void {
  const { LIST_ADD, LIST_INSERT } = compilerOf(vm).StackOpcode;
  const complaint = `" grew past ${LIMITS.listItems / 1e6} million items`;
  rewrite(vm, 'limits', {
    block(generator, write, { opcode, inputs }) {
      write();
      if (opcode !== LIST_ADD && opcode !== LIST_INSERT) return;
      const list = generator.referenceVariable(inputs.list);
      generator.source += `if (${list}.value.length > ${LIMITS.listItems}) throw new RangeError('the list "' + ${list}.name + '${complaint}');\n`;
    },
  });
}
