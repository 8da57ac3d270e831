import type { Box } from './box.ts';
import type { Drawable } from './drawable.ts';
import { drawLine, LINE_NUMBERS } from './line.ts';
import { paint } from './paint.ts';
import type { Shape } from './placement.ts';
import { BLANK, Raster } from './raster.ts';
import type { Look } from './silhouette.ts';
import { type Changes, Skin } from './skin.ts';

export interface PenAttributes {
  /** Red, green, blue and opacity, each from 0 to 1. */
  color4f: readonly [number, number, number, number];
  diameter: number;
}

interface Stamp {
  /** How many numbers of lines were waiting when it was made. */
  after: number;
  clip: Box;
  look: Look;
  skin: Skin;
  scale: number;
}

const MAX_WAITING_LINES = 2 ** 17;
const MAX_WAITING_STAMPS = 2 ** 13;

/** Most pen marks are erased unseen, so they wait in a list until something looks or the list is full. */
export class PenSkin extends Skin {
  private lines = new Float32Array(256 * LINE_NUMBERS);
  private used = 0;
  private stamps: Stamp[] = [];
  private raster?: Raster;
  private isInked = false;

  constructor(
    private readonly changes: Changes,
    private readonly width: number,
    private readonly height: number,
  ) {
    super();
  }

  shape(): Shape {
    return { width: this.width, height: this.height, centerX: this.width / 2, centerY: this.height / 2 };
  }

  texture(): Raster {
    if (this.used || this.stamps.length) this.drawWaiting();
    return this.isInked ? this.raster! : BLANK;
  }

  clear(): void {
    if (!this.isInked && !this.used && !this.stamps.length) return;
    if (this.isInked) this.raster!.pixels.fill(0);
    this.isInked = false;
    this.used = 0;
    this.stamps = [];
    this.changedAt = ++this.changes.count;
  }

  line({ color4f, diameter }: PenAttributes, x0: number, y0: number, x1: number, y1: number): void {
    if (this.used === this.lines.length) this.makeRoom();
    const { lines, used } = this;
    const size = diameter || 1;
    // Scratch centres lines of these two sizes on pixels, which keeps them crisp.
    const shift = size === 1 || size === 3 ? 0.5 : 0;
    lines[used] = this.width / 2 + x0 + shift;
    lines[used + 1] = this.height / 2 - y0 - shift;
    lines[used + 2] = x1 - x0;
    lines[used + 3] = y0 - y1;
    lines[used + 4] = size;
    for (let channel = 0; channel < 4; channel++) lines[used + 5 + channel] = color4f[channel]!;
    this.used += LINE_NUMBERS;
    this.changedAt = ++this.changes.count;
  }

  stamp(drawable: Drawable, clip: Box): void {
    if (this.stamps.length === MAX_WAITING_STAMPS) this.drawWaiting();
    this.stamps.push({ after: this.used, clip, look: drawable.look(), skin: drawable.skin, scale: drawable.scale });
    this.changedAt = ++this.changes.count;
  }

  private makeRoom(): void {
    if (this.used >= MAX_WAITING_LINES * LINE_NUMBERS) return this.drawWaiting();
    const larger = new Float32Array(2 * this.used);
    larger.set(this.lines);
    this.lines = larger;
  }

  private drawWaiting(): void {
    const raster = (this.raster ??= new Raster(this.width, this.height));
    const surface = { raster, left: -this.width / 2, top: this.height / 2 };
    let at = 0;
    for (const { after, clip, look, skin, scale } of this.stamps) {
      for (; at < after; at += LINE_NUMBERS) drawLine(raster, this.lines, at);
      paint(surface, clip, look, () => skin.texture(scale));
    }
    for (; at < this.used; at += LINE_NUMBERS) drawLine(raster, this.lines, at);
    this.used = 0;
    this.stamps = [];
    this.isInked = true;
    raster.changed();
  }
}
