// Which targets of a project have source, and what it is before anything is compared.
import { MODULES } from '../../pages/compile/bind/modules.ts';
import type { Target } from '../../project/model.ts';
import { dataOf, scriptsOf } from '../../project/scripts/index.ts';
import { isPage } from '../files/paths.ts';
import type { Member } from './build.ts';
import { keyOf } from './data.ts';
import { OLD_SOURCE } from './paths.ts';
import { carriedBy, isModuleEntry, likeness, type Carried } from './record.ts';
import type { Texts } from './text.ts';

export interface Placed {
  folder: string;
  target: Target;
}

const hasPages = (carried: Carried | undefined) =>
  !!carried && (!!carried.record || [...carried.files.keys()].some((it) => isPage(it) && !isModuleEntry(it)));

/** Scratch copies a sprite's blocks and variables, but not its comments. */
function isCopyOf(target: Target, { record }: Carried): boolean {
  if (!record || record.sprites) return false;
  const [hashes, data] = [
    new Set(scriptsOf(target).map((it) => likeness(it).hash)),
    new Set(dataOf(target).map(keyOf)),
  ];
  const [shared, made] = [
    record.scripts.filter(({ hash }) => hashes.has(hash)),
    record.data.filter(({ saved }) => !saved),
  ];
  const least = made.length ? record.scripts.length / 2 : record.scripts.length;
  return shared.length > 0 && shared.length >= least && made.every((it) => data.has(keyOf(it)));
}

/** The stage comes first in `placed`, and among the members if there are any. */
export function membersAmong(placed: readonly Placed[], findsCopies: boolean) {
  const all = placed.map(({ target }) => carriedBy(target));
  const [members, texts] = [[] as Member[], new Map<string, string>()];
  placed.forEach(({ folder, target }, at) => {
    const original = findsCopies && at && !all[at] ? all.find((it) => it && isCopyOf(target, it)) : undefined;
    const carried = all[at] ?? original;
    for (const [path, text] of carried?.files ?? []) {
      const file = isModuleEntry(path) ? path.slice(1) : `${folder}/${path}`;
      if (!texts.has(file)) texts.set(file, text);
    }
    if (hasPages(carried) || (!at && all.some(hasPages)))
      members.push({ folder, target, record: carried?.record, isIntact: !!carried?.isIntact, isCopy: !!original });
  });
  return { members, texts: texts as Texts };
}

/** The texts, with a folder's source where nothing reads it. The stage keeps the modules, if they go too. */
export function setAside(texts: Texts, folder: string, withModules: boolean): Texts {
  const kept = `${folder}/${OLD_SOURCE}`;
  const goes = (path: string) =>
    path !== kept && (path.startsWith(`${folder}/`) || (withModules && path.startsWith(MODULES)));
  const old = [...texts].flatMap(([path, text]) => (goes(path) ? `// ${path}\n${text}\n` : []));
  const left = new Map([...texts].filter(([path]) => !goes(path)));
  return old.length ? left.set(kept, (texts.get(kept) ?? '') + old.join('')) : left;
}
