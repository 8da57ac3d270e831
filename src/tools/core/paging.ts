import { z } from 'zod';

export const pagingOptions = { offset: z.int().min(0).default(0), limit: z.int().min(1).default(50) };

export function pageOf<Item>(all: Item[], { offset, limit }: { offset: number; limit: number }) {
  const hasMore = offset + limit < all.length;
  const nextOffset = hasMore ? offset + limit : null;
  return {
    items: all.slice(offset, offset + limit),
    place: { total: all.length, hasMore, nextOffset },
    footer: `${all.length} in all.${hasMore ? ` For more, give offset ${nextOffset}.` : ''}`,
  };
}
