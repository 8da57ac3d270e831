import type { DescribedExtension } from '../blocks/described.ts';
import { blockByName } from '../blocks/index.ts';
import { chooseIdentifiers } from './identifiers.ts';

const wordsOf = (text: string) =>
  (text.match(/[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+/g) ?? []).map((word) => word.toLowerCase());

/**
 * Names an extension's blocks after its title and their opcodes: `json_get` of "JSON" is `jsonGet`.
 * Blocks that `known` has keep their names, since pages may use them.
 */
export function nameBlocks(extension: DescribedExtension, known: readonly DescribedExtension[]): DescribedExtension {
  const { id, title, blocks } = extension;
  const titled = wordsOf(title).slice(0, 2);
  const family = titled.length ? titled : wordsOf(id);
  const taken = new Set(known.flatMap((other) => (other.id === id ? [] : other.blocks.map(({ name }) => name))));
  const earlier = new Map(known.flatMap((other) => other.blocks).map(({ opcode, name }) => [opcode, name]));
  const wishes = blocks.map(({ opcode }) => {
    const own = wordsOf(opcode.slice(id.length + 1));
    const words = own[0] === family[0] && own.length > 1 ? own : [...family, ...own];
    return { name: words.join(' '), earlier: earlier.get(opcode), noun: 'Block' };
  });
  const names = chooseIdentifiers(wishes, (name) => taken.has(name) || blockByName(name) !== undefined);
  return { id, title, blocks: blocks.map((block, at) => (block.changing ? block : { name: names[at], ...block })) };
}
