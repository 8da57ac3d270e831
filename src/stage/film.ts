// From shots of the stage to one file: a still, a filmstrip or an animation.
import { encodePicture, type Picture } from './encode.ts';
import { Gif } from './gif.ts';
import { withOverlay, type Outline } from './overlay.ts';
import { packPixel, Raster } from './raster.ts';
import { svgOf } from './rasterize.ts';
import { paste, pasteSvg, pictureOf, rasterOf, scaled } from './sheet.ts';
import { lettering } from './text.ts';

/** A point in a run at which to take a shot. */
export interface Moment {
  /** Frames played since the run began. */
  after: number;
  /** Stands over the shot in a filmstrip. */
  label: string;
  /** How long an animation shows it. */
  milliseconds: number;
}

export interface PictureOptions {
  format: 'png' | 'jpeg' | 'gif';
  monitors: boolean;
  /** Draws each sprite's name and box. */
  overlay?: boolean;
  /** In order of time. With them, the run is played from its start; without, the picture is of its end. */
  moments?: Moment[];
}

/** Takes one shot for each moment. It keeps none of them, so a long film needs little memory. */
export interface Film {
  add(stage: Picture, outlines: Outline[]): void;
  finish(): Uint8Array;
}

/** Models shrink a larger image before they look at it. */
const LONGEST_STRIP = 1600;
const LONGEST_ANIMATION = 960;
const [GAP, CAPTION] = [6, 22];
const CAPTION_FONT = { size: 15, color: '#fff', bold: true };
const BACKGROUND = packPixel(0x26, 0x32, 0x38, 0xff);

const shot = (stage: Picture, outlines: Outline[], scale: number) => withOverlay(scaled(stage, scale), outlines, scale);

/** The grid that shows the shots largest, and of those the one with the fewest gaps and then the fewest rows. */
function gridFor(count: number, { width, height }: Picture) {
  const grids = Array.from({ length: count }, (_, at) => {
    const [columns, rows] = [at + 1, Math.ceil(count / (at + 1))];
    const room = (cells: number, margin: number) => Math.floor((LONGEST_STRIP - GAP) / cells) - margin - 1;
    return { columns, rows, scale: Math.min(1, room(columns, GAP) / width, room(rows, CAPTION) / height) };
  });
  return grids.sort((a, b) => b.scale - a.scale || a.columns * a.rows - b.columns * b.rows || a.rows - b.rows)[0]!;
}

function filmstrip(moments: Moment[], format: 'png' | 'jpeg'): Film {
  let sheet: Raster | undefined;
  let count = 0;
  return {
    add(stage, outlines) {
      const { columns, rows, scale } = gridFor(moments.length, stage);
      const picture = shot(stage, outlines, scale);
      const [across, down] = [picture.width + GAP, picture.height + CAPTION];
      sheet ??= new Raster(columns * across + GAP, rows * down + GAP);
      if (count === 0) sheet.pixels.fill(BACKGROUND);
      const [x, y] = [GAP + (count % columns) * across, Math.floor(count / columns) * down];
      pasteSvg(sheet, svgOf(picture.width, CAPTION, lettering(moments[count++]!.label, 0, 17, CAPTION_FONT)), x, y);
      paste(sheet, rasterOf(picture), x, y + CAPTION);
    },
    finish: () => encodePicture(pictureOf(sheet!), format),
  };
}

function animation(moments: Moment[]): Film {
  const gif = new Gif();
  let count = 0;
  return {
    add(stage, outlines) {
      const scale = Math.min(1, LONGEST_ANIMATION / Math.max(stage.width, stage.height));
      gif.add(shot(stage, outlines, scale), moments[count++]?.milliseconds ?? 0);
    },
    finish: () => gif.finish(),
  };
}

function still(format: 'png' | 'jpeg'): Film {
  let picture: Picture;
  return {
    add: (stage, outlines) => void (picture = shot(stage, outlines, 1)),
    finish: () => encodePicture(picture, format),
  };
}

export function filmFor({ format, moments }: PictureOptions): Film {
  if (format === 'gif') return animation(moments ?? []);
  return moments ? filmstrip(moments, format) : still(format);
}
