// The names and ids of all variables and lists, and what each target saves.
import { remembered } from '../../../base/lazy.ts';
import type { Target } from '../../../project/model.ts';
import type { DataKind, Field } from '../../../project/scripts/index.ts';
import { OBJECT } from '../../kinds.ts';
import { dataName, type Scope } from '../../scope.ts';
import { freshDataId } from '../data.ts';
import type { List, Variable } from '../ir/index.ts';
import { isFolded } from '../optimise/setup.ts';
import type { Program } from '../program.ts';

type Stored = Variable | List;

/** What a variable or list is for. */
export interface Use {
  /** `value`: it lasts, and holds no rows. `memory`: it holds rows, or is a part of a table. */
  role?: 'value' | 'local' | 'memory';
  /** Its name at the top of a page or module. */
  identifier?: string;
  /** Where that name is not one that the plain core declares. */
  file?: string;
}

const kindOf = (it: Stored): DataKind => ('items' in it ? 'list' : 'variable');
const namesIn = ({ variables, lists }: Target) =>
  [variables, lists].flatMap((it) => Object.values(it).map(([name]) => name));

/** JSON has no Infinity. */
const saved = (value: unknown) => (typeof value === 'number' && !Number.isFinite(value) ? String(value) : value);

export class Storage {
  private readonly fields = new Map<Stored, Field>();
  private readonly fieldsIn = remembered((_home: Scope): [Stored, Field][] => []);
  private readonly taken = new Map<Scope, Set<string>>();

  constructor(private readonly program: Program) {
    const named = program.variables.flatMap((variable): Stored[] => {
      const { storage, role, data } = variable;
      if (storage && !(storage instanceof Map)) return role === 'named' ? [storage] : [];
      return role === 'named' && (data ?? (!storage && !isFolded(variable))) ? [variable] : [];
    });
    // A page's own names come first, and the stage's before a sprite's.
    for (const it of named.toSorted((a, b) => Number(b.home.target.isStage) - Number(a.home.target.isStage)))
      this.fieldOf(it);
  }

  private takenIn(home: Scope): Set<string> {
    const { stage, sprites } = this.program.world;
    if (!this.taken.has(home))
      this.taken.set(home, new Set([home.target, stage, ...(home.target.isStage ? sprites : [])].flatMap(namesIn)));
    return this.taken.get(home)!;
  }

  private nameFor(it: Stored): string {
    const { home, owner } = it;
    if (it.data) return it.data.name;
    const near = home.target.isStage ? [home, ...this.taken.keys()] : [home, this.program.stage];
    const isFree = (name: string) => near.every((one) => !this.takenIn(one).has(name));
    // A name that starts with a cloud would be a cloud variable.
    const own = it.name.replace(/^☁/, '');
    const longer = owner ? `${own} (${owner.name})` : own;
    let name = isFree(own) ? own : longer;
    for (let count = 2; !isFree(name); count++) name = `${longer} ${count}`;
    this.takenIn(home).add(name);
    return name;
  }

  fieldOf(it: Stored): Field {
    // A generic block names a list by the variable that stands for it.
    if ('role' in it && it.data?.kind === 'list' && it.storage) return this.fieldOf(it.storage as List);
    let field = this.fields.get(it);
    if (!field) {
      const [value, kind] = [this.nameFor(it), kindOf(it)];
      field = { value, id: it.data?.kind === kind ? it.data.id : this.idFor(it.home, kind, value) };
      this.fields.set(it, field);
      this.fieldsIn(it.home).push([it, field]);
    }
    return field;
  }

  /** A declared one that was renamed still has the id of its old name. */
  private idFor({ target, dataIds }: Scope, kind: DataKind, name: string): string {
    let id = dataIds?.get(dataName(target, { kind, name })) ?? freshDataId(target, kind, name, 0);
    for (let twin = 1; Object.hasOwn(target[`${kind}s`], id); twin++) id = freshDataId(target, kind, name, twin);
    return id;
  }

  /** By kind and id. */
  usesIn(home: Scope): Map<string, Use> {
    const identifiers = new Map([...home.data].map(([identifier, data]) => [data, identifier]));
    const named = this.program.variables.filter((it) => it.home === home && it.at && !it.data);
    const holders = new Map<unknown, Variable>(named.map((it) => [it.storage ?? it, it]));
    const uses = this.fieldsIn(home).map(([it, { id }]): [string, Use] => {
      const isNamed = 'items' in it ? !!it.data || it.isNamed : it.role === 'named';
      const role =
        (it.owner || it.name.endsWith(' result')) && !isNamed
          ? 'local'
          : isNamed && !((it.type?.kinds ?? 0) & OBJECT)
            ? 'value'
            : 'memory';
      const holder = holders.get(it);
      const identifier = it.data ? identifiers.get(it.data) : holder?.name;
      return [kindOf(it) + id, { role, identifier, file: holder?.at!.source.file }];
    });
    // One that no block uses has no field.
    const unused = [...home.data].map(([identifier, { kind, id }]): [string, Use] => [
      kind + id,
      { role: 'value', identifier },
    ]);
    return new Map([...unused, ...uses]);
  }

  /** Undefined if the project has no need of it. */
  nameOf = (it: Stored): string | undefined => this.fields.get(it)?.value ?? it.data?.name;

  /** The names of the variables and lists that no page declares in the plain core. */
  madeIn = (home: Scope): string[] => this.fieldsIn(home).flatMap(([it, { value }]) => (it.data ? [] : value));

  /** The target's variables and lists. They are the same objects as before where nothing has changed. */
  dataOf(home: Scope): Pick<Target, 'variables' | 'lists'> {
    const { variables, lists } = home.target;
    const tables = { variable: { ...variables }, list: { ...lists } } as Record<DataKind, Record<string, unknown[]>>;
    const changed = new Set<DataKind>();
    for (const [it, { value: name, id }] of this.fieldsIn(home)) {
      const [kind, value] =
        'items' in it
          ? (['list', it.items] as const)
          : (['variable', it.value !== undefined ? it.value : it.role === 'named' ? '' : 0] as const);
      const old = tables[kind][id!];
      if (old?.[1] === value) continue;
      tables[kind][id!] = [name, Array.isArray(value) ? value.map(saved) : saved(value), ...(old?.slice(2) ?? [])];
      changed.add(kind);
      if (it.data && it.data.kind !== kind) {
        delete tables.list[it.data.id];
        changed.add('list');
      }
    }
    return {
      variables: changed.has('variable') ? (tables.variable as Target['variables']) : variables,
      lists: changed.has('list') ? (tables.list as Target['lists']) : lists,
    };
  }
}
