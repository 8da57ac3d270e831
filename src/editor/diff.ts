// From two states of a project to the change between them.
import { isDeepStrictEqual } from 'node:util';
import { assetFileName, type Asset, type Monitor, type Project, type Target } from '../project/model.ts';
import { PROPERTIES, type Change, type DataChange, type MediaPlace, type TargetChange } from './change.ts';
import { diffScripts } from './diff-scripts.ts';
import { extensionsOf } from './foreign-code.ts';

const TARGET_KEYS = [
  ...['isStage', 'name', 'variables', 'lists', 'broadcasts', 'blocks', 'comments', 'costumes', 'sounds', 'layerOrder'],
  ...PROPERTIES,
];
/** An editor works out `extensions` and `meta` by itself. */
const PROJECT_KEYS = ['targets', 'monitors', 'extensions', 'meta'];

const without = (object: object, keys: string[]) =>
  Object.fromEntries(Object.entries(object).filter(([key, value]) => value !== undefined && !keys.includes(key)));

const sameBut = (a: object, b: object, keys: string[]) => isDeepStrictEqual(without(a, keys), without(b, keys));

const isEmpty = (value: unknown) => value === undefined || (typeof value === 'object' && !Object.keys(value!).length);

/** For each target, its index before: that of its name, or else of a sprite that has lost its name and has its costumes. */
function earlierIndexes(before: Target[], after: Target[]): (number | undefined)[] {
  const left = new Set(before.keys());
  const take = (test: (old: Target) => boolean) => {
    const at = [...left].find((index) => test(before[index]!));
    left.delete(at!);
    return at;
  };
  return after
    .map(({ isStage, name }) => take((old) => old.isStage === isStage && (isStage || old.name === name)))
    .map((at, index) => at ?? take((old) => !old.isStage && isDeepStrictEqual(old.costumes, after[index]!.costumes)));
}

function diffMedia<Item extends Asset>(before: Item[], after: Item[]): { places?: MediaPlace[]; added: Item[] } {
  if (isDeepStrictEqual(before, after)) return { added: [] };
  const left = new Set(before.keys());
  const places = after.map((item) => {
    const same = [...left].filter((at) => before[at]!.assetId === item.assetId && sameBut(before[at]!, item, ['name']));
    const was = same.find((at) => before[at]!.name === item.name) ?? same[0];
    left.delete(was!);
    return { was, name: item.name };
  });
  return { places, added: after.filter((_, at) => places[at]!.was === undefined) };
}

function dataIn({ variables, lists, broadcasts }: Target) {
  const named = (kind: string, table: Target['variables'] | Target['lists']) =>
    Object.entries(table).map(([id, [name, value, cloud = false]]) => ({ kind, id, name, value, cloud }));
  const messages = Object.entries(broadcasts).map(([id, name]) => ({
    kind: 'message',
    id,
    name,
    value: name,
    cloud: false,
  }));
  return new Map([...named('variable', variables), ...named('list', lists), ...messages].map((it) => [it.id, it]));
}

/** A page shows 5 and "5" alike, and writing it back must not count as setting a value. */
const asText = (value: unknown) => (Array.isArray(value) ? value.map(String) : String(value));

function diffData(before: Target, after: Target) {
  const [was, is] = [dataIn(before), dataIn(after)];
  const isKept = (id: string) => was.get(id)?.kind === is.get(id)?.kind;
  const data = [...is.values()].flatMap(({ id, name, value, cloud }): DataChange[] => {
    const old = isKept(id) ? was.get(id) : undefined;
    if (!old) return cloud ? [{ id, name, cloud }] : [];
    if (old.value !== value && !isDeepStrictEqual(asText(old.value), asText(value)))
      return [{ id, name, cloud, value }];
    return old.name === name && old.cloud === cloud ? [] : [{ id, name, cloud }];
  });
  const fresh = <Table extends object>(table: Table) =>
    Object.fromEntries(Object.entries(table).filter(([id]) => !isKept(id))) as Table;
  return {
    edit: { data, removedData: [...was.keys()].filter((id) => !isKept(id)) },
    added: { variables: fresh(after.variables), lists: fresh(after.lists), broadcasts: fresh(after.broadcasts) },
  };
}

function diffTarget(before: Target, after: Target): Omit<TargetChange, 'was'> {
  const { edit: scriptEdit, ...code } = diffScripts(before, after);
  const data = diffData(before, after);
  const [costumes, sounds] = [diffMedia(before.costumes, after.costumes), diffMedia(before.sounds, after.sounds)];
  const worn = costumes.places?.findIndex(({ was }) => was === before.currentCostume) ?? -1;
  const expected: Target = worn < 0 ? before : { ...before, currentCostume: worn };
  const changed = PROPERTIES.filter((key) => after[key] !== undefined && after[key] !== expected[key]);
  const edit = Object.entries({
    name: after.isStage || after.name === before.name ? undefined : after.name,
    ...scriptEdit,
    ...data.edit,
    costumes: costumes.places,
    sounds: sounds.places,
    properties: Object.fromEntries(changed.map((key) => [key, after[key]])),
  }).filter(([key, value]) => (key === 'sounds' ? value : !isEmpty(value)));
  const added = { ...code, ...data.added, costumes: costumes.added, sounds: sounds.added };
  const hasNew = !Object.values(added).every(isEmpty);
  return {
    added: hasNew ? { isStage: false, name: after.name, ...added } : undefined,
    edit: hasNew || edit.length ? Object.fromEntries(edit) : undefined,
  };
}

/** New sprites come in at the front, so the others move only if their order has changed. */
function toFront(before: Target[], after: Target[], olds: (number | undefined)[]): number[] {
  const wanted = [...after.keys()]
    .filter((at) => !after[at]!.isStage)
    .sort((a, b) => (after[a]!.layerOrder ?? a) - (after[b]!.layerOrder ?? b));
  const layers = wanted.map((at) => before[olds[at]!]?.layerOrder);
  const first = layers.findIndex((layer, at) => layer === undefined || layer < (layers[at - 1] ?? -1));
  return first < 0 ? [] : wanted.slice(first);
}

function diffMonitors(before: Monitor[], after: Monitor[]) {
  const was = new Map(before.map((monitor) => [monitor.id, monitor]));
  const watched = ({ opcode, spriteName, params }: Monitor) => [opcode, spriteName ?? null, params];
  const kept = after.filter((it) => was.has(it.id) && isDeepStrictEqual(watched(was.get(it.id)!), watched(it)));
  const changedMonitors = kept.flatMap((monitor) => {
    const { id, value, params, ...look } = monitor;
    const changed = Object.entries(look).filter(([key, now]) => now !== was.get(id)![key]);
    return changed.length ? { id, ...Object.fromEntries(changed) } : [];
  });
  return {
    changedMonitors,
    removedMonitors: [...was.keys()].filter((id) => !kept.some((monitor) => monitor.id === id)),
    addedMonitors: after.filter((monitor) => !kept.includes(monitor)),
  };
}

function otherAssets({ json, assets }: Project): string[] {
  const media = new Set(json.targets.flatMap(({ costumes, sounds }) => [...costumes, ...sounds].map(assetFileName)));
  return [...assets.keys()].filter((name) => !media.has(name));
}

/** Undefined where the change touches what only loading the whole project can set, such as fonts or Gandi's frames. */
export function diffProjects(before: Project, after: Project): Change | undefined {
  const [was, is] = [before.json.targets, after.json.targets];
  const olds = earlierIndexes(was, is);
  const fitsInPlace =
    sameBut(before.json, after.json, PROJECT_KEYS) &&
    is.every((target, at) => olds[at] === undefined || sameBut(was[olds[at]]!, target, TARGET_KEYS)) &&
    otherAssets(after).every((name) => before.assets.has(name));
  if (!fitsInPlace) return undefined;
  return {
    targets: is.map((target, at) =>
      olds[at] === undefined ? { added: target } : { was: olds[at], ...diffTarget(was[olds[at]]!, target) },
    ),
    toFront: toFront(was, is, olds),
    ...diffMonitors(before.json.monitors, after.json.monitors),
    extensions: extensionsOf(after).builtIn,
  };
}
