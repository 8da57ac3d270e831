// Deleting a costume's file, adding one or editing sprite.json can give other costumes and sounds new numbers.
import { isError } from '../../base/diagnostic.ts';
import { GandiError } from '../../base/errors.ts';
import { blockAt, chosenIndex, namesIn, numbersAtRunTime, type BlockIn } from '../../project/edits/indirect.ts';
import { menusOf, nounOf } from '../../project/edits/references.ts';
import type { Snapshot } from '../../workspace/files/snapshot.ts';
import { unitErrors } from '../../workspace/files/state.ts';
import { some } from '../core/text.ts';

const SHOWN_PLACES = 12;

/** Files with errors give no model to compare. */
const hasErrors = ({ state }: Snapshot) =>
  state.diagnostics.some(isError) || state.units.some((unit) => unitErrors(unit).length > 0);

/**
 * Refuses an edit that makes a written number choose another costume or sound, and gives a note on numbers that are
 * known only as the game runs. A page that is `written` in the same edit is taken to mean the new order.
 */
export function checkMovedMedia(before: Snapshot, after: Snapshot, written: string[]): string[] {
  if (written.every((file) => /\.js$/i.test(file)) || [before, after].some(hasErrors)) return [];
  const { project } = after;
  const linesOf = (blocks: BlockIn[]) => {
    const found = blocks.flatMap(({ target, blockId }) => after.locate(target, blockId) ?? []);
    const places = found.filter(({ file }) => !written.includes(file)).map(({ file, line }) => `${file}:${line}`);
    return some([...new Set(places)], SHOWN_PLACES, String);
  };
  return project.json.targets.flatMap((owner) =>
    (['costume', 'sound'] as const).flatMap((kind) => {
      const earlier = before.project.json.targets.find((it) => it.name === owner.name && it.isStage === owner.isStage);
      const list = { kind, owner };
      const [was, is] = [earlier ? namesIn({ kind, owner: earlier }) : [], namesIn(list)];
      // A new name in the place of one that has gone is a replacement.
      const hasMoved = (index: number) =>
        was[index] !== is[index] && (is.includes(was[index]!) || index >= is.length || was.includes(is[index]!));
      if (![...was.keys()].some(hasMoved)) return [];
      const what = `the ${nounOf(list)}s of ${owner.name}`;
      const shifted = menusOf(project, list, ({ value }) => {
        const index = is.includes(value) ? undefined : chosenIndex(kind, was, value);
        return index !== undefined && Number(value) <= was.length && hasMoved(index);
      });
      const fixed = linesOf(shifted.map(blockAt));
      if (fixed)
        throw new GandiError(
          'E_USAGE',
          `This gives ${what} other numbers, and these lines choose one by number: ${fixed}. Nothing was written. Change those lines in the same patch, or add and delete with "${kind}", which keeps their choice.`,
        );
      const computed = linesOf(numbersAtRunTime(project, list));
      return computed ? `This gave ${what} other numbers. Check the lines that may depend on them: ${computed}.` : [];
    }),
  );
}
