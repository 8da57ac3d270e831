// Brings source in line with sprites, costumes and sounds that were renamed or deleted. The compiler's errors show where.
import type { AnyNode } from 'acorn';
import { groupBy } from '../../base/group.ts';
import { literalText } from '../../pages/compile/literals.ts';
import type { Source } from '../../pages/compile/source.ts';
import { quote } from '../../pages/syntax.ts';
import { namesOf } from '../../project/edits/names.ts';
import type { Target } from '../../project/model.ts';
import { dataOf } from '../../project/scripts/index.ts';
import { usageOf } from '../../project/scripts/usage.ts';
import { build, matchData, type Build, type Setting } from './build.ts';
import { edited, nodesIn, referencesTo, replacing, sourcesIn, type TextEdit, type Texts } from './text.ts';

export interface Rename {
  /** As the compiler's errors call it. */
  kind: string;
  /** Of the only target whose pages can name it. */
  folder?: string;
  old: string;
  name: string;
}

/** A name that is gone and a new one are the same thing if they stand in the same order, and blocks have followed. */
function renamedIn(olds: string[] = [], news: string[], users: readonly Target[]): [old: string, name: string][] {
  const isNamed = (name: string) => users.some((it) => usageOf(it).names.has(name));
  const [gone, come] = [olds.filter((it) => !news.includes(it)), news.filter((it) => !olds.includes(it))];
  return gone.flatMap((old, at) => {
    const inPlace = news[olds.indexOf(old)];
    const name = gone.length === come.length ? come[at] : come.find((it) => it === inPlace);
    return name === undefined || (isNamed(old) && !isNamed(name)) ? [] : [[old, name]];
  });
}

export function renamesIn({ members, sprites }: Setting): Rename[] {
  const all = [members[0]!.target, ...sprites];
  return members.flatMap(({ folder, target, record }) => {
    const named = (kind: string, pairs: string[][], own?: string) =>
      pairs.map(([old, name]): Rename => ({ kind, folder: own, old: old!, name: name! }));
    const data = [...matchData(dataOf(target), record?.data)].map(([now, was]) => [was.name, now.name]);
    const costumes = renamedIn(record?.costumes, namesOf(target.costumes), target.isStage ? all : [target]);
    return [
      ...named(
        'property',
        data.filter(([old, name]) => old !== name),
      ),
      ...(target.isStage ? named('backdrop', costumes) : named('costume', costumes, folder)),
      ...named('sound', renamedIn(record?.sounds, namesOf(target.sounds), [target]), folder),
      ...named('sprite', target.isStage ? renamedIn(record?.sprites, namesOf(sprites), all) : []),
    ];
  });
}

interface Dangling {
  source: Source;
  node: AnyNode;
  text: string;
}

function danglingIn({ texts, errors }: Build, renames: readonly Rename[]): Dangling[] {
  return errors.flatMap(({ rule, message, file = '', line, column }) => {
    const [, kind, quoted] =
      /^There is no (sprite|costume|backdrop|sound|property) ("(?:[^"\\]|\\.)*")/.exec(message) ?? [];
    const [source] = rule === `unknown-${kind}` ? sourcesIn(texts, file) : [];
    if (!source) return [];
    const old = JSON.parse(quoted!) as string;
    const isHere = ({ start }: AnyNode) =>
      source.lineOf(start) === line && start - source.lineStart(start) + 1 === column;
    const node = nodesIn(source).findLast((it) => isHere(it) && (it.type === 'Identifier' || literalText(it) === old));
    const fitting = renames.filter((it) => it.kind === kind && it.old === old);
    const { name } =
      fitting.find(({ folder }) => file.startsWith(`${folder}/`)) ??
      fitting.find(({ folder }) => !folder || /^(lib|stage)\//.test(file)) ??
      {};
    return node ? { source, node, text: name === undefined ? `missing(${quote(old)})` : quote(name) } : [];
  });
}

/** A constant that is used for nothing else gets the new name itself. */
function editsFor(texts: Texts, dangling: Dangling[]): TextEdit[] {
  const groups = groupBy(dangling, ({ node, text }) =>
    node.type === 'Identifier' && text.startsWith('"') ? `${node.name} ${text}` : node,
  );
  return [...groups.values()].flatMap((group) => {
    const [{ node, text }] = group as [Dangling];
    const uses =
      node.type === 'Identifier' && text.startsWith('"')
        ? sourcesIn(texts).flatMap((source) => referencesTo(source, node.name).map((it) => ({ source, node: it })))
        : [];
    const others = uses.filter(
      (use) => !group.some((it) => it.source === use.source && it.node.start === use.node.start),
    );
    const parts = others.map(({ source, node: { start } }) => ({
      source,
      part: nodesIn(source).find((it) => it.start === start && /Specifier$|Declarator$/.test(it.type)),
    }));
    const [constant, another] = parts.flatMap(({ source, part }) =>
      part?.type === 'VariableDeclarator' && part.init ? replacing(source, part.init, text) : [],
    );
    return constant && !another && parts.every(({ part }) => part)
      ? constant
      : group.map((it) => replacing(it.source, it.node, it.text));
  });
}

/** A property is looked up only once its sprite is known, so it may take a second round. */
const ROUNDS = 2;

export function buildWithNames(setting: Setting, texts: Texts, renames: readonly Rename[]): Build {
  let built = build(setting, texts);
  for (let round = 0; round < ROUNDS; round++) {
    const edits = editsFor(built.texts, danglingIn(built, renames));
    if (edits.length) built = build(setting, edited(built.texts, edits));
  }
  return built;
}
