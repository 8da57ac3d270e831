// From an SVG as a browser shows it to a costume that every editor, and the stage, shows the same.
import { GandiError } from '../base/errors.ts';
import { hopelessFault, svgFaults } from '../project/media/svg-faults.ts';
import { type Box, pixels } from '../project/media/svg.ts';
import {
  allElements,
  type Element,
  hrefOf,
  linkIn,
  parseXml,
  textIn,
  withEntitiesExpanded,
  withHtmlEntities,
  writeSvg,
} from '../project/media/xml.ts';
import { hasNewerCss } from './css.ts';
import { hasLetter } from './fonts.ts';
import { unlikeShare } from './likeness.ts';
import type { Raster } from './raster.ts';
import { bitmapSize, simplifySvg } from './rasterize.ts';
import { pictureOf } from './sheet.ts';
import { drawTree, embeddedBytes, forResvg, readSvg } from './svg.ts';
import { settle, tidy } from './tidy.ts';

export interface Portable {
  /** Absent if only a bitmap can hold the picture. */
  svg?: string;
  /** Its view box, whose units are stage steps. */
  box: Box;
  /** Stage steps to a unit of the given file, across and down. */
  zoom: Pair;
  /** At this many pixels to a step. */
  draw(scale: number): Raster;
  /** What the person should know about the form that it took. */
  note?: string;
}

type Pair = [number, number];

const MOVES_OR_LINKS = /<(animate|set\b|script|a\s)|@import|url\((?!["']?(#|data:))/;
/** No whole number, so that rounding cannot give two drawings different sizes. */
const COMPARED_SIDE = 256.37;
/** The share of pixels in which two drawings of one picture may differ. */
const SLACK = 0.0005;

/** A browser shows a view box at the size that `width` and `height` give. */
function zoomOf({ attributes }: Element, view: Box): Pair {
  const given = [pixels(attributes.width) / view.width, pixels(attributes.height) / view.height];
  const known = given.filter((it) => it > 0 && Number.isFinite(it));
  if (!known.length || given.every((it) => Math.abs(it - 1) < 0.001)) return [1, 1];
  if (known.length === 2 && attributes.preserveAspectRatio === 'none') return known as Pair;
  return [Math.min(...known), Math.min(...known)];
}

/** What the stage cannot draw, and so cannot check. It follows "it" in a sentence. */
function undrawable(root: Element): string | undefined {
  for (const element of allElements(root)) {
    const href = element.name === 'image' ? hrefOf(element) : undefined;
    if (href && !bitmapSize(embeddedBytes(href) ?? Buffer.alloc(0)))
      return 'embeds a picture that is no PNG, JPEG, GIF, WebP or BMP. Embed one of those, or save it as PNG';
  }
  return undefined;
}

const UNKNOWN_CSS = /\b(calc|circle|ellipse|inset|polygon|path|[a-z]+-gradient)\(/;

function unknownCss(root: Element): string | undefined {
  const values = allElements(root).flatMap(({ attributes: { id: _, ...rest } }) => Object.values(rest));
  const name = UNKNOWN_CSS.exec(values.join(' '))?.[1];
  return name && `uses CSS's ${name}(), which a run cannot draw. Use SVG's own elements and numbers, or save it as PNG`;
}

const lacksFont = (element: Element): boolean =>
  !element.attributes['font-family'] &&
  !element.attributes.style?.includes('font') &&
  (element.name === 'text' || element.children.some((child) => typeof child !== 'string' && lacksFont(child)));

/** Nothing in it is known to trouble an editor or the stage. */
const seemsPlain = (text: string, root: Element) =>
  Boolean(root.attributes.viewBox) &&
  !svgFaults(text).length &&
  !lacksFont(root) &&
  !hasNewerCss(root) &&
  !MOVES_OR_LINKS.test(text);

function sized(root: Element, { x, y, width, height }: Box, size = { width, height }): Element {
  const { x: _x, y: _y, preserveAspectRatio: _fit, ...rest } = root.attributes;
  const own = { width: `${size.width}`, height: `${size.height}`, viewBox: `${x} ${y} ${width} ${height}` };
  return structuredClone({ ...root, attributes: { ...rest, ...own } });
}

const lettersIn = (root: Element) =>
  allElements(root)
    .flatMap((it) => (it.name === 'text' ? textIn(it) : []))
    .join('')
    .trim();

/** The picture in ever simpler forms, of which the first that both loaders leave alone is the answer. */
export function portableSvg(text: string, view: Box, label: string): Portable {
  const refuse = (cause: string | undefined) => {
    if (cause) throw new GandiError('E_USAGE', `${label} ${cause}.`);
  };
  const root = parseXml(withHtmlEntities(withEntitiesExpanded(text)))!;
  refuse(hopelessFault(root) ?? undrawable(root));
  const zoom = zoomOf(root, view);
  const isZoomed = zoom.some((it) => it !== 1);
  const [width, height] = [view.width * zoom[0], view.height * zoom[1]].map((it) => Number(it.toFixed(3))) as Pair;
  const box = isZoomed ? { x: 0, y: 0, width, height } : view;
  const toBox = isZoomed ? `scale(${zoom.join(' ')}) translate(${-view.x} ${-view.y})` : '';
  const isPlain = !isZoomed && seemsPlain(text, root);
  tidy(root, view, toBox);
  refuse(unknownCss(root));

  const draw = (scale: number, source = root) => {
    const tree = forResvg(sized(source, view));
    tree.attributes.preserveAspectRatio = 'none';
    return drawTree(tree, { ...box, x: view.x, y: view.y }, scale, box.width * zoom[0], box.height * zoom[1]);
  };
  const letters = lettersIn(root);
  const lacking = [...letters].find((letter) => !hasLetter(letter));
  const note =
    lacking &&
    `A run shows "${lacking}" as an empty box, and each computer draws it in its own way. Shapes look the same everywhere.`;
  const result = { box, zoom, draw, note };
  if (!width || !height) return { ...result, svg: text };
  const scale = COMPARED_SIDE / Math.max(width, height);
  const meant = pictureOf(draw(scale));
  refuse(meant.width ? undefined : 'cannot be drawn. Save it again as plain SVG, or as PNG');
  const showsAlike = (svg: string, wanted = meant) =>
    !svgFaults(svg).length &&
    (['scratch', 'turbowarp'] as const).every((editor) => {
      const shown = readSvg(svg, editor)?.draw(scale);
      return shown && unlikeShare(wanted, pictureOf(shown)) <= SLACK;
    });
  if (isPlain && showsAlike(text)) return { ...result, svg: text };

  const settled = (tree: Element) => writeSvg(settle(sized(tree, box), toBox, box));
  const plain = settled(root);
  if (showsAlike(plain)) return { ...result, svg: plain };

  // From here on, text is drawn with our fonts.
  const hasFilter = allElements(root).some(({ attributes }) => linkIn(attributes.filter));
  const cause = hasFilter
    ? 'Scratch hides whatever has a <filter>'
    : (svgFaults(plain)[0]?.cause ?? 'editors would change it');
  refuse(
    lacking &&
      `cannot stay as it is, since ${cause}, and "${lacking}" cannot be drawn here. Save it as PNG, or turn its text into paths`,
  );
  const simple = parseXml(simplifySvg(writeSvg(forResvg(sized(root, view))))!)!;
  const shapes = settled(simple);
  // Its lengths are no longer percentages, which a drawing takes from whole pixels.
  if (showsAlike(shapes, pictureOf(draw(scale, simple))))
    return { ...result, svg: shapes, note: letters ? 'Its text became shapes.' : undefined };

  const blends = /mix-blend-mode:(?!normal)/.test(plain);
  refuse(
    blends
      ? `cannot stay as it is, since ${cause}, and its blend modes cannot be drawn here. Save it as PNG`
      : undefined,
  );
  return { ...result, note: `It became a bitmap, since ${cause}.` };
}
