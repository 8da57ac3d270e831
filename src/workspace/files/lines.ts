import { remembered } from '../../base/lazy.ts';
import type { CompiledScript, Line } from '../../pages/compile/emit/page.ts';
import { scriptsOf, shownIn, walk, type Block, type Script } from '../../project/scripts/index.ts';
import { orderedInputs } from '../../project/scripts/key.ts';
import { matchUp } from '../../project/scripts/match.ts';
import { isSame, likeness } from '../source/record.ts';
import { scriptsIn, type Code } from './code.ts';

export type { Line };

interface Written {
  lines: Map<string, Line>;
  /** As offsets in those files, for the blocks of scripts that are beyond the plain core. */
  starts: Map<string, number>;
  /** What each of the target's scripts was compiled as. */
  scripts: Map<Script, CompiledScript>;
}

/** For each of the target's scripts, what it was compiled as. */
const twinsOf = remembered((code: Code): (CompiledScript | undefined)[] => {
  const [stored, made] = [scriptsOf(code.target), code.failed ? [] : scriptsIn(code.compiled())];
  if (!code.cameWithBlocks) return made;
  // Source that came with a project may have its scripts in another order, or compile to other blocks by now.
  const marks = made.map(({ script }) => likeness(script));
  return matchUp(marks, stored.map(likeness)).map((at, own) =>
    marks[at ?? -1]?.head === likeness(stored[own]!).head ? made[at!] : undefined,
  );
});

/** The target's scripts that are statements of its pages, in their order. The compiler has made the others. */
export function writtenScripts(code: Code): readonly Script[] {
  const stored = scriptsOf(code.target);
  if (!code.isBeyondCore || code.failed) return stored;
  const scripts = new Map(twinsOf(code).map((twin, at) => [twin, stored[at]!]));
  const items = code.compiled().pages.flatMap((page) => page.items);
  return items.flatMap((item) => (item.kind === 'script' ? (scripts.get(item) ?? { ...item.script, id: '' }) : []));
}

/**
 * Where each block was written, by id. The compiler gives each block that it makes its line, and the target holds
 * those same blocks with ids. The compiler's own helpers have no lines.
 */
export const writtenIn = remembered((code: Code): Written => {
  const found: Written = { lines: new Map(), starts: new Map(), scripts: new Map() };
  const pair = (compiled: CompiledScript, stored: Block[], made: Block[], outer?: Line) => {
    let line = outer;
    stored.forEach((block, at) => {
      const twin = made[at];
      if (!twin) return;
      line = compiled.lines.get(twin) ?? line;
      if (line && block.id !== undefined && !found.lines.has(block.id)) {
        found.lines.set(block.id, line);
        if (compiled.starts?.has(twin)) found.starts.set(block.id, compiled.starts.get(twin)!);
      }
      const inputs = new Map(orderedInputs(twin));
      for (const [name, input] of orderedInputs(block)) pair(compiled, shownIn(input), shownIn(inputs.get(name)), line);
    });
  };
  scriptsOf(code.target).forEach((script, at) => {
    const twin = twinsOf(code)[at];
    if (!twin) return;
    found.scripts.set(script, twin);
    const first = twin.lines.get(twin.script.blocks[0]!);
    if (!code.cameWithBlocks || isSame(twin.script, script)) pair(twin, script.blocks, twin.script.blocks);
    else if (first) walk(script.blocks, ({ id }) => id !== undefined && found.lines.set(id, first));
  });
  return found;
});

export const linesOf = (code: Code): ReadonlyMap<string, Line> => writtenIn(code).lines;

/**
 * How a script came to be. `plain` is block for block what a page says, `lowered` is made from a script or a function
 * beyond the core, `part` is a loop cut out of one, and `helper` is the compiler's own. A plain target is not compiled.
 */
export function roleOf(code: Code, script: Script): 'plain' | 'lowered' | 'part' | 'helper' {
  const compiled = code.isBeyondCore ? twinsOf(code)[scriptsOf(code.target).indexOf(script)] : undefined;
  return !compiled?.starts ? 'plain' : !compiled.lines.size ? 'helper' : compiled.isPart ? 'part' : 'lowered';
}
