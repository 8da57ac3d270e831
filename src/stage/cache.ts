import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { remembered } from '../base/lazy.ts';
import { withinLimit } from '../project/limits.ts';
import type { Raster } from './raster.ts';

const CACHE_BYTES = 96 * 2 ** 20;
const BYTES_PER_ENTRY = 2048;

const rasters = new LRUCache<string, Raster>({
  maxSize: CACHE_BYTES,
  sizeCalculation: (raster) => raster.pixels.byteLength + BYTES_PER_ENTRY,
});

type Content = string | Uint8Array;

/** A project's files stay the same objects from run to run, so what is worked out from one is kept with it. */
export function oncePerFile<T>(work: (content: Content) => T): (content: Content) => T {
  const ofFile = remembered<Uint8Array, T>(work);
  return (content) => (typeof content === 'string' ? work(content) : ofFile(content));
}

export const contentKey = oncePerFile((content) => createHash('sha1').update(content).digest('base64'));

/** Shared by every run in this thread, so `key` must name all that `draw` depends on. */
export function cachedRaster(key: string, draw: () => Raster): Raster {
  let raster = rasters.get(key);
  if (!raster) rasters.set(key, (raster = draw()));
  return raster;
}

/**
 * The costumes that one run has drawn, kept to its end as a browser keeps them. Drawing again would cost more memory,
 * since the drawing libraries free theirs only between turns of the event loop.
 */
export class Textures {
  private readonly kept = new Map<string, Raster>();
  private bytes = 0;

  get(key: string, draw: () => Raster): Raster {
    let raster = this.kept.get(key);
    if (!raster) {
      this.kept.set(key, (raster = cachedRaster(key, draw)));
      this.bytes += raster.pixels.byteLength;
      withinLimit(
        'drawnCostumeBytes',
        this.bytes,
        'The memory for the costumes that this run touches, stamps or shows',
      );
    }
    return raster;
  }
}
