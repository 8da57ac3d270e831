// Page text into a project. It is spliced into the target's pages, so that a folder keeps it as it was written.
import { isError, sourceError } from '../../base/diagnostic.ts';
import { remembered } from '../../base/lazy.ts';
import { MAIN_PAGE } from '../../pages/arrange.ts';
import { declarationsIn, declaresData, type Declaration } from '../../pages/compile/declarations.ts';
import type { Item, Page } from '../../pages/compile/emit/page.ts';
import { Source } from '../../pages/compile/source.ts';
import type { Scope } from '../../pages/scope.ts';
import type { NewData } from '../../pages/xml/variables.ts';
import { stageOf, type Target } from '../../project/model.ts';
import { bytesOf, textOf } from '../../workspace/files/paths.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { topLevelNames } from '../../workspace/source/text.ts';
import { scriptTexts, type Span } from './choose.ts';

type Range = Pick<Item, 'start' | 'end'>;

const LABEL = 'page';
/** Sorts after any page that a person would name. */
const TRIAL_PAGE = '~applied.js';

/** Pieces of a page, a blank line apart so that no comment joins a script. */
const joined = (...pieces: string[]) =>
  pieces
    .map((piece) => piece.trim())
    .flatMap((piece) => (piece ? `${piece}\n` : []))
    .join('\n');

/** What lies around and between the ranges. */
function around(text: string, ranges: Range[]): string[] {
  const sorted = ranges.toSorted((a, b) => a.start - b.start);
  return [0, ...sorted.map(({ end }) => end)].map((from, at) => text.slice(from, sorted[at]?.start));
}

const scriptsOn = ({ items }: Page) => items.filter(({ kind }) => kind === 'script');

function pagesOf(snapshot: Snapshot, target: Target): Page[] {
  const { pages, folder } = snapshot.pagesOf(target);
  return pages.length ? pages : [{ file: `${folder}/${MAIN_PAGE}`, text: '', items: [] }];
}

const identifiersIn = remembered(
  ({ data, globals }: Scope) =>
    new Map([...data, ...globals].reverse().map(([identifier, { kind, name }]) => [`${kind} ${name}`, identifier])),
);

function exists(declaration: Declaration, scope: Scope): boolean {
  const { identifier, source, kind, name } = declaration;
  const named = (it = '') => scope.data.get(it) ?? scope.globals.get(it);
  const alias = named(identifier) ? identifier : identifiersIn(scope).get(`${kind} ${name}`);
  const found = named(alias);
  if (!found) return false;
  if (alias !== identifier || (kind && kind !== found.kind) || ![undefined, identifier, found.name].includes(name)) {
    const message = `${alias} is the ${found.kind} ${JSON.stringify(found.name)} already. Use that, or choose another name.`;
    source.report('error', declaration, 'declared-twice', message);
  }
  return true;
}

/** The variables and lists that exist, and that the text declares with another value than they have. */
export function valuesNotTaken(before: Snapshot, target: Target, text: string): string[] {
  const { data, globals } = before.pagesOf(target).scope;
  const asText = (value: unknown) => JSON.stringify([value].flat().map(String));
  return declarationsIn(new Source(text, LABEL)).flatMap(({ identifier, value }) => {
    const found = data.get(identifier) ?? globals.get(identifier);
    if (!found || value === undefined) return [];
    const { variables, lists } = found.global ? stageOf(before.project) : target;
    return asText(value) === asText((found.kind === 'list' ? lists : variables)[found.id]?.[1]) ? [] : found.name;
  });
}

/** Takes out the declarations of what exists or belongs elsewhere. Those that are still needed are in `moved`. */
function takeDeclarations(source: Source, scope: Scope, movesAll: boolean) {
  const known = new Set(declarationsIn(source).flatMap((it) => (exists(it, scope) ? it.start : [])));
  const [cuts, moved]: [Range[], string[]] = [[], []];
  for (const node of source.body) {
    if (node.type !== 'VariableDeclaration') continue;
    const isData = node.declarations.some((it) => declaresData(it, node.kind === 'const'));
    if (!isData && !(movesAll && node.kind !== 'const')) continue;
    const fresh = node.declarations.filter(({ start }) => !known.has(start));
    if (!movesAll && fresh.length === node.declarations.length) continue;
    const remark = /^[ \t]*\/\/.*/.exec(source.text.slice(node.end))?.[0] ?? '';
    cuts.push({ start: node.start, end: node.end + remark.length });
    moved.push(
      ...fresh.map(({ start, end }, at) => `${node.kind} ${source.text.slice(start, end)};${at ? '' : remark}`),
    );
  }
  return { cuts, moved: moved.join('\n') };
}

const statementsOf = ({ text }: Page, { start, end }: Range) => new Source(text.slice(start, end)).body;

/** A class, a constant, an import or a function that the text defines again, wherever the old one stands. */
function redefined(source: Source, cuts: Range[], pages: Page[]) {
  const olds = pages.flatMap((page) =>
    page.items.flatMap((item) =>
      item.kind === 'definition' ? { page, item, names: topLevelNames({ body: statementsOf(page, item) }) } : [],
    ),
  );
  const statements = source.body.filter(({ start }) => !cuts.some((it) => it.start === start));
  return olds.flatMap(({ page, item, names }) => {
    const node = statements.find((it) => topLevelNames({ body: [it] }).some((name) => names.includes(name)));
    // An import that names fewer things must not take the others away.
    const isWhole = node && names.every((name) => topLevelNames({ body: [node] }).includes(name));
    if (node) statements.splice(statements.indexOf(node), 1);
    const kept =
      node?.type === 'ImportDeclaration' && topLevelNames({ body: [node] }).every((name) => names.includes(name));
    return node && (isWhole || kept)
      ? { page, item, node, text: kept && !isWhole ? undefined : source.text.slice(node.start, node.end) }
      : [];
  });
}

function withTexts(snapshot: Snapshot, texts: Map<string, string>): Snapshot {
  const changes = [...texts].map(([file, text]): [string, Uint8Array | null] => {
    const old = snapshot.files.get(file);
    if (!text && !file.endsWith(`/${MAIN_PAGE}`)) return [file, null];
    return [file, bytesOf(old && textOf(old).includes('\r\n') ? text.replaceAll('\n', '\r\n') : text)];
  });
  return snapshot.withFiles(new Map(changes));
}

/** Compiles the text as a page of its own, so that an error has the line and column that the caller sees. */
function tryAlone(before: Snapshot, target: Target, texts: Map<string, string>, source: Source, text: string): Page {
  const file = `${before.pagesOf(target).folder}/${TRIAL_PAGE}`;
  const { pages, diagnostics } = withTexts(before, new Map([...texts, [file, `${text}\n`]])).pagesOf(target);
  const own = diagnostics.filter((it) => it.file === file).map((it) => ({ ...it, file: LABEL }));
  const found = [...source.diagnostics, ...own].filter(isError).sort((a, b) => a.line! - b.line!);
  const errors = new Map(found.map((it) => [`${it.line} ${it.column} ${it.message}`, it]));
  if (errors.size) throw sourceError([...errors.values()]);
  return pages.find((page) => page.file === file)!;
}

function blanked(text: string, cuts: Range[]): string {
  const blanks = cuts.map(({ start, end }) => text.slice(start, end).replace(/[^\n]/g, ' '));
  return around(text, cuts)
    .map((piece, at) => piece + (blanks[at] ?? ''))
    .join('');
}

export function applyPage(
  before: Snapshot,
  target: Target,
  { from, to }: Span,
  text: string,
  replacesAll: boolean,
  newData: NewData = 'local',
) {
  const source = new Source(text, LABEL);
  if (replacesAll && to > 0 && joined(source.text) === pageTextOf(before, target)) return before;
  const toStage = newData === 'global' && !target.isStage;
  const { cuts, moved } = takeDeclarations(source, before.pagesOf(target).scope, toStage);
  const texts = new Map<string, string>();
  if (toStage && moved) {
    const [page] = pagesOf(before, stageOf(before.project)) as [Page];
    const at = scriptsOn(page)[0]?.start ?? page.text.length;
    texts.set(page.file, joined(page.text.slice(0, at), moved, page.text.slice(at)));
  }

  const pages = pagesOf(before, target);
  const going = pages.flatMap((page) => scriptsOn(page).map((item) => ({ page, item }))).slice(from, to);
  // Variables stay, and classes, constants, imports and the steps of the setup go with the scripts.
  const goesToo = (page: Page, item: Item) =>
    replacesAll &&
    item.kind === 'definition' &&
    statementsOf(page, item).every((it) => !('kind' in it) || it.kind === 'const');
  const again = redefined(
    source,
    cuts,
    pages.map((page) => ({ ...page, items: page.items.filter((it) => !goesToo(page, it)) })),
  );
  const goingFrom = (page: Page) =>
    page.items.filter((item) => going.some((it) => it.item === item) || goesToo(page, item));
  const againOn = (page: Page) => again.filter((it) => it.page.file === page.file && it.text !== undefined);
  /** What lies around the page's scripts that go, with its definitions as they are to be. */
  const piecesOf = (page: Page) => {
    const items = [...goingFrom(page), ...againOn(page).map(({ item }) => item)].sort((a, b) => a.start - b.start);
    const pieces = [''];
    around(page.text, items).forEach((piece, at) => {
      const { text: anew } = again.find(({ item }) => item === items[at]) ?? {};
      pieces[pieces.length - 1] += piece + (anew ?? '');
      if (items[at] && anew === undefined) pieces.push('');
    });
    return pieces;
  };
  for (const page of pages)
    if (goingFrom(page).length || againOn(page).length) texts.set(page.file, joined(...piecesOf(page)));
  cuts.push(...again.map(({ node }) => node));

  const hoisted = toStage ? '' : moved;
  const { items } = tryAlone(before, target, texts, source, `${blanked(source.text, cuts)}\n${hoisted}`);
  const said = new Set(pages.flatMap((page) => page.items).flatMap((it) => (it.kind === 'comment' ? it.text : [])));
  const repeated = items.filter((it) => it.kind === 'comment' && said.has(it.text));
  const added = joined(hoisted, ...around(source.text, [...cuts, ...repeated]));

  const page = going[0]?.page ?? pages.find((it) => goingFrom(it).length) ?? pages.at(-1)!;
  const [item, another] = goingFrom(page);
  const [head, ...rest] = piecesOf(page) as [string];
  const [tail = ''] = rest as string[];
  // One script gives way with nothing else touched, unless the new text would run into its neighbours.
  const fits = item && !another && added && /(^|\n)$/.test(head) && /^[ \t]*(\n|$)/.test(tail);
  texts.set(page.file, fits ? head + added.trimEnd() + tail : joined(head, added, ...rest));
  return withTexts(before, texts);
}

/** The text of one script, or of all the target's pages. */
export function pageTextOf(snapshot: Snapshot, target: Target, index?: number): string {
  if (index !== undefined) return joined(scriptTexts(snapshot, target)[index]!);
  return joined(...pagesOf(snapshot, target).map(({ text }) => text));
}
