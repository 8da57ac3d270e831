// The steps that rewrite an SVG, so that no editor's loader can change how it looks.
import { bitmapHeader } from '../project/media/bitmap.ts';
import { handDown, REMOVED_ATTRIBUTES, REMOVED_IDS } from '../project/media/svg-loader.ts';
import type { Box } from '../project/media/svg.ts';
import {
  allElements,
  childElements,
  declarationsOf,
  type Element,
  elementsById,
  hrefOf,
  linkIn,
} from '../project/media/xml.ts';
import { inlineCss } from './css.ts';
import { embeddable } from './rasterize.ts';
import { areaOf, embeddedBytes, moveClip, ownBox, unscaleStroke } from './svg.ts';

const UNSEEN = /^(foreignObject|script|metadata|set|animate\w*)$/;
const UNSEEN_ATTRIBUTE = /^(on\w+|content|required\w+|data-.*)$/;
/** Editors hand a group's transform down to what these hold. */
const DEFINITION = /^(defs|pattern|marker|symbol)$/;

const isUnseen = ({ name, children }: Element) => UNSEEN.test(name) || (name === 'style' && !children.length);

function keepShown(element: Element): void {
  element.children = element.children.flatMap((child): Element['children'] => {
    if (typeof child === 'string') return [child.replaceAll('\u00a0', ' ')];
    return isUnseen(child) ? [] : [child];
  });
  if (element.name === 'switch') element.children = childElements(element).slice(0, 1);
  if (element.name === 'switch' || element.name === 'a') {
    element.name = 'g';
    for (const name of ['href', 'xlink:href', 'target']) delete element.attributes[name];
  }
  for (const name in element.attributes) if (UNSEEN_ATTRIBUTE.test(name)) delete element.attributes[name];
}

/** Scratch's own fonts are the only ones that every computer has. Editors find one by its bare name. */
function nameFonts(element: Element, hasFont = false): void {
  const { name, attributes } = element;
  const family = attributes['font-family'];
  if (family) attributes['font-family'] = family.replace(/^(["'])([^"']*)\1$/, '$2');
  else if (name === 'text' && !hasFont) attributes['font-family'] = 'Sans Serif';
  for (const child of childElements(element)) nameFonts(child, hasFont || 'font-family' in attributes);
}

function unscaleStrokes(element: Element, above: string): void {
  const transform = `${above} ${element.attributes.transform ?? ''}`;
  unscaleStroke(element, transform);
  for (const child of childElements(element)) unscaleStrokes(child, transform);
}

const safeId = (id: string) => (REMOVED_IDS.has(id) ? `${id}-kept` : id);

function keepLinks(element: Element): void {
  const { attributes } = element;
  const href = hrefOf(element)?.trim();
  delete attributes.href;
  delete attributes['xlink:href'];
  for (const name in attributes)
    attributes[name] = attributes[name]!.replace(/url\(\s*(["']?)(.*?)\1\s*\)/g, (_, _quote, link: string) =>
      link.startsWith('#') ? `url(#${safeId(link.slice(1))})` : 'none',
    );
  if (attributes.id) attributes.id = safeId(attributes.id);
  if (href?.startsWith('#')) attributes['xlink:href'] = `#${safeId(href.slice(1))}`;
  const bytes = href && embeddedBytes(href);
  const plain = bytes && embeddable(bytes);
  if (plain)
    attributes['xlink:href'] =
      `data:image/${bitmapHeader(plain)!.format.replace('jpg', 'jpeg')};base64,${plain.toString('base64')}`;
}

/** Leaves what a browser shows, in plain attributes. `zoom` is the size of the picture over that of its view box. */
export function tidy(root: Element, viewBox: Box, zoom: string): void {
  inlineCss(root, viewBox, ownBox);
  for (const element of allElements(root)) keepShown(element);
  nameFonts(root);
  unscaleStrokes(root, zoom);
  for (const element of allElements(root)) {
    keepLinks(element);
    const { attributes } = element;
    for (const name of REMOVED_ATTRIBUTES.filter(
      (it) => it in attributes && !(it in declarationsOf(attributes.style)),
    )) {
      attributes.style = [`${name}:${attributes[name]}`, attributes.style].filter(Boolean).join(';');
    }
    for (const name of REMOVED_ATTRIBUTES) delete attributes[name];
  }
}

function moveMask({ attributes }: Element, transform: string, mask: Element, defs: Element, view: Box): void {
  const id = `${mask.attributes.id}-moved${defs.children.length}`;
  const content = { name: 'g', attributes: { transform }, children: structuredClone(mask.children) };
  defs.children.push({
    name: 'mask',
    attributes: { ...mask.attributes, id, ...areaOf(view), maskUnits: 'userSpaceOnUse' },
    children: [content],
  });
  attributes.mask = `url(#${id})`;
}

/** Gives each shape its whole transform, as a loader would but without its mistakes. `view` is the new view box. */
export function settle(root: Element, transform: string, view: Box): Element {
  const ids = elementsById(root);
  const defs: Element = { name: 'defs', attributes: {}, children: [] };
  for (const element of allElements(root).reverse()) {
    const definitions = childElements(element).filter(({ name }) => DEFINITION.test(name));
    element.children = element.children.filter((child) => !definitions.includes(child as Element));
    defs.children.push(...definitions.flatMap((it) => (it.name === 'defs' ? it.children : it)));
  }
  root.attributes.transform = `${transform} ${root.attributes.transform ?? ''}`;
  for (const handed of handDown(root)) {
    const { element, transforms } = handed;
    const { name, attributes } = element;
    if (name === 'path' && transforms.length)
      attributes['stroke-width'] = attributes['stroke-width']!.replace(/[\d.]$/, '$&px');
    else if (attributes['stroke-width'] === '1') delete attributes['stroke-width'];
    if (name !== 'g' || !transforms.length) continue;
    moveClip(handed, ids, defs);
    const mask = ids.get(linkIn(attributes.mask));
    if (mask) moveMask(element, transforms.join(' '), mask, defs, view);
  }
  if (childElements(defs).length) root.children.unshift(defs);
  return root;
}
