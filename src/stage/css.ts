// Works an SVG's style sheets and styles into plain attributes.
import type { CssNode } from 'css-tree';
import type { Box } from '../project/media/svg.ts';
import { allElements, childElements, type Element, textIn } from '../project/media/xml.ts';
import { about, fontParts, plainTransform, plainValue } from './css-values.ts';
import { cssLibraries } from './native.ts';

/** What resvg would pass over or draw black. */
const NEWER_CSS =
  /\b(?:var|light-dark|color-mix|color|hsla?|hwb|(?:ok)?l(?:ab|ch))\(|rgba?\([^,)]*[/)]|rebeccapurple|transform-origin|(?<![\w-])(?:transform|rotate|scale|translate|font|mask-type|background(?:-color)?|r[xy]?|c[xy])\s*:|filter\s*:(?!\s*url)|!important|@media|:(?:nth-|not\(|last-)/;

const WITH_CSS = ['style', 'fill', 'stroke', 'color', 'stop-color', 'flood-color'];

export const hasNewerCss = (root: Element): boolean =>
  allElements(root).some((element) => {
    const { name, attributes } = element;
    if (name === 'style') return NEWER_CSS.test(textIn(element));
    return (
      'transform-origin' in attributes || WITH_CSS.some((key) => attributes[key] && NEWER_CSS.test(attributes[key]))
    );
  });

/** The properties that are attributes too, and that Scratch keeps as such. */
const ATTRIBUTE =
  /^(fill|stroke|stop|flood|marker-|font-(family|size|style|weight|variant|stretch)$|clip-|color-interpolation|(color|opacity|display|visibility|mask|mask-type|filter|overflow|paint-order|text-anchor|text-decoration|letter-spacing|word-spacing|shape-rendering|baseline-shift)$)/;
const GEOMETRY = /^(c?[xy]|r[xy]?|width|height)$/;
const DROPPED = /^(-|animation|transition|transform|rotate$|scale$|translate$|font$|color-scheme|enable-background)/;
/** A costume is drawn once, in light colours, on a screen. */
const HOLDS = /^(all|screen|only screen|\(prefers-color-scheme:\s*light\))$/;

interface Declaration {
  name: string;
  value: string;
  /** Of two, the higher wins, and then the later. */
  rank: number;
}

interface Rule {
  matches(element: Element): boolean;
  declarations: Declaration[];
}

const [INLINE, IMPORTANT] = [1e6, 1e7];
const SPECIFICITY: Partial<Record<CssNode['type'], number>> = {
  IdSelector: 1e4,
  ClassSelector: 100,
  AttributeSelector: 100,
  PseudoClassSelector: 100,
  TypeSelector: 1,
};

const childrenOf = (node: CssNode | null): CssNode[] =>
  node && 'children' in node && node.children ? node.children.toArray() : [];

function declarationsIn(block: CssNode, rank: number): Declaration[] {
  return childrenOf(block).flatMap((node) => {
    if (node.type !== 'Declaration' || node.value.type !== 'Raw') return [];
    const { property, important } = node;
    const name = property.startsWith('--') ? property : property.toLowerCase();
    const value = node.value.value.replace(/\/\*[^]*?\*\//g, '').trim();
    const parts = name === 'font' ? fontParts(value) : { [name]: value };
    return Object.entries(parts).map(([name, value]) => ({ name, value, rank: rank + (important ? IMPORTANT : 0) }));
  });
}

function selectorsOver(root: Element) {
  const parents = new Map(allElements(root).flatMap((it) => childElements(it).map((child) => [child, it] as const)));
  const adapter = {
    isTag: (node: Element): node is Element => Boolean(node),
    getAttributeValue: ({ attributes }: Element, name: string) => attributes[name],
    hasAttrib: ({ attributes }: Element, name: string) => name in attributes,
    getChildren: childElements,
    getName: ({ name }: Element) => name,
    getParent: (node: Element) => parents.get(node) ?? null,
    getSiblings: (node: Element) => (parents.has(node) ? childElements(parents.get(node)!) : [node]),
    getText: textIn,
    removeSubsets: (nodes: Element[]) => nodes,
  };
  return (selector: string): Rule['matches'] => {
    try {
      return cssLibraries().compileSelector<Element, Element>(selector, { adapter, xmlMode: true });
    } catch {
      return () => false;
    }
  };
}

/** Takes the style sheets out of the tree. Only the fonts that they embed stay. */
function takeRules(root: Element): Rule[] {
  const { parseCss, writeCss } = cssLibraries();
  const compile = selectorsOver(root);
  const rulesOf = (node: CssNode): Rule[] => {
    if (node.type === 'Atrule') {
      const holds = node.name === 'media' ? node.prelude && HOLDS.test(writeCss(node.prelude)) : node.name === 'layer';
      return holds ? childrenOf(node.block).flatMap(rulesOf) : [];
    }
    if (node.type !== 'Rule') return [];
    return childrenOf(node.prelude).map((selector) => {
      const rank = childrenOf(selector).reduce((sum, { type }) => sum + (SPECIFICITY[type] ?? 0), 0);
      return { matches: compile(writeCss(selector)), declarations: declarationsIn(node.block, rank) };
    });
  };
  return allElements(root).flatMap((element) => {
    if (element.name !== 'style') return [];
    const nodes = childrenOf(parseCss(textIn(element), { parseValue: false }));
    const faces = nodes.filter((node) => node.type === 'Atrule' && node.name === 'font-face').map((it) => writeCss(it));
    element.children = faces.filter((face) => !/url\((?!["']?data:)/.test(face));
    return nodes.flatMap(rulesOf);
  });
}

function transformOf(element: Element, style: Record<string, string>, viewport: Box, measure: Measure): string {
  const { attributes } = element;
  const separate = ['translate', 'rotate', 'scale'].flatMap((name) => (style[name] ? `${name}(${style[name]})` : []));
  if (!separate.length && !style.transform && !attributes.transform) return '';
  const isOwnBox = /(fill|content|stroke|border)-box/.test(style['transform-box'] ?? '');
  const box = isOwnBox ? measure(element) : { ...viewport, x: 0, y: 0 };
  const last = style.transform ? plainTransform(style.transform, box) : (attributes.transform ?? '');
  const transform = `${plainTransform(separate.join(' '), box)} ${last}`.trim();
  return transform && about(transform, style['transform-origin'] ?? attributes['transform-origin'] ?? '0 0', box);
}

/** A browser paints the root's background behind the picture. */
function backgroundOf(style: Record<string, string>, { x, y, width, height }: Box): Element[] {
  const fill = style['background-color'] ?? style.background;
  delete style['background-color'];
  delete style.background;
  if (!fill || !cssLibraries().parseColor(fill) || fill === 'transparent') return [];
  const attributes = { x: `${x}`, y: `${y}`, width: `${width}`, height: `${height}`, fill, stroke: 'none' };
  return [{ name: 'rect', attributes, children: [] }];
}

/** The box of an element's shapes, without its own transform. */
type Measure = (element: Element) => Box;

/** Changes the tree in place. */
export function inlineCss(root: Element, viewport: Box, measure: Measure): void {
  const rules = takeRules(root);
  const visit = (element: Element, inherited: Record<string, string>) => {
    const { attributes } = element;
    const inline = cssLibraries().parseCss(attributes.style ?? '', { context: 'declarationList', parseValue: false });
    const declared = [
      ...rules.flatMap((rule) => (rule.matches(element) ? rule.declarations : [])),
      ...declarationsIn(inline, INLINE),
    ].sort((a, b) => a.rank - b.rank);
    const variables = { ...inherited };
    for (const { name, value } of declared) if (name.startsWith('--')) variables[name] = value;
    const style: Record<string, string> = {};
    for (const { name, value } of declared) style[name] = plainValue(value, variables);
    for (const name in attributes) if (ATTRIBUTE.test(name)) style[name] ??= plainValue(attributes[name]!, variables);
    for (const child of childElements(element)) visit(child, variables);
    // Selectors still have to see the tree as it came.
    changes.push(() => {
      if (element === root) root.children.unshift(...backgroundOf(style, viewport));
      const rest: string[] = [];
      for (const [name, value] of Object.entries(style)) {
        if (!value) delete attributes[name];
        else if (ATTRIBUTE.test(name) || (GEOMETRY.test(name) && element !== root)) attributes[name] = value;
        else if (!DROPPED.test(name) && !GEOMETRY.test(name)) rest.push(`${name}:${value}`);
      }
      const transform = transformOf(element, style, viewport, measure);
      for (const name of ['style', 'class', 'transform', 'transform-origin']) delete attributes[name];
      Object.assign(attributes, transform && { transform }, rest.length > 0 && { style: rest.join(';') });
    });
  };
  const changes: (() => void)[] = [];
  visit(root, {});
  for (const change of changes) change();
}
