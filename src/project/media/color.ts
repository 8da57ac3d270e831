import { colorsNamed } from 'culori/fn';

export const COLOR_ADVICE = 'Write it like "#ffcc00" or "gold".';

/** The forms that a browser's SVG, ours and a canvas all read alike. */
export const isColor = (text: string): boolean =>
  /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text) || Object.hasOwn(colorsNamed, text.toLowerCase());
