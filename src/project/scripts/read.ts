import { lazy, remembered, type Lazy } from '../../base/lazy.ts';
import { withinLimit } from '../limits.ts';
import type { BlockJson, InputJson, Primitive, Target } from '../model.ts';
import { stretchesOf, type Stretch } from './stretches.ts';
import { makeBlock, PRIMITIVES, type Block, type Comment, type Field, type Input, type Script } from './tree.ts';

const OWN_KEYS = new Set('opcode next parent inputs fields shadow topLevel x y mutation comment'.split(' '));

const cache = new WeakMap<Target['blocks'], { comments: Target['comments']; scripts: Lazy<readonly Script[]> }>();

/** A target's scripts, in the order in which they start. Ids that lead nowhere, and orphans, are left out. */
export function scriptsOf(target: Target): readonly Script[] {
  if (cache.get(target.blocks)?.comments !== target.comments) shareScripts(target, new Map());
  return cache.get(target.blocks)!.scripts();
}

/** Lets a target use the trees, by id, of scripts that it took unchanged from another. */
export function shareScripts(target: Target, known: ReadonlyMap<string | undefined, Script>): void {
  cache.set(target.blocks, { comments: target.comments, scripts: lazy(() => new Reader(target).scripts(known)) });
}

const field = (value: unknown, id: unknown): Field =>
  typeof id === 'string' ? { value: String(value ?? ''), id } : { value: String(value ?? '') };

function fromPrimitive([type, value, id]: Primitive): Block {
  const { opcode, field: name } = PRIMITIVES.get(type) ?? PRIMITIVES.get(10)!;
  return makeBlock(opcode, {}, { [name]: field(value, id) });
}

/** These are shadows in every editor but the newest Scratch, which saves them as blocks. */
const isPartOfDefinition = ({ opcode }: BlockJson, holder: string): boolean =>
  opcode === 'procedures_prototype' || holder === 'procedures_prototype';

const startsIn = remembered((stretch: Stretch) =>
  stretch.filter(([, json]) => (Array.isArray(json) ? json.length > 3 : json?.topLevel && !json.shadow)),
);

class Reader {
  private readonly comments = new Map<string, Comment>();
  /** The blocks that lead to the one being read, so that a loop of ids ends. */
  private readonly path = new Set<string>();
  private count = 0;

  constructor(private readonly target: Target) {
    for (const [id, comment] of Object.entries(target.comments)) {
      const on = comment.blockId;
      if (on == null) continue;
      if (!this.comments.has(on) || (target.blocks[on] as BlockJson)?.comment === id) {
        this.comments.set(on, { ...comment, id });
      }
    }
  }

  scripts(known: ReadonlyMap<string | undefined, Script>): Script[] {
    const scripts: Script[] = [];
    for (const [id, json] of stretchesOf(this.target.blocks).flatMap(startsIn)) {
      const [x, y] = Array.isArray(json) ? [json[3], json[4]] : [json.x, json.y];
      const script = known.get(id) ?? { blocks: this.stack(id, 0), id, x: Number(x) || 0, y: Number(y) || 0 };
      if (script.blocks.length) scripts.push(script);
    }
    return scripts;
  }

  private stack(held: InputJson[2], depth: number): Block[] {
    if (Array.isArray(held)) return [fromPrimitive(held)];
    withinLimit('blockNesting', depth, `The nesting of blocks in ${this.target.name}`);
    const blocks: Block[] = [];
    for (let id = held; id != null && !this.path.has(id) && Object.hasOwn(this.target.blocks, id);) {
      const json = this.target.blocks[id];
      if (Array.isArray(json)) {
        blocks.push({ ...fromPrimitive(json), id });
        break;
      }
      if (typeof json?.opcode !== 'string') break;
      this.path.add(id);
      blocks.push(this.block(id, json, depth));
      id = json.next;
    }
    for (const { id } of blocks) this.path.delete(id!);
    return blocks;
  }

  private block(id: string, json: BlockJson, depth: number): Block {
    // Blocks that share inputs are read once for each holder, so a small file could ask for any number.
    withinLimit('targetBlocks', ++this.count, 'The number of blocks in one sprite');
    const block: Block = { id, opcode: json.opcode, fields: {}, inputs: {} };
    for (const name in json.fields) {
      const stored = json.fields[name];
      if (name === '__proto__') continue;
      const [value, fieldId, type] = Array.isArray(stored) ? stored : [stored];
      block.fields[name] = field(value, fieldId);
      if (type !== undefined) block.fieldTypes = { ...block.fieldTypes, [name]: type };
    }
    for (const name in json.inputs) {
      const input = this.input(json.inputs[name], depth + 1, json.opcode);
      if (input && name !== '__proto__') block.inputs[name] = input;
    }
    if (json.mutation) block.mutation = json.mutation;
    if (this.comments.has(id) && !json.shadow) block.comment = this.comments.get(id);
    for (const key in json) if (!OWN_KEYS.has(key)) block.extra = { ...block.extra, [key]: json[key] };
    return block;
  }

  /** The input's kind number is often wrong, so what it holds decides. */
  private input(json: InputJson | undefined, depth: number, holder: string): Input | undefined {
    if (!Array.isArray(json)) return undefined;
    const [, held, hidden] = json;
    const blocks = this.stack(held, depth);
    if (!blocks.length) return undefined;
    const stored = Array.isArray(held) ? held : this.target.blocks[held!]!;
    const isShadow = Array.isArray(stored) ? stored[0] < 12 : stored.shadow || isPartOfDefinition(stored, holder);
    if (isShadow) return { blocks: [], shadow: blocks[0] };
    const [shadow] = this.stack(hidden, depth);
    return shadow ? { blocks, shadow } : { blocks };
  }
}
