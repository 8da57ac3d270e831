// Makes a failing case smaller while it fails in the same way.
import { isSound, partsOf, sourceOf, typed, type Part } from './marks.ts';
import type { Case } from './program.ts';
import { simplest } from './types.ts';

/** Programs without this part, or with something smaller in its place. */
function* smaller(marked: string, part: Part, parts: Part[]): Generator<string> {
  const { isExpression, label, start, end } = part;
  const instead = (code: string) => marked.slice(0, start) + code + marked.slice(end);
  if (label === 'table') return;
  if (!isExpression && label) {
    const group = parts.filter((other) => !other.isExpression && other.label === label);
    return yield group.reduceRight((text, other) => text.slice(0, other.start) + text.slice(other.end), marked);
  }
  yield instead(isExpression ? typed(label, simplest(label)) : '');
  for (const inner of parts)
    if (inner.start > start && inner.end < end && inner.isExpression === isExpression && inner.label === label)
      yield instead(marked.slice(inner.start, inner.end));
}

export async function shrink(failing: Case, stillFails: (smaller: Case) => Promise<boolean>): Promise<Case> {
  let best = failing;
  async function attempt(changes: Partial<Case>): Promise<boolean> {
    const next = { ...best, ...changes };
    if (!isSound(next.marked, next.steps) || !(await stillFails(next))) return false;
    best = next;
    return true;
  }

  for (const simpler of [
    { restarts: [] },
    { breaks: { chance: 1, seed: 0 } },
    { breaks: undefined },
    { isCompiled: false },
  ])
    await attempt({ plan: { ...best.plan, ...simpler } });
  for (let before = ''; before !== best.marked;) {
    before = best.marked;
    // Statements go first, since each takes many expressions with it.
    for (const isExpression of [false, true]) {
      let parts = partsOf(best.marked);
      for (let at = 0; at < parts.length; at++) {
        if (parts[at]!.isExpression !== isExpression) continue;
        const { length } = sourceOf(best.marked);
        for (const marked of smaller(best.marked, parts[at]!, parts)) {
          if (sourceOf(marked).length >= length || !(await attempt({ marked }))) continue;
          parts = partsOf(marked);
          at--;
          break;
        }
      }
    }
  }
  return best;
}
