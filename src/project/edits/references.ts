// Which blocks refer to a sprite, costume, sound, variable or list, as the VM would resolve them.
import { groupBy } from '../../base/group.ts';
import { remembered } from '../../base/lazy.ts';
import { isBuiltInProperty } from '../../blocks/index.ts';
import { mapTargets } from '../dialects/rewrite.ts';
import { STAGE_ALIAS, stageOf, type Project, type Target } from '../model.ts';
import { dataFinder, dataOf, type DataKind } from '../scripts/index.ts';
import { mapMentions, mentionsIn, type Mention } from './mentions.ts';
import { namesOf } from './names.ts';

interface Named {
  /** For a sprite, the sprite itself. */
  owner: Target;
  name: string;
}

export type MediumRef = Named & { kind: 'costume' | 'sound'; index: number };
export type DataRef = Named & { kind: DataKind; id: string };
export type Thing = (Named & { kind: 'sprite' }) | MediumRef | DataRef;

export interface Place {
  target: Target;
  mention: Mention;
}

export const spriteRef = (sprite: Target): Thing => ({ kind: 'sprite', owner: sprite, name: sprite.name });

export const isData = (thing: Thing): thing is DataRef => 'id' in thing;

export const nounOf = ({ kind, owner }: Pick<Thing, 'kind' | 'owner'>): string =>
  kind === 'costume' && owner.isStage ? 'backdrop' : kind;

/** Whether a mention chooses from the list that the thing is in. */
function isInMenu({ kind, owner }: Pick<Thing, 'kind' | 'owner'>, { target, mention }: Place): boolean {
  if (kind === 'sprite') return mention.kind === kind;
  if (mention.kind === 'backdrop') return kind === 'costume' && owner.isStage;
  if (mention.kind === 'property')
    return kind === 'variable' && mention.of === (owner.isStage ? STAGE_ALIAS : owner.name);
  return mention.kind === kind && target === owner;
}

const firstData = remembered(
  (owner: Target) => new Set(dataOf(owner).flatMap(({ kind, id, twin }) => (twin ? [] : kind + id))),
);

/** Of several with one name, a menu finds the first. */
function isFoundByName(thing: Thing): boolean {
  const { owner, name } = thing;
  if (thing.kind === 'sprite') return true;
  if (!isData(thing)) return namesOf(owner[`${thing.kind}s`]).indexOf(name) === thing.index;
  return firstData(owner).has(thing.kind + thing.id) && !isBuiltInProperty(owner.isStage, name);
}

/** For each target, finds which of these things a mention in it refers to. */
function referentsAmong(
  project: Project,
  things: Thing[],
): (target: Target) => (mention: Mention) => Thing | undefined {
  const stage = stageOf(project);
  const byId = groupBy(things.filter(isData), ({ id }) => id);
  const byName = groupBy(things.filter(isFoundByName), ({ name }) => name);
  return (target) => {
    const find = dataFinder(target, stage);
    return (mention) => {
      const { kind, value, computed } = mention;
      if (kind !== 'variable' && kind !== 'list')
        return computed ? undefined : byName.get(value)?.find((thing) => isInMenu(thing, { target, mention }));
      const data = find(kind, mention);
      return data && byId.get(data.id)?.find((it) => it.kind === kind && it.owner === (data.global ? stage : target));
    };
  };
}

function placesWhere(project: Project, testIn: (target: Target) => (mention: Mention) => unknown): Place[] {
  return project.json.targets.flatMap((target) =>
    mentionsIn(target)
      .filter(testIn(target))
      .map((mention) => ({ target, mention })),
  );
}

export const usesOf = (project: Project, thing: Thing): Place[] =>
  placesWhere(project, referentsAmong(project, [thing]));

/** The menus that could name the thing, and whose value passes `test`. */
export const menusOf = (
  project: Project,
  thing: Pick<Thing, 'kind' | 'owner'>,
  test: (mention: Mention) => boolean,
): Place[] => placesWhere(project, (target) => (mention) => isInMenu(thing, { target, mention }) && test(mention));

/** Where the name stands in a way that may or may not mean the thing. Scratch compares text without regard to case. */
export function lookalikesOf(project: Project, thing: Thing): Place[] {
  const name = thing.name.toLowerCase();
  return placesWhere(project, (target) => (mention) => {
    const { kind, value, of } = mention;
    if (value.toLowerCase() !== name) return false;
    if (kind === 'property') return thing.kind === 'variable' && of === undefined;
    return kind === 'text' || (kind === 'backdrop' && value !== thing.name && isInMenu(thing, { target, mention }));
  });
}

/** The project with every reference to each thing given its new name, and each target changed as `changesTo` says. */
export function allRenamed(
  project: Project,
  names: ReadonlyMap<Thing, string>,
  changesTo: (target: Target) => Partial<Target> | undefined,
): Project {
  const referentsIn = referentsAmong(project, [...names.keys()]);
  return mapTargets(project, (target) => {
    const [referentOf, changes] = [referentsIn(target), changesTo(target)];
    const mapped = mapMentions(target, (mention) => {
      const thing = referentOf(mention);
      return thing && { value: names.get(thing)! };
    });
    return changes ? { ...mapped, ...changes } : mapped;
  });
}

/** The project with every reference renamed and `changes` made to the thing's owner. */
export const renamed = (project: Project, thing: Thing, name: string, changes: Partial<Target>): Project =>
  allRenamed(project, new Map([[thing, name]]), (target) => (target === thing.owner ? changes : undefined));
