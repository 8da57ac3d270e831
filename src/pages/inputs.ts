// The inputs of new blocks, for pages and for block XML.
import { remembered } from '../base/lazy.ts';
import { LITERAL_SHADOWS, type LiteralType } from '../blocks/index.ts';
import { LIMITS } from '../project/limits.ts';
import type { Target } from '../project/model.ts';
import { makeBlock, type Block, type Field, type Input } from '../project/scripts/index.ts';
import { shortHash } from '../project/scripts/match.ts';

export const SLOT = { number: 4, integer: 7, colour: 9, text: 10 } as const;

export const TOO_DEEP = `Blocks are nested more than ${LIMITS.blockNesting} deep here. Split this into steps or functions.`;

function literalShadow(type: LiteralType, value: string): Block {
  const { opcode, field } = LITERAL_SHADOWS[type];
  return makeBlock(opcode, {}, { [field]: { value } });
}

export const literalInput = (type: LiteralType, value: string): Input => ({
  blocks: [],
  shadow: literalShadow(type, value),
});

/** No one sees these, so all slots of a type can have the same one. */
const HIDDEN = new Map(
  Object.keys(LITERAL_SHADOWS)
    .map(Number)
    .map((type) => [type, literalShadow(type as LiteralType, type === SLOT.colour ? '#000000' : '')]),
);

export const covering = (block: Block, type: LiteralType): Input => ({ blocks: [block], shadow: HIDDEN.get(type) });

const messageIdsIn = remembered(
  (broadcasts: Target['broadcasts']) => new Map(Object.entries(broadcasts).map(([id, name]) => [name, id])),
);

export const messageField = (name: string, { broadcasts }: Target): Field => ({
  value: name,
  id: messageIdsIn(broadcasts).get(name) ?? `message-${shortHash(name)}`,
});
