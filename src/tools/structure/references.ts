// What a rename or a delete tells about the blocks that it could not put right.
import { dataRefs, describeData, storedOf } from '../../project/edits/data.ts';
import {
  blockAt,
  chosenIndex,
  nameComparisons,
  namesIn,
  numbersAtRunTime,
  valuesAfterDelete,
} from '../../project/edits/indirect.ts';
import {
  isData,
  lookalikesOf,
  menusOf,
  nounOf,
  usesOf,
  type MediumRef,
  type Place,
  type Thing,
} from '../../project/edits/references.ts';
import type { Project } from '../../project/model.ts';
import { lines, plural, quote, some } from '../core/text.ts';
import type { Edited, Pointer } from './edit.ts';

const SHOWN_HOLDERS = 5;

const describe = (thing: Thing) =>
  isData(thing)
    ? describeData(thing)
    : `the ${nounOf(thing)} ${quote(thing.name)}${thing.kind === 'sprite' ? '' : ` of ${quote(thing.owner.name)}`}`;

/** `ownerName` is what the thing's owner is called now; none if it is gone. */
function report(before: Project, thing: Thing, ownerName: string | undefined, updated: Place[] = []) {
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
        lookalikesOf(before, thing).filter(({ mention }) => !updated.some((place) => place.mention === mention)),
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
  const updated = 'index' in thing ? nameComparisons(before, thing) : [];
  const { pointer, saved, doubts } = report(before, thing, thing.kind === 'sprite' ? name : thing.owner.name, updated);
  const captured = menusOf(before, thing, ({ value }) => value === name);
  // A name wins over a number, so naming a costume "2" would take over switchCostume(2).
  const takesNumber =
    'index' in thing && (chosenIndex(thing.kind, namesIn(thing), name) ?? thing.index) !== thing.index;
  return {
    project,
    summary: lines(`Renamed ${describe(thing)} to ${quote(name)}.`, saved),
    data: { name },
    obstacle: {
      cause: `These lines choose another ${nounOf(thing)} by the number ${name}, and would get this one`,
      next: 'Choose another name, or make them use names first.',
      blocks: takesNumber ? captured.map(blockAt) : [],
    },
    dropsName: true,
    pointers: [...doubts, pointer('captured', `${quote(name)} was named already, and now means it`, captured)],
  };
}

export function afterDelete(before: Project, project: Project, thing: Thing): Edited {
  const { pointer, saved, doubts } = report(before, thing, thing.kind === 'sprite' ? undefined : thing.owner.name);
  return {
    project,
    summary: lines(`Deleted ${describe(thing)}.`, saved),
    dropsName: true,
    pointers: [pointer('references', 'Still referred to', usesOf(before, thing)), ...doubts],
  };
}

/** A delete after which a number would mean another costume or sound is refused, unless it is wanted `anyway`. */
export function afterMediumDelete(before: Project, project: Project, medium: MediumRef, anyway = false): Edited {
  const deleted = afterDelete(before, project, medium);
  const menus = valuesAfterDelete(before, medium);
  const lost = menus.filter(({ value }) => value === undefined);
  const isLast = medium.index === namesIn(medium).length - 1;
  const blocks = [...lost.map(blockAt), ...(isLast ? [] : numbersAtRunTime(before, medium))];
  const converted = menus.length - lost.length;
  const cause = `Deleting ${describe(medium)} changes what a ${nounOf(medium)}'s number means, and these lines may depend on it`;
  const next = 'Make them use names first. Or give "anyway" (--anyway) to delete it, and fix them afterwards.';
  return {
    ...deleted,
    summary: lines(
      deleted.summary,
      converted > 0 && `Changed the number in ${plural(converted, 'block')}, to keep the same choice.`,
    ),
    pointers: [...deleted.pointers!, { key: 'renumbered', heading: 'A number may now mean another', blocks }],
    obstacle: anyway ? undefined : { cause, next, blocks },
  };
}
