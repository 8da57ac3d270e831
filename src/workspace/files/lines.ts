import { remembered } from '../../base/lazy.ts';
import type { CompiledScript, Line } from '../../pages/compile/emit/page.ts';
import { scriptsOf, shownIn, type Block } from '../../project/scripts/index.ts';
import { orderedInputs } from '../../project/scripts/key.ts';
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
  const stored = scriptsOf(code.target);
  if (!code.failed)
    scriptsIn(code.compiled()).forEach(({ script, lines }, at) => pair(lines, stored[at]?.blocks ?? [], script.blocks));
  return found;
});
