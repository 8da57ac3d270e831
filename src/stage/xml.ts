import { Parser } from 'htmlparser2';

export interface Element {
  name: string;
  attributes: Record<string, string>;
  children: (Element | string)[];
}

/** Deeper elements are dropped, since drawing them takes stack. */
const MAX_DEPTH = 200;
/** Editors add elements and attributes in namespaces of their own, which draw nothing. */
const PLAIN_NAME = /^(?!xmlns)(?:xlink:|xml:)?[a-z][\w-]*$/i;

/** The root element. As forgiving as a browser, which draws what it could read of a broken file. */
export function parseXml(text: string, { rootOnly = false } = {}): Element | undefined {
  const open: Element[] = [];
  let root: Element | undefined;
  const parser: Parser = new Parser(
    {
      onopentag(tag, given) {
        const attributes = Object.fromEntries(Object.entries(given).filter(([name]) => PLAIN_NAME.test(name)));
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

export function writeXml(node: Element | string): string {
  if (typeof node === 'string') return escapeXml(node);
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${escapeXml(value)}"`);
  return `<${node.name}${attributes.join('')}>${node.children.map(writeXml).join('')}</${node.name}>`;
}

/** Also leaves out the characters that XML cannot hold. */
export const escapeXml = (text: string): string =>
  text.replace(/[<>&"]|[^\t\n\r -\ufffd]/g, (found) => ('<>&"'.includes(found) ? `&#${found.charCodeAt(0)};` : ''));

export const childElements = (element: Element): Element[] =>
  element.children.filter((child) => typeof child !== 'string');

/** An element and all that it holds. */
export const allElements = (element: Element): Element[] => [element, ...childElements(element).flatMap(allElements)];
