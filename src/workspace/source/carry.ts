// Puts the source into the comments of each target whose blocks do not say it all.
import { remembered, type Lazy } from '../../base/lazy.ts';
import type { Editor } from '../../blocks/index.ts';
import { namesOf } from '../../project/edits/names.ts';
import { dataOf, scriptsOf } from '../../project/scripts/index.ts';
import { usageOf } from '../../project/scripts/usage.ts';
import { withSource } from '../../project/source-comments.ts';
import type { Code } from '../files/code.ts';
import { textOf, wordsIn } from '../files/paths.ts';
import type { State, Unit } from '../files/state.ts';
import { isModule, isReplaced, travels } from './paths.ts';
import { hashOfSource, likeness, RECORD, VERSION, type BuildRecord, type RecordedData } from './record.ts';

/** Editors keep no carriage returns. */
export const carriedText = remembered((file: Lazy<Uint8Array>) => textOf(file).replace(/\r\n?/g, '\n'));

const recordedData = remembered((code: Code): RecordedData[] => {
  const unsaid = new Map(code.unsaid?.map((it) => [it.kind + it.id, it]));
  const { uses, data } = code.compiled();
  const byName = new Map(dataOf({ ...code.target, ...data }).map((it) => [`${it.kind} ${it.name}`, it.id]));
  return dataOf(code.target).map(({ kind, id, name }) => {
    const declared = unsaid.get(kind + id) ?? unsaid.get(`list${id}`);
    const { page, identifier, cloud, value } = declared ?? {};
    const hasValue = value !== undefined && value !== '';
    const saved = declared && {
      page: page?.slice(code.folder.length + 1),
      identifier,
      cloud,
      ...(hasValue && { hasValue }),
    };
    return { kind, id, name, ...(uses.get(kind + id) ?? uses.get(kind + byName.get(`${kind} ${name}`))), saved };
  });
});

function recordOf(unit: Unit, files: Map<string, string>, [stage, ...sprites]: Unit[], editor: Editor): BuildRecord {
  const { target, code } = unit;
  const pages = [...code.files].flatMap(([path, file]) => (travels(path) ? wordsIn(file) : []));
  const isUsed = ({ id, identifier }: RecordedData) =>
    usageOf(target).names.has(id) || pages.some((words) => words.has(identifier!));
  return {
    version: VERSION,
    editor,
    source: hashOfSource(files),
    scripts: scriptsOf(target).map(likeness),
    data: recordedData(code),
    costumes: namesOf(target.costumes),
    sounds: namesOf(target.sounds),
    ...(unit === stage
      ? { sprites: namesOf(sprites.map((it) => it.target)) }
      : { globals: recordedData(stage!.code).filter(isUsed) }),
  };
}

/** The units whose pages travel. The stage's go with any other, since they are compiled together. */
export function carriersAmong(units: readonly Unit[]): Set<Unit> {
  const carriers = units.filter(({ code }) => code.isBeyondCore);
  return new Set(carriers.length ? [units[0]!, ...carriers] : []);
}

type Carrying = Pick<State, 'files' | 'imported' | 'hasNoFolder'>;

/** A folder's lib/ may hold anything, so only what the game imports leaves it. Elsewhere, a module has no other home. */
export const modulesCarriedBy = ({ files, imported, hasNoFolder }: Carrying): string[] =>
  (hasNoFolder ? [...files.keys()].filter(isModule) : [...imported]).sort();

export function withSourceCarried(units: Unit[], state: Carrying, editor: Editor): Unit[] {
  if (units.some(({ code }) => code.failed)) return units;
  const carriers = carriersAmong(units);
  return units.map((unit) => {
    const carried = new Map<string, string>();
    for (const [path, file] of unit.code.files)
      if ((carriers.has(unit) ? travels : isReplaced)(path)) carried.set(path, carriedText(file));
    for (const path of unit === units[0] ? modulesCarriedBy(state) : [])
      carried.set(`/${path}`, carriedText(state.files.get(path)!));
    if (carriers.has(unit)) carried.set(RECORD, JSON.stringify(recordOf(unit, carried, units, editor)));
    const target = withSource(unit.target, carried);
    if (target === unit.target) return unit;
    return { ...unit, target, code: { ...unit.code, target: { ...unit.code.target, comments: target.comments } } };
  });
}
