import { distance } from 'fastest-levenshtein';

/** For one page or one rule. A guess looks at every name, and there may be thousands of names and of mistakes. */
export const MOST_GUESSES = 200;

/** The known name that `typed` most likely meant, if any is close. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  const wanted = typed.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.ceil(wanted.length / 2)) + 1;
  for (const name of known) {
    const candidate = name.toLowerCase();
    const edits = distance(wanted, candidate);
    const partial =
      Math.min(wanted.length, candidate.length) > 2 && (candidate.includes(wanted) || wanted.includes(candidate));
    const apart = partial ? Math.min(edits, 2) : edits;
    if (apart < bestDistance) [best, bestDistance] = [name, apart];
  }
  return best;
}

/** Whether `typed` is one letter away from a known name. */
export const isMisspelt = (typed: string, known: Iterable<string>): boolean =>
  [...known].some((name) => distance(typed.toLowerCase(), name.toLowerCase()) <= 1);

const LISTED = 12;

/** The next step after an unknown name: the nearest valid one, or else a few of the choices. */
export function suggest(typed: string, known: Iterable<string>, most = LISTED): string {
  const names = [...new Set(known)];
  const guess = nearest(typed, names);
  if (guess !== undefined) return `Did you mean ${JSON.stringify(guess)}?`;
  if (names.length === 0) return 'There are none yet.';
  const shown = (names.length > most + 1 ? names.slice(0, most) : names).map((name) => JSON.stringify(name));
  return `Choose from ${shown.join(', ')}${names.length > shown.length ? ` and ${names.length - most} more` : ''}.`;
}
