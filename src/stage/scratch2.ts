import { contentBox, svgText } from './svg.ts';
import { allElements, type Element, parseXml, writeSvg } from '../project/media/xml.ts';

const RENAMED_FONTS = new Map(
  Object.entries({
    '': 'Sans Serif',
    Helvetica: 'Sans Serif',
    Mystery: 'Curly',
    Gloria: 'Handwriting',
    Donegal: 'Serif',
  }),
);

/** How Scratch 2 set each font: the distance between lines in ems, and how far up it sat at size 22. */
const SETTINGS = new Map(
  Object.entries({
    'Sans Serif': { spacing: 1.13, lift: 3 },
    Serif: { spacing: 1.25, lift: 4 },
    Handwriting: { spacing: 2, lift: 11 },
    Marker: { spacing: 1.45, lift: 6 },
    Curly: { spacing: 1.38, lift: 6 },
    Scratch: { spacing: 0.89, lift: 3 },
  }),
);

/** Rewrites a costume from an .sb2 file as Scratch 3 does on opening it. Anything but an SVG comes back unchanged. */
export function upgradeScratch2Svg(content: string | Uint8Array): string {
  const text = svgText(content);
  const root = parseXml(text);
  if (root?.name !== 'svg') return text;
  for (const element of allElements(root)) {
    const { name, attributes } = element;
    if (name === 'linearGradient') attributes.x2 ||= '0';
    if (name === 'text') upgradeText(element);
    if (attributes.stroke?.startsWith('url(#'))
      Object.assign(attributes, { 'stroke-linejoin': 'round', 'stroke-linecap': 'round' });
  }
  const { x, y, width, height } = contentBox(writeSvg(root), 'turbowarp');
  Object.assign(root.attributes, { width: `${width}`, height: `${height}`, viewBox: `${x} ${y} ${width} ${height}` });
  return writeSvg(root);
}

function upgradeText(element: Element): void {
  const { attributes, children } = element;
  const given = attributes['font-family'] ?? '';
  const family = RENAMED_FONTS.get(given) ?? given;
  const { spacing, lift } = SETTINGS.get(family) ?? { spacing: 1.2, lift: 0 };
  const size = attributes['font-size'] || '18';
  delete attributes.x;
  delete attributes.y;
  Object.assign(attributes, {
    'font-family': family,
    'font-size': size,
    'xml:space': 'preserve',
    transform: `${attributes.transform ?? ''} translate(2 ${(-lift * parseFloat(size)) / 22})`.trim(),
  });
  if (!children.every((child) => typeof child === 'string')) return;
  const lines = children.join('').split('\n');
  element.children = lines.map((line) => ({
    name: 'tspan',
    attributes: { x: '0', dy: `${spacing}em` },
    children: [line || ' '],
  }));
}
