// layout.json: where a target's scripts and comments lie in the editor's workspace.
import { isDeepStrictEqual } from 'node:util';
import type { Diagnostic } from '../../base/diagnostic.ts';
import type { Lazy } from '../../base/lazy.ts';
import { commentLikeness, workspaceComments } from '../../pages/arrange.ts';
import type { CommentJson, Target } from '../../project/model.ts';
import { replaceScripts, scriptsOf, walk, type Script } from '../../project/scripts/index.ts';
import { besideAll, commentBox } from '../../project/scripts/layout.ts';
import { matchUp, type Likeness } from '../../project/scripts/match.ts';
import { placementsOf, type Placement } from '../../project/scripts/replace.ts';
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
      },
      ['hash', 'x', 'y'],
    ),
  ),
  comments: listOf(record(LIKENESS, ['hash'], anything)),
  strayComments: record({}, [], anyRecord),
});

export function layoutOf(target: Target, stage: Target): Layout {
  const attached = new Set<string | undefined>();
  for (const { blocks } of scriptsOf(target)) walk(blocks, ({ comment }) => comment && attached.add(comment.id));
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
  return withComments(replaceScripts(base, stage, scripts, layout?.scripts), texts, layout?.comments);
}

export function withComments(target: Target, texts: string[], boxes: CommentBox[] = []): Target {
  const [olds, now] = [workspaceComments(target), texts.map(commentLikeness)];
  if (!olds.length && !texts.length) return target;
  const [were, placed] = [
    matchUp(
      olds.map(([, it]) => commentLikeness(String(it.text ?? ''))),
      now,
    ),
    matchUp(boxes, now),
  ];
  const x = besideAll(scriptsOf(target));
  const known = [...olds.map(([, comment]) => comment), ...boxes] as CommentJson[];
  let y = known.reduce((low, it) => ((it.x ?? 0) <= x ? Math.max(low, (it.y ?? 0) + (it.height ?? 0)) : low), 0);
  let count = 0;
  const entries = texts.map((said, at) => {
    const [oldId, old] = olds[were[at] ?? -1] ?? [];
    const { hash, head, ...box } = boxes[placed[at] ?? -1] ?? {};
    const fresh = old ?? commentBox(said, x, y);
    if (!old && !hash) y += fresh.height!;
    let id = oldId;
    while (id === undefined || (!oldId && Object.hasOwn(target.comments, id))) id = `${now[at]!.hash}-note${++count}`;
    return [id, { ...fresh, ...box, text: said }] as const;
  });
  const attached = Object.entries(target.comments).filter(([, { blockId }]) => blockId);
  const comments = Object.fromEntries([...attached, ...entries]);
  return isDeepStrictEqual(comments, target.comments) ? target : { ...target, comments };
}
