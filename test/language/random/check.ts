// Checks one random case, and tells of a failure in a form that a person can work from.
import { format } from 'prettier';
import { compare, type Failure } from '../compare.ts';
import { sourceOf } from './marks.ts';
import type { Case } from './program.ts';
import { shrink } from './shrink.ts';

const MOST_SHRINKING_MS = 30_000;

export const check = ({ marked, plan }: Case): Promise<Failure | undefined> => compare(sourceOf(marked), plan);

/** The shrunk page, under comments that say how it was played and what went wrong. */
export async function explain(failing: Case, failure: Failure): Promise<string> {
  const deadline = performance.now() + MOST_SHRINKING_MS;
  const small = await shrink(
    failing,
    async (smaller) => performance.now() < deadline && (await check(smaller))?.kind === failure.kind,
  );
  const { detail } = (await check(small)) ?? failure;
  const notes = `${JSON.stringify(small.plan)}\n${detail}`.replace(/^/gm, '// ');
  return `${notes}\n${await format(sourceOf(small.marked).replace(/\n+/g, '\n'), { parser: 'acorn', printWidth: 120 })}`;
}
