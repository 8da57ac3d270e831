// An editor loads the extension that an opcode's prefix names, whatever the project's own list says.
import { BLOCKS } from './index.ts';

const CORE = new Set(
  'argument colour control data event looks math motion operator procedures sensing sound'.split(' '),
);

export const prefixOf = (opcode: string): string => opcode.split('_', 1)[0]!;

/** The id of the extension that Scratch loads for a block, or empty text if it needs none. */
export const extensionOf = (opcode: string): string =>
  opcode.includes('_') && !CORE.has(prefixOf(opcode)) ? prefixOf(opcode) : '';

export const extensionsAmong = (opcodes: Iterable<string>): string[] =>
  [...new Set(Array.from(opcodes, extensionOf))].filter(Boolean);

const BUILT_IN = new Set(BLOCKS.map(({ opcode }) => prefixOf(opcode)));

/** Whether no editor comes with this extension. */
export const isThirdParty = (id: string): boolean => id !== '' && !BUILT_IN.has(id);
