import { remembered } from '../../base/lazy.ts';
import type { CompiledScript, Line } from '../../pages/compile/emit/page.ts';
import { scriptsOf, shownIn, walk, type Block } from '../../project/scripts/index.ts';
import { orderedInputs } from '../../project/scripts/key.ts';
import { matchUp } from '../../project/scripts/match.ts';
import { likeness } from '../source/record.ts';
import { scriptsIn, type Code } from './code.ts';

export type { Line };

/**
 * Where each block was written, by id. The compiler gives each block that it makes its line, and the target holds
 * those same blocks with ids. The compiler's own helpers have no lines.
 */
export const linesOf = remembered((code: Code): ReadonlyMap<string, Line> => {
  const found = new Map<string, Line>();
  const pair = (lines: CompiledScript['lines'], stored: Block[], made: Block[], outer?: Line) => {
    let line = outer;
    stored.forEach((block, at) => {
      const twin = made[at];
      if (!twin) return;
      line = lines.get(twin) ?? line;
      if (line && block.id !== undefined && !found.has(block.id)) found.set(block.id, line);
      const inputs = new Map(orderedInputs(twin));
      for (const [name, input] of orderedInputs(block)) pair(lines, shownIn(input), shownIn(inputs.get(name)), line);
    });
  };
  const [stored, made] = [scriptsOf(code.target), code.failed ? [] : scriptsIn(code.compiled())];
  // Source that came with a project may have its scripts in another order, or compile to other blocks by now.
  const matches =
    code.isBeyondCore &&
    matchUp(
      made.map(({ script }) => likeness(script)),
      stored.map(likeness),
    );
  stored.forEach((script, at) => {
    const twin = made[matches ? (matches[at] ?? -1) : at];
    if (!twin) return;
    const isSame = !matches || likeness(twin.script).hash === likeness(script).hash;
    const first = twin.lines.get(twin.script.blocks[0]!);
    if (isSame) pair(twin.lines, script.blocks, twin.script.blocks);
    else if (first && likeness(twin.script).head === likeness(script).head)
      walk(script.blocks, ({ id }) => id !== undefined && found.set(id, first));
  });
  return found;
});
