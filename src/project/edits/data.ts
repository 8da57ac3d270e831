// Variables and lists.
import { GandiError } from '../../base/errors.ts';
import { isBuiltInProperty } from '../../blocks/index.ts';
import { stageOf, type Project, type Target, type Value } from '../model.ts';
import { dataOf, type DataKind } from '../scripts/index.ts';
import { watchersIn } from './monitors.ts';
import { checkName, idMaker } from './names.ts';
import { allRenamed, usesOf, type DataRef } from './references.ts';
import { mapValues, withJson, withTarget } from './update.ts';

export type Stored = [name: string, value: Value | Value[], cloud?: boolean];

const CLOUD = '☁';

export const dataRefs = (owner: Target): DataRef[] =>
  dataOf(owner).map(({ kind, id, name }) => ({ kind, id, name, owner }));

export const storedOf = ({ owner, kind, id }: DataRef): Stored => owner[`${kind}s`][id]!;

const withStored = ({ owner, kind, id }: DataRef, stored: Stored): Partial<Target> => ({
  [`${kind}s`]: { ...owner[`${kind}s`], [id]: stored },
});

/** What a name of `owner` must differ from: a global is seen by every sprite. */
const rivalsOf = (project: Project, owner: Target, kind: DataKind): DataRef[] =>
  (owner.isStage ? project.json.targets : [owner, stageOf(project)]).flatMap(dataRefs).filter((it) => it.kind === kind);

export const describeData = ({ kind, owner, name }: DataRef): string =>
  owner.isStage
    ? `the global ${kind} ${JSON.stringify(name)}`
    : `the ${kind} ${JSON.stringify(name)} of ${JSON.stringify(owner.name)}`;

function checkDataName(project: Project, owner: Target, kind: DataKind, name: string): void {
  checkName(kind, name, []);
  const rival = rivalsOf(project, owner, kind).find((it) => it.name === name);
  if (rival) throw new GandiError('E_EXISTS', `That name is taken by ${describeData(rival)}. Choose another.`);
}

export function createData(project: Project, owner: Target, kind: DataKind, name: string, value: Stored[1]): Project {
  checkDataName(project, owner, kind, name);
  const id = idMaker(project)(`${owner.name}/${kind} ${name}`);
  return withTarget(project, owner, withStored({ owner, kind, id, name }, [name, value]));
}

export const setData = (project: Project, data: DataRef, value: Stored[1]): Project =>
  withTarget(project, data.owner, withStored(data, storedOf(data).with(1, value) as Stored));

export function renameData(project: Project, data: DataRef, name: string): Project {
  checkDataName(project, data.owner, data.kind, name);
  const stored = storedOf(data);
  if (stored[2] && data.name.startsWith(CLOUD) && !name.startsWith(CLOUD))
    throw new GandiError('E_USAGE', `Cloud servers take only names that start with "${CLOUD} ". Keep that start.`);
  if (
    isBuiltInProperty(data.owner.isStage, name) &&
    usesOf(project, data).some(({ mention }) => mention.kind === 'property')
  ) {
    throw new GandiError(
      'E_USAGE',
      `A propertyOf block reads this variable, and would read Scratch's own "${name}" instead. Choose another name.`,
    );
  }
  return renameAllData(project, new Map([[data, name]]));
}

/** Renames many in one pass over the blocks. The names must be free. */
export function renameAllData(project: Project, renames: Map<DataRef, string>): Project {
  const watchers = watchersIn(project);
  const params = new Map(
    [...renames].flatMap(([data, name]) =>
      watchers(data).map((it) => [it, { ...it.params, [data.kind.toUpperCase()]: name }]),
    ),
  );
  const monitors = project.json.monitors.map((it) => (params.has(it) ? { ...it, params: params.get(it) } : it));
  const names = new Map([...renames].map(([data, name]) => [storedOf(data), name]));
  const renamedIn = (table: Record<string, Stored>) =>
    mapValues(table, (it) => (names.has(it) ? (it.with(0, names.get(it)) as Stored) : it));
  const owners = new Set([...renames.keys()].map(({ owner }) => owner));
  const changesTo = (target: Target) =>
    owners.has(target)
      ? ({ variables: renamedIn(target.variables), lists: renamedIn(target.lists) } as Partial<Target>)
      : undefined;
  return withJson(allRenamed(project, renames, changesTo), { monitors });
}

/** Blocks that use it stay. An editor makes it anew, empty, when one of them runs. */
export function deleteData(project: Project, data: DataRef): Project {
  const table = `${data.kind}s` as const;
  const left = Object.entries<Stored>(data.owner[table]).filter(([id]) => id !== data.id);
  const watchers = watchersIn(project)(data);
  const monitors = project.json.monitors.filter((monitor) => !watchers.includes(monitor));
  return withJson(withTarget(project, data.owner, { [table]: Object.fromEntries(left) }), { monitors });
}
