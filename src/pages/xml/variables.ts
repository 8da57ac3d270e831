// <variables>: a declaration makes a variable or list only if there is none of its name.
import type { Target } from '../../project/model.ts';
import { dataFinder, dataOf, type DataKind, type Field } from '../../project/scripts/index.ts';
import { freshDataId } from '../compile/data.ts';
import { attempt, type SourceText } from '../compile/source.ts';
import type { Scope } from '../scope.ts';
import { quote } from '../syntax.ts';
import type { Element } from './document.ts';

export type NewData = 'global' | 'local';

const KINDS = new Map<string, DataKind>(Object.entries({ '': 'variable', scalar: 'variable', list: 'list' } as const));

/** A target's variables and lists, while more are being declared. */
class Draft {
  private readonly tables: Pick<Target, 'variables' | 'lists'>;
  private readonly names: Set<string>;
  private hasGrown = false;

  constructor(readonly before: Target) {
    this.tables = { variables: { ...before.variables }, lists: { ...before.lists } };
    this.names = new Set(dataOf(before).map(({ kind, name }) => kind + name));
  }

  get target(): Target {
    return this.hasGrown ? { ...this.before, ...this.tables } : this.before;
  }

  has(kind: DataKind, name: string): boolean {
    return this.names.has(kind + name);
  }

  add(kind: DataKind, name: string, isCloud: boolean): void {
    let id = freshDataId(this.before, kind, name, 0);
    // A variable that has been renamed still has the id that was made from this name.
    while (Object.hasOwn(this.tables[`${kind}s`], id)) id += '+';
    if (kind === 'list') this.tables.lists[id] = [name, []];
    else this.tables.variables[id] = isCloud ? [name, 0, true] : [name, 0];
    this.names.add(kind + name);
    this.hasGrown = true;
  }
}

interface Drafts {
  own: Draft;
  stage: Draft;
  sprites: Draft[];
}

export class Variables {
  /** With what has been declared. */
  scope: Scope;
  /** The names that the text gives to its own ids. */
  private readonly names = new Map<string | undefined, string>();

  constructor(
    private readonly source: SourceText,
    scope: Scope,
  ) {
    this.scope = scope;
  }

  declare(elements: Element[], fallback: NewData): void {
    const { target, sprites } = this.scope;
    const stage = new Draft(this.scope.stage);
    const drafts = {
      own: target.isStage ? stage : new Draft(target),
      stage,
      sprites: sprites.map((it) => new Draft(it)),
    };
    for (const element of elements) attempt(() => this.one(element, fallback, drafts));
    const declared = stage.target;
    this.scope = { ...this.scope, stage: declared, target: target.isStage ? declared : drafts.own.target };
  }

  /** An id counts only together with its name, since the text may come from another project. */
  field(kind: DataKind, element: Element): Field {
    const id = element.attributes.get('id');
    const declared = this.names.get(`${kind} ${id}`);
    const value = element.text || (declared ?? '');
    if (declared !== undefined && declared !== value) {
      const message = `This id is declared as ${quote(declared)}, and named ${quote(value)} here. Correct one of the two.`;
      this.source.report('error', element, 'declared-twice', message);
    }
    const find = dataFinder(this.scope.target, this.scope.stage);
    const byId = find(kind, { id, value });
    const data = byId?.name === value ? byId : find(kind, { value });
    return { value, id: data?.id ?? (byId ? undefined : id) };
  }

  private one(element: Element, fallback: NewData, { own, stage, sprites }: Drafts): void {
    const { text: name, attributes } = element;
    const type = attributes.get('type') ?? '';
    // A message needs no declaration: it is there once a block names it.
    if (type === 'broadcast_msg') return;
    const refuse = (rule: string, message: string) => this.source.refuse(element, rule, message);
    const kind =
      KINDS.get(type) ?? refuse('arguments', `There is no type ${quote(type)}. Leave it out, or write "list".`);
    if (attributes.has('id')) this.names.set(`${kind} ${attributes.get('id')}`, name);
    const has = (draft: Draft) => draft.has(kind, name);
    const said = attributes.get('islocal');
    if (has(own)) return;
    if (has(stage)) {
      if (said !== 'true') return;
      refuse(
        'already-global',
        `The stage has ${quote(name)} for all sprites already. Remove islocal, or choose another name.`,
      );
    }
    const isLocal = own !== stage && (said ? said === 'true' : fallback === 'local');
    const owner = isLocal ? undefined : sprites.find(has);
    if (owner)
      refuse(
        'already-private',
        `${owner.before.name} has a private ${quote(name)}. Add islocal="true", or choose another name.`,
      );
    (isLocal ? own : stage).add(kind, name, !isLocal && attributes.get('iscloud') === 'true');
  }
}
