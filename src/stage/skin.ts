import type { Shape } from './placement.ts';
import type { Raster } from './raster.ts';

/** Counts the changes to one stage. Each thing that changes notes the count, so old answers can be told from new. */
export interface Changes {
  count: number;
  /** While a question is asked aside, the ways to take back what it changes. */
  undo?: (() => void)[];
}

/** A picture that sprites can wear. Scales are in percent. */
export abstract class Skin {
  /** When the silhouette last changed. */
  changedAt = 0;

  abstract shape(): Shape;

  /** The pixels to draw from at a scale. Asking changes nothing. */
  abstract texture(scale: number): Raster;

  /** The pixels that touching is judged by. */
  silhouette(): Raster {
    return this.texture(100);
  }

  /** Notes that the real renderer would make a texture at this scale now. False if it could make none. */
  use(_scale: number): boolean {
    return true;
  }

  /** Whether the real renderer smooths this skin when it is turned, scaled or warped. */
  readonly isVector: boolean = false;
}
