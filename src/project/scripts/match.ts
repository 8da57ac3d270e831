import { createHash } from 'node:crypto';

/** Enough to know a script or comment again after an edit. */
export interface Likeness {
  /** Of everything in it. */
  hash: string;
  /** How it begins. */
  head?: string;
}

export const shortHash = (text: string, length = 8): string =>
  createHash('md5').update(text).digest('hex').slice(0, length);

/**
 * For each item of `after`, the index of the item of `before` that it was, if any.
 * Equal items pair first; then edited ones that stand between the same neighbours, and those that begin alike.
 */
export function matchUp(before: readonly Likeness[], after: readonly Likeness[]): (number | undefined)[] {
  const matches: (number | undefined)[] = after.map(() => undefined);
  const taken = new Set<number>();
  const pair = (at: number, old: number | undefined) => {
    if (old === undefined) return;
    matches[at] = old;
    taken.add(old);
  };
  const pairBy = (trait: keyof Likeness) => {
    const waiting = new Map<string | undefined, number[]>();
    for (let old = before.length - 1; old >= 0; old--) {
      const value = before[old]![trait];
      if (!taken.has(old)) (waiting.get(value) ?? waiting.set(value, []).get(value)!).push(old);
    }
    after.forEach((item, at) => matches[at] ?? pair(at, waiting.get(item[trait])?.pop()));
  };
  const pairFollowers = (alike: (old: Likeness, item: Likeness) => boolean) =>
    after.forEach((item, at) => {
      const previous = at ? matches[at - 1] : -1;
      if (matches[at] !== undefined || previous === undefined) return;
      const old = previous + 1;
      if (before[old] && !taken.has(old) && alike(before[old], item)) pair(at, old);
    });

  // Items that kept their place go first, so that editing one of two equal scripts does not swap them.
  if (before.length === after.length) after.forEach((item, at) => item.hash === before[at]!.hash && pair(at, at));
  pairBy('hash');
  pairFollowers((old, item) => old.head === item.head);
  pairBy('head');
  pairFollowers(() => true);
  return matches;
}
