// variables.json: what pages leave unsaid about a target's variables and lists.
import type { Diagnostic } from '../../base/diagnostic.ts';
import type { Lazy } from '../../base/lazy.ts';
import type { Saved } from '../../pages/compile/data.ts';
import { anything, boolean, is, isRecord, jsonFile, listOf, readJson, record, text, type Json } from './json.ts';

export const VARIABLES = 'variables.json';

const SHARED = { name: text, id: text, page: text, identifier: text, cloud: boolean };
const scalar = is('a number, text, true or false', (value) => !isRecord(value) && !Array.isArray(value));
const CHECK = record({
  variables: listOf(record({ ...SHARED, value: scalar }, ['name'])),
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
