import type { ResvgRenderOptions } from '@resvg/resvg-js';
import { dependencyFile, packageFile } from '../base/package.ts';

/** Scratch's fonts, by the names that its paint editor writes. */
const SCRATCH_FONTS = new Map([
  ['Sans Serif', { family: 'Noto Sans', file: 'NotoSans-Medium.ttf' }],
  ['Serif', { family: 'Source Serif Pro', file: 'SourceSerifPro-Regular.otf' }],
  ['Handwriting', { family: 'Handlee', file: 'handlee-regular.ttf' }],
  ['Marker', { family: 'Knewave', file: 'Knewave.ttf' }],
  ['Curly', { family: 'Griffy', file: 'Griffy-Regular.ttf' }],
  ['Pixel', { family: 'Grand9K Pixel', file: 'Grand9K-Pixel.ttf' }],
  ['Scratch', { family: 'ScratchFont', file: 'Scratch.ttf' }],
]);

/** Has the letter widths of Helvetica and Arial. It stands in for every font that a browser would find on the machine. */
const PLAIN = 'Arimo';
const SERIF = 'Source Serif Pro';
/** Latin, Greek, Cyrillic and Hebrew need no Chinese font. */
const BEYOND_PLAIN = /[\u2070-\uffff]/;

/** Roughly what these fonts hold: the scripts of Europe, Hebrew, Chinese and Japanese, and no emoji. */
export const hasLetter = (letter: string): boolean =>
  /[\0-\u05ff\u1e00-\u22ff\u2460-\u25ff★☆♥\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]/.test(letter);

export const realFamily = (name: string): string => SCRATCH_FONTS.get(name)?.family ?? name;

const scratchFile = (file: string) => dependencyFile(`scratch-render-fonts/src/${file}`);
const plainFile = (weight: string) => dependencyFile(`@expo-google-fonts/arimo/${weight}/Arimo_${weight}.ttf`);
const chineseFile = () => packageFile('dist', 'chinese.otf');

/** Those whose letters may be put in a project. The font of Scratch's logo is not one. */
export const LETTER_FONTS = [...SCRATCH_FONTS.keys()].filter((name) => name !== 'Scratch');

export const scratchFontFile = (name: string): string => scratchFile(SCRATCH_FONTS.get(name)!.file);

export const fallbackFontFiles = (): string[] => [plainFile('400Regular'), chineseFile()];

/** Only the fonts that this SVG may need, and none of the machine's. */
export function fontsFor(svg: string): ResvgRenderOptions['font'] {
  if (!svg.includes('<text')) return { loadSystemFonts: false };
  const fontFiles = [
    ...['400Regular', '700Bold'].map(plainFile),
    ...[...SCRATCH_FONTS.values()]
      .filter(({ family }) => svg.includes(family) || (family === SERIF && svg.includes('serif')))
      .map(({ file }) => scratchFile(file)),
    ...(BEYOND_PLAIN.test(svg) ? [chineseFile()] : []),
  ];
  return {
    loadSystemFonts: false,
    fontFiles,
    defaultFontSize: 16,
    defaultFontFamily: PLAIN,
    sansSerifFamily: PLAIN,
    monospaceFamily: PLAIN,
    cursiveFamily: PLAIN,
    fantasyFamily: PLAIN,
    serifFamily: SERIF,
  };
}
