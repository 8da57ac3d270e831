import { Parser } from 'htmlparser2';

export interface Element {
  name: string;
  attributes: Record<string, string>;
  children: (Element | string)[];
}

/** Deeper elements are dropped, since drawing them takes stack. */
const MAX_DEPTH = 200;
const MAX_EXPANSION = 10_000_000;
/** Editors add elements and attributes in namespaces of their own, which draw nothing. */
const PLAIN_NAME = /^(?!xmlns)(?:xlink:|xml:)?[a-z][\w-]*$/i;

/** The root element. As forgiving as a browser, which draws what it could read of a broken file. */
export function parseXml(text: string, { rootOnly = false } = {}): Element | undefined {
  const open: Element[] = [];
  let root: Element | undefined;
  const parser: Parser = new Parser(
    {
      onopentag(tag, given) {
        const attributes: Element['attributes'] = {};
        for (const name in given) if (PLAIN_NAME.test(name)) attributes[name] = given[name]!;
        const element = { name: tag.replace(/^svg:/, ''), attributes, children: [] };
        if (open.length < MAX_DEPTH && PLAIN_NAME.test(element.name)) open.at(-1)?.children.push(element);
        open.push(element);
        root ??= element;
        if (rootOnly) parser.pause();
      },
      ontext: (data) => open.at(-1)?.children.push(data),
      onclosetag: () => open.pop(),
    },
    { xmlMode: true },
  );
  parser.end(text);
  return root;
}

function writeXml(node: Element | string): string {
  if (typeof node === 'string') return escapeXml(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${escapeXml(value)}"`);
  return `<${node.name}${attributes.join('')}>${node.children.map(writeXml).join('')}</${node.name}>`;
}

export const NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"';

export const writeSvg = (root: Element): string => writeXml(root).replace('<svg', `<svg ${NAMESPACES}`);

/** Also leaves out the characters that XML cannot hold. */
export const escapeXml = (text: string): string =>
  text.replace(/[<>&"]|[^\t\n\r -\ufffd]/g, (found) => ('<>&"'.includes(found) ? `&#${found.charCodeAt(0)};` : ''));

export const childElements = (element: Element): Element[] =>
  element.children.filter((child) => typeof child !== 'string');

/** An element and all that it holds. */
export function allElements(root: Element): Element[] {
  const all: Element[] = [];
  const visit = (node: Element | string) => {
    if (typeof node === 'string') return;
    all.push(node);
    node.children.forEach(visit);
  };
  visit(root);
  return all;
}

export const textIn = (element: Element): string =>
  element.children.map((child) => (typeof child === 'string' ? child : textIn(child))).join('');

/** Of two with one id, the first counts. */
export function elementsById(root: Element): Map<string, Element> {
  const named = allElements(root).filter(({ attributes }) => attributes.id);
  return new Map(named.reverse().map((element) => [element.attributes.id!, element]));
}

export const hrefOf = ({ attributes }: Element): string | undefined => attributes.href ?? attributes['xlink:href'];

/** The id in `url(#id)`, or an empty text. */
export const linkIn = (value = ''): string => /^\s*url\(\s*["']?#([^"')]+)/.exec(value)?.[1] ?? '';

/** What a `style` attribute says. */
export const declarationsOf = (style = ''): Record<string, string> =>
  Object.fromEntries(
    style.split(';').flatMap((part) => {
      const colon = part.indexOf(':');
      return colon < 0 ? [] : [[part.slice(0, colon).trim(), part.slice(colon + 1).trim()]];
    }),
  );

/** Fills in the entities that the text declares. One inside another stays, and so do all once they add too much. */
export function withEntitiesExpanded(text: string): string {
  if (!text.includes('<!ENTITY')) return text;
  const declared = new Map(
    [...text.matchAll(/<!ENTITY\s+(\S+)\s+(["'])([^]*?)\2/g)].map(([, name, , value]) => [name, value]),
  );
  let room = MAX_EXPANSION;
  return text.replace(/&([\w.-]+);/g, (whole, name: string) => {
    const value = declared.get(name);
    return value === undefined || (room -= value.length) < 0 ? whole : value;
  });
}

/** Writes HTML's entities, such as `&copy;`, as numbers, which XML knows. */
export const withHtmlEntities = (text: string): string =>
  text.replace(/&(?!amp;|lt;|gt;|quot;)\w+;/g, (entity) => {
    let read = '';
    new Parser({ ontext: (data) => (read += data) }).end(entity);
    return read === entity ? entity : [...read].map((letter) => `&#${letter.codePointAt(0)};`).join('');
  });
