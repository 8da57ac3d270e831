import type { Target } from '../model.ts';
import type { Block, Field } from './tree.ts';

export type DataKind = 'variable' | 'list';

/** A declared variable or list. */
export interface Data {
  kind: DataKind;
  id: string;
  name: string;
  global: boolean;
  /** How many of the same kind and name come before it in its target. */
  twin: number;
}

export type DataFinder = (kind: DataKind, field: Field) => Data | undefined;

/** The kind of data that a field of this name refers to. */
export const dataKindOf = (fieldName: string): DataKind | undefined =>
  fieldName === 'VARIABLE' ? 'variable' : fieldName === 'LIST' ? 'list' : undefined;

export function dataOf(target: Target): Data[] {
  return (['variable', 'list'] as const).flatMap((kind) => {
    const seen = new Map<string, number>();
    return Object.entries<readonly unknown[]>(kind === 'list' ? target.lists : target.variables).map(([id, stored]) => {
      const name = String(stored[0]);
      const twin = seen.get(name) ?? 0;
      seen.set(name, twin + 1);
      return { kind, id, name, global: target.isStage, twin };
    });
  });
}

/** The same declarations give the same finder, so that what was worked out with it can be kept. */
const finders = new WeakMap<Target['variables'], { find: DataFinder; [part: string]: unknown }>();

/** Finds what a field refers to as the VM does: by id and then by name, the sprite's own before the stage's. */
export function dataFinder(target: Target, stage: Target): DataFinder {
  const [{ lists, isStage }, kept] = [target, finders.get(target.variables)];
  if (
    kept?.lists === lists &&
    kept.isStage === isStage &&
    kept.globals === stage.variables &&
    kept.globalLists === stage.lists
  )
    return kept.find;
  const find = makeFinder(target, stage);
  finders.set(target.variables, { lists, isStage, globals: stage.variables, globalLists: stage.lists, find });
  return find;
}

function makeFinder(target: Target, stage: Target): DataFinder {
  const tables = () => ({ variable: new Map<string | undefined, Data>(), list: new Map<string | undefined, Data>() });
  const [byId, byName] = [tables(), tables()];
  for (const data of [...dataOf(target), ...(target.isStage ? [] : dataOf(stage))].reverse()) {
    byId[data.kind].set(data.id, data);
    byName[data.kind].set(data.name, data);
  }
  return (kind, { id, value }) => byId[kind].get(id) ?? byName[kind].get(value);
}

/** What the prototype of a custom block, or a call to one, says about it. */
export interface Signature {
  proccode: string;
  argumentIds: string[];
  /** Only a prototype has names. */
  argumentNames: string[];
  warp: boolean;
  /** TurboWarp's `return`, and Gandi's `isreporter`, `isglobal` and `targetid`, where they are set. */
  flags: Record<string, string>;
}

export const CALL = 'procedures_call';
export const GANDI_REPORTER_CALL = 'procedures_call_with_return';

export const isCall = ({ opcode }: Pick<Block, 'opcode'>): boolean => opcode === CALL || opcode === GANDI_REPORTER_CALL;

export const PLACEHOLDER = /(?<!\\)%([snb])/g;

/** `s` (text or number), `n` (number) or `b` (boolean) for each input. */
export const inputTypes = (proccode: string): string[] => [...proccode.matchAll(PLACEHOLDER)].map((found) => found[1]!);

export const PROCEDURE_FLAGS = ['return', 'isreporter', 'isglobal', 'targetid'];

/** Mutations hold their lists as JSON text. */
export function listIn(stored: unknown): string[] | undefined {
  try {
    const list: unknown = typeof stored === 'string' ? JSON.parse(stored) : stored;
    return Array.isArray(list) ? list.map(String) : undefined;
  } catch {
    return undefined;
  }
}

export function signatureOf({ mutation }: Pick<Block, 'mutation'>): Signature | undefined {
  if (typeof mutation?.proccode !== 'string') return undefined;
  const flags: Signature['flags'] = {};
  for (const flag of PROCEDURE_FLAGS) {
    if (mutation[flag] && mutation[flag] !== 'false') flags[flag] = String(mutation[flag]);
  }
  return {
    proccode: mutation.proccode,
    argumentIds: listIn(mutation.argumentids) ?? [],
    argumentNames: listIn(mutation.argumentnames) ?? [],
    warp: String(mutation.warp) === 'true',
    flags,
  };
}

/** The signature that a `define` hat declares. */
export function definitionOf(block: Block): Signature | undefined {
  const input = block.opcode === 'procedures_definition' ? block.inputs.custom_block : undefined;
  const prototype = input?.shadow ?? input?.blocks[0];
  return prototype && signatureOf(prototype);
}
