// Gives a sprite the costumes that "gandi/text" stamps.
import { existsSync } from 'node:fs';
import { GandiError } from '../../base/errors.ts';
import { glyphNeeds } from '../../check/warnings/glyphs.ts';
import { storeAsset, withoutAssets } from '../../project/edits/media.ts';
import { withTarget } from '../../project/edits/update.ts';
import { ASCII, BOX, EM, glyphName, glyphsOf, isOfGlyphs, lettersIn, WIDTHS } from '../../project/media/glyphs.ts';
import { assetFileName, type Costume, type Project, type Target } from '../../project/model.ts';
import { LETTER_FONTS, scratchFontFile } from '../../stage/fonts.ts';
import { outlinesFrom, type Outline } from '../../stage/outlines.ts';
import type { Session } from '../core/session.ts';
import { lines, plural, quote } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import { editStructure, takesOnly } from './edit.ts';
import type { CostumeInput } from './tools.ts';

/** The kit relies on these sizes, and on two digits for a width. */
const [BOX_SIDE, SMALL_SIDE, WIDEST] = [480, 1, 99];

type Box = Outline['box'];

const square = (side: number): Box => ({ x: -side / 2, y: -side / 2, width: side, height: side });

function fontFile(session: Session, font: string): string {
  const known = LETTER_FONTS.find((name) => name.toLowerCase() === font.toLowerCase());
  if (known) return scratchFontFile(known);
  if (existsSync(session.resolve(font))) return session.resolve(font);
  throw new GandiError(
    'E_NOT_FOUND',
    `There is no font ${quote(font)}. Give "font" a TTF, OTF or WOFF file, or one of ${LETTER_FONTS.join(', ')}.`,
  );
}

/** The box remembers it, so that later letters match. */
function fontOf({ assets }: Project, { costumes }: Target): string | undefined {
  const box = costumes.find(({ name }) => name === BOX);
  const title = /<title>(.*)<\/title>/.exec(Buffer.from((box && assets.get(assetFileName(box))?.()) ?? []).toString());
  return title ? decodeURIComponent(title[1]!) : undefined;
}

export function addGlyphs(session: Session, input: CostumeInput): Promise<Reply> {
  takesOnly(input, 'adding glyphs', ['target', 'glyphs', 'font', 'letters']);
  return editStructure(session, input, 'add glyphs', (project, target) => {
    const owner = target();
    if (owner.isStage) throw new GandiError('E_USAGE', 'The stage cannot stamp text. Give a sprite as "target".');
    const font = input.font ?? fontOf(project, owner) ?? LETTER_FONTS[0]!;
    const outlineOf = outlinesFrom(fontFile(session, font));
    const needs = glyphNeeds(project, owner);
    const old = glyphsOf(owner);
    const kept = new Map(owner.costumes.map((it) => [it.name, it]));
    const wanted = lettersIn([...needs.letters, input.letters ?? '', ...old.map(({ letter }) => letter)]);
    const outlines = new Map(wanted.map((letter) => [letter, outlineOf(letter)]));
    const absent = wanted.filter((letter) => !outlines.get(letter) && !old.some((it) => it.letter === letter));
    // Most Chinese characters are as wide as they are high, and need no entry in the table of widths.
    const widthOf = (letter: string) => Math.min((outlines.get(letter) ?? outlineOf(letter))?.advance ?? EM, WIDEST);
    const others = wanted.filter((letter) => !ASCII.includes(letter) && !absent.includes(letter)).sort();
    const listed = [...ASCII, ...others.filter((letter) => widthOf(letter) !== EM)];
    const letters = [...listed, ...others.filter((letter) => widthOf(letter) === EM)];
    const colors = [...new Set([...needs.colors, ...(input.font ? [] : old.map(({ color }) => color))])];

    const assets = new Map(project.assets);
    const costume = (name: string, { x, y, width, height }: Box, body = ''): Costume => {
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">${body}</svg>`;
      const centre = { rotationCenterX: 0 - x, rotationCenterY: 0 - y };
      return { name, ...storeAsset(assets, Buffer.from(svg), 'svg'), bitmapResolution: 1, ...centre };
    };
    const glyph = (letter: string, color: string) => {
      const [name, outline] = [glyphName({ letter, color }), outlines.get(letter)];
      if (outline && (input.font || !kept.has(name)))
        return costume(name, outline.box, `<path fill="${color}" d="${outline.path}"/>`);
      return kept.get(name) ?? { ...owner.costumes.find((it) => it.name.startsWith(`glyph ${letter} `))!, name };
    };
    const mark = `<rect x="${BOX_SIDE / 2 + 10}" y="${BOX_SIDE / 2 - 24}" width="44" height="48" fill="none" stroke="#f0f" stroke-width="8"/>`;
    const costumes = [
      ...owner.costumes.filter((it) => !isOfGlyphs(it)),
      costume(BOX, square(BOX_SIDE), `<title>${encodeURIComponent(font)}</title>${mark}`),
      costume(WIDTHS + [' ', ...listed].map((it) => String(widthOf(it)).padStart(2, '0')).join(''), square(SMALL_SIDE)),
      ...colors.flatMap((color) => letters.map((letter) => glyph(letter, color))),
    ];
    const worn = owner.costumes[owner.currentCostume ?? 0]?.name;
    const currentCostume = Math.max(
      0,
      costumes.findIndex(({ name }) => name === worn),
    );
    return {
      project: withoutAssets({ ...withTarget(project, owner, { costumes, currentCostume }), assets }, owner.costumes),
      summary: `${owner.name} has glyphs for ${plural(letters.length, 'character')} in ${colors.join(', ')}. The font is ${font}.`,
      note: lines(
        absent.length > 0 &&
          `No font here has ${absent.join(' ')}, so the stage shows a box for it. Use other text, or a "font" file that has it.`,
      ),
      data: { target: owner.name, font, colors, letters: letters.join(''), absent },
    };
  });
}
