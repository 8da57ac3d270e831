// Makes source give the scripts that its project has. Each way of doing so is tried, and a build shows whether it did.
import type { Diagnostic } from '../../base/diagnostic.ts';
import { dataKey, readAlike } from '../../pages/kinds.ts';
import type { Script } from '../../project/scripts/index.ts';
import { scriptsIn } from '../files/code.ts';
import { build, type Build, type Built, type Setting } from './build.ts';
import { callsIn, labelOf } from './calls.ts';
import { CHANGED } from './changed.ts';
import { keyOf } from './data.ts';
import { differencesIn, lacking, leftOver, type Difference } from './differences.ts';
import { literalEdits } from './literals.ts';
import { note } from './notes.ts';
import { dataNamedBy, Printing } from './print.ts';
import { isSame } from './record.ts';
import { edited } from './text.ts';

/** For each member, in order. */
export type Wanted = readonly (readonly Script[])[];

const madeBy = ({ compiled }: Built) => scriptsIn(compiled).map(({ script }) => script);

export const differencesOf = ({ targets }: Build, wanted: Wanted): Difference[] =>
  targets.flatMap((built, at) => differencesIn(built, wanted[at]!));

const newsOf = (differences: readonly Difference[]) =>
  differences.flatMap(({ news }) => news.map(({ script }) => script));

/** The build with numbers, text and dropdowns as the blocks have them, wherever that gives exactly those blocks. */
export function withLiterals(setting: Setting, before: Build, wanted: Wanted): Build {
  const lackedBy = ({ targets }: Build) => targets.flatMap((built, at) => lacking(wanted[at]!, madeBy(built)));
  const lacked = lackedBy(before);
  let guesses = differencesOf(before, wanted).map((it) => ({
    news: newsOf([it]),
    edits: literalEdits(before.texts, it),
  }));
  // The second round is without the guesses that were wrong.
  for (let round = 0; round < 2 && (guesses = guesses.filter(({ edits }) => edits.length)).length; round++) {
    const after = build(
      setting,
      edited(
        before.texts,
        guesses.flatMap(({ edits }) => edits),
      ),
    );
    const left = after.errors.length ? wanted.flat() : lackedBy(after);
    const right = guesses.filter(({ news }) => !news.some((it) => left.includes(it)));
    if (right.length === guesses.length) return left.every((it) => lacked.includes(it)) ? after : before;
    guesses = right;
  }
  return before;
}

/** Whether printed scripts share only plain values with the rest, which then means the same however it compiles. */
function sharesOnlyValues(before: Build, after: Build, differences: readonly Difference[]): boolean {
  const [stage] = before.targets as [Built];
  return differences.every((difference) => {
    const [{ built }, scripts] = [difference, newsOf([difference])];
    const items = built.compiled.pages.flatMap((page) => page.items);
    const beyond = new Set(
      items.flatMap((it) => (it.kind === 'script' && !it.isPlain ? (labelOf(it.script) ?? []) : [])),
    );
    const isPlainValue = dataNamedBy(scripts, built.member.target, stage.member.target).every((data) => {
      const { member, declared, compiled } = data.global ? stage : built;
      const own = [...declared.data.values()].find((it) => keyOf(it) === keyOf(data));
      const { role, identifier } = compiled.uses.get(data.kind + (own ?? data).id) ?? {};
      const key = own && dataKey(member.target, own.kind, own.id);
      return key ? role === 'value' && readAlike(before.kinds.get(key), after.kinds.get(key)) : !identifier;
    });
    // Calls to a function beyond the core follow rules that its blocks do not show.
    const labels = [...scripts.flatMap(callsIn), ...scripts.map(labelOf)];
    return isPlainValue && !labels.some((label) => beyond.has(label!));
  });
}

/** Source that gives the wanted scripts, or nothing. Only in the recorded build is it known what the compiler's names mean. */
export function withScripts(
  setting: Setting,
  before: Build,
  wanted: Wanted,
  isRecordedBuild: boolean,
): Build | undefined {
  const differences = differencesOf(before, wanted);
  if (!differences.length) return before;
  const printing = new Printing(setting, before, new Map(before.targets.map((built, at) => [built, wanted[at]!])));
  const fitting = differences.filter((it) => printing.fitsInPlace(it, differences));
  const ways = [
    ...(isRecordedBuild || fitting.length === differences.length ? [fitting] : []),
    ...(isRecordedBuild && fitting.length ? [[]] : []),
  ];
  for (const inPlace of ways) {
    const after = build(
      setting,
      printing.texts(differences, (it) => inPlace.includes(it)),
    );
    if (after.errors.length) continue;
    const lacked = after.targets.flatMap((built, at) => {
      const unused = leftOver(before.targets[at]!, wanted[at]!);
      return lacking(wanted[at]!, madeBy(built)).filter((it) => !unused.has(it));
    });
    if (!lacked.length && after.targets.every((built, at) => !lacking(madeBy(built), wanted[at]!).length)) return after;
    const isLoose =
      inPlace.length === differences.length && !after.targets.some(({ compiled }) => compiled.replaced?.size);
    if (
      isLoose &&
      !newsOf(differences).some((it) => lacked.includes(it)) &&
      sharesOnlyValues(before, after, differences)
    )
      return after;
  }
  return undefined;
}

/** What became of each difference in the final source. */
export function notesOn(
  differences: readonly Difference[],
  printed: readonly Difference[],
  after: Build,
): Diagnostic[] {
  const printedScripts = new Set(newsOf(printed));
  return differences.map(({ built: { member }, statement, olds, news }) => {
    const { compiled } = after.targets.find((it) => it.member === member)!;
    const made = news[0] && scriptsIn(compiled).find(({ script }) => isSame(script, news[0]!.script));
    const { file = statement?.page.file ?? member.folder, line } = made?.lines.get(made.script.blocks[0]!) ?? {};
    if (!news.length)
      return note(file, undefined, 'A script was deleted in an editor, so it is gone from the source too.');
    if (!printedScripts.has(news[0]!.script))
      return note(
        file,
        line,
        'A value in this script was changed in an editor. The source shows it as its blocks have it.',
      );
    const isApart = compiled.pages.some(({ items }) =>
      items.some((it) => it === made && it.kind === 'script' && it.changed !== undefined),
    );
    const apart = isApart ? ` It uses what the compiler made, so it stands in ${CHANGED}(…): see "guide editing".` : '';
    return note(
      file,
      line,
      `This script was ${olds.length ? 'changed' : 'added'} in an editor, so it is printed from its blocks.${apart}`,
    );
  });
}
