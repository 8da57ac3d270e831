// Sizes are estimates in the editor's workspace units, a little on the large side.
import { remembered } from '../../base/lazy.ts';
import type { CommentJson, Target } from '../model.ts';
import { isSourceComment } from '../source-comments.ts';
import { scriptsOf } from './read.ts';
import { walk, type Block, type Script } from './tree.ts';

const ROW = 48;
const NESTED_REPORTER = 8;
const EMPTY_MOUTH = 24;
const MOUTH_ARM = 32;
const HAT = 40;
const GAP = 48;
/** The origin touches the palette. */
const MARGIN = 48;
const COLUMN = 480;
const COMMENT_WIDTH = 300;

const ALWAYS_OPEN = /^control_(if|if_else|forever|repeat|repeat_until|while|for_each|all_at_once)$/;

function nesting(block: Block): number {
  let deepest = 0;
  for (const name in block.inputs) {
    const [reporter] = block.inputs[name]!.blocks;
    if (reporter && !name.startsWith('SUBSTACK')) deepest = Math.max(deepest, 1 + nesting(reporter));
  }
  return deepest;
}

function stackHeight(blocks: Block[] = []): number {
  let height = 0;
  for (const block of blocks) {
    height += ROW + NESTED_REPORTER * nesting(block);
    const mouths = block.opcode === 'control_if_else' ? ['SUBSTACK', 'SUBSTACK2'] : ['SUBSTACK'];
    if (!block.inputs.SUBSTACK && !ALWAYS_OPEN.test(block.opcode)) continue;
    for (const name of mouths) height += Math.max(EMPTY_MOUTH, stackHeight(block.inputs[name]?.blocks)) + MOUTH_ARM;
  }
  return height;
}

const heightOfStack = remembered<Block[], number>(stackHeight);

export const heightOf = (script: Script): number => HAT + heightOfStack(script.blocks);

type Box = { x?: number | null; y?: number | null; width?: number; height?: number };

const [leftOf, topOf] = [(box: Box) => box.x ?? 0, (box: Box) => box.y ?? 0];
const bottomOf = (box: Box) => topOf(box) + (box.height ?? 0);
const boxOf = (script: Script): Box => ({ x: script.x, y: script.y, height: heightOf(script) });
const sharesColumn = (one: Box, other: Box) => Math.abs(leftOf(one) - leftOf(other)) < COLUMN;
const looseComments = ({ comments }: Target) =>
  Object.values(comments).filter((it) => !it.blockId && !isSourceComment(it));
const framesOf = ({ frames }: Target) => Object.values((frames ?? {}) as Record<string, Box & { blocks?: string[] }>);

/** The scripts that lie in Gandi's frames. */
export const framedIds = (target: Target): Set<string | undefined> =>
  new Set(framesOf(target).flatMap(({ blocks }) => blocks));

/** Whether a script that used to be `oldHeight` tall now reaches a script or a workspace comment that it left clear. */
export function growsInto(script: Script, oldHeight: number, others: readonly Script[], target: Target): boolean {
  const bottom = bottomOf(boxOf(script));
  return [...others, ...looseComments(target)].some(
    (it) => sharesColumn(it, script) && it.y! >= topOf(script) + oldHeight && it.y! < bottom,
  );
}

/** The first free spot under the leftmost script, below all these scripts and comments and the target's frames. */
function freeSpot(target: Target, scripts: readonly Script[], comments: Box[]) {
  const x = scripts.length ? Math.round(scripts.reduce((left, it) => Math.min(left, leftOf(it)), Infinity)) : MARGIN;
  const inTheWay = comments.filter((it) => leftOf(it) + (it.width ?? COMMENT_WIDTH) > x);
  const boxes = [...scripts.map(boxOf), ...inTheWay, ...framesOf(target)];
  return { x, y: boxes.reduce((low, box) => Math.max(low, Math.round(bottomOf(box)) + GAP), MARGIN) };
}

/** Puts the scripts that have no position in a column below everything else in the target's workspace. */
export function placeScripts(scripts: readonly Script[], target: Target): Script[] {
  if (scripts.every((script) => script.y !== undefined)) return [...scripts];
  const placed = scripts.filter((script) => script.y !== undefined);
  const spot = freeSpot(target, placed, looseComments(target));
  return scripts.map((script) => {
    if (script.y !== undefined) return script;
    const moved = { ...script, ...spot };
    spot.y += heightOf(script) + GAP;
    return moved;
  });
}

/** Puts these workspace comments in a column below the others and below `scripts`. */
export function placeComments(target: Target, ids: readonly string[], scripts: readonly Script[]): Target {
  if (!ids.length) return target;
  const moving = new Set(ids.map((id) => target.comments[id]));
  const staying = looseComments(target).filter((it) => !moving.has(it));
  const spot = freeSpot(target, scripts, staying);
  const comments = { ...target.comments };
  for (const id of ids) {
    comments[id] = { ...comments[id]!, ...spot };
    spot.y = bottomOf(comments[id]) + GAP;
  }
  return { ...target, comments };
}

/** Whether a script lies at the height of any of these comments. How wide a script is, only an editor knows. */
export function coversScript(target: Target, ids: readonly string[]): boolean {
  const boxes = ids.length ? scriptsOf(target).map(boxOf) : [];
  return ids
    .map((id) => target.comments[id]!)
    .some((comment) => boxes.some((box) => topOf(box) < bottomOf(comment) && topOf(comment) < bottomOf(box)));
}

/** Moves down the scripts and comments under a script that has grown into them. What is in a frame stays. */
export function makeRoomUnder(target: Target, script: Script, oldHeight: number): Target {
  const [grown, framed] = [boxOf(script), framedIds(target)];
  const isUnder = (it: Box) => sharesColumn(it, grown) && topOf(it) > topOf(grown);
  const [scripts, notes] = [
    scriptsOf(target).filter((it) => isUnder(it) && !framed.has(it.id)),
    new Set(looseComments(target).filter(isUnder)),
  ];
  const nearest = [...scripts, ...notes].reduce((high, it) => Math.min(high, topOf(it)), Infinity);
  const step = Math.min(grown.height! - oldHeight, bottomOf(grown) + GAP - nearest);
  if (step <= 0 || nearest >= bottomOf(grown)) return target;

  const lowered = <Item extends Box>(item: Item): Item => ({ ...item, y: topOf(item) + step });
  const [tops, held] = [new Set(scripts.map(({ id }) => id)), new Set<unknown>()];
  for (const { blocks } of scripts) walk(blocks, ({ id }) => held.add(id));
  const blocks = Object.entries(target.blocks).map(([id, block]) => {
    if (!tops.has(id)) return [id, block];
    return [id, Array.isArray(block) ? block.with(4, Number(block[4]) + step) : lowered(block)];
  });
  const comments = Object.entries(target.comments).map(([id, comment]) => [
    id,
    notes.has(comment) || held.has(comment.blockId) ? lowered(comment) : comment,
  ]);
  return { ...target, blocks: Object.fromEntries(blocks), comments: Object.fromEntries(comments) };
}

/** A comment just large enough for its text. */
export function commentBox(text: string, x: number, y: number): CommentJson & { y: number; height: number } {
  const rows = text.split('\n').reduce((sum, line) => sum + Math.ceil((line.length + 1) / 32), 0);
  return { blockId: null, x, y, width: COMMENT_WIDTH, height: 56 + 24 * Math.min(rows, 20), minimized: false, text };
}

/** Where a script's comments go: to its right. */
export const besideScript = (script: Script): number => (script.x ?? 0) + COLUMN + 2 * GAP;
