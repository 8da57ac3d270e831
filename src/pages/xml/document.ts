// XML text to elements. It is strict, since a forgiving parser moves blocks about without a word.
import { Tokenizer } from 'htmlparser2';
import type { SourceText } from '../compile/source.ts';

export interface Element {
  name: string;
  attributes: Map<string, string>;
  children: Element[];
  text: string;
  start: number;
}

const ENTITIES = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));
const ESCAPES = new Map([...ENTITIES].map(([name, letter]) => [letter, `&${name};`]));

/** Characters that XML would drop or change are written by number, and read back as they were. */
export const escapeText = (text: string): string =>
  text.replace(/[<>&"\p{Cc}\p{Cs}\p{Cf}\p{Zl}\p{Zp}]/gu, (it) => ESCAPES.get(it) ?? `&#${it.codePointAt(0)};`);

/** The top-level elements. It stops at the first fault, and takes no stack however deep they nest. */
export function parseElements(source: SourceText): Element[] {
  const { text } = source;
  const refuse = (start: number, message: string) => source.refuse({ start }, 'xml-syntax', message);
  const decoded = (start: number, end: number) =>
    text.slice(start, end).replace(/&(#?\w+);/g, (whole, name: string, at: number) => {
      const code = /^#(\d+|x[\da-f]+)$/i.test(name) ? Number(`0${name.slice(1)}`) : Infinity;
      const letter = code <= 0x10ffff ? String.fromCodePoint(code) : ENTITIES.get(name);
      return (
        letter ?? refuse(start + at, `XML has no ${whole}. Write the character itself, or &amp; for an ampersand.`)
      );
    });
  const elementAt = (start: number, name: string): Element => ({
    name,
    attributes: new Map(),
    children: [],
    text: '',
    start,
  });
  const open = [elementAt(0, '')];
  const top = () => open.at(-1)!;
  const attribute = { name: '', value: '' };
  const addText = (start: number, added: string) => {
    if (/^(field|comment|variable)$/.test(top().name)) top().text += added;
    else if (/\S/.test(added))
      refuse(start + added.search(/\S/), 'This text belongs to nothing. Put a value in a <field>, or remove it.');
  };
  const ignore = () => {};
  const tokenizer = new Tokenizer(
    { xmlMode: true, decodeEntities: false },
    {
      onopentagname(start, end) {
        const element = elementAt(start - 1, text.slice(start, end));
        top().children.push(element);
        open.push(element);
      },
      onattribname(start, end) {
        Object.assign(attribute, { name: text.slice(start, end), value: '' });
        if (top().attributes.has(attribute.name)) refuse(start, `${attribute.name} is given twice. Remove one.`);
        if (/[<"']/.test(attribute.name))
          refuse(start, 'This tag is broken. Check its quotes and its >, and write &quot; for a quote inside a value.');
      },
      onattribdata: (start, end) => (attribute.value += decoded(start, end)),
      onattribend: () => top().attributes.set(attribute.name, attribute.value),
      onselfclosingtag: () => open.pop(),
      onclosetag(start, end) {
        const [name, { name: wanted, start: opened }] = [text.slice(start, end), open.pop()!];
        if (name === wanted && open.length) return;
        const advice = wanted ? `Close the <${wanted}> of line ${source.lineOf(opened)} first.` : 'Remove it.';
        refuse(start - 2, `</${name}> closes nothing here. ${advice}`);
      },
      ontext: (start, end) => addText(start, decoded(start, end)),
      oncdata: (start, end, tail) => addText(start, text.slice(start, end - tail)),
      ondeclaration: (start) => refuse(start - 2, 'Block XML has no DOCTYPE or entities of its own. Remove this.'),
      onattribentity: ignore,
      oncomment: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
      ontextentity: ignore,
    },
  );
  tokenizer.write(text);
  tokenizer.end();
  if (open.length > 1) refuse(top().start, `This <${top().name}> is never closed. Add </${top().name}>.`);
  if (!top().children.length) refuse(0, 'There is no XML here. Write <xml> with blocks in it, or one <block>.');
  return top().children;
}
