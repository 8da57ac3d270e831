// What a rename or a delete tells about the blocks that it could not put right.
import { dataRefs, describeData, storedOf } from '../../project/edits/data.ts';
import { namesOf } from '../../project/edits/names.ts';
import {
  isData,
  lookalikesOf,
  menusOf,
  nounOf,
  usesOf,
  type Place,
  type Thing,
} from '../../project/edits/references.ts';
import type { Project } from '../../project/model.ts';
import { lines, quote, some } from '../core/text.ts';
import type { Edited, Pointer } from './edit.ts';

const SHOWN_HOLDERS = 5;

const describe = (thing: Thing) =>
  isData(thing)
    ? describeData(thing)
    : `the ${nounOf(thing)} ${quote(thing.name)}${thing.kind === 'sprite' ? '' : ` of ${quote(thing.owner.name)}`}`;

/** `ownerName` is what the thing's owner is called now; none if it is gone. */
function report(before: Project, thing: Thing, ownerName: string | undefined) {
  const pointer = (key: string, heading: string, places: Place[]): Pointer => ({
    key,
    heading,
    blocks: places.flatMap(({ target, mention: { blockId } }) => {
      const name = target === thing.owner ? ownerName : target.name;
      return name === undefined ? [] : { target: { name, isStage: target.isStage }, blockId };
    }),
  });
  const name = thing.name.toLowerCase();
  const holders = isData(thing)
    ? []
    : before.json.targets
        .filter((target) => ownerName !== undefined || target !== thing.owner)
        .flatMap(dataRefs)
        .filter((data) => [storedOf(data)[1]].flat().some((it) => typeof it === 'string' && it.toLowerCase() === name));
  return {
    pointer,
    saved: holders.length > 0 && `${quote(thing.name)} is also saved in ${some(holders, SHOWN_HOLDERS, describeData)}.`,
    doubts: [
      pointer(
        'typed',
        `${quote(thing.name)} stands as text that may mean it, left as it is`,
        lookalikesOf(before, thing),
      ),
      pointer(
        'computed',
        `A ${nounOf(thing)} is chosen while the game runs, and may be this one`,
        menusOf(before, thing, ({ computed }) => !!computed),
      ),
    ],
  };
}

export function afterRename(before: Project, project: Project, thing: Thing, name: string): Edited {
  const { pointer, saved, doubts } = report(before, thing, thing.kind === 'sprite' ? name : thing.owner.name);
  const captured = menusOf(before, thing, ({ value }) => value === name);
  return {
    project,
    summary: lines(`Renamed ${describe(thing)} to ${quote(name)}.`, saved),
    data: { name },
    dropsName: true,
    pointers: [...doubts, pointer('captured', `${quote(name)} was named already, and now means it`, captured)],
  };
}

/** The menus that choose a costume or sound by a number that now means another. */
function renumbered(before: Project, thing: Thing): Place[] {
  if (!('index' in thing)) return [];
  const names = namesOf(thing.owner[`${thing.kind}s`]);
  return menusOf(before, thing, ({ value }) => Number(value) > thing.index && !names.includes(value));
}

export function afterDelete(before: Project, project: Project, thing: Thing): Edited {
  const { pointer, saved, doubts } = report(before, thing, thing.kind === 'sprite' ? undefined : thing.owner.name);
  return {
    project,
    summary: lines(`Deleted ${describe(thing)}.`, saved),
    dropsName: true,
    pointers: [
      pointer('references', 'Still referred to', usesOf(before, thing)),
      pointer('renumbered', 'Chosen by a number that now means another', renumbered(before, thing)),
      ...doubts,
    ],
  };
}
