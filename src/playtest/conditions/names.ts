import { lazy, remembered, type Lazy } from '../../base/lazy.ts';
import type { Expression } from '../../driver/conditions/expression.ts';
import { nameData } from '../../pages/arrange.ts';
import type { TopLevel } from '../../pages/compile/emit/functions.ts';
import type { StoredName, Symbols } from '../../pages/compile/emit/symbols.ts';
import { isMemoryMessage } from '../../pages/compile/signals.ts';
import { chooseIdentifiers } from '../../pages/identifiers.ts';
import { BOOLEAN, dataKey } from '../../pages/kinds.ts';
import { spritesOf, STAGE_ALIAS, stageOf, type Target } from '../../project/model.ts';
import { dataOf, type Data } from '../../project/scripts/index.ts';
import { recordsIn } from '../../workspace/files/page-index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { codeOfTarget, symbolsOf } from '../source.ts';
import type { Dialect } from './dialect.ts';
import type { Term } from './term.ts';

/** The project whose names a condition uses, such as a snapshot. */
export interface Scope extends Pick<Snapshot, 'project' | 'pageIndex' | 'state'> {
  /** Other names for a sprite, variable or list, by its name in lower case. With these, letter case is forgiven too. */
  accepted?: ReadonlyMap<string, string[]>;
  /** Stands for any project: every name is taken to exist, so that only faults of form remain. */
  isStandIn?: boolean;
  /** With it, the project is an empty one. */
  dialect?: Dialect;
  /** What earlier steps of a scenario have remembered. */
  remembered?: ReadonlyMap<string, Term>;
}

/** A variable or list, or another name at the top of the source. */
export type Named = Pick<Data, 'kind' | 'name'> & { stored?: StoredName };

const byIdentifier = (names: Symbols['names']) =>
  new Map(
    names.map(([identifier, stored]): [string, Named] => [
      identifier,
      { kind: stored.type.array === undefined ? 'variable' : 'list', name: stored.declared ?? identifier, stored },
    ]),
  );

/** What a condition can name in one project. */
export class Names {
  readonly stage: Target;
  readonly targets: Target[];
  /** By identifier: `Red Car` is `redCar`, as a variable of that name would be. */
  readonly sprites: Map<string, Target>;
  private readonly records: Lazy<ReturnType<typeof recordsIn>>;
  private readonly data = new Map<Target, Map<string, Named>>();

  constructor(readonly scope: Scope) {
    const { project } = scope;
    const sprites = spritesOf(project);
    const wishes = sprites.map(({ name }) => ({ name, noun: 'Sprite' }));
    const identifiers = chooseIdentifiers(wishes, () => false);
    this.stage = stageOf(project);
    this.targets = project.json.targets;
    const stageName = identifiers.includes('Stage') ? STAGE_ALIAS : 'Stage';
    this.sprites = new Map([[stageName, this.stage], ...sprites.map((it, at) => [identifiers[at]!, it] as const)]);
    this.records = lazy(() => recordsIn(scope.pageIndex));
  }

  /** A target's own names, by the identifiers in its pages and then as Scratch has them. */
  dataOf(target: Target): Map<string, Named> {
    if (!this.data.has(target)) {
      const [inPages, own] = [this.inPages(target), this.allIn(target)];
      this.data.set(target, new Map([...own.map((data) => [data.name, data] as const), ...inPages]));
    }
    return this.data.get(target)!;
  }

  functionsOf = (target: Target): TopLevel => codeOfTarget(this.scope, target).compiled().topLevel;

  /** Also those that share a name, and those that only a script changed in an editor has. */
  allIn(target: Target): Named[] {
    const symbols = symbolsOf(this.scope, target);
    if (!symbols) return dataOf(target);
    const known = new Set([...symbols.made, ...symbols.names.map(([, { declared }]) => declared)]);
    return [...this.inPages(target).values(), ...dataOf(target).filter(({ name }) => !known.has(name))];
  }

  private inPages(target: Target): ReadonlyMap<string, Named> {
    const symbols = symbolsOf(this.scope, target);
    if (!symbols) return this.plainNames(target);
    return byIdentifier(symbols.names);
  }

  readonly inKit = lazy(() => byIdentifier(symbolsOf(this.scope, this.stage)?.inKit ?? []));

  private readonly plainNames = remembered((target: Target): ReadonlyMap<string, Data> => {
    if (symbolsOf(this.scope, target)) return codeOfTarget(this.scope, target).scope().data;
    const globals = target.isStage ? undefined : this.plainNames(this.stage);
    return nameData(target, this.records()(target), globals);
  });

  /** Whether this reads a variable of the plain core into which true or false is put. */
  holdsTruths({ op, args: [data] }: Expression): boolean {
    const [owner, , name] = op === 'read' ? data!.args : [];
    const target =
      owner?.op === 'stage'
        ? this.stage
        : spritesOf(this.scope.project).find((it) => it.name === owner?.args[0]?.value);
    const variable = target && dataOf(target).find((it) => it.kind === 'variable' && it.name === name!.value);
    return !!variable && this.scope.state.kinds().get(dataKey(target, 'variable', variable.id)) === BOOLEAN;
  }

  get messages(): string[] {
    return this.targets
      .flatMap(({ broadcasts }) => Object.values(broadcasts).map(String))
      .filter((it) => !isMemoryMessage(it));
  }
}

export const namesOf = remembered((scope: Scope) => new Names(scope));
