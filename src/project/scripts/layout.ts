// Sizes are estimates in the editor's workspace units, a little on the large side.
import type { CommentJson, Target } from '../model.ts';
import type { Block, Script } from './tree.ts';

const ROW = 48;
const NESTED_REPORTER = 8;
const EMPTY_MOUTH = 24;
const MOUTH_ARM = 32;
const HAT = 40;
const GAP = 48;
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

export const heightOf = (script: Script): number => HAT + stackHeight(script.blocks);

/** Whether a script that used to be `oldHeight` tall now reaches one that it left clear. */
export function growsInto(script: Script, oldHeight: number, others: readonly Script[]): boolean {
  const { x = 0, y = 0 } = script;
  const bottom = y + heightOf(script);
  return others.some((it) => Math.abs(it.x! - x) < COLUMN && it.y! >= y + oldHeight && it.y! < bottom);
}

type Box = { x?: number | null; y?: number | null; height?: number };

/** Puts the scripts that have no position in a column below everything else in the target's workspace. */
export function placeScripts(scripts: readonly Script[], target: Target): Script[] {
  if (scripts.every((script) => script.y !== undefined)) return [...scripts];
  const placed = scripts.filter((script) => script.y !== undefined);
  const x = placed.length ? Math.round(placed.reduce((left, script) => Math.min(left, script.x ?? 0), Infinity)) : 0;
  const boxes: Box[] = [
    ...placed.map((script) => ({ y: script.y, height: heightOf(script) })),
    ...Object.values(target.comments).filter((comment) => !comment.blockId && (comment.x ?? 0) >= x),
    ...Object.values((target.frames ?? {}) as Record<string, Box>),
  ];
  let y = boxes.reduce((bottom, box) => Math.max(bottom, Math.round((box.y ?? 0) + (box.height ?? 0)) + GAP), 0);
  return scripts.map((script) => {
    if (script.y !== undefined) return script;
    const top = y;
    y += heightOf(script) + GAP;
    return { ...script, x, y: top };
  });
}

/** A comment just large enough for its text. */
export function commentBox(text: string, x: number, y: number): CommentJson & { y: number; height: number } {
  const rows = text.split('\n').reduce((sum, line) => sum + Math.ceil((line.length + 1) / 32), 0);
  return { blockId: null, x, y, width: COMMENT_WIDTH, height: 56 + 24 * Math.min(rows, 20), minimized: false, text };
}

/** Where a script's comments go: to its right. */
export const besideScript = (script: Script): number => (script.x ?? 0) + COLUMN + 2 * GAP;

/** Where workspace comments go: to the left of all scripts. */
export const besideAll = (scripts: readonly Script[]): number =>
  scripts.reduce((left, { x = 0 }) => Math.min(left, x), 0) - COMMENT_WIDTH - GAP;
