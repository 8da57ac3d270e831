// Brings source in line with variables and lists that were added, renamed, set or deleted.
import { posix } from 'node:path';
import type { VariableDeclarator } from 'acorn';
import { MAIN_PAGE } from '../../pages/arrange.ts';
import { MODULES } from '../../pages/compile/bind/modules.ts';
import { calleeName, stringText } from '../../pages/compile/literals.ts';
import type { Source } from '../../pages/compile/source.ts';
import { chooseIdentifiers, isIdentifier } from '../../pages/identifiers.ts';
import { printDeclaration, storedData, valueText } from '../../pages/print/declarations.ts';
import { quote } from '../../pages/syntax.ts';
import { dataOf, type Data } from '../../project/scripts/index.ts';
import { usageOf } from '../../project/scripts/usage.ts';
import { isPage } from '../files/paths.ts';
import { declare, matchData, matchGlobals, type Member } from './build.ts';
import type { RecordedData } from './record.ts';
import {
  edited,
  nodesIn,
  referencesTo,
  removing,
  renaming,
  replacing,
  sourcesIn,
  topLevelNames,
  variablesIn,
} from './text.ts';
import type { TextEdit, Texts } from './text.ts';

const DECLARING = { variable: /^(variable|cloud)$/, list: /^(list|cloudList)$/ };

export const keyOf = ({ kind, name }: Pick<Data, 'kind' | 'name'>): string => `${kind} ${name}`;

const ownSources = (texts: Texts, { folder }: Member) => sourcesIn(texts, `${folder}/`);

/** Those that may use its names. */
const sourcesSeeing = (texts: Texts, member: Member) =>
  member.target.isStage ? sourcesIn(texts) : ownSources(texts, member);

const hides = (sources: Source[], name: string) => sources.some((it) => topLevelNames(it).includes(name));

/** Its own files, and for the stage each module and sprite that has no such name of its own. */
function sourcesNaming(texts: Texts, [stage, ...sprites]: Member[], member: Member, name: string): Source[] {
  if (member !== stage) return ownSources(texts, member);
  const others = [...sourcesIn(texts, MODULES).map((it) => [it]), ...sprites.map((it) => ownSources(texts, it))];
  return [...ownSources(texts, stage), ...others.filter((it) => !hides(it, name)).flat()];
}

function declaratorsOf(texts: Texts, member: Member, identifier: string) {
  return ownSources(texts, member).flatMap((source) =>
    source.body.flatMap((statement) => {
      const all = statement.type === 'VariableDeclaration' ? statement.declarations : [];
      const node = all.find(({ id }) => id.type === 'Identifier' && id.name === identifier);
      return node ? { source, statement, node, all } : [];
    }),
  );
}

/** Identifiers for new names at the top of a member's pages. */
export function freeIdentifiers(
  texts: Texts,
  [stage]: Member[],
  member: Member,
  wishes: { name: string; noun: string }[],
): string[] {
  const sources = wishes.length ? [...sourcesSeeing(texts, member), ...ownSources(texts, stage!)] : [];
  const taken = new Set(sources.flatMap(topLevelNames));
  return chooseIdentifiers(wishes, (name) => taken.has(name));
}

export const wishFor = ({ kind, name }: Data) => ({ name, noun: kind === 'list' ? 'List' : 'Variable' });

/** Declares them after the last variable at the top of the member's first page. */
export function withDeclared(texts: Texts, members: Member[], member: Member, added: Data[]): Texts {
  if (!added.length) return texts;
  const identifiers = freeIdentifiers(texts, members, member, added.map(wishFor));
  const lines = added.map((data, at) => printDeclaration(identifiers[at]!, data, member.target)).join('\n');
  const file = `${member.folder}/${MAIN_PAGE}`;
  const { body = [], text = '' } = sourcesIn(texts, file)[0] ?? {};
  const end = body.findIndex(({ type }) => type !== 'VariableDeclaration' && type !== 'ImportDeclaration');
  const last = body[(end < 0 ? body.length : end) - 1];
  // A comment at the end of its line stays there.
  const start = last ? last.end + /^([ \t]*\/\/.*)?/.exec(text.slice(last.end))![0].length : 0;
  return edited(texts, [{ file, start, end: start, text: last ? `\n${lines}` : `${lines}\n${text && '\n'}` }]);
}

/** A module's variable, there and wherever it is imported. */
function renamingExport(texts: Texts, file: string, old: string, name: string): TextEdit[] {
  return sourcesIn(texts).flatMap((source) => {
    if (source.file === file) return renaming(source, old, name);
    const imports = source.body.flatMap((it) =>
      it.type === 'ImportDeclaration' && posix.basename(String(it.source.value)) === posix.basename(file)
        ? it.specifiers
        : [],
    );
    return imports.flatMap((it) => {
      if (it.type === 'ImportSpecifier' && it.imported.type === 'Identifier' && it.imported.name === old) {
        const sharing = sourcesIn(
          texts,
          file.startsWith(MODULES) && source.file!.startsWith(MODULES)
            ? source.file
            : `${posix.dirname(source.file!)}/`,
        );
        return it.local.start === it.imported.start
          ? sharing.flatMap((one) => renaming(one, old, name))
          : replacing(source, it.imported, name);
      }
      return nodesIn(source).flatMap((node) => {
        const isOfModule = node.type === 'MemberExpression' && source.excerpt(node) === `${it.local.name}.${old}`;
        return isOfModule && it.type === 'ImportNamespaceSpecifier' ? replacing(source, node.property, name) : [];
      });
    });
  });
}

const formOf = ({ init }: VariableDeclarator, { kind }: Pick<Data, 'kind'>) =>
  init?.type === 'CallExpression' && DECLARING[kind].test(calleeName(init) ?? '') ? init : undefined;

/** Whether the source can give it this name. Only a declaration can have one that is no identifier. */
export function canRename(texts: Texts, was: RecordedData, name: string): boolean {
  const isFree = () =>
    !sourcesIn(texts).some((it) => [...topLevelNames(it), ...variablesIn(it).map((one) => one.name)].includes(name));
  return !!was.saved || (was.identifier !== undefined && isIdentifier(name) && isFree());
}

function withRenamed(texts: Texts, members: Member[], member: Member, was: RecordedData, now: Data): Texts {
  const old = was.identifier!;
  if (was.file?.startsWith(MODULES)) return edited(texts, renamingExport(texts, was.file, old, now.name));
  const sources = sourcesNaming(texts, members, member, old);
  const used = new Set(
    [...sources, ...ownSources(texts, members[0]!)].flatMap((it) => [
      ...topLevelNames(it),
      ...variablesIn(it).map(({ name }) => name),
    ]),
  );
  const [identifier] = chooseIdentifiers([wishFor(now)], (name) => name !== old && used.has(name)) as [string];
  const labels = sources.flatMap((source) =>
    nodesIn(source).flatMap((node) => {
      const [label] = (node.type === 'VariableDeclarator' && formOf(node, now)?.arguments) || [];
      return label && stringText(label) === was.name ? replacing(source, label, quote(now.name)) : [];
    }),
  );
  const declarators = declaratorsOf(texts, member, old);
  const { source, node } = declarators.find((it) => it.node.init) ?? declarators[0] ?? {};
  if (source && node && identifier !== now.name && !formOf(node, now)) {
    const value = node.init ? `, ${source.text.slice(node.init.start, node.init.end)}` : '';
    labels.push(replacing(source, { start: node.id.end, end: node.end }, ` = ${now.kind}(${quote(now.name)}${value})`));
  }
  return edited(texts, [...labels, ...sources.flatMap((it) => renaming(it, old, identifier))]);
}

/** Writes a new saved value into its declaration. A long one stays out of the page. */
export function withValue(texts: Texts, member: Member, was: RecordedData, now: Data): Texts {
  const value = valueText(storedData(member.target, now)[1], now.kind);
  const edits = declaratorsOf(texts, member, was.identifier!).flatMap(({ source, node }) => {
    const form = formOf(node, now);
    if (!node.init || form?.arguments.length === 1) return [];
    const callee = form ? calleeName(form) : now.kind;
    return replacing(
      source,
      node.init,
      value && !form ? value : `${callee}(${quote(now.name)}${value ? `, ${value}` : ''})`,
    );
  });
  return edited(texts, edits);
}

/** What still uses it says that it is missing. */
function withDeleted(texts: Texts, members: Member[], member: Member, was: RecordedData): Texts {
  const identifier = was.identifier!;
  const removals = declaratorsOf(texts, member, identifier).map(({ source, statement, node, all }) => {
    const at = all.indexOf(node);
    if (all.length === 1) return removing(source.file!, source.text, statement);
    return replacing(
      source,
      at ? { start: all[at - 1]!.end, end: node.end } : { start: node.start, end: all[1]!.start },
      '',
    );
  });
  const rest = edited(texts, removals);
  const uses = sourcesNaming(rest, members, member, identifier).flatMap((source) =>
    renaming(source, identifier, `missing(${quote(was.name)})`).map((edit) => {
      const isChosen =
        was.kind === 'list' || /(show|hide)Variable\(\s*$/.test(source.text.slice(0, edit.start).slice(-40));
      return isChosen ? edit : { ...edit, text: `${edit.text}.value` };
    }),
  );
  return edited(rest, uses);
}

function deletedFrom({ target, record }: Member): RecordedData[] {
  const kept = new Set(matchData(dataOf(target), record?.data).values());
  return record?.data.filter((it) => it.saved && it.identifier !== undefined && !kept.has(it)) ?? [];
}

/** An editor deletes a variable with its blocks, so its declaration goes once those scripts are printed again. */
export function withoutUnused(texts: Texts, members: Member[]): Texts {
  for (const member of members) {
    for (const was of deletedFrom(member)) {
      const uses = sourcesNaming(texts, members, member, was.identifier!).flatMap((it) =>
        referencesTo(it, was.identifier!),
      );
      if (uses.length === declaratorsOf(texts, member, was.identifier!).length)
        texts = withDeleted(texts, members, member, was);
    }
  }
  return texts;
}

function addedTo(texts: Texts, [stage, ...sprites]: Member[], member: Member): Data[] {
  const all = dataOf(member.target);
  const matches = matchData(all, member.record?.data);
  const used = member === stage ? sprites.flatMap((it) => [...matchGlobals(all, it)]) : [];
  const hasPages = ownSources(texts, member).some(({ file }) => isPage(file!));
  const added = all.filter((data) => {
    const was = matches.get(data) ?? used.find(([it]) => it === data)?.[1];
    return was ? was.saved && !(member.isIntact && matches.has(data)) : member.record || !hasPages;
  });
  const declared = new Set(added.length ? [...declare(member, texts).declared.data.values()].map(keyOf) : []);
  return added.filter((data) => !declared.has(keyOf(data)));
}

/** A sprite from another project calls the stage's variables as that project did. */
function withGlobalsFollowed(texts: Texts, [stage, ...sprites]: Member[]): Texts {
  const all = dataOf(stage!.target);
  const isOwn = (was: RecordedData) =>
    stage!.record?.data.some((it) => it.id === was.id && it.identifier === was.identifier);
  const foreign = sprites.flatMap((member) =>
    [...matchGlobals(all, member)].flatMap(([data, was]) => (was.saved && !isOwn(was) ? { member, data, was } : [])),
  );
  if (!foreign.length) return texts;
  const identifiers = new Map(
    [...declare(stage!, texts).declared.data].map(([identifier, it]) => [keyOf(it), identifier]),
  );
  const edits = foreign.flatMap(({ member, data, was: { identifier: old } }) => {
    const [identifier, sources] = [identifiers.get(keyOf(data)), ownSources(texts, member)];
    return identifier && old && identifier !== old && !hides(sources, old)
      ? sources.flatMap((it) => renaming(it, old, identifier))
      : [];
  });
  return edited(texts, edits);
}

/** The texts, declaring what the project has under the names that it has. */
export function withDataOf(texts: Texts, members: Member[]): Texts {
  for (const member of members) {
    for (const [now, was] of matchData(dataOf(member.target), member.record?.data))
      if (now.name !== was.name) texts = withRenamed(texts, members, member, was, now);
    const users = member.target.isStage ? members : [member];
    for (const was of deletedFrom(member))
      if (users.some(({ target }) => usageOf(target).names.has(was.id)))
        texts = withDeleted(texts, members, member, was);
  }
  for (const member of members) texts = withDeclared(texts, members, member, addedTo(texts, members, member));
  return withGlobalsFollowed(texts, members);
}
