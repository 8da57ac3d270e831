const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
   finally for function if implements import in instanceof interface let new null package private protected public
   return static super switch this throw true try typeof var void while with yield undefined NaN Infinity Math`.split(
    /\s+/,
  ),
);

const LONGEST = 40;

export const isWord = (name: string): boolean => /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name);

export const isIdentifier = (name: string): boolean => isWord(name) && !RESERVED.has(name);

/** `High score` gives `highScore`, `MAX SPEED` gives `MAX_SPEED`, and `玩家 x` gives `玩家_x`. */
function wordFor(name: string): string {
  if (isWord(name)) return name;
  const words = name.replace(/['’]/g, '').match(/\p{ID_Continue}+/gu) ?? [];
  const shouts = !/\p{Ll}/u.test(name);
  let word = '';
  for (const next of words) {
    if (word && word.length + next.length > LONGEST) break;
    if (!word) word = words.length > 1 ? next.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase()) : next;
    else if (shouts || !/^[a-z]/i.test(next) || !/[a-z\d]$/i.test(word))
      word += /^\d/.test(next) && /\p{L}$/u.test(word) ? next : `_${next}`;
    else word += next[0]!.toUpperCase() + next.slice(1);
  }
  return word && !isWord(word) ? `_${word}` : word;
}

export interface Wish {
  name: string;
  /** The identifier that it has had so far. */
  earlier?: string;
  /** What it is, capitalised: added to a name that is taken, and used for one that has no letters. */
  noun: string;
}

/** A different identifier for each wish. Earlier identifiers are served first, and then names that need no change. */
export function chooseIdentifiers(
  wishes: readonly Wish[],
  isTaken: (identifier: string, wish: Wish) => boolean,
): string[] {
  const chosen: string[] = [];
  const used = new Set<string>();
  const offer = (at: number, identifier: string | undefined) => {
    if (chosen[at] || !identifier || !isIdentifier(identifier)) return;
    if (used.has(identifier) || isTaken(identifier, wishes[at]!)) return;
    used.add((chosen[at] = identifier));
  };
  wishes.forEach(({ earlier }, at) => offer(at, earlier));
  wishes.forEach(({ name }, at) => offer(at, name));
  const counts = new Map<string, number>();
  wishes.forEach(({ name, noun }, at) => {
    if (chosen[at]) return;
    const word = wordFor(name);
    const longer = (word || 'my') + noun;
    offer(at, word);
    offer(at, longer);
    while (!chosen[at]) offer(at, longer + counts.set(longer, (counts.get(longer) ?? 1) + 1).get(longer));
  });
  return chosen;
}
