// Rewrites pages of format 1, in which each piece of text stood for one block whatever its values, so that they give
// the same blocks as JavaScript.
import type { AnyNode, FunctionDeclaration, VariableDeclaration } from 'acorn';
import { lazy } from '../../base/lazy.ts';
import type { Target } from '../../project/model.ts';
import type { Data } from '../../project/scripts/index.ts';
import { visitSyntax } from '../compile/bind/scan.ts';
import { declareData, type Declared, type Saved } from '../compile/data.ts';
import { declarationOf, declaresData, signatureIn } from '../compile/declarations.ts';
import { calleeName, directivesIn, stringText } from '../compile/literals.ts';
import { attempt, type Source } from '../compile/source.ts';
import { labelOf } from '../functions.ts';
import { chooseIdentifiers } from '../identifiers.ts';
import { kindOfSaved, kindsFrom, type Flow } from '../kinds.ts';
import { isNumberAsText, literalText, storedData } from '../print/declarations.ts';
import type { World } from '../scope.ts';
import { FORMS, isBareNumber, quote } from '../syntax.ts';
import { Edits } from './edits.ts';
import { propertyKey, Reading, type Surroundings } from './reading.ts';
import { rewriteScript } from './scripts.ts';

export interface OldTarget {
  target: Target;
  sources: Source[];
  saved: readonly Saved[];
}

const OF_FORMAT_1 = new Set(
  `ArrayExpression ArrowFunctionExpression AssignmentExpression BinaryExpression BlockStatement CallExpression
   EmptyStatement ExpressionStatement ForStatement FunctionExpression Identifier IfStatement Literal LogicalExpression
   MemberExpression ObjectExpression Property ReturnStatement SequenceExpression TemplateElement TemplateLiteral
   UnaryExpression UpdateExpression WhileStatement`.split(/\s+/),
);

/** A script with a local, a `switch` or the like gave no blocks in format 1, so it was written for a later one. */
function isOfFormat1(statement: AnyNode): boolean {
  let fits = statement.type === 'FunctionDeclaration' || statement.type === 'ExpressionStatement';
  visitSyntax(statement, (it) => (fits &&= it === statement || OF_FORMAT_1.has(it.type)));
  return fits;
}

/** `const` and `var` made variables too. */
function declarationsOf(source: Source) {
  const declarators = source.body.flatMap((it) => (it.type === 'VariableDeclaration' ? it.declarations : []));
  return declarators.flatMap((it) => (declaresData(it, false) && attempt(() => declarationOf(it, source))) || []);
}

const isSavedEmpty = ({ kind, name }: Data, saved: readonly Saved[]) =>
  saved.some((it) => it.kind === kind && it.name === name && it.value === '');

function rewriteDeclaration(
  node: VariableDeclaration,
  source: Source,
  edits: Edits,
  declared: Declared,
  saved: readonly Saved[],
): void {
  const names = node.declarations.map(({ id }) => (id.type === 'Identifier' ? id.name : ''));
  if (!names.every((name) => declared.data.has(name))) return;
  edits.replace({ start: node.start, end: node.start + node.kind.length }, 'let');
  node.declarations.forEach(({ id, init, start }, at) => {
    const given = calleeName(init) ? (init as AnyNode & { arguments: AnyNode[] }).arguments[1] : init;
    for (const item of given?.type === 'ArrayExpression' ? given.elements : [given]) {
      const text = stringText(item ?? undefined);
      if (text !== undefined && isBareNumber(text)) edits.replace(item!, literalText(text));
    }
    // With no value it was 0, or what variables.json said, and never undefined.
    const [owner, data] = [declared.owners.get(names[at]!)!, declared.data.get(names[at]!)!];
    const [, value, cloud] = storedData(declared, data);
    if (init || owner.source !== source || owner.start !== start || value !== '') return;
    const form = `${cloud ? 'cloud' : 'variable'}(${quote(data.name)})`;
    edits.wrap(id, '', ` = ${cloud || data.name !== names[at] ? form : isSavedEmpty(data, saved) ? '""' : 0}`);
  });
}

/** A function had a name apart from the variables of other pages, and page syntax has taken more names since. */
function functionsOf(sources: Source[], { data }: Declared, editor: World['editor']): Surroundings['functions'] {
  const nodes = sources.flatMap((source) =>
    source.body.flatMap((node) =>
      node.type === 'FunctionDeclaration' ? { node: node as FunctionDeclaration, source } : [],
    ),
  );
  const wishes = nodes.map(({ node }) => ({ name: node.id.name, noun: 'Block' }));
  const identifiers = chooseIdentifiers(wishes, (name) => data.has(name) || FORMS.has(name));
  const entries = nodes.flatMap(({ node, source }, at) => {
    const { name } = node.id;
    const identifier = data.has(name) || FORMS.has(name) ? identifiers[at]! : name;
    const signature = attempt(() => signatureIn({ ...node, id: { ...node.id, name: identifier } }, source, editor));
    if (!signature) return [];
    const hasLabel = directivesIn(node.body).some((it) => it.startsWith('define '));
    if (!hasLabel) signature.proccode = signature.proccode.replace(identifier, () => name);
    const label = identifier === name || hasLabel ? undefined : `define ${labelOf(signature)}`;
    return [[name, { identifier, signature, label }] as const];
  });
  return new Map(entries);
}

/** Numbers lose their quotes in declarations, so variables.json must say that they are stored as text. */
function withStoredText(saved: readonly Saved[], { data, owners }: Declared): readonly Saved[] {
  const entries = [...saved];
  for (const [identifier, { kind, name, twin }] of data) {
    const storedAs = owners.get(identifier)!.value;
    if (![storedAs].flat().some(isNumberAsText)) continue;
    const twins = () => entries.filter((it) => it.kind === kind && it.name === name);
    while (twins().length <= twin) entries.push({ kind, name });
    entries[entries.indexOf(twins()[twin]!)] = { ...twins()[twin]!, storedAs };
  }
  return entries.every((it, at) => it === saved[at]) ? saved : entries;
}

/** For each target, of which the stage is the first, the texts of its pages and what its variables.json holds. */
export function upgradePages(targets: readonly OldTarget[], { editor, table }: Pick<World, 'editor' | 'table'>) {
  const flows: Flow[] = [];
  const kinds = lazy(() => kindsFrom(flows));
  let globals: Surroundings['data'] | undefined;
  const rewritten = targets.map(({ target, sources, saved }, owner) => {
    const declared = declareData(sources.flatMap(declarationsOf), saved, target);
    const data = new Map(globals);
    for (const [identifier, it] of declared.data) {
      const key = `${owner} ${identifier}`;
      data.set(identifier, { key, isList: it.kind === 'list' });
      const [, value] = storedData(declared, it);
      const isBlank = value === '' && !declared.owners.get(identifier)!.kind && !isSavedEmpty(it, saved);
      flows.push([key, kindOfSaved(isBlank ? 0 : value)], [propertyKey(it.name), key]);
    }
    globals ??= data;
    const around = { owner, editor, table, data, functions: functionsOf(sources, declared, editor), flows, kinds };
    const pages = sources.map((source) => {
      const edits = new Edits(source);
      for (const node of source.body) {
        if (node.type === 'VariableDeclaration') rewriteDeclaration(node, source, edits, declared, saved);
        else if (isOfFormat1(node)) rewriteScript(new Reading(around, edits), node);
      }
      return edits;
    });
    return { pages, saved: withStoredText(saved, declared) };
  });
  return rewritten.map(({ pages, ...rest }) => ({ ...rest, texts: pages.map((edits) => edits.text()) }));
}
