// changedInEditor("name", () => { … }) holds scripts as a person left them, which may use what the compiler made.
// The source that they replaced is still compiled, so that all of that stays as they expect it. They then take its place.
import type { AnyNode, BlockStatement } from 'acorn';
import type { Diagnostic } from '../../base/diagnostic.ts';
import type { CompiledScript, Item, Page } from '../../pages/compile/emit/page.ts';
import type { CompiledTarget } from '../../pages/compile/index.ts';
import { argumentsOf, stringText } from '../../pages/compile/literals.ts';
import { Source } from '../../pages/compile/source.ts';
import type { Target } from '../../project/model.ts';
import { dataFinder, dataKindOf, mapBlocks, signatureOf } from '../../project/scripts/index.ts';
import type { Block, Script } from '../../project/scripts/index.ts';
import { headOf, scriptKey } from '../../project/scripts/key.ts';
import { shortHash } from '../../project/scripts/match.ts';
import { literalOf } from '../../project/scripts/tree.ts';
import { listOf, record, text } from '../files/json.ts';
import { textOf, type Files } from '../files/paths.ts';
import { partsOf } from './calls.ts';
import { replacedPath } from './paths.ts';

export const CHANGED = 'changedInEditor';

/** Scripts without the compiler's names, which shift when other code changes; and those names in order. */
export interface Outline {
  shape: string;
  names: string[];
}

/** The first line of a file in replaced/. The rest is the source, unless the scripts replaced a helper. */
export interface Replaced extends Outline {
  /** How the helper begins. */
  helper?: string;
}

export interface ChangedPart {
  name: string;
  start: number;
  end: number;
  /** Its scripts, as a page of their own with the same lines. */
  inside: Source;
  replaced?: Replaced;
  /** Where the replaced source stands, after the end of the page. */
  hidden?: { file: string; from: number; to: number };
}

/** A page that has such parts. `source` is what the compiler gets. */
export interface ChangedPage {
  written: Source;
  source: Source;
  parts: ChangedPart[];
}

const CHECK = record({ shape: text, names: listOf(text), helper: text }, ['shape', 'names']);

export const replacedText = (replaced: Replaced, source: string): string =>
  `// ${JSON.stringify(replaced).replace(/[\u2028\u2029]/g, (it) => `\\u${it.charCodeAt(0).toString(16)}`)}\n${source}`;

function readReplaced(content: string): Replaced | undefined {
  try {
    const first: unknown = JSON.parse(content.slice(2, content.indexOf('\n')));
    return CHECK(first, '').length ? undefined : (first as Replaced);
  } catch {
    return undefined;
  }
}

const blank = (part: string) => part.replace(/[^\n]/g, ' ');

const withoutComments = (content: string) =>
  new Source(content).comments.reduce(
    (rest, { start, end }) => rest.slice(0, start) + blank(rest.slice(start, end)) + rest.slice(end),
    content,
  );

function formOf(node: AnyNode): { name: string; body: BlockStatement } | undefined {
  const [first, arrow] = (node.type === 'ExpressionStatement' && argumentsOf(node.expression, CHANGED)) || [];
  const name = stringText(first);
  const body = arrow?.type === 'ArrowFunctionExpression' && arrow.body.type === 'BlockStatement' && arrow.body;
  return name !== undefined && body ? { name, body } : undefined;
}

/** `files` are those of the page's own folder. */
export function changedPage(written: Source, files: Files, folder: string): ChangedPage | undefined {
  if (!written.text.includes(CHANGED) || written.diagnostics.length) return undefined;
  let whole = written.text;
  const parts = written.body.flatMap((node): ChangedPart | [] => {
    const { name, body } = formOf(node) ?? {};
    if (!body) return [];
    const inside = blank(written.text.slice(0, body.start + 1)) + written.text.slice(body.start + 1, body.end - 1);
    const file = files.get(replacedPath(name!));
    const content = file ? textOf(file).replace(/\r\n?/g, '\n') : '';
    const [from, replaced] = [whole.length + 1, readReplaced(content)];
    if (replaced) whole += `\n${withoutComments(content)}`;
    const hidden = replaced && { file: `${folder}/${replacedPath(name!)}`, from, to: whole.length };
    const { start, end } = node;
    // The compiler also searches the text, and must find what it found before.
    whole = `${whole.slice(0, start)}{${blank(whole.slice(start + 1, end - 1))}}${whole.slice(end)}`;
    return { name: name!, start, end, inside: new Source(inside, written.file), replaced, hidden };
  });
  if (!parts.length) return undefined;

  const source = new Source(whole, written.file);
  const statements = [...source.body];
  const body = statements.flatMap((node) => {
    const part = parts.find(({ start }) => start === node.start);
    if (!part) return node.start < written.text.length ? node : [];
    const { from = 0, to = 0 } = part.hidden ?? {};
    const hidden = statements.find(({ start }) => from <= start && start < to);
    return hidden ? { ...hidden, start: part.start, end: part.end } : [];
  });
  source.body.splice(0, Infinity, ...body);
  return { written, source, parts };
}

function mapNames(script: Script, rename: (name: string) => string): Script {
  const renamed = (prefix: string, name: string) => rename(`${prefix} ${name}`).slice(prefix.length + 1);
  return mapBlocks(script, (block) => {
    const fields = Object.entries(block.fields).map(([name, field]) => {
      const kind = dataKindOf(name);
      return [name, kind ? { ...field, value: renamed(kind, field.value) } : field];
    });
    const label = signatureOf(block)?.proccode;
    const mutation = label === undefined ? undefined : { ...block.mutation, proccode: renamed('block', label) };
    return { ...block, fields: Object.fromEntries(fields) as Block['fields'], ...(mutation && { mutation }) };
  });
}

/** Dropdowns and comments do not count, since they say nothing of how data is stored. */
export function outlineOf(scripts: readonly Script[]): Outline {
  const numbers = new Map<string, number>();
  const numbered = (name: string) =>
    `${name.split(' ', 1)[0]} ${numbers.get(name) ?? numbers.set(name, numbers.size).get(name)}`;
  const withoutChoices = (block: Block): Block => {
    const fields = Object.entries(block.fields).filter(([name]) => dataKindOf(name) ?? literalOf(block) !== undefined);
    return { ...block, fields: Object.fromEntries(fields), comment: undefined };
  };
  const keys = scripts.map((it) => scriptKey(mapBlocks(mapNames(it, numbered), withoutChoices), () => undefined));
  return { shape: shortHash(keys.join('\n'), 12), names: [...numbers.keys()] };
}

interface Setting {
  /** With all their variables and lists. */
  target: Target;
  stage: Target;
  /** Compiles a page by itself. */
  compile: (source: Source) => CompiledTarget;
}

export interface WithChanges extends CompiledTarget {
  /** What the compiler makes today in place of each changed part, by the part's name. */
  replaced?: Map<string, Replaced>;
}

/** The part's own scripts. `now` is what they replace, as it compiles today. */
function scriptsOfPart(page: ChangedPage, part: ChangedPart, now: Outline, setting: Setting): CompiledScript[] {
  const refuse = (message: string) => page.written.report('error', part, 'changed-in-editor', message);
  const rewrite = `Write it as ordinary code, and remove ${CHANGED}(…).${part.hidden ? ` Its source was ${part.hidden.file}.` : ''}`;
  const { replaced = now } = part;
  const fits = replaced.shape === now.shape;
  if (!fits)
    refuse(`This was changed in an editor, and depends on code or data that now compiles in another way. ${rewrite}`);
  const compiled = setting.compile(part.inside);
  if (!compiled.isPlain) refuse(`Inside ${CHANGED}(…), each statement must be one block. ${rewrite}`);

  const names = new Map(fits ? replaced.names.map((name, at) => [name, now.names[at]]) : []);
  const find = dataFinder(setting.target, setting.stage);
  const bind = (block: Block): Block => {
    for (const [name, field] of Object.entries(block.fields)) {
      const kind = dataKindOf(name);
      const data = kind && find(kind, field);
      if (data) block.fields[name] = { value: data.name, id: data.id };
      else if (fits && kind && !field.id?.startsWith('missing-'))
        refuse(`This uses the ${kind} ${JSON.stringify(field.value)}, which the game no longer has. ${rewrite}`);
    }
    return block;
  };
  return compiled.pages[0]!.items.flatMap((item) => {
    if (item.kind !== 'script') return [];
    const script = mapBlocks(
      mapNames(item.script, (name) => names.get(name) ?? name),
      bind,
    );
    const [olds, news]: Block[][] = [[], []];
    mapBlocks(item.script, (block) => (olds!.push(block), block));
    mapBlocks(script, (block) => (news!.push(block), block));
    const lines = new Map(
      olds!.flatMap((old, at) => (item.lines.has(old) ? [[news![at]!, item.lines.get(old)!]] : [])),
    );
    return { script, lines };
  });
}

/** The target with each changed part in place of what it replaced. */
export function withChanges(compiled: CompiledTarget, changed: readonly ChangedPage[], setting: Setting): WithChanges {
  let { extras } = compiled;
  const [added, replaced] = [[] as CompiledScript[], new Map<string, Replaced>()];
  const pages = compiled.pages.map((page): Page => {
    const own = changed.find(({ source }) => source.file === page.file);
    if (!own) return page;
    const { source, written } = own;
    let { items } = page;
    for (const part of own.parts) {
      const old = items.find(({ start, end }) => start <= part.start && part.end <= end);
      const spans = [part, ...(part.hidden ? [{ start: part.hidden.from, end: part.hidden.to }] : [])];
      const helper = part.replaced?.helper;
      const lines = spans.map(({ start, end }) => [source.lineOf(start), source.lineOf(end)]);
      const gone =
        helper === undefined
          ? partsOf(old?.kind === 'script' ? old : undefined, extras, page.file, lines)
          : extras.filter((it) => headOf(it.script) === helper);
      extras = extras.filter((it) => !gone.includes(it));
      const now = outlineOf([...(old?.kind === 'script' ? [old] : []), ...gone].map(({ script }) => script));
      replaced.set(part.name, { ...now, helper });
      const [first, ...rest] = scriptsOfPart(own, part, now, setting);
      added.push(...rest);
      const place = { start: old?.start ?? part.start, end: old?.end ?? part.end, changed: part.name };
      const identifier = old?.kind === 'script' ? old.identifier : undefined;
      const item: Item = first
        ? { kind: 'script', ...place, ...first, firstLine: source.lineOf(place.start), identifier, isPlain: false }
        : { kind: 'definition', ...place };
      items = [...items.filter((it) => it !== old), item].sort((a, b) => a.start - b.start);
    }
    return { file: page.file, text: written.text, items };
  });
  return { ...compiled, pages, extras: [...extras, ...added], isPlain: false, replaced };
}

/** A finding in replaced source names the file that holds it. A call may name a helper, which its part cannot see. */
export function findingsIn({ written, source, parts }: ChangedPage): Diagnostic[] {
  const placed = source.diagnostics.map((finding) => {
    const { hidden } = parts.findLast((it) => it.hidden && source.lineOf(it.hidden.from) <= finding.line!) ?? {};
    return hidden ? { ...finding, file: hidden.file, line: finding.line! - source.lineOf(hidden.from) + 1 } : finding;
  });
  const inside = parts.flatMap((it) => it.inside.diagnostics).filter(({ rule }) => rule !== 'missing-definition');
  return [...placed, ...inside, ...written.diagnostics];
}
