// Reads an SVG costume the way TurboWarp's loader and then a browser do.
import { realFamily } from './fonts.ts';
import { trimFringe } from './fringe.ts';
import { BLANK, type Raster } from './raster.ts';
import { bitmapSize, drawSvg, measureSvg, NAMESPACES, type Rectangle } from './rasterize.ts';
import { allElements, childElements, type Element, parseXml, writeXml } from './xml.ts';

export interface Svg {
  /** The costume's size on the stage. */
  viewBox: Rectangle;
  draw(scale: number): Raster;
}

const CONTAINERS = new Set(['a', 'defs', 'g', 'marker', 'pattern', 'svg', 'switch', 'symbol']);
const GRAPHICS = new Set(['circle', 'ellipse', 'image', 'line', 'path', 'polygon', 'polyline', 'rect', 'text', 'use']);
const PIXELS_PER_UNIT = new Map(
  Object.entries({ '': 1, px: 1, pt: 4 / 3, pc: 16, em: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4 }),
);
const NO_BOX = { x: 0, y: 0, width: 0, height: 0 };

export const svgText = (content: string | Uint8Array): string =>
  typeof content === 'string' ? content : new TextDecoder().decode(content);

/** Undefined if this is no SVG. */
export function readSvg(content: string | Uint8Array): Svg | undefined {
  const text = svgText(content);
  const root = parseXml(text, { rootOnly: true });
  if (root?.name !== 'svg') return undefined;
  const { viewBox: declared, width, height } = root.attributes;
  const viewBox = declared ? parseViewBox(declared) : contentBox(text);
  const size = declared && width && height ? [pixels(width) ?? viewBox.width, pixels(height) ?? viewBox.height] : [];
  return { viewBox, draw: (scale) => draw(cleaned(text), viewBox, scale, ...size) };
}

/** The texture has the size of the view box, yet the picture is drawn on it at the size that `width` and `height` give. */
function draw(
  root: Element,
  viewBox: Rectangle,
  scale: number,
  width = viewBox.width,
  height = viewBox.height,
): Raster {
  if (!(width > 0 && height > 0)) return BLANK;
  const columns = Math.max(1, Math.floor(viewBox.width * scale));
  const rows = Math.max(1, Math.floor(viewBox.height * scale));
  let [zoomX, zoomY] = [width / viewBox.width, height / viewBox.height];
  if (root.attributes.preserveAspectRatio !== 'none') zoomX = zoomY = Math.min(zoomX, zoomY);
  const left = viewBox.x - (width / zoomX - viewBox.width) / 2;
  const top = viewBox.y - (height / zoomY - viewBox.height) / 2;
  Object.assign(root.attributes, {
    width: String(columns),
    height: String(rows),
    viewBox: `${left} ${top} ${columns / scale / zoomX} ${rows / scale / zoomY}`,
    preserveAspectRatio: 'none',
  });
  const svg = writeSvg(root);
  const raster = drawSvg(svg);
  // A browser samples paths. It works out the exact cover of circles, rectangles, letters, bitmaps and blurs.
  if (/<(?:path|polygon|polyline)\b/.test(svg) && !/<(?:text|image|filter)\b/.test(svg)) trimFringe(raster);
  return raster;
}

export const writeSvg = (root: Element): string => writeXml(root).replace('<svg', `<svg ${NAMESPACES}`);

function parseViewBox(text: string): Rectangle {
  const numbers = text
    .trim()
    .split(/[\s,]+/)
    .map((part) => Math.fround(Number(part)));
  const [x = 0, y = 0, width = 0, height = 0] = numbers;
  return numbers.length === 4 && numbers.every(Number.isFinite) && width >= 0 && height >= 0
    ? { x, y, width, height }
    : NO_BOX;
}

function pixels(length: string): number | undefined {
  const value = parseFloat(length) * (PIXELS_PER_UNIT.get(/[a-z%]*$/.exec(length.trim())![0]) ?? NaN);
  return Number.isFinite(value) ? value : undefined;
}

/** With no view box, the loader ignores `width` and `height`. It takes the shapes' own box, plus half the widest stroke. */
export function contentBox(text: string): Rectangle {
  const root = cleaned(text);
  const elements = allElements(root);
  if (!elements.some(({ name }) => GRAPHICS.has(name))) return NO_BOX;
  const stroke = widestStroke(root);
  for (const { attributes } of elements) {
    attributes.style =
      `${attributes.style ?? ''};stroke:none;fill:#000;opacity:1;clip-path:none;mask:none;filter:none`.replace(
        /^;/,
        '',
      );
  }
  Object.assign(root.attributes, { width: '100', height: '100', viewBox: '0 0 100 100' });
  const { x, y, width, height } = measureSvg(writeSvg(root));
  const margin = width && height ? stroke / 2 : 0;
  return parseViewBox([x - margin, y - margin, width + 2 * margin, height + 2 * margin].join());
}

/** Naming any stroke, even `none`, counts as a width of 1. */
function widestStroke(element: Element, isStroked = false): number {
  const { name, attributes } = element;
  isStroked ||= Boolean(attributes.stroke);
  const own = GRAPHICS.has(name) ? Math.max(Number(attributes['stroke-width']) || 0, isStroked ? 1 : 0) : 0;
  return childElements(element).reduce((widest, child) => Math.max(widest, widestStroke(child, isStroked)), own);
}

/** The tree as the loader leaves it, without any link that leads out of the file. */
function cleaned(text: string): Element {
  const root = parseXml(text)!;
  handDown(root, '', '1');
  for (const { name, attributes, children } of allElements(root)) {
    const href = attributes.href ?? attributes['xlink:href'];
    delete attributes.href;
    delete attributes['xlink:href'];
    const link = href && (name === 'image' || name === 'feImage' ? embeddedBitmap(href) : /^#.*/.exec(href)?.[0]);
    if (link) attributes['xlink:href'] = link;
    if (name === 'image') {
      // Unsmoothed, and shifted a hair so that a sample between two pixels takes the one that a browser takes.
      attributes['image-rendering'] = 'optimizeSpeed';
      attributes.transform = `translate(.0005 .0005) ${attributes.transform ?? ''}`.trim();
    }
    // Scratch 2 left this on its text. Browsers do not pass it on to the lines inside, and resvg does.
    if (name === 'text' && children.some((child) => typeof child !== 'string')) delete attributes['alignment-baseline'];
    if (attributes['font-family']) attributes['font-family'] = realFamily(attributes['font-family']);
  }
  return root;
}

/** The loader moves transforms and stroke widths from groups to shapes, which shifts clipping paths and masks. */
function handDown(element: Element, transform: string, strokeWidth: string): void {
  const { name, attributes } = element;
  const ownTransform = `${transform} ${attributes.transform ?? ''}`.trim();
  const ownStrokeWidth = attributes['stroke-width'] ?? strokeWidth;
  if (CONTAINERS.has(name)) {
    for (const child of childElements(element)) handDown(child, ownTransform, ownStrokeWidth);
    delete attributes.transform;
    delete attributes['stroke-width'];
  } else if (GRAPHICS.has(name)) {
    if (ownTransform) attributes.transform = ownTransform;
    attributes['stroke-width'] = ownStrokeWidth;
    if (name === 'path' && ownTransform && Number(ownStrokeWidth)) leaveMasksBehind(element);
  }
}

/** Given a stroke width, the loader works a path's transform into its points, so its mask, clip and filter stay put. */
function leaveMasksBehind(path: Element): void {
  const { mask, filter, 'clip-path': clip, ...attributes } = path.attributes;
  const unmoved = { ...(mask && { mask }), ...(filter && { filter }), ...(clip && { 'clip-path': clip }) };
  if (mask || filter || clip)
    Object.assign(path, { name: 'g', attributes: unmoved, children: [{ ...path, attributes }] });
}

/** Written afresh from its bytes, so that resvg can take it for nothing but a bitmap of a known size. */
function embeddedBitmap(href: string): string | undefined {
  const header = /^\s*data:[^,]*;base64,/.exec(href);
  const bytes = header && Buffer.from(href.slice(header[0].length), 'base64');
  return bytes && bitmapSize(bytes) ? `data:text/plain;base64,${bytes.toString('base64')}` : undefined;
}
