// Notices changes by comparing values between blocks. Nothing in the VM is replaced, so nothing can behave otherwise.
import { FUNCTIONS } from '../../driver/conditions/functions.ts';
import type { Expression } from '../../driver/conditions/expression.ts';
import { Reader, shown } from '../../driver/conditions/reader.ts';
import type { Actor, Data, Scene } from '../../driver/conditions/scene.ts';
import { codeOf, isName, plainOf, type Plain } from '../../driver/stored/show.ts';
import type { Value } from '../../project/model.ts';

/** Of one target and of its clones. `sprite` is absent for the stage. */
export type Subject = { sprite?: string } &
  /** A variable, list or property, as the function of a condition that reads it. */
  (
    | { op: keyof typeof FUNCTIONS; args: Value[] }
    /** A value of the source, whose owner is `each`, and the variables and lists that it is kept in. */
    | { expression: Expression; names: string[] }
  );

export interface Difference {
  /** The part of a record or an array that changed, such as `[0].hp`. */
  path?: string;
  /** The values are text that spells them as a page would. */
  isCode?: true;
  /** In a list, from 1. */
  item?: number;
  /** More than one item of a list changed, and the values are its lengths. */
  lengths?: true;
  /** `null` for an item that was not there, or is gone. */
  old: Value | null;
  new: Value | null;
}

/** Which lists a block may have changed: none, any, or only by adding to the end. */
export type ListEdit = 'none' | 'any' | 'add';

/** Gives what has changed since it was last called. */
export type Sensor = (edit: ListEdit) => Difference | undefined;

/** Scratch cannot tell 0 from "0". */
const isSame = (one: unknown, other: unknown) => one === other || String(one) === String(other);

function valueSensor(read: () => unknown): Sensor {
  let known = read();
  return () => {
    const [old, now] = [known, (known = read())];
    return isSame(old, now) ? undefined : { old: shown(old), new: shown(now) };
  };
}

function listSensor(list: Data): Sensor {
  let known = [...(list.value as Value[])];
  return (edit) => {
    if (edit === 'none') return undefined;
    const items = list.value as Value[];
    const growth = items.length - known.length;
    const shared = Math.min(items.length, known.length);
    let at = edit === 'add' ? shared : 0;
    while (at < shared && isSame(items[at], known[at])) at++;
    if (at === shared && growth === 0) return undefined;
    const gained = growth < 0 ? [] : [items[at]!];
    const isOneItem =
      Math.abs(growth) <= 1 &&
      items.slice(at + gained.length).every((item, after) => isSame(item, known[at + gained.length - growth + after]));
    if (isOneItem) {
      const [lost] = known.splice(at, growth > 0 ? 0 : 1, ...gained);
      return { item: at + 1, old: shown(lost), new: shown(gained[0]) };
    }
    known = [...items];
    return { lengths: true, old: items.length - growth, new: items.length };
  };
}

const WHOLE = { items: Infinity, values: 100_000 };
const WIDEST = 200;

/** Goes down for as long as just one part differs. */
function differenceOf(old: Plain, now: Plain, path = ''): Difference | undefined {
  if (JSON.stringify(old) === JSON.stringify(now)) return undefined;
  if (Array.isArray(old) && Array.isArray(now) && old.length !== now.length)
    return { path, lengths: true, old: old.length, new: now.length };
  const [a, b] = [old, now].map((it) =>
    typeof it === 'object' && it && !('$map' in it || '$set' in it) ? it : undefined,
  );
  const keys = a && b && Object.keys(a).join() === Object.keys(b).join() ? Object.keys(a) : [];
  const parts = keys.flatMap((key) => {
    const step = Array.isArray(a) ? `[${key}]` : isName(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
    return differenceOf((a as Record<string, Plain>)[key], (b as Record<string, Plain>)[key], path + step) ?? [];
  });
  if (parts.length === 1) return parts[0];
  if ([old, now].every((it) => it !== undefined && typeof it !== 'object'))
    return { path, old: shown(old), new: shown(now) };
  const spelled = (it: Plain) => (codeOf(it).length > WIDEST ? `${codeOf(it).slice(0, WIDEST)}…` : codeOf(it));
  return { path, isCode: true, old: spelled(old), new: spelled(now) };
}

function storedSensor(scene: Scene, actor: Actor, expression: Expression): Sensor {
  const reader = new Reader(scene);
  reader.each[0] = actor;
  const read = reader.closure(expression);
  let known = plainOf(read(), WHOLE);
  return () => differenceOf(known, (known = plainOf(read(), WHOLE)));
}

export function sensorFor(scene: Scene, actor: Actor, subject: Subject): Sensor {
  if ('expression' in subject) return storedSensor(scene, actor, subject.expression);
  const { op, args } = subject;
  const read = () => (FUNCTIONS[op] as (scene: Scene, ...args: unknown[]) => unknown)(scene, actor, ...args);
  if (op !== 'data') return valueSensor(read);
  const data = read() as Data;
  return Array.isArray(data.value) ? listSensor(data) : valueSensor(() => data.value);
}
