// From the declarations on a target's pages to its variables and lists.
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../base/group.ts';
import type { Target, Value } from '../../project/model.ts';
import type { Data, DataKind } from '../../project/scripts/index.ts';
import { shortHash } from '../../project/scripts/match.ts';
import type { Declaration } from './declarations.ts';

/** What is known of a variable or list apart from its pages. */
export interface Saved {
  kind: DataKind;
  name: string;
  id?: string;
  value?: Value | Value[];
  /** The value that its page gives, where a number there is stored as text. */
  storedAs?: Value | Value[];
  cloud?: boolean;
  /** Of several pages that declare it, the one whose value counts. */
  page?: string;
  /** Where it is not the name. */
  identifier?: string;
}

export interface Declared {
  variables: Target['variables'];
  lists: Target['lists'];
  /** By identifier. */
  data: Map<string, Data>;
  /** The declaration that counts, by identifier. */
  owners: Map<string, Declaration>;
  /** What the pages leave unsaid, and would need to declare the same again. */
  unsaid: Saved[];
}

function ownerAmong(declarations: Declaration[], page: string | undefined): Declaration {
  const own = page === undefined ? undefined : declarations.find(({ source }) => source.file === page);
  return own ?? declarations.find(({ value }) => value !== undefined) ?? declarations[0]!;
}

/** What a page says, with each number that was stored as text stored so again. */
function asStored(said: Value | Value[], stored: unknown): Value | Value[] {
  if (!Array.isArray(said)) return typeof said === 'number' && stored === String(said) ? stored : said;
  if (!Array.isArray(stored)) return said;
  const items = said.map((item, at) => asStored(item, stored[at]) as Value);
  return items.every((item, at) => item === said[at]) ? said : items;
}

export const freshDataId = (target: Target, kind: DataKind, name: string, twin: number): string =>
  `${kind}-${shortHash(`${target.isStage || target.name}/${kind} ${name}/${twin}`)}`;

export function declareData(declarations: readonly Declaration[], saved: readonly Saved[], target: Target): Declared {
  const savedByName = groupBy(saved, ({ kind, name }) => `${kind} ${name}`);
  const savedByIdentifier = groupBy(saved, ({ identifier, name }) => identifier ?? name);
  const twins = new Map<string, number>();
  const ids = new Set<string>();
  const entries = { variable: [] as [string, unknown][], list: [] as [string, unknown][] };
  const result = { data: new Map<string, Data>(), owners: new Map<string, Declaration>(), unsaid: [] as Saved[] };

  for (const [identifier, group] of groupBy(declarations, (it) => it.identifier)) {
    const said = group.find(({ kind }) => kind) ?? savedByIdentifier.get(identifier)?.[0];
    const { kind = 'variable', name = identifier, cloud = false } = said ?? {};
    const key = `${kind} ${name}`;
    const twin = twins.get(key) ?? 0;
    twins.set(key, twin + 1);
    const known = savedByName.get(key)?.[twin];
    const id = known?.id === undefined || ids.has(kind + known.id) ? freshDataId(target, kind, name, twin) : known.id;
    ids.add(kind + id);
    const owner = ownerAmong(group, known?.page);
    const value =
      owner.value !== undefined
        ? asStored(owner.value, known?.storedAs)
        : known?.value !== undefined
          ? known.value
          : kind === 'list'
            ? []
            : owner.kind || cloud
              ? 0
              : '';
    entries[kind].push([id, cloud ? [name, value, true] : [name, value]]);
    result.data.set(identifier, { kind, id, name, global: target.isStage, twin });
    result.owners.set(identifier, owner);
    const isBare = !group.some((it) => it.kind);
    result.unsaid.push({
      kind,
      name,
      id,
      ...(owner.value === undefined ? { value } : value !== owner.value && { storedAs: value }),
      ...(owner !== ownerAmong(group, undefined) && { page: owner.source.file }),
      ...(isBare && identifier !== name && { identifier }),
      ...(isBare && cloud && { cloud }),
    });
  }
  const keep = <T>(old: T, made: [string, unknown][]) => {
    const table = Object.fromEntries(made) as T;
    return isDeepStrictEqual(old, table) ? old : table;
  };
  return { ...result, variables: keep(target.variables, entries.variable), lists: keep(target.lists, entries.list) };
}

/** Reports declarations that disagree with the one that counts, or with the stage's. */
export function checkDeclarations(
  declarations: readonly Declaration[],
  { data, owners }: Declared,
  globals?: ReadonlyMap<string, Data>,
): void {
  for (const declaration of declarations) {
    const { source, identifier, kind, name, value } = declaration;
    const [owner, own] = [owners.get(identifier)!, data.get(identifier)!];
    if (globals?.has(identifier)) {
      const message = `The stage declares ${identifier} for all sprites already. Remove this line to use that one, or choose another name.`;
      source.report('error', declaration, 'already-global', message);
    } else if (kind && (kind !== own.kind || name !== own.name)) {
      const message = `Another page declares ${identifier} as the ${own.kind} ${JSON.stringify(own.name)}. Choose another name here.`;
      source.report('error', declaration, 'declared-twice', message);
    } else if (declaration !== owner && value !== undefined && !isDeepStrictEqual(value, owner.value)) {
      const message = `${identifier} keeps the value that it has in ${owner.source.file}. Change it there, and write let ${identifier}; here.`;
      source.report('warning', declaration, 'declared-twice', message);
    }
  }
}
