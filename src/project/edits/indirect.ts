// How blocks depend on a costume or sound without naming it in a menu: by its number, or by comparing its name.
import { mapTargets } from '../dialects/rewrite.ts';
import { STAGE_ALIAS, type Project, type Target } from '../model.ts';
import { mapMentions, mentionsIn } from './mentions.ts';
import { namesOf } from './names.ts';
import { lookalikesOf, menusOf, type MediumRef, type Place } from './references.ts';

export type MediaList = Pick<MediumRef, 'kind' | 'owner'>;

export const namesIn = ({ kind, owner }: MediaList): string[] => namesOf(owner[`${kind}s`]);

/** What the VM picks for a menu's value: the one of that name, or else of that number, counting round and round. */
export function chosenIndex(kind: MediaList['kind'], names: string[], value: string): number | undefined {
  if (names.includes(value)) return names.indexOf(value);
  const number = kind === 'sound' ? parseInt(value, 10) : value.trim() ? Math.round(Number(value)) : NaN;
  if (!Number.isFinite(number) || names.length === 0) return undefined;
  return (((number - 1) % names.length) + names.length) % names.length;
}

export interface BlockIn {
  target: Target;
  blockId: string;
}

export const blockAt = ({ target, mention: { blockId } }: Place): BlockIn => ({ target, blockId });

/** The blocks that report the number or the name of the costume that `owner` wears. */
export function readersOf(project: Project, owner: Target, what: 'number' | 'name'): BlockIn[] {
  const [noun, name] = owner.isStage ? ['backdrop', STAGE_ALIAS] : ['costume', owner.name];
  const property = `${noun} ${what === 'number' ? '#' : what}`;
  const readersIn = (target: Target) => [
    ...Object.entries(target.blocks).flatMap(([blockId, block]) => {
      if (!block || Array.isArray(block) || block.fields?.NUMBER_NAME?.[0] !== what) return [];
      const readsIt = block.opcode === 'looks_backdropnumbername' ? owner.isStage : target === owner;
      return readsIt ? blockId : [];
    }),
    ...mentionsIn(target)
      .filter(({ kind, value, of }) => kind === 'property' && value === property && of === name)
      .map(({ blockId }) => blockId),
  ];
  return project.json.targets.flatMap((target) => readersIn(target).map((blockId) => ({ target, blockId })));
}

/** The blocks that read a costume's number, or work out their choice as the game runs. No edit can follow those. */
export const numbersAtRunTime = (project: Project, list: MediaList): BlockIn[] => [
  ...menusOf(project, list, ({ computed }) => !!computed).map(blockAt),
  ...(list.kind === 'costume' ? readersOf(project, list.owner, 'number') : []),
];

/** The texts in `costume("name") == "walk"` that can only mean this costume. Scratch's `==` ignores letter case. */
export function nameComparisons(project: Project, medium: MediumRef): Place[] {
  const namesakes = namesIn(medium).filter((name) => name.toLowerCase() === medium.name.toLowerCase());
  if (medium.kind !== 'costume' || namesakes.length > 1) return [];
  const readers = readersOf(project, medium.owner, 'name');
  return lookalikesOf(project, medium).filter(({ target, mention: { blockId } }) => {
    const block = target.blocks[blockId]!;
    if (Array.isArray(block) || block.opcode !== 'operator_equals') return false;
    const operands = Object.values(block.inputs ?? {}).map((input) => input[1]);
    return readers.some((reader) => reader.target === target && operands.includes(reader.blockId));
  });
}

/**
 * For each menu that would choose another once `medium` is deleted, the value that keeps its choice.
 * There is none for a menu that chose the deleted one.
 */
export function valuesAfterDelete(project: Project, medium: MediumRef): (Place & { value?: string })[] {
  const { kind, index } = medium;
  const before = namesIn(medium);
  const after = before.toSpliced(index, 1);
  return menusOf(project, medium, ({ computed }) => !computed).flatMap((place) => {
    const [was, is] = [before, after].map((names) => chosenIndex(kind, names, place.mention.value));
    if (was === undefined || is === undefined) return [];
    if (was === index) return place;
    const wanted = was > index ? was - 1 : was;
    // A number past the end may still choose the same, but a page would show it as missing.
    const { value: old } = place.mention;
    if (is === wanted && (after.includes(old) || !(Number(old) > after.length))) return [];
    // A number that is also a name means the name.
    const value = [String(wanted + 1), after[wanted]!].find((it) => chosenIndex(kind, after, it) === wanted);
    return { ...place, value };
  });
}

/** The project with these menus set to their new values. */
export function withMenuValues(project: Project, menus: (Place & { value?: string })[]): Project {
  return mapTargets(project, (target) =>
    mapMentions(target, ({ blockId, kind, value: old }) => {
      const value = menus.find(
        ({ target: { name, isStage }, mention }) =>
          name === target.name &&
          isStage === target.isStage &&
          mention.blockId === blockId &&
          mention.kind === kind &&
          mention.value === old,
      )?.value;
      return value === undefined ? undefined : { value };
    }),
  );
}
