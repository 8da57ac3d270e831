// What Godot has to send between two frames, for some expressions to be read here.
import { CopiedArray, Copy } from '../../driver/conditions/copies.ts';
import type { Expression } from '../../driver/conditions/expression.ts';

/** The parts that are wanted of a value, and in turn of those. Of an array, they are wanted of each item. */
export type Wants = { [key: string]: Wants };

const isExpression = (value: object): value is Expression => 'op' in value && 'args' in value;

const noWants = () => Object.create(null) as Wants;

/** Of every expression anywhere in `holder`, such as a recipe. */
export function wantsOf(holder: unknown): Wants {
  const game = noWants();
  const items = new Map<number, Wants[]>();
  /** Gives all that an expression's value may be, or be made of. */
  function follow({ op, args, value }: Expression): Wants[] {
    if (op === 'game') return [game];
    if (op === 'each') return items.get(value as number) ?? [];
    const [first = []] = args.slice(0, 1).map(follow);
    if (op === 'part') {
      return first.map((wants) => (wants[String(args[1]!.value)] ??= noWants()));
    }
    // A function of items is handed one in its first slot, and a total or a second item in its third.
    if (op !== 'literal' && typeof value === 'number') items.set(value, first).set(value + 2, first);
    return [...new Set([...first, ...args.slice(1).flatMap(follow)])];
  }
  function search(within: unknown): void {
    if (typeof within !== 'object' || !within) return;
    if (isExpression(within)) follow(within);
    else Object.values(within).forEach(search);
  }
  search(holder);
  return game;
}

/** A value as reading.gd sends it. */
export function copyOf(sent: unknown): unknown {
  if (typeof sent !== 'object' || !sent) return sent;
  if (Array.isArray(sent)) return CopiedArray.from(sent, copyOf);
  const { number, type, id, known, parts } = sent as Record<'number' | 'type' | 'id', string> & {
    known?: string[];
    parts: object;
  };
  if (number) return Number(number);
  return new Copy(
    Object.entries(parts).map(([key, it]) => [key, copyOf(it)]),
    type,
    id,
    known,
  );
}
