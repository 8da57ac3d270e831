import { isDeepStrictEqual } from 'node:util';
import type { BlockJson, CommentJson, Primitive, Target } from '../project/model.ts';
import { PRIMITIVES } from '../project/scripts/tree.ts';
import type { TargetEdit } from './change.ts';

interface ScriptJson {
  blocks: Map<string, BlockJson>;
  comments: Map<string, CommentJson>;
}

/** An editor gives a loose variable or list a new id, unless it is written out as a block. */
function looseBlock([type, value, id, x, y]: Primitive): BlockJson {
  const { opcode, field } = PRIMITIVES.get(type) ?? PRIMITIVES.get(10)!;
  const fields: BlockJson['fields'] = { [field]: [value, id] };
  return { opcode, next: null, parent: null, inputs: {}, fields, shadow: false, topLevel: x !== undefined, x, y };
}

/** Each script's own part of a target's JSON, by the id of its top block. */
function scriptJsonOf({ blocks, comments }: Target): Map<string, ScriptJson> {
  const blockAt = (id: string) => (Array.isArray(blocks[id]) ? looseBlock(blocks[id]) : blocks[id]!);
  const scripts = new Map<string, ScriptJson>();
  const scriptOf = new Map<string, ScriptJson>();
  for (const top of Object.keys(blocks)) {
    if (!blockAt(top).topLevel || blockAt(top).shadow) continue;
    const script: ScriptJson = { blocks: new Map(), comments: new Map() };
    const waiting: unknown[] = [top];
    for (const id of waiting) {
      if (typeof id !== 'string' || script.blocks.has(id) || !Object.hasOwn(blocks, id)) continue;
      const block = blockAt(id);
      script.blocks.set(id, block);
      scriptOf.set(id, script);
      waiting.push(block.next, ...Object.values(block.inputs ?? {}).flat());
    }
    scripts.set(top, script);
  }
  for (const [id, comment] of Object.entries(comments)) scriptOf.get(comment.blockId!)?.comments.set(id, comment);
  return scripts;
}

const unplaced = (top: string, { blocks, comments }: ScriptJson) => ({
  blocks: new Map(blocks).set(top, { ...blocks.get(top)!, x: 0, y: 0 }),
  comments,
});

const looseComments = ({ comments }: Target) => new Map(Object.entries(comments).filter(([, it]) => !it.blockId));

/** A script that differs in anything but its position is taken out and put in again. */
export function diffScripts(before: Target, after: Target): { edit: TargetEdit } & Pick<Target, 'blocks' | 'comments'> {
  if (before.blocks === after.blocks && before.comments === after.comments)
    return { edit: {}, blocks: {}, comments: {} };
  const [was, is] = [scriptJsonOf(before), scriptJsonOf(after)];
  const movedScripts: TargetEdit['movedScripts'] = [];
  const kept = new Set<string>();
  for (const [top, script] of is) {
    const old = was.get(top);
    if (!old || !isDeepStrictEqual(unplaced(top, old), unplaced(top, script))) continue;
    kept.add(top);
    const [from, { x = 0, y = 0 }] = [old.blocks.get(top)!, script.blocks.get(top)!];
    if (from.x !== x || from.y !== y) movedScripts.push([top, x, y]);
  }
  const added = [...is].flatMap(([top, script]) => (kept.has(top) ? [] : script));
  const [oldNotes, notes] = [looseComments(before), looseComments(after)];
  const differs = ([id]: [string, unknown]) => !isDeepStrictEqual(oldNotes.get(id), notes.get(id));
  const isReordered = added.length > 0 || !isDeepStrictEqual([...was.keys()], [...is.keys()]);
  return {
    edit: {
      removedScripts: [...was.keys()].filter((top) => !kept.has(top)),
      movedScripts,
      scriptOrder: isReordered ? [...is.keys()] : undefined,
      removedComments: [...oldNotes].filter(differs).map(([id]) => id),
    },
    blocks: Object.fromEntries(added.flatMap(({ blocks }) => [...blocks])),
    comments: Object.fromEntries([...added.flatMap(({ comments }) => [...comments]), ...[...notes].filter(differs)]),
  };
}
