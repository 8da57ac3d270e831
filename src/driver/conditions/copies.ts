// Values of a game that runs in another process. Between two frames it sends copies of all that conditions will read.
import { GandiError } from '../../base/errors.ts';
import { suggest } from '../../base/nearest.ts';
import { ABSENT, isNullish } from '../stored/read.ts';

/** An object, a vector or a dictionary, with the parts of it that are wanted. */
export class Copy extends Map<string, unknown> {
  constructor(
    parts: [string, unknown][],
    readonly type: string,
    /** The same for equal ones. A dictionary has none. */
    readonly id?: string,
    /** The names of an object's parts, where it lacks one that is wanted. */
    readonly known?: string[],
  ) {
    super(parts);
  }
}

/** An array of the game. */
export class CopiedArray extends Array<unknown> {}

export const isCopied = (value: unknown): boolean => value instanceof Copy || value instanceof CopiedArray;

/** A copy is new in each frame, so it is equal to whatever holds the same. */
export function holdSame(a: unknown, b: unknown): boolean {
  if (a instanceof Copy && b instanceof Copy && a.id !== undefined) return a.id === b.id;
  const [one, other] = [a, b].map((it) => (Array.isArray(it) ? new Map(it.entries()) : it));
  if (!(one instanceof Map && other instanceof Map)) return a === b;
  return one.size === other.size && [...one].every(([key, value]) => holdSame(value, other.get(key)));
}

function refuse(message: string): never {
  throw new GandiError('E_CONDITION', message);
}

const typeOf = (value: unknown) =>
  value instanceof Copy ? `of type ${value.type}` : Array.isArray(value) ? 'an array' : `a ${typeof value}`;

/** A key in brackets is a method with its arguments. */
const nameIn = (key: string) =>
  key.startsWith('[') ? `method "${(JSON.parse(key) as string[])[0]}" that takes these arguments` : `"${key}"`;

export const COPIES = {
  game: ({ remote }: { remote?: { reading(): Copy } }) => remote!.reading(),
  /** What some script declares may be missing from this object, as when another scene is playing. */
  part(_: unknown, whole: unknown, key: string, written: string, isDeclared: boolean): unknown {
    if (isNullish(whole)) return undefined;
    if (whole instanceof Map && whole.has(key)) return whole.get(key);
    const isDictionary = whole instanceof Map && (whole as Copy).id === undefined;
    if (key === 'length' && (isDictionary || Array.isArray(whole) || typeof whole === 'string'))
      return isDictionary ? whole.size : (whole as string).length;
    if (isDictionary && !key.startsWith('[')) return ABSENT;
    if (whole instanceof Copy && whole.known && isDeclared) return undefined;
    const known = whole instanceof Copy && !key.startsWith('[') ? (whole.known ?? [...whole.keys()]) : undefined;
    return refuse(
      `${written} is ${typeOf(whole)}, and has no ${nameIn(key)}. ${known ? suggest(key, known) : '"guide godot" lists what conditions can read.'}`,
    );
  },
  single: (_: unknown, value: unknown, written: string) =>
    typeof value === 'object' && !isNullish(value)
      ? refuse(`${written} is ${typeOf(value)}, and no number or text. Use a part of it, such as .x or .length.`)
      : value,
  holds: (_: unknown, whole: unknown, item: unknown) =>
    isNullish(whole)
      ? undefined
      : Array.isArray(whole)
        ? whole.some((it) => holdSame(it, item))
        : whole instanceof Map
          ? whole.has(String(item))
          : String(whole).toLowerCase().includes(String(item).toLowerCase()),
  distance(_: unknown, a: unknown, b: unknown) {
    if (!(a instanceof Map && b instanceof Map && a.has('x') && b.has('x')))
      refuse(`distance_to is between two positions, and was given ${typeOf(a)} and ${typeOf(b)}.`);
    return Math.hypot(...['x', 'y', 'z'].map((axis) => Number(a.get(axis) ?? 0) - Number(b.get(axis) ?? 0)));
  },
};
