// Compiles the source that a project carries, to set it beside the project's blocks.
import { isError, type Diagnostic } from '../../base/diagnostic.ts';
import { declareData, type Declared, type Saved } from '../../pages/compile/data.ts';
import type { Kinds } from '../../pages/kinds.ts';
import { storedData } from '../../pages/print/declarations.ts';
import { dataIdsIn, type World } from '../../pages/scope.ts';
import type { Target } from '../../project/model.ts';
import { dataOf, type Data } from '../../project/scripts/index.ts';
import { compileParsed, constant, parsePages, type Compiled } from '../files/code.ts';
import { bytesOf, type Files } from '../files/paths.ts';
import type { BuildRecord, RecordedData } from './record.ts';
import type { Texts } from './text.ts';

/** A target that has source. */
export interface Member {
  folder: string;
  /** As the project has it. */
  target: Target;
  record?: BuildRecord;
  isIntact: boolean;
  /** It has no source of its own, and is a copy of a sprite that has. */
  isCopy?: boolean;
}

/** All but the source. The stage is the first member. */
export interface Setting extends Pick<World, 'editor' | 'table' | 'sprites'> {
  members: Member[];
}

export interface Built {
  member: Member;
  declared: Declared;
  compiled: Compiled;
}

export interface Build {
  texts: Texts;
  targets: Built[];
  kinds: Kinds;
  /** The paths of the modules that are imported. */
  imported: string[];
  inModules: Diagnostic[];
  errors: Diagnostic[];
}

type Key = (data: Pick<Data, 'id' | 'name'>) => string;

const [byId, byName]: [Key, Key] = [({ id }) => id, ({ name }) => name];

/** A sprite from another project shares a global of the same name, whatever its id. */
export const matchGlobals = (all: readonly Data[], { record }: Member) =>
  matchData(all, record?.globals, [(it) => it.id + it.name, byName, byId]);

/** For each of a target's variables and lists, what it was when the record was made. A copy has new ids. */
export function matchData(
  all: readonly Data[],
  recorded: readonly RecordedData[] = [],
  keys = [byId, byName],
): Map<Data, RecordedData> {
  const [matches, left] = [new Map<Data, RecordedData>(), new Set(recorded)];
  for (const keyOf of keys) {
    const waiting = new Map([...left].map((it) => [it.kind + keyOf(it), it]));
    for (const data of all) {
      const was = matches.has(data) ? undefined : waiting.get(data.kind + keyOf(data));
      if (was && left.delete(was)) matches.set(data, was);
    }
  }
  return matches;
}

/** A declaration that gives no value takes the saved one, unless that is one of the compiler's own making. */
export function savedFor({ folder, target, record }: Member): Saved[] {
  const all = dataOf(target);
  const matches = matchData(all, record?.data);
  const declared = all.filter((data) => !matches.has(data) || matches.get(data)!.saved);
  return declared.map((data) => {
    const [{ kind, id, name }, [, value], was] = [data, storedData(target, data), matches.get(data)];
    const { page, identifier, cloud, hasValue = !was } = was?.saved ?? {};
    const isTaken = hasValue && (was?.role ?? 'value') === 'value';
    return { kind, id, name, identifier, cloud, page: page && `${folder}/${page}`, ...(isTaken && { value }) };
  });
}

export function filesIn(texts: Texts, folder = ''): Files {
  const own = [...texts].filter(([path]) => path.startsWith(folder));
  return new Map(own.map(([path, text]) => [path.slice(folder.length), constant(bytesOf(text))]));
}

export function declare(member: Member, texts: Texts) {
  const parsed = parsePages(filesIn(texts, `${member.folder}/`), member.folder);
  const declared = declareData(parsed.declarations, savedFor(member), member.target);
  return { parsed, declared, target: { ...member.target, variables: declared.variables, lists: declared.lists } };
}

export function build({ members, editor, table, sprites }: Setting, texts: Texts): Build {
  const given = members.map((member) => declare(member, texts));
  const declaredFor = (sprite: Target) =>
    given.find(({ target }) => !target.isStage && target.name === sprite.name)?.target ?? sprite;
  const [stage] = given;
  const world: World = {
    editor,
    table,
    stage: stage!.target,
    sprites: sprites.map(declaredFor),
    globals: stage!.declared.data,
    dataIds: dataIdsIn(members.map(({ target }) => target)),
  };
  const { compiled, kinds, imported, inModules } = compileParsed(given, world, filesIn(texts));
  return {
    texts,
    targets: members.map((member, at) => ({ member, declared: given[at]!.declared, compiled: compiled[at]! })),
    kinds,
    imported,
    inModules,
    errors: [...inModules, ...compiled.flatMap(({ diagnostics }) => diagnostics)].filter(isError),
  };
}
