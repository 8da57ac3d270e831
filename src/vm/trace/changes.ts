// Notices changes by comparing values between blocks. Nothing in the VM is replaced, so nothing can behave otherwise.
import { FUNCTIONS } from '../../driver/conditions/functions.ts';
import { shown } from '../../driver/conditions/reader.ts';
import type { Actor, Data, Scene } from '../../driver/conditions/scene.ts';
import type { Value } from '../../project/model.ts';

/** A variable, list or property of one target and of its clones, as the function of a condition that reads it. */
export interface Subject {
  /** Absent for the stage. */
  sprite?: string;
  op: keyof typeof FUNCTIONS;
  args: Value[];
}

export interface Difference {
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

export function sensorFor(scene: Scene, actor: Actor, { op, args }: Subject): Sensor {
  const read = () => (FUNCTIONS[op] as (scene: Scene, ...args: unknown[]) => unknown)(scene, actor, ...args);
  if (op !== 'data') return valueSensor(read);
  const data = read() as Data;
  return Array.isArray(data.value) ? listSensor(data) : valueSensor(() => data.value);
}
