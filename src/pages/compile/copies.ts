// A function has one type for each parameter, so calls that hand it different things mix them. Where that does harm,
// the program is compiled again with a copy of the function for each call.
import type { AnyNode } from 'acorn';
import { MIXED } from './flatten/steps.ts';
import { isAmbiguous } from './infer/members.ts';
import { partsOf, shapesIn, type Shape, type Type } from './infer/types.ts';
import type { Procedure } from './ir/index.ts';
import type { Program } from './program.ts';

function isMixed(type: Type, seen = new Set<Shape>()): boolean {
  return (
    isAmbiguous(type.kinds) ||
    shapesIn(type).some((shape) => !seen.has(shape) && partsOf(shape).some((it) => isMixed(it, seen.add(shape))))
  );
}

export function functionsToCopy(program: Program, procedures: readonly Procedure[]): AnyNode[] {
  const taking = (test: (type: Type) => boolean) =>
    procedures.flatMap(({ kind, syntax, parameters, result }) => {
      const isCandidate = kind === 'function' && syntax && !program.copied.has(syntax);
      return isCandidate && [...parameters, ...(result ? [result] : [])].some(({ type }) => test(type)) ? syntax : [];
    });
  const rules = new Set(
    program.sources.flatMap(({ diagnostics }) => diagnostics.flatMap((it) => (it.severity === 'error' ? it.rule : []))),
  );
  if (rules.has(MIXED) || rules.has('not-a-list')) {
    const mixed = taking((type) => isMixed(type));
    return mixed.length ? mixed : taking((type) => shapesIn(type).length > 0);
  }
  // People watch the stage's lists, so those should stay lists.
  const lost = program.variables.filter((it) => it.data?.kind === 'list' && it.home.target.isStage && !it.storage);
  const shapes = new Set(rules.size ? [] : lost.flatMap(({ type }) => shapesIn(type)));
  return shapes.size ? taking((type) => shapesIn(type).some((it) => shapes.has(it))) : [];
}
