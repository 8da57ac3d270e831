import { CATEGORIES } from './table/index.ts';
import type { Block, LiteralType, Options } from './types.ts';

export type * from './types.ts';
export { EDITOR_NAMES, EDITORS } from './editors.ts';
export { RETURN_INPUT } from './table/custom.ts';
export { CATEGORIES };

export const BLOCKS: readonly Block[] = CATEGORIES.flatMap((category) => category.blocks);

function lookupBy(key: 'opcode' | 'name' | 'method'): (value: string) => Block | undefined {
  const blocks = new Map(BLOCKS.filter((block) => block[key]).map((block) => [block[key], block]));
  return (value) => blocks.get(value);
}

export const blockByOpcode = lookupBy('opcode');

/** The block that a page calls as `name(...)`. */
export const blockByName = lookupBy('name');

/** The list block that a page writes as `items.method(...)`. */
export const blockByMethod = lookupBy('method');

/** How a page spells a stored value, if it is one of the fixed choices. */
export const pageSpelling = (options: Options, value: string): string | undefined =>
  options.choices.find((choice) => choice.value === value)?.page;

/** The stored value of a fixed choice, given as a page spells it or as it is stored. */
export const storedValue = ({ choices }: Options, spelling: string): string | undefined =>
  (choices.find(({ page }) => page === spelling) ?? choices.find(({ value }) => value === spelling))?.value;

/** The "of" block reads these from the sprite or stage itself, even where a variable has the name. */
export const isBuiltInProperty = (isStage: boolean, name: string): boolean =>
  (isStage
    ? /^(background #|backdrop (#|name)|volume)$/
    : /^([xy] position|direction|costume (#|name)|size|volume)$/
  ).test(name);

/** The shadow block that each literal type stands for, in block XML and in uncompressed project.json. */
export const LITERAL_SHADOWS: Record<LiteralType, { opcode: string; field: string }> = {
  4: { opcode: 'math_number', field: 'NUM' },
  5: { opcode: 'math_positive_number', field: 'NUM' },
  6: { opcode: 'math_whole_number', field: 'NUM' },
  7: { opcode: 'math_integer', field: 'NUM' },
  8: { opcode: 'math_angle', field: 'NUM' },
  9: { opcode: 'colour_picker', field: 'COLOUR' },
  10: { opcode: 'text', field: 'TEXT' },
};
