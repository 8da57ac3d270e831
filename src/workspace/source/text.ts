// Edits of source text that leave everything else as it was written.
import type { AnyNode, Identifier } from 'acorn';
import { groupBy } from '../../base/group.ts';
import { remembered } from '../../base/lazy.ts';
import { namesIn, varsIn, visitSyntax } from '../../pages/compile/bind/scan.ts';
import { declarationIn } from '../../pages/compile/bind/top-level.ts';
import { Source } from '../../pages/compile/source.ts';

/** By path from the project. Lines end in \n. */
export type Texts = ReadonlyMap<string, string>;

export interface TextEdit {
  file: string;
  start: number;
  end: number;
  text: string;
}

export const replacing = (
  { file }: Source,
  { start, end }: { start: number; end: number },
  text: string,
): TextEdit => ({
  file: file!,
  start,
  end,
  text,
});

/** Of two edits that overlap, the earlier one counts. */
export function edited(texts: Texts, edits: readonly TextEdit[]): Texts {
  if (!edits.length) return texts;
  const changed = [...groupBy(edits, ({ file }) => file)].map(([file, own]) => {
    const old = texts.get(file) ?? '';
    let [text, passed] = ['', 0];
    for (const edit of own.sort((a, b) => a.start - b.start || a.end - b.end)) {
      if (edit.start < passed) continue;
      text += old.slice(passed, edit.start) + edit.text;
      passed = edit.end;
    }
    return [file, text + old.slice(passed)] as const;
  });
  return new Map([...texts, ...changed]);
}

/** Removes a stretch, with its line if nothing else is on it, and one of the blank lines around it. */
export function removing(file: string, text: string, { start, end }: { start: number; end: number }): TextEdit {
  const isLineStart = /(^|\n)$/.test(text.slice(Math.max(0, start - 1), start));
  const hasGap = start === 0 || text.startsWith('\n\n', start - 2);
  const rest = (!isLineStart ? /^/ : hasGap ? /^[ \t]*\n{0,2}/ : /^[ \t]*\n?/).exec(text.slice(end))![0];
  const isLast = end + rest.length === text.length && hasGap && start > 0;
  return { file, start: isLast ? start - 1 : start, end: end + rest.length, text: '' };
}

export function appending(file: string, texts: Texts, text: string): TextEdit {
  const { length } = texts.get(file) ?? '';
  const gap = !length ? '' : texts.get(file)!.endsWith('\n') ? '\n' : '\n\n';
  return { file, start: length, end: length, text: `${gap}${text}\n` };
}

const parser = remembered((_texts: Texts) => new Map<string, Source>());

/** The files that hold JavaScript, and whose paths start with `folder`. */
export function sourcesIn(texts: Texts, folder = ''): Source[] {
  const parsed = parser(texts);
  return [...texts].flatMap(([file, text]) => {
    if (!file.startsWith(folder) || !/\.js(\.txt)?$/i.test(file)) return [];
    return parsed.get(file) ?? parsed.set(file, new Source(text, file)).get(file)!;
  });
}

export function nodesIn({ body }: Source): AnyNode[] {
  const nodes: AnyNode[] = [];
  for (const statement of body) visitSyntax(statement, (node) => void nodes.push(node));
  return nodes;
}

function declaredBy(statement: AnyNode | null | undefined): string[] {
  const node = statement && declarationIn(statement);
  if (node?.type === 'VariableDeclaration') return node.declarations.flatMap(({ id }) => namesIn(id));
  if (node?.type === 'ImportDeclaration') return node.specifiers.map(({ local }) => local.name);
  return node?.type === 'FunctionDeclaration' || node?.type === 'ClassDeclaration' ? [node.id!.name] : [];
}

export const topLevelNames = ({ body }: Pick<Source, 'body'>): string[] => body.flatMap(declaredBy);

/** The names that a node declares for what is inside it. */
function boundIn(node: AnyNode): string[] {
  if ('params' in node) return [...node.params, ...varsIn(node.body).map(({ id }) => id)].flatMap(namesIn);
  if (node.type === 'BlockStatement') return node.body.flatMap(declaredBy);
  if (node.type === 'SwitchStatement') return node.cases.flatMap(({ consequent }) => consequent.flatMap(declaredBy));
  if (node.type === 'ForStatement') return declaredBy(node.init);
  return node.type === 'ForOfStatement' || node.type === 'ForInStatement' ? declaredBy(node.left) : [];
}

/** The parts of a node that look like a variable's name and are none. */
function otherNamesIn(node: AnyNode): unknown[] {
  if (node.type === 'MemberExpression') return node.computed ? [] : [node.property];
  if ('key' in node && 'computed' in node) return node.computed || node.key === node.value ? [] : [node.key];
  if ('label' in node) return [node.label];
  if (node.type === 'CallExpression') return [node.callee];
  if (node.type === 'FunctionDeclaration') return [node.id];
  if (node.type === 'ImportSpecifier') return node.imported.start === node.local.start ? [] : [node.imported];
  return node.type === 'ExportSpecifier' && node.exported.start !== node.local.start ? [node.exported] : [];
}

/** Every identifier that stands for a variable. */
export const variablesIn = remembered((source: Source): Identifier[] => {
  const nodes = nodesIn(source);
  const others = new Set(nodes.flatMap(otherNamesIn));
  const found = nodes.filter((node): node is Identifier => node.type === 'Identifier' && !others.has(node));
  return [...new Map(found.map((node) => [node.start, node])).values()];
});

/** Where a name from the top level stands, its declaration included. */
export function referencesTo(source: Source, name: string): Identifier[] {
  const found = variablesIn(source).filter((node) => node.name === name);
  const shadows = found.length ? nodesIn(source).filter((node) => boundIn(node).includes(name)) : [];
  return found.filter(({ start }) => !shadows.some((it) => it.start <= start && start < it.end));
}

/** Puts `text` wherever the name stands. */
export function renaming(source: Source, name: string, text: string): TextEdit[] {
  const found = referencesTo(source, name);
  const short = found.length ? nodesIn(source).filter((node) => node.type === 'Property' && node.shorthand) : [];
  return found.map((node) =>
    replacing(source, node, short.some(({ start }) => start === node.start) ? `${name}: ${text}` : text),
  );
}
