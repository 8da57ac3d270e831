// Letters as paths, so that no editor needs the font.
import { readFileSync } from 'node:fs';
import type { Font } from 'opentype.js';
import { GandiError } from '../base/errors.ts';
import { lazy } from '../base/lazy.ts';
import { EM } from '../project/media/glyphs.ts';
import { fallbackFontFiles } from './fonts.ts';
import { opentype } from './native.ts';

export interface Outline {
  /** Its origin is at the left, halfway up a capital letter. */
  path: string;
  box: { x: number; y: number; width: number; height: number };
  /** How far the next letter is. */
  advance: number;
}

const BASELINE = 24;
/** A margin keeps the smooth edge inside the picture. With these sides, small text falls on whole pixels. */
const GRID = 8;

function readFont(file: string): Font {
  try {
    return opentype().parse(new Uint8Array(readFileSync(file)).buffer, { lowMemory: true });
  } catch (cause) {
    throw new GandiError(
      'E_USAGE',
      `${file} cannot be read as a font (${(cause as Error).message}). Give a TTF, OTF or WOFF file.`,
    );
  }
}

/** Gives each letter from the first font that has it. */
export function outlinesFrom(file: string): (letter: string) => Outline | undefined {
  const fonts = [file, ...fallbackFontFiles()].map((it) => lazy(() => readFont(it)));
  return (letter) => {
    const font = fonts.find((it) => it().charToGlyphIndex(letter) > 0)?.();
    // To Scratch, a character past U+FFFF is two letters.
    if (!font || letter.length > 1) return undefined;
    const glyph = font.charToGlyph(letter);
    const path = glyph.getPath(0, BASELINE, EM);
    const { x1, y1, x2, y2 } = path.getBoundingBox();
    const [x, y] = [x1, y1].map((it) => Math.floor((it - 2) / GRID) * GRID) as [number, number];
    const [width, height] = [x2 - x, y2 - y].map((it) => Math.ceil((it + 2) / GRID) * GRID) as [number, number];
    const advance = Math.round(((glyph.advanceWidth ?? 0) * EM) / font.unitsPerEm);
    return { path: glyph.getPath(-x, BASELINE - y, EM).toPathData(1), box: { x, y, width, height }, advance };
  };
}
