import { type Box, snapped } from './box.ts';
import { type EffectName, Effects, SHAPE_EFFECTS } from './effects.ts';
import { hullOf } from './hull.ts';
import { Placement, type Pose } from './placement.ts';
import { BLANK, type Raster } from './raster.ts';
import { type Look, Silhouette } from './silhouette.ts';
import { type Changes, Skin } from './skin.ts';

class NoSkin extends Skin {
  shape = () => ({ width: 0, height: 0, centerX: 0, centerY: 0 });
  texture = () => BLANK;
  override use = () => false;
}
const NO_SKIN = new NoSkin();

/** The part of a sprite, from its top, that a bubble keeps clear of. */
const BUBBLE_SLICE = 8;

/** A sprite, a clone, the backdrop, the pen layer or a bubble. */
export class Drawable implements Pose {
  x = 0;
  y = 0;
  direction = 90;
  scaleX = 100;
  scaleY = 100;
  visible = true;
  clickable = true;
  effects = Effects.none;
  skin: Skin = NO_SKIN;

  private movedAt = 0;
  /** Once found, the hull tightens `bounds` until the costume or its shape changes. Results depend on that. */
  private hull?: Float32Array;
  private isSkinUsed = false;
  private isPosed = false;
  private readonly placed = new Placement();
  private knownPixelBounds?: Box;
  private knownSilhouette?: Silhouette;
  private silhouetteAt = 0;

  constructor(
    readonly id: number,
    private readonly changes: Changes,
  ) {}

  get changedAt(): number {
    return Math.max(this.movedAt, this.skin.changedAt);
  }

  get scale(): number {
    return Math.max(Math.abs(this.scaleX), Math.abs(this.scaleY));
  }

  get needsHull(): boolean {
    return !this.hull && this.visible;
  }

  moveTo(x: number, y: number): void {
    if (x === this.x && y === this.y) return;
    this.x = x;
    this.y = y;
    this.changed();
  }

  turnAndScale(direction: number, scaleX: number, scaleY: number): void {
    const isRescaled = scaleX !== this.scaleX || scaleY !== this.scaleY;
    if (!isRescaled && direction === this.direction) return;
    if (isRescaled) this.isSkinUsed = false;
    this.direction = direction;
    this.scaleX = scaleX;
    this.scaleY = scaleY;
    this.isPosed = false;
    this.changed();
  }

  setVisible(visible: boolean): void {
    if (visible === this.visible) return;
    this.visible = visible;
    this.reshaped();
  }

  wear(skin: Skin = NO_SKIN): void {
    if (skin === this.skin) return;
    this.skin = skin;
    this.isSkinUsed = false;
    this.reshaped();
  }

  setEffect(name: EffectName, value: number): void {
    const effects = this.effects.with(name, value);
    if (effects !== this.effects) this.changed();
    this.effects = effects;
    if (this.hull && SHAPE_EFFECTS.some((shaping) => shaping === name)) this.reshaped();
  }

  private reshaped(): void {
    this.hull = undefined;
    this.isPosed = false;
    this.changed();
  }

  /** Call wherever the real renderer draws this or gets ready to sample it, since that may sharpen the silhouette. */
  useSkin(): void {
    if (this.isSkinUsed) return;
    this.skin.use(this.scale);
    this.isSkinUsed = true;
    this.changes.undo?.push(() => (this.isSkinUsed = false));
  }

  placement(): Placement {
    if (!this.isPosed) this.placed.pose(this.skin.shape(), this);
    this.isPosed = true;
    return this.placed.moveTo(this.x, this.y);
  }

  /** The middle of the costume is no further than this from the sprite's position. */
  offCentre(): number {
    const { width, height, centerX, centerY } = this.skin.shape();
    return (Math.abs((centerX - width / 2) * this.scaleX) + Math.abs((centerY - height / 2) * this.scaleY)) / 100;
  }

  bounds(): Box {
    return this.hull ? this.placement().boxAround(this.hull) : this.placement().box();
  }

  pixelBounds(): Box {
    return (this.knownPixelBounds ??= snapped(this.bounds()));
  }

  /** Around what shows; around the whole costume if nothing does. */
  tightBounds(): Box {
    this.findHull();
    return this.bounds();
  }

  /** Around the top of what shows; the sprite's own position if nothing does. */
  bubbleBounds(): Box {
    const { top } = this.tightBounds();
    if (!this.hull) return { left: this.x, right: this.x, bottom: this.y, top: this.y };
    return this.placement().boxAround(this.hull, top - BUBBLE_SLICE);
  }

  look(): Look {
    const { skin, effects } = this;
    const isFullSize = Math.abs(Math.abs(this.scaleX) - 100) < 1 && Math.abs(Math.abs(this.scaleY) - 100) < 1;
    const smooth = skin.isVector && (effects.warps || this.direction % 90 !== 0 || !isFullSize);
    return { shape: skin.shape(), inverse: this.placement().inverse(), effects, smooth };
  }

  silhouette(): Silhouette {
    this.useSkin();
    if (!this.knownSilhouette || this.silhouetteAt !== this.changedAt) {
      this.knownSilhouette = new Silhouette(this.silhouettePixels(), this.look());
      this.silhouetteAt = this.changedAt;
    }
    return this.knownSilhouette;
  }

  private silhouettePixels(): Raster {
    // The real renderer fetches the full-size texture whenever it works out this effect.
    if (this.effects.values.pixelate) this.skin.use(100);
    return this.skin.silhouette();
  }

  private findHull(): void {
    if (!this.needsHull) return;
    this.useSkin();
    const hull = hullOf(this.silhouettePixels(), this.skin.shape(), this.effects);
    if (!hull.length) return;
    this.hull = hull;
    this.changes.undo?.push(() => this.reshaped());
    this.changed();
  }

  private changed(): void {
    this.movedAt = ++this.changes.count;
    this.knownPixelBounds = undefined;
  }
}
