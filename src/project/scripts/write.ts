import { lazy, remembered } from '../../base/lazy.ts';
import type { BlockJson, CommentJson, InputJson, Primitive, Target } from '../model.ts';
import { besideScript, commentBox, placeScripts } from './layout.ts';
import { shortHash } from './match.ts';
import { scriptsOf, shareScripts } from './read.ts';
import { stretchesOf, type Entry } from './stretches.ts';
import { PRIMITIVES, type Block, type Input, type Script } from './tree.ts';

const PRIMITIVE_TYPES = new Map([...PRIMITIVES].map(([type, { opcode, field }]) => [opcode, { type, field }]));

/** JavaScript lists such keys first and in rising order, whatever order they were written in. */
const isIndex = (id: string | undefined) => id !== undefined && /^(0|[1-9]\d{0,9})$/.test(id);

/**
 * The target with exactly these scripts, in this order. One that came from `scriptsOf(target)` keeps its JSON
 * untouched. Any other is written afresh, with its blocks' own ids where they are free, and is placed if it has no position.
 */
export function writeScripts(target: Target, wanted: readonly Script[]): Target {
  const before = scriptsOf(target);
  if (before.length === wanted.length && before.every((script, at) => script === wanted[at])) return target;
  const scripts = placeScripts(orderable(wanted), target);
  const [old, listed] = [new Set(before), new Set(scripts)];
  const removed = new Set(before.filter((script) => !listed.has(script)).flatMap(idsIn));
  const untouched = scripts.filter((script) => old.has(script));
  for (const script of removed.size ? untouched : []) for (const id of idsIn(script)) removed.delete(id);
  const kept = lazy(() => new Set(untouched.flatMap(idsIn)));
  const stays = ([id, json]: Entry) =>
    !removed.has(id) && (!removed.has((json as BlockJson)?.parent ?? id) || kept().has(id));

  const comments = new Map(Object.entries(target.comments).filter(([, { blockId }]) => !removed.has(blockId!)));
  const writer = new Writer(target, removed, comments);
  const placeOf = new Map<string, number>();
  const entriesOf = scripts.map((script, at): Entry[] => {
    if (!old.has(script) || placeOf.has(script.id!)) return writer.script(script);
    placeOf.set(script.id!, at);
    return [[script.id!, target.blocks[script.id!]!]];
  });

  const entries: Entry[] = [];
  let written = 0;
  const writeUpTo = (end: number) => {
    for (; written < end; written++) for (const entry of entriesOf[written]!) entries.push(entry);
  };
  for (const stretch of stretchesOf(target.blocks)) {
    for (const entry of stretch) {
      if (placeOf.has(entry[0])) writeUpTo(placeOf.get(entry[0])! + 1);
      else if (stays(entry)) entries.push(entry);
    }
  }
  writeUpTo(scripts.length);

  const result = { ...target, blocks: Object.fromEntries(entries), comments: Object.fromEntries(comments) };
  shareScripts(result, new Map(untouched.map((script) => [script.id, script])));
  return dropFromFrames(result, (id) => removed.has(id) && !Object.hasOwn(result.blocks, id));
}

/** Takes scripts that are gone out of Gandi's frames. */
export function dropFromFrames(target: Target, isGone: (id: string) => boolean): Target {
  const frames = Object.entries((target.frames ?? {}) as Record<string, { blocks?: string[] }>);
  if (!frames.some(([, frame]) => frame.blocks?.some(isGone))) return target;
  const mended = frames.map(([id, frame]) => [id, { ...frame, blocks: frame.blocks?.filter((it) => !isGone(it)) }]);
  return { ...target, frames: Object.fromEntries(mended) };
}

/** Takes a numeric id from any script that it would move out of its turn. */
function orderable(scripts: readonly Script[]): Script[] {
  let last = -1;
  return scripts.map((script) => {
    const [first, ...rest] = script.blocks;
    const id = script.id ?? first!.id;
    const outOfTurn = isIndex(id) && Number(id) <= last;
    last = isIndex(id) && !outOfTurn ? Number(id) : Infinity;
    return outOfTurn ? { ...script, id: undefined, blocks: [{ ...first!, id: undefined }, ...rest] } : script;
  });
}

const idsIn = remembered((script: Script): string[] => {
  const ids: string[] = [];
  const add = (block: Block) => {
    if (block.id !== undefined) ids.push(block.id);
    for (const name in block.inputs) {
      const { blocks, shadow } = block.inputs[name]!;
      blocks.forEach(add);
      if (shadow) add(shadow);
    }
  };
  script.blocks.forEach(add);
  return ids;
});

function primitiveOf(block: Block): Primitive | undefined {
  const { type, field: name = '' } = PRIMITIVE_TYPES.get(block.opcode) ?? {};
  const field = block.fields[name];
  if (!type || !field || block.comment) return undefined;
  return type > 10 ? [type, field.value, field.id ?? null] : [type, field.value];
}

class Writer {
  private readonly prefix: string;
  private readonly used = new Set<string>();
  private count = 0;
  private entries: Entry[] = [];
  private nextComment = { x: 0, y: 0 };

  constructor(
    private readonly target: Target,
    private readonly removed: ReadonlySet<string>,
    private readonly comments: Map<string, CommentJson>,
  ) {
    this.prefix = shortHash(target.name, 4);
    // A comment that hangs on a missing block must not catch a new one.
    for (const [id, { blockId }] of comments) this.used.add(id).add(blockId ?? id);
  }

  script(script: Script): Entry[] {
    const { blocks, x = 0, y = 0 } = script;
    const id = this.claim(script.id ?? blocks[0]!.id);
    const primitive = blocks.length === 1 ? primitiveOf(blocks[0]!) : undefined;
    if (primitive && primitive[0] > 11) return [[id, [primitive[0], primitive[1], primitive[2], x, y]]];
    this.entries = [];
    this.nextComment = { x: besideScript(script), y };
    this.stack(blocks, null, false, id);
    Object.assign(this.entries[0]![1], { topLevel: true, x, y });
    return this.entries;
  }

  private claim(wish: string | undefined): string {
    const isFree = (id: string) => !this.used.has(id) && !Object.hasOwn(this.target.blocks, id);
    let id = wish && (isFree(wish) || (this.removed.has(wish) && !this.used.has(wish))) ? wish : undefined;
    while (id === undefined) {
      const fresh = `${this.prefix}-${(++this.count).toString(36)}`;
      if (isFree(fresh)) id = fresh;
    }
    this.used.add(id);
    return id;
  }

  private stack(blocks: Block[], holder: string | null, shadow: boolean, firstId = this.claim(blocks[0]!.id)): string {
    let [id, parent] = [firstId, holder];
    for (const [at, block] of blocks.entries()) {
      const following = blocks[at + 1];
      const next = following ? this.claim(following.id) : null;
      const json: BlockJson = { opcode: block.opcode, next, parent, inputs: {}, fields: {}, shadow, topLevel: false };
      this.entries.push([id, json]);
      if (block.comment) json.comment = this.comment(block.comment, id);
      for (const name in block.inputs) {
        const input = this.input(block.inputs[name]!, id);
        if (input) json.inputs![name] = input;
      }
      for (const name in block.fields) {
        const [{ value, id: fieldId = null }, type] = [block.fields[name]!, block.fieldTypes?.[name]];
        json.fields![name] = type === undefined ? [value, fieldId] : [value, fieldId, type];
      }
      if (block.mutation) json.mutation = block.mutation;
      if (block.extra) Object.assign(json, { ...block.extra, ...json });
      [id, parent] = [next!, id];
    }
    return firstId;
  }

  private input({ blocks, shadow }: Input, holder: string): InputJson | undefined {
    const hold = (held: Block[], isShadow: boolean) =>
      (held.length === 1 && primitiveOf(held[0]!)) || this.stack(held, holder, isShadow);
    if (!blocks.length) return shadow && [1, hold([shadow], true)];
    return shadow ? [3, hold(blocks, false), hold([shadow], true)] : [2, hold(blocks, false)];
  }

  private comment({ id: wish, ...comment }: NonNullable<Block['comment']>, blockId: string): string {
    const id = this.claim(wish);
    const box = commentBox(comment.text, this.nextComment.x, this.nextComment.y);
    this.nextComment.y += box.height;
    this.comments.set(id, { ...box, ...comment, blockId });
    return id;
  }
}
