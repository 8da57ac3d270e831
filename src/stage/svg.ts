// Reads an SVG costume the way an editor's loader and then a browser do.
import type { Editor } from '../blocks/index.ts';
import { bake } from '../project/media/bake.ts';
import { GRAPHICS, type Handed, handDown, isBaked, sanitise, whyUnreadable } from '../project/media/svg-loader.ts';
import { type Box, pixels, viewBoxOf } from '../project/media/svg.ts';
import { onlyShifts, stretchOf } from '../project/media/transform.ts';
import {
  allElements,
  childElements,
  declarationsOf,
  type Element,
  elementsById,
  hrefOf,
  linkIn,
  parseXml,
  withEntitiesExpanded,
  withHtmlEntities,
  writeSvg,
} from '../project/media/xml.ts';
import { hasNewerCss, inlineCss } from './css.ts';
import { realFamily } from './fonts.ts';
import { trimFringe } from './fringe.ts';
import { BLANK, type Raster } from './raster.ts';
import { drawSvg, embeddable, measureSvg } from './rasterize.ts';

export interface Svg {
  /** The costume's size on the stage. */
  viewBox: Box;
  draw(scale: number): Raster;
}

const NO_BOX = { x: 0, y: 0, width: 0, height: 0 };
const SOME_VIEW = { width: '100', height: '100', viewBox: '0 0 100 100' };

export const svgText = (content: string | Uint8Array): string =>
  typeof content === 'string' ? content : new TextDecoder().decode(content);

/** Undefined if this is no SVG that the editor can read. */
export function readSvg(content: string | Uint8Array, editor: Editor): Svg | undefined {
  const text = svgText(content);
  const root = parseXml(text, { rootOnly: true });
  if (root?.name !== 'svg' || whyUnreadable(text, editor)) return undefined;
  const { viewBox: declared, width, height } = root.attributes;
  const viewBox = declared ? roundedBox(declared) : contentBox(text, editor);
  const size = declared && width && height ? [pixels(width), pixels(height)] : [];
  const [across, down] = size.map((side) => (Number.isFinite(side) ? side : undefined));
  return { viewBox, draw: (scale) => drawTree(loaded(text, editor, viewBox), viewBox, scale, across, down) };
}

/** The texture has the size of the view box, yet the picture is drawn on it at the size that `width` and `height` give. */
export function drawTree(
  root: Element,
  viewBox: Box,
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
  const { viewBox: declared = '' } = root.attributes;
  const own = viewBoxOf(declared);
  if (own && Math.abs(zoomX * zoomY - 1) > 0.01) {
    // Percentages are still of the file's own view box.
    root.children = [
      { name: 'svg', attributes: { ...areaOf(own), viewBox: declared, overflow: 'visible' }, children: root.children },
    ];
  }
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

/** A box as attributes. */
export const areaOf = ({ x, y, width, height }: Box) => ({
  x: `${x}`,
  y: `${y}`,
  width: `${width}`,
  height: `${height}`,
});

/** A browser keeps a view box in single precision. */
function roundedBox(text: string): Box {
  const { x, y, width, height } = viewBoxOf(text) ?? NO_BOX;
  return { x: Math.fround(x), y: Math.fround(y), width: Math.fround(width), height: Math.fround(height) };
}

/** The box of the shapes in a tree that is fit for resvg, which this changes. */
function shapesBox(root: Element): Box {
  for (const { attributes } of allElements(root)) {
    attributes.style =
      `${attributes.style ?? ''};stroke:none;fill:#000;opacity:1;clip-path:none;mask:none;filter:none`.replace(
        /^;/,
        '',
      );
  }
  Object.assign(root.attributes, SOME_VIEW);
  return measureSvg(writeSvg(root));
}

/** The box of one element's shapes, without its own transform. */
export function ownBox(element: Element): Box {
  const copy = structuredClone(element);
  delete copy.attributes.transform;
  return shapesBox(forResvg({ name: 'svg', attributes: {}, children: [copy] }));
}

/** With no view box, the loader ignores `width` and `height`. It takes the shapes' own box, plus half the widest stroke. */
export function contentBox(text: string, editor: Editor): Box {
  const root = loaded(text, editor, NO_BOX);
  const shapes = allElements(root).filter(({ name }) => GRAPHICS.has(name));
  if (!shapes.length) return NO_BOX;
  // Naming any stroke, even `none`, counts as a width of 1.
  const stroke = shapes.reduce(
    (widest, { attributes }) => Math.max(widest, Number(attributes['stroke-width']) || 0, attributes.stroke ? 1 : 0),
    0,
  );
  const { x, y, width, height } = shapesBox(root);
  const margin = width && height ? stroke / 2 : 0;
  return roundedBox([x - margin, y - margin, width + 2 * margin, height + 2 * margin].join());
}

/** The tree as the editor's loader leaves it and a browser understands it. */
function loaded(text: string, editor: Editor, viewBox: Box): Element {
  const isScratch = editor === 'scratch';
  const root = parseXml(isScratch ? withHtmlEntities(text) : withEntitiesExpanded(text))!;
  if (isScratch) sanitise(root);
  const ids = elementsById(root);
  const defs: Element = { name: 'defs', attributes: {}, children: [] };
  for (const handed of handDown(root)) {
    const { name, attributes } = handed.element;
    if (isBaked(handed) && showsBaking(handed, ids)) {
      const needsBox = paintsOf(handed, ids).some((it) => it.attributes.gradientUnits !== 'userSpaceOnUse');
      bake(handed, ids, defs, needsBox ? ownBox(handed.element) : NO_BOX);
    } else if (isScratch && !GRAPHICS.has(name) && attributes['clip-path']) moveClip(handed, ids, defs);
  }
  if (defs.children.length) root.children.push(defs);
  if (hasNewerCss(root)) inlineCss(root, viewBox, ownBox);
  return forResvg(root);
}

const paintsOf = ({ element: { attributes } }: Handed, ids: Map<string, Element>) =>
  [attributes.fill, attributes.stroke].flatMap((paint) => ids.get(linkIn(paint)) ?? []);

/** Most paths look the same with their transform worked in, which saves the work. */
function showsBaking(handed: Handed, ids: Map<string, Element>): boolean {
  const {
    d = '',
    transform = '',
    stroke = 'none',
    style = '',
    mask,
    filter,
    'clip-path': clip,
    class: classes,
  } = handed.element.attributes;
  if (/[aA]/.test(d) || mask || filter || clip || classes || style.includes('url(')) return true;
  const paints = paintsOf(handed, ids);
  if (onlyShifts(transform))
    return paints.some(
      ({ attributes }) => attributes.gradientUnits !== 'userSpaceOnUse' || attributes.gradientTransform,
    );
  return paints.length > 0 || stroke !== 'none' || style.includes('stroke');
}

/** A copy of a group's clipping path takes the transform that the group has lost. */
export function moveClip({ element, transforms }: Handed, ids: Map<string, Element>, defs: Element): void {
  const clip = ids.get(linkIn(element.attributes['clip-path']));
  if (!clip || !transforms.length) return;
  const id = `${clip.attributes.id}-moved${defs.children.length}`;
  const transform = [...transforms, clip.attributes.transform ?? ''].join(' ').trim();
  defs.children.push({ ...structuredClone(clip), attributes: { ...clip.attributes, id, transform } });
  element.attributes['clip-path'] = `url(#${id})`;
}

/** Changes the tree so that resvg draws it as a browser would, and without any link that leads out of the file. */
export function forResvg(root: Element): Element {
  for (const element of allElements(root)) {
    const { name, attributes, children } = element;
    const href = hrefOf(element);
    delete attributes.href;
    delete attributes['xlink:href'];
    const link = href && (name === 'image' || name === 'feImage' ? embeddedBitmap(href) : /^#.*/.exec(href)?.[0]);
    if (link) attributes['xlink:href'] = link;
    if (name === 'image') {
      // Unsmoothed, and shifted a hair so that a sample between two pixels takes the one that a browser takes.
      attributes['image-rendering'] = 'optimizeSpeed';
      attributes.transform = `translate(.0005 .0005) ${attributes.transform ?? ''}`.trim();
    }
    // Browsers pass over it, and resvg does not. It cannot draw HTML, so it takes what stands in for that.
    if ('requiredFeatures' in attributes) delete attributes.requiredFeatures;
    if (name === 'switch') element.children = childElements(element).filter((it) => it.name !== 'foreignObject');
    // Scratch 2 left this on its text. Browsers do not pass it on to the lines inside, and resvg does.
    if (name === 'text' && children.some((child) => typeof child !== 'string')) delete attributes['alignment-baseline'];
    if (attributes['font-family']) attributes['font-family'] = realFamily(attributes['font-family']);
    if (attributes.transform) unscaleStroke(element, attributes.transform);
  }
  return root;
}

/** Writes `vector-effect` as a width, given the shape's whole transform. */
export function unscaleStroke(element: Element, transform: string): void {
  const { attributes } = element;
  if (attributes['vector-effect'] !== 'non-scaling-stroke' && !attributes.style?.includes('non-scaling-stroke')) return;
  const {
    'vector-effect': _,
    'stroke-width': width = attributes['stroke-width'] ?? '1',
    ...style
  } = declarationsOf(attributes.style);
  const { x, y } = stretchOf(transform);
  delete attributes['vector-effect'];
  attributes['stroke-width'] = `${pixels(width) / Math.sqrt(x * y)}`;
  attributes.style = Object.entries(style)
    .map((entry) => entry.join(':'))
    .join(';');
}

export function embeddedBytes(href: string): Buffer | undefined {
  const header = /^\s*data:[^,]*;base64,/.exec(href);
  return header ? Buffer.from(href.slice(header[0].length), 'base64') : undefined;
}

/** Written afresh from its bytes, so that resvg can take it for nothing but a bitmap of a known size. */
function embeddedBitmap(href: string): string | undefined {
  const bytes = embeddedBytes(href);
  const plain = bytes && embeddable(bytes);
  return plain && `data:text/plain;base64,${plain.toString('base64')}`;
}
