// What editors do to an SVG before a browser draws it. Gandi has TurboWarp's loader, and Scratch adds a sanitiser.
import { SaxesParser } from 'saxes';
import type { Editor } from '../../blocks/index.ts';
import { stepsOf, writeSteps } from './transform.ts';
import { allElements, childElements, type Element, parseXml, withEntitiesExpanded } from './xml.ts';

const CONTAINERS = new Set(['a', 'defs', 'g', 'marker', 'pattern', 'svg', 'switch', 'symbol']);
export const GRAPHICS = new Set('circle ellipse image line path polygon polyline rect text use'.split(' '));

const REMOVED_ELEMENT = /^(use|foreignObject|animate|set|script|fe[A-Z]\w*)$/;
/** They last inside `style`. */
export const REMOVED_ATTRIBUTES = ['vector-effect', 'dominant-baseline', 'text-orientation'];
/** The sanitiser removes an id that is a property of a document or a form. These are the likely ones. */
export const REMOVED_IDS = new Set(
  `action after all anchors animate append attributes before blur body children clear click close closest contains cookie
  dataset dir domain draggable elements embeds encoding evaluate focus fonts forms fullscreen head hidden id images inert
  lang length links location matches method name normalize open part plugins popover prefix rel remove reset role scripts
  scroll slot style submit target timeline title translate write`.split(/\s+/),
);

/** Changes the tree as Scratch's sanitiser does. */
export function sanitise(element: Element): Element {
  const { attributes } = element;
  for (const name of [...REMOVED_ATTRIBUTES, 'requiredExtensions']) if (name in attributes) delete attributes[name];
  if (REMOVED_IDS.has(attributes.id!)) delete attributes.id;
  element.children = element.children.flatMap((child) => {
    if (typeof child === 'string') return child;
    if (REMOVED_ELEMENT.test(child.name)) return [];
    return sanitise(child).name === 'a' ? child.children : child;
  });
  return element;
}

/** Scratch reads an SVG as HTML, writes it out and reads that as XML. */
function whyScratchFails(text: string): string | undefined {
  if (/<svg\s[^>]*xmlns=["']&/.test(text)) return 'its namespace is an entity';
  if (!text.includes('\u00a0') && !/&(nbsp|#160|#x[aA]0);/.test(text)) return undefined;
  const root = parseXml(text.replaceAll('&nbsp;', '\u00a0'));
  const holds = ({ name, children }: Element) =>
    name !== 'metadata' && children.some((child) => typeof child === 'string' && child.includes('\u00a0'));
  return root && allElements(sanitise(root)).some(holds) ? 'it has a no-break space' : undefined;
}

/** TurboWarp forgives these, as programs have written them. */
const FORGIVEN = /XML\/1998\/namespace/;

function whyTurboWarpFails(text: string): string | undefined {
  // A paint editor writes sound XML, and most costumes are from one.
  if (/<!--rotationCenter:[^>]*>\s*$/.test(text.slice(-100))) return undefined;
  const repaired = withEntitiesExpanded(text)
    .replace(/&ns_\w+;/g, 'ns')
    .replace(/<(\/?)svg:/g, '<$1')
    .replace(/<metadata>[^]*<\/metadata>|<script[^]*<\/script>/g, (found) => found.replace(/[^\n]/g, ''));
  const parser = new SaxesParser({ xmlns: true });
  parser.on('error', (error) => {
    if (!FORGIVEN.test(error.message) && !(/undefined entity/.test(error.message) && /<!DOCTYPE[^>]*"/.test(text)))
      throw error;
  });
  try {
    parser.write(repaired).close();
    return undefined;
  } catch (error) {
    const problem = (error as Error).message.replace(/^[\d:]+ |\.$/g, '');
    const ampersand = /&(?!#?\w+;)/.exec(repaired.replace(/<!\[CDATA\[[^]*?\]\]>|<!--[^]*?-->/g, ''));
    return ampersand ? 'it has "&" where XML needs "&amp;"' : `its XML is wrong on line ${parser.line}: ${problem}`;
  }
}

/** Why this editor shows a question mark in place of the SVG, if it does. */
export const whyUnreadable = (text: string, editor: Editor): string | undefined =>
  editor === 'scratch' ? whyScratchFails(text) : whyTurboWarpFails(text);

/** An element, once it has what its groups hand down. */
export interface Handed {
  element: Element;
  /** Those of its groups and then its own. */
  transforms: string[];
  groups: Element[];
  /** The attributes that it took from them. */
  taken: string[];
}

const HANDED_DOWN = ['fill', 'stroke', 'stroke-width'];
const HAS_UNIT_OR_WORD = /[\d.](?![eE][-+\d])[a-zA-Z%]|^\s*none/;

/** The loader moves transforms, paints and stroke widths from groups to shapes. Gives both, in their order. */
export function handDown(root: Element): Handed[] {
  const all: Handed[] = [];
  const visit = (element: Element, groups: Element[], above: string[], inherited: Element['attributes']) => {
    const { name, attributes } = element;
    if (!CONTAINERS.has(name) && !GRAPHICS.has(name)) return;
    const own = attributes.transform ?? '';
    const read = HAS_UNIT_OR_WORD.test(own) ? writeSteps(stepsOf(own)) : own.trim();
    const transforms = read ? [...above, read] : above;
    const taken = GRAPHICS.has(name) ? Object.keys(inherited).filter((key) => !(key in attributes)) : [];
    all.push({ element, transforms, groups, taken });
    delete attributes.transform;
    if (GRAPHICS.has(name)) {
      for (const key of taken) attributes[key] = inherited[key]!;
      if (transforms.length) attributes.transform = transforms.join(' ');
      return;
    }
    const [handed, path] = [{ ...inherited }, [...groups, element]];
    for (const key of HANDED_DOWN) {
      if (attributes[key]) handed[key] = attributes[key];
      delete attributes[key];
    }
    for (const child of childElements(element)) visit(child, path, transforms, handed);
  };
  visit(root, [], [], { 'stroke-width': '1' });
  return all;
}

/** The loader works a transform into the points of such a path. A stroke width with a unit makes it pass over one. */
export const isBaked = ({ element: { name, attributes }, transforms }: Handed): boolean =>
  name === 'path' && transforms.length > 0 && Boolean(attributes.d && Number(attributes['stroke-width']));
