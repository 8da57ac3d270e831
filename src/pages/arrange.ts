// Which identifier each name has, and which page each script, declaration and comment is on.
import type { CommentJson, Target } from '../project/model.ts';
import {
  dataFinder,
  dataOf,
  scriptsOf,
  type Data,
  type DataKind,
  type Script,
  type Signature,
} from '../project/scripts/index.ts';
import { matchUp, shortHash, type Likeness } from '../project/scripts/match.ts';
import { likenessOf } from '../project/scripts/replace.ts';
import { isSourceComment } from '../project/source-comments.ts';
import type { Page } from './compile/emit/page.ts';
import { functionOf, nameInLabel } from './functions.ts';
import { globalBlocksIn } from './global-blocks.ts';
import { chooseIdentifiers } from './identifiers.ts';
import type { Scope, World } from './scope.ts';
import { FORMS, MATH_FUNCTIONS } from './syntax.ts';

export const MAIN_PAGE = 'main.js';

/** What one page held when it was last written. Plain JSON. */
export interface PageRecord {
  /** From the target's folder. */
  path: string;
  data: { kind: DataKind; id: string; name: string; identifier: string }[];
  functions: { proccode: string; identifier: string }[];
  scripts: Likeness[];
  comments: Likeness[];
}

/** What one page is to hold. */
export interface PagePlan {
  path: string;
  declarations: [identifier: string, data: Data][];
  comments: string[];
  scripts: { script: Script; identifier?: string }[];
}

export const commentLikeness = (text: string): Likeness => ({ hash: shortHash(text), head: text.slice(0, 24) });

export const workspaceComments = (target: Target): [id: string, comment: CommentJson][] =>
  Object.entries(target.comments).filter(([, comment]) => !comment.blockId && !isSourceComment(comment));

/** A target's variables and lists by identifier. */
export function nameData(
  target: Target,
  records: readonly PageRecord[] = [],
  globals?: ReadonlyMap<string, Data>,
): Map<string, Data> {
  const keyOf = ({ kind, id, name }: Pick<Data, 'kind' | 'id' | 'name'>) => `${kind} ${id} ${name}`;
  const earlier = new Map(records.flatMap(({ data }) => data.map((it) => [keyOf(it), it.identifier] as const)));
  const functions = new Set(records.flatMap((record) => record.functions.map(({ identifier }) => identifier)));
  const all = dataOf(target);
  const wishes = all.map((data) => ({
    name: data.name,
    earlier: earlier.get(keyOf(data)),
    noun: data.kind === 'list' ? 'List' : 'Variable',
  }));
  const identifiers = chooseIdentifiers(
    wishes,
    (name, wish) => !!globals?.has(name) || (name !== wish.earlier && functions.has(name)),
  );
  return new Map(all.map((data, at) => [identifiers[at]!, data]));
}

const functionsOf = (target: Target): Signature[] =>
  scriptsOf(target).flatMap(({ blocks }) => functionOf(blocks[0]!) ?? []);

/** The scope in which a target is printed. */
export function scopeFor(target: Target, world: World, records: readonly PageRecord[] = []): Scope {
  const data = target.isStage ? world.globals : nameData(target, records, world.globals);
  const earlier = records.flatMap(({ functions }) => functions);
  const signatures = functionsOf(target);
  const matches = matchUp(
    ...([earlier, signatures].map((all) => all.map(({ proccode }) => ({ hash: proccode }))) as [
      Likeness[],
      Likeness[],
    ]),
  );
  const wishes = signatures.map(({ proccode }, at) => {
    const was = earlier[matches[at] ?? -1];
    return {
      name: nameInLabel(proccode),
      earlier: was?.proccode === proccode ? was.identifier : undefined,
      noun: 'Block',
    };
  });
  // A function may take a block's name, but is never given one.
  const isBuiltIn = (name: string) => !!world.table.byName(name) || MATH_FUNCTIONS.has(name);
  const identifiers = chooseIdentifiers(
    wishes,
    (name, wish) => data.has(name) || FORMS.has(name) || (name !== wish.earlier && isBuiltIn(name)),
  );
  return {
    ...world,
    target,
    data,
    globalBlocks: world.editor === 'gandi' ? globalBlocksIn(world) : undefined,
    functions: new Map(signatures.map((signature, at) => [identifiers[at]!, signature])),
  };
}

/** For each item, the number of the page that it was on. */
function earlierPages(
  records: readonly PageRecord[],
  kind: 'scripts' | 'comments',
  now: () => Likeness[],
): (number | undefined)[] {
  if (records.length < 2) return [];
  const pages = records.flatMap((record, page) => record[kind].map(() => page));
  return matchUp(
    records.flatMap((record) => record[kind]),
    now(),
  ).map((old) => pages[old ?? -1]);
}

/** Scripts start in the order of their pages. This keeps as many as it can on their own, and the rest follow a neighbour. */
function inPageOrder(wished: (number | undefined)[], count: number): number[] {
  type Chain = { at: number; page: number; length: number; before?: Chain };
  const longest: Chain[] = [];
  wished.forEach((page, at) => {
    if (page === undefined) return;
    const longer = longest.findIndex((chain) => chain.page > page);
    const length = longer < 0 ? longest.length : longer;
    longest[length] = { at, page, length, before: longest[length - 1] };
  });
  const staying = new Map<number, number>();
  for (let chain = longest.at(-1); chain; chain = chain.before) staying.set(chain.at, chain.page);
  let page = 0;
  return Array.from({ length: count }, (_, at) => (page = staying.get(at) ?? page));
}

export function planPages(scope: Scope, records: readonly PageRecord[] = []): PagePlan[] {
  const { target, stage } = scope;
  const paths = records.length ? records.map(({ path }) => path) : [MAIN_PAGE];
  const plans = paths.map((path): PagePlan => ({ path, declarations: [], comments: [], scripts: [] }));

  const pageOfData = new Map(
    records.flatMap(({ data }, page) => data.map(({ kind, id }) => [kind + id, page] as const)),
  );
  for (const entry of scope.data) plans[pageOfData.get(entry[1].kind + entry[1].id) ?? 0]!.declarations.push(entry);

  const texts = workspaceComments(target).map(([, { text }]) => String(text ?? ''));
  const commentPages = earlierPages(records, 'comments', () => texts.map(commentLikeness));
  texts.forEach((text, at) => plans[commentPages[at] ?? 0]!.comments.push(text));

  const [scripts, find, identifiers] = [scriptsOf(target), dataFinder(target, stage), scope.functions.keys()];
  const wished = earlierPages(records, 'scripts', () => scripts.map((script) => likenessOf(script, find)));
  inPageOrder(wished, scripts.length).forEach((page, at) => {
    const script = scripts[at]!;
    plans[page]!.scripts.push({ script, identifier: functionOf(script.blocks[0]!) && identifiers.next().value });
  });
  return plans;
}

/** What a compiled page holds. `owns` tells whether its declaration of an identifier is the one that counts. */
export function recordOf(
  page: Page,
  path: string,
  scope: Scope,
  owns: (identifier: string) => boolean,
  hasSiblings: boolean,
): PageRecord {
  const find = dataFinder(scope.target, scope.stage);
  const record: PageRecord = { path, data: [], functions: [], scripts: [], comments: [] };
  for (const item of page.items) {
    if (item.kind === 'comment') record.comments.push(commentLikeness(item.text));
    else if (item.kind === 'script') {
      const { script, identifier } = item;
      if (hasSiblings) record.scripts.push(likenessOf(script, find));
      const proccode = identifier && scope.functions.get(identifier)?.proccode;
      if (identifier && proccode !== undefined) record.functions.push({ proccode, identifier });
    } else if (item.kind === 'declaration') {
      for (const identifier of item.identifiers.filter(owns)) {
        const { kind, id, name } = scope.data.get(identifier)!;
        record.data.push({ kind, id, name, identifier });
      }
    }
  }
  return record;
}
