// Why an editor would not show an SVG as it was drawn.
import { remembered } from '../../base/lazy.ts';
import { bake } from './bake.ts';
import { type Handed, handDown, isBaked, REMOVED_ATTRIBUTES, REMOVED_IDS, whyUnreadable } from './svg-loader.ts';
import { pixels, viewBoxOf } from './svg.ts';
import { movesNothing, stretchOf } from './transform.ts';
import { allElements, declarationsOf, type Element, elementsById, hrefOf, linkIn, parseXml, textIn } from './xml.ts';

export interface Fault {
  cause: string;
  /** TurboWarp and Gandi show it well. */
  isOnlyScratch?: true;
  /** No tool can fix it, and the cause ends with the next step. */
  isHopeless?: true;
}

const inScratch = (cause: string): Fault => ({ cause, isOnlyScratch: true });
const differ = (one: number, other: number) => Math.abs(one - other) > 0.05 * Math.max(one, other);

function sizeFaults({ attributes }: Element): Fault[] {
  const [box, width, height] = [viewBoxOf(attributes.viewBox), pixels(attributes.width), pixels(attributes.height)];
  const isOff = (given: number, side: number) => differ(given, side) && Math.abs(given - side) > 1;
  if (!box?.width || !width || !height || !(isOff(width, box.width) || isOff(height, box.height))) return [];
  return [{ cause: 'its width and height differ from its viewBox, so editors crop or shift it' }];
}

const isShownHtml = (element: Element) => element.name === 'foreignObject' && textIn(element).trim() !== '';

/** What no form of the picture can hold. It follows "it" in a sentence. */
export function hopelessFault(root: Element): string | undefined {
  const elements = allElements(root);
  const link = elements
    .filter(({ name }) => ['image', 'feImage', 'use'].includes(name))
    .map(hrefOf)
    .find((href) => href && !/^\s*(#|data:)/.test(href));
  if (link) return `links to ${JSON.stringify(link.slice(0, 60))}, which editors never load. Embed that picture in it`;
  const holdsHtml = ({ name, children }: Element) =>
    name !== 'switch' && children.some((child) => typeof child !== 'string' && isShownHtml(child));
  return elements.some(holdsHtml)
    ? 'has HTML in <foreignObject>, which Scratch removes. Use <text>, or save it as PNG'
    : undefined;
}

function sanitiserFaults(elements: Element[], ids: Map<string, Element>): Fault[] {
  const sheets = elements.filter(({ name }) => name === 'style').map(textIn);
  const values = [...sheets, ...elements.flatMap(({ attributes }) => Object.values(attributes))];
  const linked = values.flatMap((value) => [...value.matchAll(/url\(["']?#([^"')]+)/g)].map(([, id]) => id!));
  const has = (wanted: string) => elements.some(({ name }) => name === wanted);
  const lostId = linked.find((id) => REMOVED_IDS.has(id) && ids.has(id));
  const isSet = (value = 'auto') => !/^(auto|none|alphabetic|mixed)$/.test(value);
  const lost = REMOVED_ATTRIBUTES.find((name) => elements.some(({ attributes }) => isSet(attributes[name])));
  return [
    has('use') && 'Scratch removes <use>',
    linked.some((id) => ids.get(id)?.name === 'filter') && 'Scratch hides whatever has a <filter>',
    elements.some(isShownHtml) && 'Scratch removes <foreignObject>',
    lostId && `Scratch removes the id "${lostId}"`,
    lost && `Scratch removes the attribute ${lost}`,
  ].flatMap((cause) => (cause ? inScratch(cause) : []));
}

interface Scope {
  ids: Map<string, Element>;
  css(element: Element): Record<string, string>;
}

/** What CSS says of an element, as far as its `style` and the rules for one name, class or id go. */
function cssIn(elements: Element[]): Scope['css'] {
  const sheet = elements.flatMap((it) => (it.name === 'style' ? textIn(it) : [])).join('');
  const rules = new Map<string, string>();
  for (const rule of sheet.split('}')) {
    const [body, selectors = ''] = rule.split('{').reverse();
    for (const one of selectors.split(',')) rules.set(one.trim(), `${rules.get(one.trim()) ?? ''};${body}`);
  }
  return remembered(({ name, attributes }: Element) => {
    const selectors = [name, ...(attributes.class ?? '').split(/\s+/).map((it) => `.${it}`), `#${attributes.id}`];
    return declarationsOf([...selectors.map((it) => rules.get(it)), attributes.style].join(';'));
  });
}

/** The loader cannot see a paint in CSS, and does not know all that a gradient can say. */
function movesPaint({ element }: Handed, { ids, css }: Scope): boolean {
  return ['fill', 'stroke'].some((key) => {
    const paint = ids.get(linkIn(css(element)[key] ?? element.attributes[key]));
    if (!paint) return false;
    const { gradientUnits, gradientTransform = '' } = paint.attributes;
    if (paint.name === 'pattern') return true;
    if (key in css(element)) return gradientUnits === 'userSpaceOnUse';
    return !movesNothing(gradientTransform) || (Boolean(hrefOf(paint)) && !gradientUnits);
  });
}

function changesStroke({ element, groups, transforms }: Handed, { css }: Scope): boolean {
  const { x, y } = stretchOf(transforms.join(' '));
  if (!differ(x, 1) && !differ(y, 1)) return false;
  const valueOf = (key: string) =>
    [...groups, element].map((it) => css(it)[key] ?? it.attributes[key]).findLast(Boolean);
  if ((valueOf('stroke') ?? 'none') === 'none') return false;
  const isDashed = /[1-9]/.test(valueOf('stroke-dasharray') ?? '');
  return Math.max(x, y) > 1.5 * Math.min(x, y) || isDashed || 'stroke-width' in css(element);
}

function transformFault(handed: Handed, scope: Scope): string | undefined {
  const { element, transforms, groups } = handed;
  const { name, attributes } = element;
  if (movesNothing(transforms.join(' '))) return undefined;
  const style = scope.css(element);
  if (['svg', 'pattern', 'marker', 'symbol'].includes(name) && groups.length) return `misplace a <${name}>`;
  if (style.transform) return 'misplace a CSS transform';
  const isClipped = ['clip-path', 'mask'].some((key) => scope.ids.has(linkIn(style[key] ?? attributes[key])));
  if (isClipped && (name === 'g' || isBaked(handed))) return 'misplace a clipping path or a mask';
  if (!isBaked(handed)) return undefined;
  if (movesPaint(handed, scope)) return 'misplace a gradient or a pattern';
  if (changesStroke(handed, scope)) return 'change a stroke';
  if (!/a/i.test(attributes.d!)) return undefined;
  bake(handed, new Map(), element, { x: 0, y: 0, width: 1, height: 1 });
  return attributes.d!.includes('NaN') ? 'lose an arc' : undefined;
}

/** What the loader hands down as an attribute wins over what a group says in CSS. */
function losesGroupStyle({ element, groups, taken }: Handed, { css }: Scope): boolean {
  const isLost = (key: string) => {
    const meant = groups.map((group) => css(group)[key]).findLast(Boolean);
    return meant !== undefined && !(key in css(element)) && meant.replace(/px$/, '') !== element.attributes[key];
  };
  const isStroked = [...groups, element].some((it) => (css(it).stroke ?? it.attributes.stroke ?? 'none') !== 'none');
  return taken.some((key) => (key === 'fill' || isStroked) && isLost(key));
}

export function svgFaults(text: string): Fault[] {
  const root = parseXml(text);
  if (!root) return [];
  const elements = allElements(root);
  const scope = { ids: elementsById(root), css: cssIn(elements) };
  const [scratch, turboWarp] = [whyUnreadable(text, 'scratch'), whyUnreadable(text, 'turbowarp')];
  const faults = [
    ...(scratch ? [inScratch(`Scratch shows a question mark, since ${scratch}`)] : []),
    ...(turboWarp ? [{ cause: `TurboWarp and Gandi show a question mark, since ${turboWarp}` }] : []),
    ...sizeFaults(root),
    ...sanitiserFaults(elements, scope.ids),
  ];
  const handed = handDown(root);
  if (handed.some((it) => losesGroupStyle(it, scope)))
    faults.push({ cause: 'editors drop a paint or a stroke width that a group has from CSS' });
  const moved = new Set(handed.flatMap((it) => transformFault(it, scope) ?? []));
  return [...faults, ...[...moved].map((what) => ({ cause: `editors ${what} under a transform` }))];
}
