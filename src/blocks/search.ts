import { CATEGORIES } from './index.ts';
import type { Block, Category } from './types.ts';
import { choicesOf, usageOf } from './usage.ts';

const words = (text: string) => text.replace(/\[\w+\]/g, ' ').replace(/([a-z])([A-Z])/g, '$1 $2');

/** Where a word may be found, best first. */
function placesOf(block: Block, { id, title }: Category): string[] {
  const { opcode, name, method, text } = block;
  return [
    [name, method, words(name ?? ''), words(text.en), words(text.zh)],
    [opcode, usageOf(block), id, title.en, title.zh],
    choicesOf(block).flatMap(({ choices }) => choices),
  ].map((parts) => parts.join(' ').toLowerCase());
}

/** The blocks that hold every word, in English or Chinese, with Scratch's everyday blocks first. */
export function searchBlocks(query: string, extensions: readonly Category[] = []): Block[] {
  const wanted = query.toLowerCase().split(/\s+/).filter(Boolean);
  const all = [...CATEGORIES, ...extensions].flatMap((category) =>
    category.blocks.map((block) => ({ block, category })),
  );
  const scored = all.flatMap(({ block, category }) => {
    const places = placesOf(block, category);
    const ranks = wanted.map((word) => places.findIndex((place) => place.includes(word)));
    if (ranks.includes(-1)) return [];
    const isExact = wanted.includes((block.name ?? block.method ?? '').toLowerCase());
    const isRare = wanted.length > 0 && (block.hidden || category.needs);
    return [{ block, score: ranks.reduce((sum, rank) => sum + rank, 0) - Number(isExact) + (isRare ? 10 : 0) }];
  });
  return scored.sort((a, b) => a.score - b.score).map(({ block }) => block);
}
