// values.json: saved values that an editor has changed. The pages stay as they were written.
import { isDeepStrictEqual } from 'node:util';
import type { Diagnostic } from '../../base/diagnostic.ts';
import { remembered, type Lazy } from '../../base/lazy.ts';
import type { CompiledTarget } from '../../pages/compile/index.ts';
import { storedData } from '../../pages/print/declarations.ts';
import { quote } from '../../pages/syntax.ts';
import type { Target, Value } from '../../project/model.ts';
import { dataFinder, dataOf, scriptsOf, walk, type Data, type DataKind } from '../../project/scripts/index.ts';
import { shortHash } from '../../project/scripts/match.ts';
import { anything, jsonFile, listOf, oneOf, readJson, record, text } from '../files/json.ts';
import { note } from './notes.ts';
import { VALUES } from './paths.ts';

export interface KeptValue {
  kind: DataKind;
  name: string;
  /** A hash of the value that the pages give. Once they give another, that one counts. */
  replaces: string;
  value: Value | Value[];
}

const ENTRY = { kind: oneOf('variable', 'list'), name: text, replaces: text, value: anything };
const CHECK = record({ values: listOf(record(ENTRY, Object.keys(ENTRY))) });

/** Editors turn numbers into text and back. */
const asText = (value: unknown) => (Array.isArray(value) ? value.map(String) : String(value));

const isSameValue = (a: unknown, b: unknown): boolean => a === b || isDeepStrictEqual(asText(a), asText(b));

const hashOfValue = (value: unknown): string => shortHash(JSON.stringify(asText(value)));

export const valuesFile = (values: KeptValue[]): Lazy<Uint8Array> => jsonFile(() => ({ values }));

export const readValues = (file: Lazy<Uint8Array> | undefined, folder: string, findings: Diagnostic[]): KeptValue[] =>
  (readJson(file, `${folder}/${VALUES}`, CHECK, findings).values as KeptValue[] | undefined) ?? [];

/** The target with the values that still replace its own, and the list of those. */
export function withValues(target: Target, values: readonly KeptValue[]): { target: Target; kept: KeptValue[] } {
  if (!values.length) return { target, kept: [] };
  const find = dataFinder(target, target);
  const tables = { variable: { ...target.variables }, list: { ...target.lists } };
  const kept = values.filter(({ kind, name, replaces, value }) => {
    const data = find(kind, { value: name });
    const stored = data && storedData(target, data);
    if (!stored || hashOfValue(stored[1]) !== replaces || (kind === 'list' && !Array.isArray(value))) return false;
    return (tables[kind][data.id] = (stored as unknown[]).with(1, value) as never);
  });
  return { target: kept.length ? { ...target, variables: tables.variable, lists: tables.list } : target, kept };
}

const WRITES =
  /^data_(setvariableto|changevariableby|addtolist|delete(all)?oflist|insertatlist|replaceitemoflist)$|^control_for_each$/;

const writtenBy = remembered((target: Target) => {
  const names = new Set<string>();
  for (const { blocks } of scriptsOf(target)) {
    walk(blocks, ({ opcode, fields: { VARIABLE, LIST } }) => {
      if (WRITES.test(opcode)) names.add(VARIABLE ? `variable ${VARIABLE.value}` : `list ${LIST?.value}`);
    });
  }
  return names;
});

interface Pair {
  folder: string;
  /** With its saved values. */
  target: Target;
  compiled: CompiledTarget;
  /** A tool has just given them their values. */
  forced: readonly Data[];
}

function differingIn({ target: saved, compiled, forced }: Pair, all: readonly Target[]) {
  const target = { ...compiled.scope.target, ...compiled.data };
  const [find, writers] = [dataFinder(saved, saved), saved.isStage ? all : [saved]];
  return dataOf(target).flatMap((data) => {
    const { kind, name, id } = data;
    const [own, role] = [find(kind, { value: name, id }), compiled.uses.get(kind + id)?.role ?? 'value'];
    const [value, made] = [own && storedData(saved, own)[1], storedData(target, data)[1]];
    if (role === 'local' || !own || isSameValue(value, made)) return [];
    const isWritten =
      !forced.some((it) => it.id === own.id) && writers.some((it) => writtenBy(it).has(`${kind} ${own.name}`));
    return { kept: { kind, name, replaces: hashOfValue(made), value: value! }, isPlain: role === 'value', isWritten };
  });
}

const SHOWN_NAMES = 8;

/**
 * For each target, the saved values that are not those of its build, and that stay.
 * Rows of records mean nothing to another build, so they start again, and with them all that was played beside them.
 */
export function savedValuesIn(
  pairs: Pair[],
  all: readonly Target[],
  isRecordedBuild: boolean,
  notes: Diagnostic[],
): KeptValue[][] {
  const found = pairs.map((it) => differingIn(it, all));
  const wasPlayed = found.flat().some(({ isPlain, isWritten }) => isWritten && !isPlain);
  return found.map((own, at) => {
    const staying = own.filter(({ isPlain, isWritten }) => !(isWritten && wasPlayed) && (isPlain || isRecordedBuild));
    const names = own.filter((it) => it.isPlain && !staying.includes(it)).map(({ kept }) => quote(kept.name));
    const shown = names.slice(0, SHOWN_NAMES).join(', ') + (names.length > SHOWN_NAMES ? ' and more' : '');
    const message = `The game was saved after playing. The next build starts its records again, and gives ${shown} the value in the source. To keep another, use "variable set".`;
    if (names.length) notes.push(note(pairs[at]!.folder, undefined, message));
    return staying.map(({ kept }) => kept);
  });
}

export function keptNote(folder: string, kept: readonly KeptValue[]): Diagnostic[] {
  const names = kept
    .slice(0, SHOWN_NAMES)
    .map(({ name }) => quote(name))
    .join(', ');
  const message = `These start with a saved value, and not with the one in the source: ${names}${kept.length > SHOWN_NAMES ? ' and more' : ''}. To go back, delete ${folder}/${VALUES}.`;
  return kept.length ? [note(folder, undefined, message)] : [];
}
