// Pixel art from a grid of letters. It becomes a bitmap, since editors enlarge those without blurring them.
import { GandiError } from '../../base/errors.ts';
import { COLOR_ADVICE, isColor } from '../../project/media/color.ts';
import { canvas } from '../../stage/native.ts';
import { plural, quote } from '../core/text.ts';
import { costumesFrom, type NewCostume } from './pictures.ts';
import type { CostumeInput } from './tools.ts';

const CLEAR = '.';
const SCALE = 4;
const STAGE = { width: 480, height: 360 };

const refusal = (message: string) => new GandiError('E_USAGE', message);

function colorsOf(palette: CostumeInput['palette'] = {}): Map<string, string> {
  for (const [letter, color] of Object.entries(palette)) {
    if (!/^[^\s/]$/u.test(letter))
      throw refusal(`"palette" has the key ${quote(letter)}. Each key is one letter, and not a space or "/".`);
    if (color !== 'transparent' && !isColor(color))
      throw refusal(`"palette" gives ${quote(letter)} the colour ${quote(color)}. ${COLOR_ADVICE}`);
  }
  return new Map(Object.entries({ [CLEAR]: 'transparent', ...palette }));
}

/** Frames of rows of letters. "/" also ends a row, for shells in which a newline is hard to type. */
const framesOf = (pixels: string): string[][][] =>
  pixels
    .replace(/\/[ \t]*\r?\n|\//g, '\n')
    .trim()
    .split(/\n\s*\n/)
    .map((frame) => frame.split('\n').map((row) => [...row.trim()]));

export function pixelCostumes(input: CostumeInput, label: string): NewCostume[] {
  const { pixels = '', palette, scale = SCALE, rotationCenterX, rotationCenterY } = input;
  if (input.columns || input.rows)
    throw refusal('"columns" and "rows" do not go with "pixels". Put an empty line between frames.');
  const [colors, frames] = [colorsOf(palette), framesOf(pixels)];
  const [across, down] = [frames[0]![0]!.length, frames[0]!.length];
  const [width, height] = [across * scale, down * scale];
  if (!across) throw refusal(`${label} is empty. Give rows of letters from "palette", with "." where it is clear.`);
  if (width > STAGE.width || height > STAGE.height)
    throw refusal(`${label} comes to ${width}×${height} steps, and the stage is 480×360. Give a smaller "scale".`);
  // A centre between two steps would make some pixels wider than others.
  const cut = {
    rotationCenterX: Math.floor((rotationCenterX ?? across / 2) * scale),
    rotationCenterY: Math.floor((rotationCenterY ?? down / 2) * scale),
  };
  return frames.flatMap((rows, at) => {
    const frame = frames.length > 1 ? `frame ${at + 1} of ${label}` : label;
    if (rows.length !== down)
      throw refusal(
        `Frame ${at + 1} of ${label} has ${plural(rows.length, 'row')}, and the first has ${down}. Make them equal.`,
      );
    const sheet = canvas().createCanvas(width, height);
    const context = sheet.getContext('2d');
    rows.forEach((letters, y) => {
      const row = `Row ${y + 1} of ${frame}, ${quote(letters.join(''))},`;
      const unknown = letters.find((letter) => !colors.has(letter));
      if (unknown)
        throw refusal(
          `${row} has ${quote(unknown)}, which is not in "palette". Add it, or write "." where it is clear.`,
        );
      if (letters.length !== across)
        throw refusal(
          `${row} has ${plural(letters.length, 'letter')}, and the first row has ${across}. Make them equal.`,
        );
      letters.forEach((letter, x) =>
        Object.assign(context, { fillStyle: colors.get(letter) }).fillRect(x * scale, y * scale, scale, scale),
      );
    });
    return costumesFrom(sheet.encodeSync('png'), frame, cut);
  });
}
