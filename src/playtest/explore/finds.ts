// What a search is for, and what of its finds a fresh replay confirms.
import { GandiError } from '../../base/errors.ts';
import type { RunResult } from '../../driver/result.ts';
import { parseCondition, type Expression, type Part } from '../conditions/index.ts';
import type { Scope } from '../conditions/names.ts';
import { verdictNotes } from '../conditions/verdict.ts';
import type { Findings, Trail } from './job.ts';

export interface Wishes {
  /** A condition to make true. */
  goal?: string;
  /** A condition to make false. */
  invariant?: string;
}

/** A run that a fresh replay has confirmed, and what the parts of the condition came to at its end. */
export interface Find extends Trail {
  values: Part[];
}

export interface Finds {
  goal?: Find;
  breach?: Find;
  /** For a goal that was not reached, the run that came nearest. */
  nearest?: Find;
  /** The invariant compared nothing in every frame, so it was never put to the test. */
  sawNothing?: true;
  notes: Findings['notes'];
}

export interface Aims {
  goal?: Expression;
  breach?: Expression;
  /** Those of the two that there are. */
  all: Expression[];
}

export function aimsOf(wishes: Wishes, scope: Scope): Aims {
  const [goal, invariant] = [wishes.goal, wishes.invariant].map((text) =>
    text === undefined ? undefined : parseCondition(text, scope),
  );
  const breach: Expression | undefined = invariant && { op: 'not', args: [invariant] };
  return { goal, breach, all: [goal, breach].filter((aim) => aim !== undefined) };
}

type Searched = Pick<Findings, 'closest' | 'sawValue' | 'sawClone' | 'notes'> & { trails: (Trail | undefined)[] };

/** `replayed` plays a trail until the aim is true. */
export async function confirmFinds(
  { trails, closest, sawValue, sawClone, notes }: Searched,
  { goal, breach, all }: Aims,
  replayed: (trail: Trail, aim: Expression) => Promise<NonNullable<RunResult['until']>>,
): Promise<Finds> {
  async function confirmed(aim: Expression | undefined): Promise<Find | undefined> {
    const trail = aim && trails[all.indexOf(aim)];
    if (!trail) return undefined;
    const { reached, parts } = await replayed(trail, aim);
    if (reached) return { ...trail, values: parts };
    throw new GandiError(
      'E_INTERNAL',
      'A fresh replay did not repeat what the search found. This is a fault in gandi-studio. Please report it, with the project if you can.',
      { ...trail },
    );
  }
  const missed = goal && !trails[0] && closest?.trail;
  const nearest = missed ? { ...missed, values: (await replayed(missed, goal)).parts } : undefined;
  const finds = { goal: await confirmed(goal), breach: await confirmed(breach), nearest, notes };
  if (!breach || finds.breach) return finds;
  if (!sawValue) return { ...finds, sawNothing: true };
  return {
    ...finds,
    notes: [...finds.notes, ...verdictNotes(breach.args[0]!.source!, sawClone ? {} : { sawNoClone: true })],
  };
}
