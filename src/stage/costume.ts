import { type Lazy, lazy } from '../base/lazy.ts';
import type { Editor } from '../blocks/index.ts';
import { contentKey, oncePerFile, type Textures } from './cache.ts';
import type { Shape } from './placement.ts';
import { BLANK, type Raster } from './raster.ts';
import { bitmapSize, drawBitmap } from './rasterize.ts';
import { type Changes, Skin } from './skin.ts';
import { readSvg, type Svg } from './svg.ts';

export type Pair = readonly [number, number];

/** The real renderer's bounds on the textures of an SVG. */
const MIN_SCALE = 2 ** -8;
const MAX_MAGNIFIED_SIDE = 2048;
/** Our own bound: a larger costume keeps its size on the stage, and loses detail. */
const MAX_PIXELS = 4096 * 4096;
const MAX_SIDE = 16384;

/** Stands in for a costume that cannot be read, at the size of the player's own question mark. */
const UNREADABLE = `<svg viewBox="0 0 128 128"><rect width="128" height="128" fill="#ccc"/>
<path d="M44 48a20 20 0 1 1 29 18q-9 4-9 16m0 10v10" fill="none" stroke="#fff" stroke-width="10"/></svg>`;

const asScratch = oncePerFile((content) => readSvg(content, 'scratch'));
const asTurboWarp = oncePerFile((content) => readSvg(content, 'turbowarp'));

/** Halves a scale until the pixels fit in memory. */
function affordable(scale: number, width: number, height: number): number {
  while (width * height * scale * scale > MAX_PIXELS || Math.max(width, height) * scale > MAX_SIDE) scale /= 2;
  return scale;
}

/** Drawn at powers of two. Its silhouette is the largest that this run has used, as in the real renderer. */
export class SvgSkin extends Skin {
  override readonly isVector = true;
  private readonly key: Lazy<string>;
  private readonly read: Lazy<{ svg: Svg; shape: Shape; maxScale: number }>;
  private largestScale = 0;
  private last = { scale: 0, raster: BLANK };

  constructor(
    private readonly changes: Changes,
    private readonly textures: Textures,
    source: Lazy<string | Uint8Array>,
    editor: Editor,
    center?: Pair,
  ) {
    super();
    const content = lazy(source);
    this.key = lazy(() => `${contentKey(content())} ${editor}`);
    this.read = lazy(() => {
      const own = (editor === 'scratch' ? asScratch : asTurboWarp)(content());
      const svg = own ?? readSvg(UNREADABLE, editor)!;
      const { x, y, width, height } = svg.viewBox;
      const [centerX, centerY] = (own && center) ?? [width / 2, height / 2];
      const isEmpty = !width || !height;
      const shape = { width, height, centerX: isEmpty ? 0 : centerX - x, centerY: isEmpty ? 0 : centerY - y };
      const fit = 2 ** Math.floor(Math.log2(MAX_MAGNIFIED_SIDE / Math.ceil(Math.max(width, height))));
      return { svg, shape, maxScale: Math.max(fit, 1) };
    });
  }

  shape(): Shape {
    return this.read().shape;
  }

  texture(scale: number): Raster {
    return this.drawnAt(this.textureScale(scale));
  }

  override silhouette(): Raster {
    return this.drawnAt(this.largestScale);
  }

  override use(scale: number): boolean {
    const used = this.textureScale(scale);
    const { largestScale } = this;
    if (used > largestScale) {
      this.changes.undo?.push(() => this.sharpenTo(largestScale));
      this.sharpenTo(used);
    }
    return used > 0;
  }

  private sharpenTo(scale: number): void {
    this.largestScale = scale;
    this.changedAt = ++this.changes.count;
  }

  /** Zero if the texture would be less than a pixel wide or high. */
  private textureScale(percent: number): number {
    const { shape, maxScale } = this.read();
    const scale =
      percent === 100 ? 1 : Math.max(2 ** Math.ceil(Math.log2(Math.min(percent / 100, maxScale))), MIN_SCALE);
    return Math.min(shape.width, shape.height) * scale >= 1 ? scale : 0;
  }

  private drawnAt(scale: number): Raster {
    if (!scale) return BLANK;
    if (scale !== this.last.scale) {
      const { svg, shape } = this.read();
      const draw = () => svg.draw(affordable(scale, shape.width, shape.height));
      this.last = { scale, raster: this.textures.get(`${this.key()} svg ${scale}`, draw) };
    }
    return this.last.raster;
  }
}

/** The player shows every bitmap at two pixels to a stage step, and first doubles one of resolution 1. */
export class BitmapSkin extends Skin {
  private readonly read: Lazy<{ shape: Shape; raster: () => Raster }>;

  constructor(changes: Changes, textures: Textures, source: Lazy<Uint8Array>, resolution: number, center?: Pair) {
    super();
    this.read = lazy(() => {
      const bytes = source();
      const size = bitmapSize(bytes);
      if (!size) {
        const standIn = new SvgSkin(changes, textures, () => UNREADABLE, 'scratch');
        return { shape: standIn.shape(), raster: () => standIn.texture(100) };
      }
      const step = resolution === 1 ? 1 : 2;
      const [centerX, centerY] = center ?? [size.width / 2, size.height / 2];
      const scale = affordable(2 / step, size.width, size.height);
      const key = lazy(() => `${contentKey(bytes)} bitmap ${scale}`);
      return {
        shape: {
          width: size.width / step,
          height: size.height / step,
          centerX: centerX / step,
          centerY: centerY / step,
        },
        raster: () =>
          textures.get(key(), () => drawBitmap(bytes, Math.ceil(size.width * scale), Math.ceil(size.height * scale))),
      };
    });
  }

  shape(): Shape {
    return this.read().shape;
  }

  texture(): Raster {
    return this.read().raster();
  }
}
