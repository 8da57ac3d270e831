import { packPixel } from './raster.ts';

export const SHAPE_EFFECTS = ['fisheye', 'whirl', 'pixelate', 'mosaic'] as const;
export type EffectName = (typeof SHAPE_EFFECTS)[number] | 'color' | 'brightness' | 'ghost';

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(value, high));

/** Each step of a colour change rounds to bytes, as it does in the real renderer. */
const channels = new Uint8ClampedArray(4);

/** A sprite's graphic effects. Never changed, so that a stamp can keep them. */
export class Effects {
  static readonly none = new Effects({
    color: 0,
    fisheye: 0,
    whirl: 0,
    pixelate: 0,
    mosaic: 0,
    brightness: 0,
    ghost: 0,
  });

  readonly warps: boolean;
  readonly tints: boolean;
  readonly opacity: number;
  private lastPixel = 0;
  private lastTinted = 0;

  private constructor(readonly values: Readonly<Record<EffectName, number>>) {
    this.warps = Boolean(values.fisheye || values.whirl || values.pixelate || values.mosaic);
    this.tints = Boolean(values.color || values.brightness || values.ghost);
    this.opacity = 1 - clamp(values.ghost, 0, 100) / 100;
  }

  with(name: EffectName, value: number): Effects {
    return this.values[name] === value ? this : new Effects({ ...this.values, [name]: value });
  }

  /** Moves a point, given as shares of the costume's width and height, to where its colour comes from. */
  warp(point: Float32Array, width: number, height: number): void {
    const { mosaic, pixelate, whirl, fisheye } = this.values;
    if (mosaic) {
      const copies = clamp(Math.round((Math.abs(mosaic) + 10) / 10), 1, 512);
      point[0] = (copies * point[0]!) % 1;
      point[1] = (copies * point[1]!) % 1;
    }
    if (pixelate) {
      const columns = width / (Math.abs(pixelate) / 10);
      const rows = height / (Math.abs(pixelate) / 10);
      point[0] = (Math.floor(point[0]! * columns) + 0.5) / columns;
      point[1] = (Math.floor(point[1]! * rows) + 0.5) / rows;
    }
    if (whirl) {
      const x = point[0]! - 0.5;
      const y = point[1]! - 0.5;
      const strength = Math.max(1 - 2 * Math.sqrt(x * x + y * y), 0);
      const angle = ((-whirl * Math.PI) / 180) * strength * strength;
      const sin = Math.sin(angle);
      const cos = Math.cos(angle);
      point[0] = cos * x + sin * y + 0.5;
      point[1] = cos * y - sin * x + 0.5;
    }
    if (fisheye) {
      const x = 2 * point[0]! - 1;
      const y = 2 * point[1]! - 1;
      const distance = Math.sqrt(x * x + y * y);
      const bent = distance < 1 ? distance ** Math.max(0, (fisheye + 100) / 100) : distance;
      point[0] = 0.5 + (bent * (x / distance)) / 2;
      point[1] = 0.5 + (bent * (y / distance)) / 2;
    }
  }

  /** Applies colour, brightness and ghost. */
  tint(pixel: number): number {
    if (pixel === 0) return 0;
    if (pixel === this.lastPixel) return this.lastTinted;
    const { color, brightness } = this.values;
    for (let index = 0; index < 4; index++) channels[index] = (pixel >>> (8 * index)) & 255;
    if (color || brightness) {
      const alpha = channels[3]! / 255;
      const lift = (clamp(brightness, -100, 100) / 100) * 255;
      for (let index = 0; index < 3; index++) channels[index]! /= alpha;
      if (color) turnHue((color / 200) % 1);
      for (let index = 0; index < 3; index++) {
        channels[index]! += lift;
        channels[index]! *= alpha;
      }
    }
    for (let index = 0; index < 4; index++) channels[index]! *= this.opacity;
    this.lastPixel = pixel;
    return (this.lastTinted = packPixel(channels[0]!, channels[1]!, channels[2]!, channels[3]!));
  }
}

/** Black and grey get a little colour first, so that the effect shows on them. */
const MIN_VALUE = 0.055;
const MIN_SATURATION = 0.09;

function turnHue(turn: number): void {
  const red = channels[0]! / 255;
  const green = channels[1]! / 255;
  const blue = channels[2]! / 255;
  let value = Math.max(red, green, blue);
  const chroma = value - Math.min(red, green, blue);
  let saturation = chroma / value;
  let sixths = 0;
  if (value < MIN_VALUE) [saturation, value] = [1, MIN_VALUE];
  else if (saturation < MIN_SATURATION) saturation = MIN_SATURATION;
  else if (value === red) sixths = (green - blue) / chroma;
  else if (value === green) sixths = 2 + (blue - red) / chroma;
  else sixths = 4 + (red - green) / chroma;
  for (let index = 0; index < 3; index++) {
    const phase = (sixths + 6 * turn + 17 - 2 * index) % 6;
    channels[index] = value * (1 - saturation * clamp(Math.min(phase, 4 - phase), 0, 1)) * 255 + 0.5;
  }
}
