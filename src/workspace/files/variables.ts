// variables.json: what pages leave unsaid about a target's variables and lists.
import type { Diagnostic } from '../../base/diagnostic.ts';
import type { Lazy } from '../../base/lazy.ts';
import type { Declared, Saved } from '../../pages/compile/data.ts';
import type { Target } from '../../project/model.ts';
import { dataOf, type Data } from '../../project/scripts/index.ts';
import { anything, boolean, jsonFile, listOf, readJson, record, text, type Json } from './json.ts';

export const VARIABLES = 'variables.json';

const SHARED = { name: text, id: text, page: text, identifier: text, cloud: boolean, storedAs: anything };
const CHECK = record({
  variables: listOf(record({ ...SHARED, value: anything }, ['name'])),
  lists: listOf(record({ ...SHARED, items: listOf(anything) }, ['name'])),
});

export function variablesFile(saved: Lazy<readonly Saved[]>, folder: string): Lazy<Uint8Array> {
  const entries = (wanted: Saved['kind']) =>
    saved().flatMap(({ kind, value, page, ...entry }) =>
      kind === wanted
        ? { ...entry, page: page?.slice(folder.length + 1), [kind === 'list' ? 'items' : 'value']: value }
        : [],
    );
  return jsonFile(() => ({ variables: entries('variable'), lists: entries('list') }));
}

export function readVariables(file: Lazy<Uint8Array> | undefined, folder: string, findings: Diagnostic[]): Saved[] {
  const { variables = [], lists = [] } = readJson(file, `${folder}/${VARIABLES}`, CHECK, findings) as Record<
    string,
    Json[]
  >;
  const saved =
    (kind: Saved['kind']) =>
    ({ items, page, ...entry }: Json) =>
      ({ kind, value: items, ...entry, page: page && `${folder}/${String(page)}` }) as Saved;
  return [...variables.map(saved('variable')), ...lists.map(saved('list'))];
}

const keyOf = ({ kind, name }: Pick<Saved, 'kind' | 'name'>) => `${kind} ${name}`;

const holdsSomething = ({ value = '' }: Saved) =>
  Array.isArray(value) ? value.length > 0 : !['', '0', 0].includes(value as string);

/** The values that no page declares. They stay in the file, since a declaration may have been renamed by hand. */
export function unclaimed(filed: readonly Saved[], data: readonly Data[]): Saved[] {
  const declared = new Set(data.map(keyOf));
  return filed.filter((it) => !declared.has(keyOf(it)) && holdsSomething(it));
}

/**
 * A long value is found by its name, so renaming its declaration would leave it behind, and no page would show that.
 * It is an error in the edit that does so, for which `before` is given, and a warning in files that are so already.
 */
export function reportUnclaimed({ data, owners }: Declared, filed: readonly Saved[], before?: Target): void {
  const lost = unclaimed(filed, [...data.values()]);
  if (!lost.length) return;
  const listed = new Set(filed.filter(holdsSomething).map(keyOf));
  const earlier = new Set(before && dataOf(before).map(keyOf));
  for (const [identifier, own] of data) {
    const declaration = owners.get(identifier)!;
    const left = lost.find(({ kind }) => kind === own.kind);
    if (!left || declaration.value !== undefined || listed.has(keyOf(own)) || earlier.has(keyOf(own))) continue;
    const [name, isEdit] = [JSON.stringify(left.name), earlier.has(keyOf(left))];
    const held = Array.isArray(left.value) ? `the ${left.value.length} items` : 'the value';
    const advice = isEdit
      ? 'To rename it, use "variable rename".'
      : `To rename it, change its name in ${VARIABLES} too.`;
    const message = `This starts empty, and ${held} of ${name} would be lost. ${advice} If it is a new one, give it a value.`;
    declaration.source.report(isEdit ? 'error' : 'warning', declaration, 'lost-value', message);
  }
}
