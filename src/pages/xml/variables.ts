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

function withData(target: Target, kind: DataKind, name: string, isCloud: boolean): Target {
  let id = freshDataId(target, kind, name, 0);
  // A variable that has been renamed still has the id that was made from this name.
  while (Object.hasOwn(kind === 'list' ? target.lists : target.variables, id)) id += '+';
  if (kind === 'list') return { ...target, lists: { ...target.lists, [id]: [name, []] } };
  return { ...target, variables: { ...target.variables, [id]: isCloud ? [name, 0, true] : [name, 0] } };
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
    for (const element of elements) attempt(() => this.one(element, fallback));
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

  private one(element: Element, fallback: NewData): void {
    const { text: name, attributes } = element;
    const type = attributes.get('type') ?? '';
    // A message needs no declaration: it is there once a block names it.
    if (type === 'broadcast_msg') return;
    const refuse = (rule: string, message: string) => this.source.refuse(element, rule, message);
    const kind =
      KINDS.get(type) ?? refuse('arguments', `There is no type ${quote(type)}. Leave it out, or write "list".`);
    if (attributes.has('id')) this.names.set(`${kind} ${attributes.get('id')}`, name);
    const { target, stage, sprites } = this.scope;
    const has = (owner: Target) => dataOf(owner).some((it) => it.kind === kind && it.name === name);
    const said = attributes.get('islocal');
    if (has(target)) return;
    if (has(stage)) {
      if (said !== 'true') return;
      refuse(
        'already-global',
        `The stage has ${quote(name)} for all sprites already. Remove islocal, or choose another name.`,
      );
    }
    const isLocal = !target.isStage && (said ? said === 'true' : fallback === 'local');
    const owner = isLocal ? undefined : sprites.find(has);
    if (owner)
      refuse(
        'already-private',
        `${owner.name} has a private ${quote(name)}. Add islocal="true", or choose another name.`,
      );
    const made = withData(isLocal ? target : stage, kind, name, !isLocal && attributes.get('iscloud') === 'true');
    this.scope = { ...this.scope, target: isLocal || target.isStage ? made : target, stage: isLocal ? stage : made };
  }
}
