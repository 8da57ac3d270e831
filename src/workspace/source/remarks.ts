// What a person has done in an editor that leaves each script's blocks as they are: comments, and the order of scripts.
import { groupBy } from '../../base/group.ts';
import { commentLikeness, MAIN_PAGE, workspaceComments } from '../../pages/arrange.ts';
import { commentLines } from '../../pages/print/comments.ts';
import { scriptsOf } from '../../project/scripts/index.ts';
import { blocksInOrder } from '../../project/scripts/key.ts';
import { matchUp } from '../../project/scripts/match.ts';
import { scriptsIn } from '../files/code.ts';
import type { Line } from '../files/lines.ts';
import type { Built } from './build.ts';
import { labelOf } from './calls.ts';
import { likeness } from './record.ts';
import { appending, removing, type TextEdit, type Texts } from './text.ts';

/** Scratch cuts a longer one. */
const LONGEST_COMMENT = 8000;

const comparable = (text: unknown) =>
  String(text ?? '')
    .slice(0, LONGEST_COMMENT)
    .trim();

function workspaceEdits(texts: Texts, { member: { target, folder, isCopy }, compiled }: Built): TextEdit[] {
  const olds = compiled.pages.flatMap((page) =>
    page.items.flatMap((item) => (item.kind === 'comment' ? { page, item } : [])),
  );
  const news = workspaceComments(target).map(([, { text }]) => String(text ?? ''));
  const matches = matchUp(
    ...([olds.map(({ item }) => item.text), news].map((all) => all.map(comparable).map(commentLikeness)) as [
      never,
      never,
    ]),
  );
  const written = news.flatMap((said, at) => {
    const [old, text] = [olds[matches[at] ?? -1], commentLines(said).join('\n')];
    if (!old) return appending(compiled.pages[0]?.file ?? `${folder}/${MAIN_PAGE}`, texts, text);
    const { page, item } = old;
    const end = page.text[item.end] === '\n' ? '' : '\n';
    return comparable(item.text) === comparable(said)
      ? []
      : { file: page.file, start: item.start, end: item.end, text: text + end };
  });
  // Scratch copies a sprite without its comments.
  const gone = isCopy ? [] : olds.filter((_, at) => !matches.includes(at));
  return [...written, ...gone.map(({ page, item }) => removing(page.file, page.text, item))];
}

function commentAt(texts: Texts, { file, line }: Line, said: string, old: string | undefined): TextEdit {
  const text = texts.get(file)!;
  const start = text.split('\n', line - 1).reduce((sum, it) => sum + it.length + 1, 0);
  const indent = /^[ \t]*/.exec(text.slice(start))![0];
  const written = (it: string) =>
    commentLines(it)
      .map((one) => `${indent}${one}\n`)
      .join('');
  const replaced = old !== undefined && text.slice(0, start).endsWith(written(old)) ? written(old).length : 0;
  return { file, start: start - replaced, end: start, text: written(said) };
}

function pairsIn({ member, compiled }: Built) {
  const waiting = groupBy(scriptsIn(compiled), ({ script }) => likeness(script).hash);
  return scriptsOf(member.target).flatMap((script) => {
    const made = waiting.get(likeness(script).hash)?.shift();
    return made ? { script, made } : [];
  });
}

function blockEdits(texts: Texts, built: Built): TextEdit[] {
  return pairsIn(built).flatMap(({ script, made }) => {
    const olds = blocksInOrder(made.script);
    let place: Line | undefined;
    return blocksInOrder(script).flatMap(({ comment }, at) => {
      const old = olds[at]!.comment?.text;
      place = made.lines.get(olds[at]!) ?? place;
      const said = comparable(comment?.text);
      const isNew =
        said && place && texts.has(place.file) && !olds.some((it) => comparable(it.comment?.text).includes(said));
      return isNew ? commentAt(texts, place!, comment!.text, old) : [];
    });
  });
}

export const commentEdits = (texts: Texts, built: Built): TextEdit[] => [
  ...workspaceEdits(texts, built),
  ...blockEdits(texts, built),
];

/** Scripts under equal hats start in the order in which a target has them. */
export function orderEdits(built: Built): TextEdit[] {
  const turns = new Map(pairsIn(built).map(({ made }, at) => [made, at]));
  const hats = built.compiled.pages.flatMap((page) =>
    page.items.flatMap((item) =>
      item.kind === 'script' && turns.has(item) && labelOf(item.script) === undefined ? { page, item } : [],
    ),
  );
  return [...groupBy(hats, ({ item }) => likeness(item.script).head).values()].flatMap((places) =>
    places
      .toSorted((a, b) => turns.get(a.item)! - turns.get(b.item)!)
      .flatMap(({ page, item }, at) => {
        const {
          page: { file },
          item: { start, end },
        } = places[at]!;
        return item === places[at]!.item
          ? []
          : {
              file,
              start,
              end,
              text: `${page.text.slice(item.start, item.end)}${/\/\/.*$/.test(page.text.slice(item.start, item.end)) ? '\n' : ''}`,
            };
      }),
  );
}
