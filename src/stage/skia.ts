// Skia knows less of SVG than resvg does. This rewrites what resvg has simplified in the words that it knows.
import { viewBoxOf } from '../project/media/svg.ts';
import { allElements, type Element, elementsById, linkIn, parseXml, writeSvg } from '../project/media/xml.ts';
import { canvas } from './native.ts';

/** Skia has no drop shadow, but it has each of the steps that make one. */
function spellOutShadows(simplified: string): string {
  return simplified.replace(/<feDropShadow [^>]*>/g, (tag) => {
    const copy = (name: string) => new RegExp(` ${name}="[^"]*"`).exec(tag)?.[0] ?? '';
    return `<feGaussianBlur${copy('in')}${copy('stdDeviation')}/><feOffset${copy('dx')}${copy('dy')} result="shadow"/>
      <feFlood${copy('flood-color')}${copy('flood-opacity')}/><feComposite in2="shadow" operator="in" result="shadow"/>
      <feComposite${copy('in')} in2="shadow" operator="over"${copy('color-interpolation-filters')}${copy('result')}/>`;
  });
}

const WHITEN = `<filter id="gandi-white" x="-1" y="-1" width="3" height="3">
  <feColorMatrix type="matrix" values="0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 1 0"/></filter>`;

/** Its masks go by brightness alone. */
const whitenAlphaMasks = (simplified: string) =>
  simplified.replace(
    /(<mask [^>]*mask-type="alpha"[^>]*[^/]>)([^]*?)<\/mask>/g,
    `${WHITEN}$1<g filter="url(#gandi-white)">$2</g></mask>`,
  );

/** Its patterns start at the origin, and know no units and no view box. */
function patternFor({ attributes, children }: Element, path: string, id: string): Element {
  const [left, top, right, bottom] = new (canvas().Path2D)(path).computeTightBounds();
  const [across, down] = [right - left, bottom - top];
  let [x = 0, y = 0, width = 0, height = 0] = ['x', 'y', 'width', 'height'].map((name) => Number(attributes[name]));
  if (attributes.patternUnits !== 'userSpaceOnUse')
    [x, y, width, height] = [left + x * across, top + y * down, width * across, height * down];
  let transform = attributes.patternContentUnits === 'objectBoundingBox' ? `scale(${across} ${down})` : 'scale(1)';
  const view = viewBoxOf(attributes.viewBox);
  if (view) {
    const fit = attributes.preserveAspectRatio ?? '';
    let zoom = [width / view.width, height / view.height];
    if (!fit.includes('none')) zoom = zoom.map(() => (fit.includes('slice') ? Math.max(...zoom) : Math.min(...zoom)));
    const middle = `${-view.x - view.width / 2} ${-view.y - view.height / 2}`;
    transform = `translate(${width / 2} ${height / 2}) scale(${zoom.join(' ')}) translate(${middle})`;
  }
  const patternTransform = `${attributes.patternTransform ?? ''} translate(${x} ${y})`.trim();
  return {
    name: 'pattern',
    attributes: { id, patternUnits: 'userSpaceOnUse', width: `${width}`, height: `${height}`, patternTransform },
    children: [{ name: 'g', attributes: { transform }, children }],
  };
}

function spellOutPatterns(simplified: string): string {
  if (!simplified.includes('<pattern ')) return simplified;
  const root = parseXml(simplified)!;
  const [ids, made] = [elementsById(root), new Map<string, Element>()];
  for (const { attributes } of allElements(root)) {
    for (const key of ['fill', 'stroke']) {
      const pattern = ids.get(linkIn(attributes[key]));
      if (pattern?.name !== 'pattern' || !attributes.d) continue;
      const own = patternFor(pattern, attributes.d, `gandi-pattern${made.size}`);
      const looks = `${pattern.attributes.id} ${own.attributes.width} ${own.attributes.height} ${own.attributes.patternTransform}`;
      if (!made.has(looks)) made.set(looks, own);
      attributes[key] = `url(#${made.get(looks)!.attributes.id})`;
    }
  }
  root.children.push({ name: 'defs', attributes: {}, children: [...made.values()] });
  return writeSvg(root);
}

export const forSkia = (simplified: string): string => spellOutPatterns(whitenAlphaMasks(spellOutShadows(simplified)));
