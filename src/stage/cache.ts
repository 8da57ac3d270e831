import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Raster } from './raster.ts';

const CACHE_BYTES = 96 * 2 ** 20;
const BYTES_PER_ENTRY = 2048;

const rasters = new LRUCache<string, Raster>({
  maxSize: CACHE_BYTES,
  sizeCalculation: (raster) => raster.pixels.byteLength + BYTES_PER_ENTRY,
});

export const contentKey = (content: string | Uint8Array): string => createHash('sha1').update(content).digest('base64');

/** Shared by every run in this thread, so `key` must name all that `draw` depends on. */
export function cachedRaster(key: string, draw: () => Raster): Raster {
  let raster = rasters.get(key);
  if (!raster) rasters.set(key, (raster = draw()));
  return raster;
}
