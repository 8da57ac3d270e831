// `blocks` on a Godot project looks up a class or a member of one.
import { join } from 'node:path';
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { classesOf, type Entry } from '../../engines/godot/classes.ts';
import { pageOf } from '../core/paging.ts';
import { lines } from '../core/text.ts';
import type { Reply } from '../core/tool.ts';
import type { GodotCall } from './call.ts';

/** Up to this many are described in full. */
const FEW = 3;

const firstSentence = (text: string) => /^.*?(?<!\b(?:e\.g|i\.e))\.(?=\s|$)/.exec(text)?.[0] ?? '';

function search(entries: Entry[], words: string[]): Entry[] {
  const classes = new Map(entries.flatMap((it) => (it.owner ? [] : [[it.name.toLowerCase(), it]])));
  const named = classes.get(words[0]!);
  const wanted = named ? words.slice(1) : words;
  if (named && wanted.length === 0) return [named, ...entries.filter(({ owner }) => owner === named.name)];
  const family: string[] = [];
  for (let it = named; it; it = classes.get(it.inherits?.toLowerCase() ?? '')) family.push(it.name);
  const all = named ? family.flatMap((name) => entries.filter(({ owner }) => owner === name)) : entries;
  const exact = all.filter(({ name }) => name.toLowerCase() === wanted.join('_'));
  const holdsAll = (text: string) => wanted.every((word) => text.toLowerCase().includes(word));
  const found =
    exact.length > 0 ? exact : all.filter(({ owner = '', name }) => holdsAll(named ? name : `${owner} ${name}`));
  if (found.length > 0) return found;
  const where = named ? `${named.name} and the classes that it extends have` : 'This Godot has';
  const names = all.map(({ name }) => name);
  throw new GandiError(
    'E_NOT_FOUND',
    `${where} nothing named "${wanted.join(' ')}". ${suggest(wanted.join('_'), names)}`,
  );
}

export async function lookUp(
  { words, paged, ...paging }: { words: string; paged: boolean; offset: number; limit: number },
  { project, tools, store }: GodotCall,
): Promise<Reply> {
  const sought = words.toLowerCase().match(/[@\p{L}\p{N}_]+/gu);
  if (!sought)
    throw new GandiError(
      'E_USAGE',
      'Name a class or a member of one, such as Area2D or CharacterBody2D.move_and_slide.',
    );
  const { version, entries } = await classesOf({
    ...tools,
    project: project.detected,
    folder: join(store.stateFolder, 'classes'),
  });
  const found = search(entries, sought);
  const { items, place, footer } = pageOf(found, paging);
  const isOfOneClass = found.length > 1 && found.slice(1).every(({ owner }) => owner === found[0]!.name);
  const entryText = ({ owner, usage, description }: Entry) =>
    (owner && !isOfOneClass ? `${owner}: ` : '') +
    (found.length <= FEW ? `${usage}\n${description}` : `${usage}  # ${firstSentence(description)}`);
  return {
    data: paged ? { items, ...place } : found,
    text: lines(items.map(entryText), `${footer} From ${version}.`),
    more: 'Give a smaller limit.',
  };
}
