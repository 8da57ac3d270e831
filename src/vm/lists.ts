import { LIMITS } from '../project/limits.ts';
import type { Compiler } from './compiler.ts';

/**
 * Compiled scripts put no limit on a list, and an array that outgrows V8 ends the whole process, not just its thread.
 * An endless `add` gets there in a second or two, so the compiler is made to check the length after each one.
 */
export function limitLists({ JSGenerator, StackOpcode }: Compiler): void {
  const { descendStackedBlock } = JSGenerator.prototype;
  const complaint = `" grew past ${LIMITS.listItems / 1e6} million items`;
  JSGenerator.prototype.descendStackedBlock = function (block) {
    descendStackedBlock.call(this, block);
    if (block.opcode !== StackOpcode.LIST_ADD && block.opcode !== StackOpcode.LIST_INSERT) return;
    const list = this.referenceVariable(block.inputs.list);
    this.source += `if (${list}.value.length > ${LIMITS.listItems}) throw new RangeError('the list "' + ${list}.name + '${complaint}');\n`;
  };
}
