import { suggest } from '../../base/nearest.ts';
import type { Category } from '../../blocks/index.ts';
import { prefixOf } from '../../blocks/prefixes.ts';
import { quote } from '../../pages/syntax.ts';
import type { Target } from '../../project/model.ts';
import { warning, type Finding } from '../finding.ts';
import { allUses, placeOf } from '../uses.ts';

/** Blocks that an installed extension does not have. It may have changed since, so they are only warned of. */
export function unknownExtensionBlocks(target: Target, extensions: readonly Category[]): Finding[] {
  return extensions.flatMap(({ id, blocks }) => {
    const opcodes = new Set(blocks.map(({ opcode }) => opcode));
    const unknown = allUses(target).filter(
      ({ block: { opcode }, isShadow }) => !isShadow && prefixOf(opcode) === id && !opcodes.has(opcode),
    );
    return unknown.map((use) =>
      warning(
        'unknown-opcode',
        placeOf(target, use),
        `The extension ${quote(id)} had no block ${quote(use.block.opcode)} when it was installed. ${suggest(use.block.opcode, opcodes)}`,
      ),
    );
  });
}
