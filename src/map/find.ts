import { GandiError } from '../base/errors.ts';
import { suggest } from '../base/nearest.ts';
import type { ProjectMap, Thing } from './uses.ts';

const namesOf = ({ name, label }: Thing) => (label === undefined ? [name] : [name, label]);

/** `Cat.lives`, `player.hp`, `bats[0].hp` or `Bat.hp`. */
function partsNamed(map: ProjectMap, name: string): Thing[] {
  const [, owner, key] = /^(.+?)(?:\[.*\])?\.([^.]+)$/s.exec(name) ?? [];
  if (key === undefined) return [];
  const owned = map.things.filter(
    (it) => it.declared && namesOf(it).includes(key) && (it.target?.isStage ? 'Stage' : it.target?.name) === owner,
  );
  if (owned.length) return owned;
  const root = owner!.split(/[.[]/).findLast((part) => map.things.some((it) => it.declared && it.name === part));
  const { nodes } = map.syntax;
  const holders = nodes.flatMap((it) => (it.type === 'Identifier' && it.name === (root ?? owner) ? it : []));
  const field = map.field(key, holders);
  return field ? [{ ...field, name }] : [];
}

/** All that has this name in the pages or in the editor. */
export function thingsNamed(map: ProjectMap, name: string): Thing[] {
  const called = (isIt: (it: string) => boolean) => map.things.filter((it) => namesOf(it).some(isIt));
  const field = map.fieldNames.includes(name) || !called((it) => it === name).length ? map.field(name) : undefined;
  const exact = [...called((it) => it === name), ...(field ? [field] : [])];
  const found = exact.length ? exact : partsNamed(map, name);
  if (!found.length) found.push(...called((it) => it.toLowerCase() === name.toLowerCase()));
  if (found.length) return found;
  const known = [...mostUsed(map.things.filter(({ kind }) => kind !== 'block')).flatMap(namesOf), ...map.fieldNames];
  const wider = similarNames(map, name).slice(0, 12);
  throw new GandiError(
    'E_NOT_FOUND',
    `Nothing in the project is named ${JSON.stringify(name)}. ${suggest(wider.length ? '' : name, wider.length ? wider : known)} "search" finds any text.`,
  );
}

export const mostUsed = (things: Thing[]): Thing[] => things.toSorted((a, b) => b.uses.length - a.uses.length);

/** The other names that have this one in them. */
export function similarNames({ things }: ProjectMap, name: string): string[] {
  const hasIt = (it: Thing) => namesOf(it).some((own) => own.toLowerCase().includes(name.toLowerCase()));
  const others = things.filter((it) => it.kind !== 'block' && it.uses.length && !namesOf(it).includes(name));
  return [...new Set(mostUsed(others.filter(hasIt)).map((it) => it.name))];
}
