// A run's state in the names of the source.
import { remembered } from '../base/lazy.ts';
import type { RunResult, TargetState } from '../driver/result.ts';
import { cellsOf, itemsIn, readName, StoredObject, type Memory } from '../driver/stored/read.ts';
import { plainOf, type Plain } from '../driver/stored/show.ts';
import type { StoredName, Symbols } from '../pages/compile/emit/symbols.ts';
import { ANY, ARRAY, OBJECT } from '../pages/kinds.ts';
import { stageOf, type Target, type Value } from '../project/model.ts';
import type { Snapshot } from '../workspace/files/snapshot.ts';

type Sourced = Pick<Snapshot, 'state'>;
type Data = Pick<TargetState, 'variables' | 'lists'>;

/** If not, its blocks say all that its pages do. Nothing is compiled to find out. */
export const isBeyondCore = ({ state }: Sourced): boolean => state.units.some(({ code }) => code.isBeyondCore);

const codeByName = remembered(
  ({ units }: Sourced['state']) => new Map(units.map(({ target, code }) => [target.isStage || target.name, code])),
);

export const codeOfTarget = ({ state }: Sourced, { isStage, name }: Pick<Target, 'isStage' | 'name'>) =>
  codeByName(state).get(isStage || name)!;

export const symbolsOf = (snapshot: Sourced, target: Pick<Target, 'isStage' | 'name'>): Symbols | undefined =>
  isBeyondCore(snapshot) ? codeOfTarget(snapshot, target).compiled().symbols : undefined;

/** An array of numbers or text, which is shown as any Scratch list is. */
export const isList = ({ type: { kinds, array }, layouts }: StoredName): boolean =>
  (kinds & ANY) === ARRAY && array !== undefined && !(layouts[array]!.items!.kinds & OBJECT);

/** A constant that no script changes a part of is no state of the game. */
export const isState = (it: StoredName) =>
  it.declared !== undefined || !it.isConst || cellsOf(it).some(({ changes }) => changes);

const ROOM = { items: 200, values: 5000 };

const memoryIn =
  (own: Data, stage: Data): Memory =>
  (name, onStage, isList) => {
    const table = (onStage ? stage : own)[isList ? 'lists' : 'variables'];
    return Object.hasOwn(table, name) ? { value: table[name]! } : undefined;
  };

/** `whole` names an array of which every item is wanted. */
function translated(
  { names, made }: Symbols,
  own: Data,
  stage: Data,
  whole?: string,
): Data & Pick<TargetState, 'values'> {
  const memory = memoryIn(own, stage);
  const hidden = new Set(made);
  const shown = <Held>(table: Record<string, Held>) =>
    new Map(Object.entries(table).filter(([name]) => !hidden.has(name)));
  const [variables, lists, values] = [shown(own.variables), shown(own.lists), new Map<string, Plain>()];
  for (const [identifier, stored] of names.filter(([, it]) => isState(it))) {
    const [name, value] = [stored.declared ?? identifier, readName(memory, stored)];
    const isArray = value instanceof StoredObject && !!value.layout.items;
    if (stored.declared !== undefined && stored.cell && stored.type.kinds & OBJECT) variables.delete(name);
    if (!(stored.type.kinds & OBJECT))
      variables.set(name, typeof value === 'object' ? String(value) : (variables.get(name) ?? String(value)));
    else if (isArray && isList(stored)) {
      const { list } = value.layout;
      lists.set(name, (list ? itemsIn(memory, list) : value.items()).map(String));
    } else {
      if (!stored.cell) lists.delete(name);
      values.set(name, isArray && name === whole ? value.items().map((it) => plainOf(it, ROOM)) : plainOf(value, ROOM));
    }
  }
  return {
    variables: Object.fromEntries(variables),
    lists: Object.fromEntries(lists),
    ...(values.size > 0 && { values: Object.fromEntries(values) }),
  };
}

/** Only a target that is beyond the core has anything to hide, and only the stage holds names for others. */
function symbolsToShow(snapshot: Sourced, target: Pick<Target, 'isStage' | 'name'>): Symbols | undefined {
  return target.isStage || codeOfTarget(snapshot, target).isBeyondCore ? symbolsOf(snapshot, target) : undefined;
}

/** With what the pages name in place of what the compiler made. */
export function inSourceTerms(snapshot: Sourced, result: RunResult, whole?: string): RunResult {
  if (!isBeyondCore(snapshot)) return result;
  const targets = result.targets.map((target, at) => {
    const symbols = symbolsToShow(snapshot, { isStage: at === 0, name: target.name });
    return symbols ? { ...target, ...translated(symbols, target, result.targets[0]!, whole) } : target;
  });
  return { ...result, targets };
}

const savedIn = ({ variables, lists }: Target) =>
  ({
    variables: Object.fromEntries(Object.values(variables).map(([name, value]) => [name, value])),
    lists: Object.fromEntries(Object.values(lists).map(([name, items]) => [name, items])),
  }) as { variables: Record<string, Value>; lists: Record<string, Value[]> } as Data;

/** A target's names as the project is saved, with its constants. Undefined if its variables and lists say it all. */
export function savedInSourceTerms(snapshot: Snapshot, target: Target) {
  const symbols = symbolsToShow(snapshot, target);
  if (!symbols) return undefined;
  const [own, stage] = [savedIn(target), savedIn(stageOf(snapshot.project))];
  const constants = symbols.names.filter(([, it]) => !isState(it));
  return {
    ...translated(symbols, own, stage),
    constants: Object.fromEntries<unknown>(
      constants.map(([name, it]) => [name, plainOf(readName(memoryIn(own, stage), it), ROOM)]),
    ),
  };
}

/** The ids of the variables and lists that hold no name's value by themselves: locals, tables and counters. */
export function hiddenIds(snapshot: Sourced, target: Target): string[] {
  const { names = [], made = [] } = symbolsToShow(snapshot, target) ?? {};
  const hidden = new Set(made);
  for (const [, { cell, type, layouts }] of names) {
    const unboxed = Object.values(layouts).flatMap(({ list, fields = [] }) => [
      list,
      ...fields.map(({ variable }) => variable),
    ]);
    for (const it of [...unboxed, type.kinds & OBJECT ? undefined : cell])
      if (it && 'name' in it) hidden.delete(it.name);
  }
  return Object.entries({ ...target.variables, ...target.lists }).flatMap(([id, [name]]) =>
    hidden.has(name) ? id : [],
  );
}
