// layout.json: where a target's scripts and comments lie in the editor's workspace.
import { isDeepStrictEqual } from 'node:util';
import type { Diagnostic } from '../../base/diagnostic.ts';
import { remembered, type Lazy } from '../../base/lazy.ts';
import { commentLikeness, workspaceComments } from '../../pages/arrange.ts';
import type { CommentJson, Target } from '../../project/model.ts';
import { replaceScripts, scriptsOf, walk, type Script } from '../../project/scripts/index.ts';
import { commentBox, coversScript, placeComments } from '../../project/scripts/layout.ts';
import { matchUp, type Likeness } from '../../project/scripts/match.ts';
import { placementsOf, type Placement } from '../../project/scripts/replace.ts';
import { isSourceComment } from '../../project/source-comments.ts';
import { anyRecord, anything, listOf, number, readJson, record, text } from './json.ts';

export const LAYOUT = 'layout.json';

type CommentBox = Likeness & Omit<CommentJson, 'text'>;

export type Layout = {
  scripts?: Placement[];
  comments?: CommentBox[];
  /** Comments on blocks that are gone, which no editor shows. */
  strayComments?: Record<string, CommentJson>;
};

const LIKENESS = { hash: text, head: text };
const CHECK = record({
  scripts: listOf(
    record(
      {
        ...LIKENESS,
        x: number,
        y: number,
        height: number,
        id: text,
        comments: listOf(anyRecord),
        extras: record({}, [], anyRecord),
        foreign: record(
          {},
          [],
          listOf(record({ mutation: anyRecord, fieldTypes: anyRecord, fieldIds: record({}, [], text) })),
        ),
      },
      ['hash', 'x', 'y'],
    ),
  ),
  comments: listOf(record(LIKENESS, ['hash'], anything)),
  strayComments: record({}, [], anyRecord),
});

const commentIdsIn = remembered(({ blocks }: Script) => {
  const ids: (string | undefined)[] = [];
  walk(blocks, ({ comment }) => comment && ids.push(comment.id));
  return ids;
});

export function layoutOf(target: Target, stage: Target): Layout {
  const attached = new Set(scriptsOf(target).flatMap(commentIdsIn));
  const stray = Object.entries(target.comments).filter(([id, { blockId }]) => blockId && !attached.has(id));
  const comments = workspaceComments(target).map(([, { text: said, blockId, ...box }]) => ({
    ...commentLikeness(String(said ?? '')),
    ...box,
  }));
  return {
    scripts: placementsOf(target, stage),
    ...(comments.length && { comments }),
    ...(stray.length && { strayComments: Object.fromEntries(stray) }),
  };
}

export const readLayout = (file: Lazy<Uint8Array> | undefined, folder: string, findings: Diagnostic[]): Layout =>
  readJson(file, `${folder}/${LAYOUT}`, CHECK, findings);

/** The target with what its pages hold. Without a layout, everything lies where it did in the target. */
export function withCode(target: Target, stage: Target, scripts: Script[], texts: string[], layout?: Layout): Target {
  const stray = Object.entries(layout?.strayComments ?? {}).filter(([id]) => !Object.hasOwn(target.comments, id));
  const base = stray.length ? { ...target, comments: { ...target.comments, ...Object.fromEntries(stray) } } : target;
  return withComments(base, texts, layout?.comments, (it) => replaceScripts(it, stage, scripts, layout?.scripts));
}

/**
 * The target with these workspace comments, and then with the scripts that `write` gives it.
 * New comments go at the top, where an editor opens, or below everything if a script lies there.
 */
export function withComments(
  target: Target,
  texts: string[],
  boxes: CommentBox[] | undefined,
  write: (target: Target) => Target,
): Target {
  const { commented, added } = matchComments(target, texts, boxes);
  const written = write(placeComments(commented, added, []));
  return coversScript(written, added) ? placeComments(written, added, scriptsOf(written)) : written;
}

/** Each text gets the id and the box that it had. `added` are the ids of those that had no box. */
function matchComments(target: Target, texts: string[], boxes: CommentBox[] = []) {
  const added: string[] = [];
  const [olds, now] = [workspaceComments(target), texts.map(commentLikeness)];
  if (!olds.length && !texts.length) return { commented: target, added };
  const [were, placed] = [
    matchUp(
      olds.map(([, it]) => commentLikeness(String(it.text ?? ''))),
      now,
    ),
    matchUp(boxes, now),
  ];
  let count = 0;
  const entries = texts.map((said, at) => {
    const [oldId, old] = olds[were[at] ?? -1] ?? [];
    const { hash, head, ...box } = boxes[placed[at] ?? -1] ?? {};
    let id = oldId;
    while (id === undefined || (!oldId && Object.hasOwn(target.comments, id))) id = `${now[at]!.hash}-note${++count}`;
    if (!old && !hash) added.push(id);
    return [id, { ...(old ?? commentBox(said, 0, 0)), ...box, text: said }] as const;
  });
  const others = (test: (it: CommentJson) => unknown) => Object.entries(target.comments).filter(([, it]) => test(it));
  // The source comes last, since TurboWarp takes its settings from the first comment that holds some.
  const comments = Object.fromEntries([...others((it) => it.blockId), ...entries, ...others(isSourceComment)]);
  return { commented: isDeepStrictEqual(comments, target.comments) ? target : { ...target, comments }, added };
}
