// An edit gives a target a new table of blocks, in which most entries are the old ones. So the table is cut into
// stretches that outlast edits, and what is learnt from one can be remembered.
import { remembered } from '../../base/lazy.ts';
import type { BlockJson, Target } from '../model.ts';

type Blocks = Target['blocks'];

export type Entry = [id: string, json: Blocks[string]];

/** Entries in a row, from one top-level block up to the next. That is mostly one script, but it need not be. */
export type Stretch = readonly Entry[];

/** By their first blocks. */
const known = new WeakMap<object, Stretch>();

function shared(stretch: Stretch): Stretch {
  const [, first] = stretch[0]!;
  if (!first || typeof first !== 'object') return stretch;
  const old = known.get(first);
  if (old?.length === stretch.length && old.every((it, at) => it[0] === stretch[at]![0] && it[1] === stretch[at]![1]))
    return old;
  known.set(first, stretch);
  return stretch;
}

/** The whole table, in its order. */
export const stretchesOf = remembered((blocks: Blocks): readonly Stretch[] => {
  const stretches: Entry[][] = [];
  for (const id of Object.keys(blocks)) {
    const json = blocks[id]!;
    if (!stretches.length || (json as BlockJson | null)?.topLevel) stretches.push([]);
    stretches.at(-1)!.push([id, json]);
  }
  return stretches.map(shared);
});
