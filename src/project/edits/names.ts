import { GandiError } from '../../base/errors.ts';
import type { Project } from '../model.ts';
import { shortHash } from '../scripts/match.ts';

/** Values that menus give a meaning of their own. */
const RESERVED: Record<string, RegExp> = {
  sprite: /^(_(mouse|stage|edge|myself|random)_|stage)$/i,
  costume: /^(next|previous) costume$/,
  backdrop: /^(next|previous|random) backdrop$/,
};

export const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => String(name));

/** `name`, or else `name2`, `name3` and so on, as Scratch numbers them. */
export function freeName(name: string, taken: readonly string[] | Set<string>): string {
  const [names, stem] = [taken instanceof Set ? taken : new Set(taken), name.replace(/\d+$/, '')];
  let free = name;
  for (let number = 2; names.has(free); number++) free = stem + number;
  return free;
}

export function checkName(noun: string, name: string, taken: readonly string[]): void {
  const shown = JSON.stringify(name);
  if (!name.trim()) throw new GandiError('E_USAGE', `A ${noun} needs a name that is not empty.`);
  if (RESERVED[noun]?.test(name))
    throw new GandiError('E_USAGE', `Scratch's menus give ${shown} a meaning of their own. Choose another name.`);
  if (taken.includes(name)) {
    const free = JSON.stringify(freeName(name, taken));
    throw new GandiError('E_EXISTS', `There is a ${noun} ${shown} already. Choose another name, such as ${free}.`);
  }
}

/** Hands out ids that no variable, list, message or monitor of the project has, keeping a wished one where it can. */
export function idMaker({ json }: Project): (seed: string, wish?: string) => string {
  const taken = new Set([
    ...json.targets.flatMap(({ variables, lists, broadcasts }) => [variables, lists, broadcasts].flatMap(Object.keys)),
    ...json.monitors.map(({ id }) => id),
  ]);
  return (seed, wish) => {
    let id = wish ?? `id-${shortHash(seed)}`;
    while (taken.has(id)) id = `id-${shortHash(seed + id)}`;
    taken.add(id);
    return id;
  };
}
