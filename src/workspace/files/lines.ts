import { remembered } from '../../base/lazy.ts';
import type { Item } from '../../pages/compile/page.ts';
import { scriptsOf, shownIn, type Block } from '../../project/scripts/index.ts';
import { orderedInputs } from '../../project/scripts/key.ts';
import type { Code } from './code.ts';

export interface Line {
  file: string;
  /** From 1. */
  line: number;
}

/** Where each block stands, by id. A target's scripts and its pages' have the same shape, so the two are walked together. */
export const linesOf = remembered((code: Code): ReadonlyMap<string, Line> => {
  const found = new Map<string, Line>();
  const scripts = scriptsOf(code.target).values();
  for (const { file, items } of code.failed ? [] : code.compiled().pages) {
    const pair = (item: Item & { kind: 'script' }, stored: Block[], written: Block[], outer: number) => {
      let line = outer;
      stored.forEach((block, at) => {
        const twin = written[at];
        if (!twin) return;
        if (item.offsets.has(twin)) line = item.firstLine + item.offsets.get(twin)!;
        if (block.id !== undefined && !found.has(block.id)) found.set(block.id, { file, line });
        const inputs = new Map(orderedInputs(twin));
        for (const [name, input] of orderedInputs(block)) pair(item, shownIn(input), shownIn(inputs.get(name)), line);
      });
    };
    for (const item of items)
      if (item.kind === 'script') pair(item, scripts.next().value?.blocks ?? [], item.script.blocks, 1);
  }
  return found;
});
