import { lazy, remembered, type Lazy } from '../../base/lazy.ts';
import { nameData } from '../../pages/arrange.ts';
import { chooseIdentifiers } from '../../pages/identifiers.ts';
import { spritesOf, STAGE_ALIAS, stageOf, type Target } from '../../project/model.ts';
import { dataOf, type Data } from '../../project/scripts/index.ts';
import { recordsIn } from '../../workspace/files/page-index.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';

/** The project whose names a condition uses, such as a snapshot. */
export interface Scope extends Pick<Snapshot, 'project' | 'pageIndex'> {
  /** Other names for a sprite, variable or list, by its name in lower case. With these, letter case is forgiven too. */
  accepted?: ReadonlyMap<string, string[]>;
  /** Stands for any project: every name is taken to exist, so that only faults of form remain. */
  isStandIn?: boolean;
}

/** What a condition can name in one project. */
export class Names {
  readonly stage: Target;
  readonly targets: Target[];
  /** By identifier: `Red Car` is `redCar`, as a variable of that name would be. */
  readonly sprites: Map<string, Target>;
  private readonly records: Lazy<ReturnType<typeof recordsIn>>;
  private readonly data = new Map<Target, Map<string, Data>>();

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

  /** A target's own variables and lists, by the identifiers in its pages and then by their names. */
  dataOf(target: Target): Map<string, Data> {
    if (!this.data.has(target)) {
      const inPages = nameData(target, this.records()(target), target.isStage ? undefined : this.dataOf(this.stage));
      this.data.set(target, new Map([...dataOf(target).map((data) => [data.name, data] as const), ...inPages]));
    }
    return this.data.get(target)!;
  }

  get messages(): string[] {
    return this.targets.flatMap(({ broadcasts }) => Object.values(broadcasts).map(String));
  }
}

export const namesOf = remembered((scope: Scope) => new Names(scope));
