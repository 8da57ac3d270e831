export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One of the things that may come before the root: space, a declaration, a comment or a doctype. */
const PROLOGUE = /\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^[>]*(?:\[.*?\]\s*)?>/sy;
const ROOT = /<(?:\w+:)?svg(?:\s+[^\s=<>]+\s*=\s*(?:"[^"]*"|'[^']*'))*\s*\/?>/y;
const ATTRIBUTE = /\s([^\s=]+)\s*=\s*(["'])(.*?)\2/gs;

const PIXELS_PER_UNIT = new Map(
  Object.entries({ '': 1, px: 1, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 96 / 72, pc: 16, em: 16 }),
);

/** The opening `<svg …>` tag, if the bytes are an SVG document. */
export function svgRootTag(bytes: Uint8Array): string | undefined {
  const text = new TextDecoder().decode(bytes);
  ROOT.lastIndex = PROLOGUE.lastIndex = 0;
  while (PROLOGUE.test(text)) ROOT.lastIndex = PROLOGUE.lastIndex;
  return ROOT.exec(text)?.[0];
}

export const lacksViewBox = (bytes: Uint8Array): boolean => svgRootTag(bytes)?.includes('viewBox') === false;

/** NaN for a length that depends on its surroundings, such as `100%`. */
export function pixels(length = ''): number {
  const unit = /[a-z]{0,2}$/i.exec(length.trim())![0];
  const amount = length.trim().slice(0, length.trim().length - unit.length);
  return Number(amount || NaN) * (PIXELS_PER_UNIT.get(unit.toLowerCase()) ?? NaN);
}

export function viewBoxOf(text = ''): Box | undefined {
  const numbers = text
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  const [x = NaN, y = NaN, width = NaN, height = NaN] = numbers;
  return numbers.length === 4 && numbers.every(Number.isFinite) && width >= 0 && height >= 0
    ? { x, y, width, height }
    : undefined;
}

/** The area that an SVG declares. Editors take the viewBox and ignore `width` and `height` beside it. */
export function svgBox(bytes: Uint8Array): Box | undefined {
  const attributes = new Map(
    [...(svgRootTag(bytes) ?? '').matchAll(ATTRIBUTE)].map(([, name, , value]) => [name, value]),
  );
  const [width, height] = [pixels(attributes.get('width')), pixels(attributes.get('height'))];
  return viewBoxOf(attributes.get('viewBox')?.trim() || `0 0 ${width} ${height}`);
}
